package dev.basalt.engine.storage.statistics;

import dev.basalt.engine.kernel.HyperLogLog;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.IntegerEncoder;
import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;

/** A HyperLogLog estimate of the number of distinct values, good to about three percent. Once it is part of a table, it does not change. */
public final class DistinctSketch {
    public static final int BYTES = 1 << 10;

    private static final int INDEX_BITS = Integer.numberOfTrailingZeros(BYTES);

    private static final int ROWS_PER_STEP = 1024;

    private final byte[] ranks = new byte[BYTES];

    public static DistinctSketch read(ByteReader in) {
        DistinctSketch sketch = new DistinctSketch();
        int[] wide = new int[BYTES];
        Integers.open(in, BYTES, new Unpacking(Kernels.scalar())).read(0, BYTES, wide);
        for (int i = 0; i < BYTES; i++) {
            sketch.ranks[i] = (byte) (wide[i] & (Long.SIZE - 1));
        }
        return sketch;
    }

    public void write(ByteWriter out) {
        long[] wide = new long[BYTES];
        Arrays.setAll(wide, i -> ranks[i]);
        IntegerEncoder.write(wide, BYTES, out);
    }

    /** As {@link #add(FlatVector, int)}. Where the bounds leave few integers, it hashes each of those just once. */
    public void add(FlatVector values, int count, ColumnStatistics bounds) {
        Value least = bounds.minimum();
        Value greatest = bounds.maximum();
        if (least == null
                || greatest == null
                || !values.layout().isNarrow()
                || !least.type().isOwnKey()
                || Long.compareUnsigned(greatest.bits() - least.bits(), count / 2) >= 0) {
            add(values, count);
            return;
        }
        boolean[] seen = new boolean[(int) (greatest.bits() - least.bits()) + 1];
        seen[0] = true;
        long[] words = new long[ROWS_PER_STEP];
        long[] validity = values.validity();
        for (int from = 0; seen.length > 1 && from < count; from += words.length) {
            int size = Math.min(words.length, count - from);
            Words.widen(values, from, size, words);
            for (int i = 0; i < size; i++) {
                seen[Validity.isNull(validity, from + i) ? 0 : (int) (words[i] - least.bits())] = true;
            }
        }
        HyperLogLog method = new HyperLogLog(INDEX_BITS);
        for (int offset = 0; offset < seen.length; offset++) {
            if (seen[offset]) {
                method.add(ranks, 0, StableHash.add(0, least.bits() + offset));
            }
        }
    }

    public void add(FlatVector values, int count) {
        HyperLogLog method = new HyperLogLog(INDEX_BITS);
        long[] hashes = new long[Math.min(count, ROWS_PER_STEP)];
        long[] validity = values.validity();
        long last = 0;
        for (int from = 0; from < count; from += hashes.length) {
            int size = Math.min(hashes.length, count - from);
            Arrays.fill(hashes, 0);
            StableHash.add(values, from, size, hashes);
            for (int i = 0; i < size; i++) {
                // Adding a run of equal values would wait for each store to the same rank.
                if (hashes[i] != last && !Validity.isNull(validity, from + i)) {
                    last = hashes[i];
                    method.add(ranks, 0, last);
                }
            }
        }
    }

    public synchronized void addAll(DistinctSketch other) {
        new HyperLogLog(INDEX_BITS).merge(ranks, 0, other.ranks, 0);
    }

    /** A new sketch of the values of both. */
    public DistinctSketch plus(DistinctSketch other) {
        DistinctSketch both = new DistinctSketch();
        both.addAll(this);
        both.addAll(other);
        return both;
    }

    public long estimate() {
        return new HyperLogLog(INDEX_BITS).estimate(ranks, 0);
    }
}
