package dev.basalt.engine.storage.statistics;

import dev.basalt.engine.kernel.HyperLogLog;

/** A HyperLogLog estimate of the number of distinct longs, good to about three percent. */
public final class DistinctSketch {
    private static final int INDEX_BITS = 10;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final HyperLogLog method = new HyperLogLog(INDEX_BITS);
    private final byte[] sketch = new byte[method.size()];

    static long combine(long first, long second) {
        return mix(first) + second;
    }

    void add(long value) {
        method.add(sketch, 0, mix(mix(value + GOLDEN_RATIO)));
    }

    public void addAll(DistinctSketch other) {
        method.merge(sketch, 0, other.sketch, 0);
    }

    public long estimate() {
        return method.estimate(sketch, 0);
    }

    private static long mix(long value) {
        long product = (value ^ (value >>> 32)) * GOLDEN_RATIO;
        return product ^ (product >>> 29);
    }
}
