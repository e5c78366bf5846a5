package dev.basalt.engine.storage.statistics;

import dev.basalt.engine.kernel.HyperLogLog;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.IntegerEncoder;
import dev.basalt.engine.storage.encoding.Integers;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;

/** A HyperLogLog estimate of the number of distinct values, good to about three percent. Once it is part of a table, it does not change. */
public final class DistinctSketch {
    public static final int BYTES = 1 << 10;

    private static final int INDEX_BITS = Integer.numberOfTrailingZeros(BYTES);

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

    public void add(FlatVector values, int count) {
        HyperLogLog method = new HyperLogLog(INDEX_BITS);
        long[] hashes = new long[count];
        StableHash.add(values, count, hashes);
        long[] validity = values.validity();
        for (int row = 0; row < count; row++) {
            if (!Validity.isNull(validity, row)) {
                method.add(ranks, 0, hashes[row]);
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
