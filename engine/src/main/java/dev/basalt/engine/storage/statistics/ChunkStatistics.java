package dev.basalt.engine.storage.statistics;

import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.WideVector;
import java.util.Arrays;

/** The statistics of a stored vector. The loops find the rows of the extremes, and only those become values. */
public final class ChunkStatistics {
    private final Type type;
    private final DistinctSketch sketch = new DistinctSketch();
    private final ColumnStatistics statistics;

    private record Extremes(int least, int greatest) {}

    public ChunkStatistics(Type type, FlatVector values, int count) {
        this.type = type;
        this.statistics = summarize(values, count);
    }

    public ColumnStatistics statistics() {
        return statistics;
    }

    public DistinctSketch sketch() {
        return sketch;
    }

    private ColumnStatistics summarize(FlatVector vector, int count) {
        int valid = Validity.countValid(vector.validity(), count);
        if (valid == 0) {
            return new ColumnStatistics(null, null, true, false, 0);
        }
        int first = 0;
        while (vector.isNull(first)) {
            first++;
        }
        Extremes extremes = switch (vector) {
            case ViewVector views -> scanViews(views, first, count);
            case WideVector wide -> scanWide(wide, first, count);
            default -> scanNarrow(vector, first, count);
        };
        if (type.kind() == Type.Kind.INTERVAL || type.isNested()) {
            return new ColumnStatistics(null, null, valid < count, true, 0);
        }
        return new ColumnStatistics(
                vector.get(type, extremes.least()), vector.get(type, extremes.greatest()), valid < count, true, 0);
    }

    private Extremes scanNarrow(FlatVector vector, int first, int count) {
        long[] keys = orderKeys(vector, count);
        long[] validity = vector.validity();
        int least = first;
        int greatest = first;
        for (int row = first; row < count; row++) {
            if (!Validity.isNull(validity, row)) {
                least = keys[row] < keys[least] ? row : least;
                greatest = keys[row] > keys[greatest] ? row : greatest;
                sketch.add(keys[row]);
            }
        }
        return new Extremes(least, greatest);
    }

    /** Longs that order as the values do. */
    private long[] orderKeys(FlatVector vector, int count) {
        if (vector instanceof LongVector longs && !type.isFloating()) {
            return longs.values();
        }
        long[] keys = new long[count];
        switch (vector) {
            case ByteVector bytes -> Arrays.setAll(keys, row -> bytes.values()[row]);
            case ShortVector shorts -> Arrays.setAll(keys, row -> shorts.values()[row]);
            case IntVector floats
            when type.isFloating() -> Arrays.setAll(keys, row -> orderKey(Float.intBitsToFloat(floats.values()[row])));
            case IntVector ints -> Arrays.setAll(keys, row -> ints.values()[row]);
            case LongVector doubles ->
                Arrays.setAll(keys, row -> orderKey(Double.longBitsToDouble(doubles.values()[row])));
            case PairVector pairVector -> throw new IllegalArgumentException(type + " does not fit a long");
        }
        return keys;
    }

    private static long orderKey(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private Extremes scanWide(WideVector vector, int first, int count) {
        int least = first;
        int greatest = first;
        for (int row = first; row < count; row++) {
            if (!vector.isNull(row)) {
                least = isLess(vector, row, least) ? row : least;
                greatest = isLess(vector, greatest, row) ? row : greatest;
                sketch.add(DistinctSketch.combine(vector.high(row), vector.low(row)));
            }
        }
        return new Extremes(least, greatest);
    }

    private static boolean isLess(WideVector vector, int row, int other) {
        return vector.high(row) != vector.high(other)
                ? vector.high(row) < vector.high(other)
                : Long.compareUnsigned(vector.low(row), vector.low(other)) < 0;
    }

    private Extremes scanViews(ViewVector vector, int first, int count) {
        Slice value = new Slice();
        Slice lowest = vector.read(first, new Slice());
        Slice highest = vector.read(first, new Slice());
        int least = first;
        int greatest = first;
        for (int row = first; row < count; row++) {
            if (vector.isNull(row)) {
                continue;
            }
            sketch.add(hash(vector.read(row, value)));
            if (compare(value, lowest) < 0) {
                least = row;
                vector.read(row, lowest);
            } else if (compare(value, highest) > 0) {
                greatest = row;
                vector.read(row, highest);
            }
        }
        return new Extremes(least, greatest);
    }

    private static int compare(Slice left, Slice right) {
        return Arrays.compareUnsigned(
                left.array(), left.offset(), end(left), right.array(), right.offset(), end(right));
    }

    private static long hash(Slice slice) {
        byte[] bytes = slice.array();
        long hash = slice.length();
        int at = slice.offset();
        for (; at + Long.BYTES <= end(slice); at += Long.BYTES) {
            hash = DistinctSketch.combine(hash, LittleEndian.getLong(bytes, at));
        }
        long rest = 0;
        for (; at < end(slice); at++) {
            rest = (rest << Byte.SIZE) | Byte.toUnsignedLong(bytes[at]);
        }
        return DistinctSketch.combine(hash, rest);
    }

    private static int end(Slice slice) {
        return slice.offset() + slice.length();
    }
}
