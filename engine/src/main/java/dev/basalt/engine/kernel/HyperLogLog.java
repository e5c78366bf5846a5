package dev.basalt.engine.kernel;

import java.util.Arrays;

/**
 * Estimates how many distinct hashes there are. A sketch is a range of bytes that its owner keeps, and starts as zeros. An instance
 * is for one thread.
 */
public final class HyperLogLog {
    private final int indexBits;
    private final int[] ranks = new int[Long.SIZE];

    /** The standard error is 1.04 over the square root of {@link #size}. */
    public HyperLogLog(int indexBits) {
        this.indexBits = indexBits;
    }

    /** The bytes of a sketch. */
    public int size() {
        return 1 << indexBits;
    }

    public void add(byte[] sketch, int start, long hash) {
        int at = start + (int) (hash >>> -indexBits);
        int rank = Long.numberOfLeadingZeros(hash << indexBits | 1L << (indexBits - 1)) + 1;
        sketch[at] = (byte) Math.max(sketch[at], rank);
    }

    public void merge(byte[] sketch, int start, byte[] other, int otherStart) {
        for (int index = 0; index < size(); index++) {
            sketch[start + index] = (byte) Math.max(sketch[start + index], other[otherStart + index]);
        }
    }

    /** Ertl's estimator (2017), which needs no table of biases. */
    public long estimate(byte[] sketch, int start) {
        int size = size();
        Arrays.fill(ranks, 0);
        for (int at = start; at < start + size; at++) {
            ranks[sketch[at]]++;
        }
        if (ranks[0] == size) {
            return 0;
        }
        double sum = 0;
        for (int rank = ranks.length - 1; rank > 0; rank--) {
            sum = (sum + ranks[rank]) / 2;
        }
        double power = (double) ranks[0] / size;
        double empty = power;
        for (double factor = 1; power > Double.MIN_NORMAL; factor *= 2) {
            power *= power;
            empty += power * factor;
        }
        return Math.round((double) size * size / (2 * Math.log(2)) / (sum + size * empty));
    }
}
