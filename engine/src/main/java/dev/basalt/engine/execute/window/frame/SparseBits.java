package dev.basalt.engine.execute.window.frame;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.memory.Reservation;
import java.util.Arrays;

/** A bitmap with a summary above it, and one above that, so that the next set bit is found in a few steps however far away it is. */
final class SparseBits {
    /** A bit of each level says whether a word of the level before has any. The last has one word. */
    private final long[][] levels;

    /** The numbers go from 0 to {@code size}. */
    SparseBits(int size, Reservation memory) {
        levels = new long[Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(size | 1), 6)][];
        for (int level = 0; level < levels.length; level++) {
            levels[level] = memory.longs((size >>> 6 * level >>> 6) + 2);
            Arrays.fill(levels[level], 0);
        }
    }

    @Inlined
    void flip(int number) {
        long changes = 1;
        int bit = number;
        for (long[] words : levels) {
            long before = words[bit >>> 6];
            long after = before ^ changes << bit;
            words[bit >>> 6] = after;
            changes = Branchless.nonZero(before) ^ Branchless.nonZero(after);
            bit >>>= 6;
        }
    }

    /** The least set bit from this one on. There must be one. */
    @Inlined
    int next(int number) {
        int level = 0;
        int bit = number;
        while (levels[level][bit >>> 6] >>> bit == 0) {
            bit = (bit >>> 6) + 1;
            level++;
        }
        bit += Long.numberOfTrailingZeros(levels[level][bit >>> 6] >>> bit);
        while (--level >= 0) {
            bit = (bit << 6) + Long.numberOfTrailingZeros(levels[level][bit]);
        }
        return bit;
    }

    /** The greatest set bit up to this one. There must be one. */
    @Inlined
    int previous(int number) {
        int level = 0;
        int bit = number;
        while (levels[level][bit >>> 6] << ~bit == 0) {
            bit = (bit >>> 6) - 1;
            level++;
        }
        bit -= Long.numberOfLeadingZeros(levels[level][bit >>> 6] << ~bit);
        while (--level >= 0) {
            bit = (bit << 6) + Long.SIZE - 1 - Long.numberOfLeadingZeros(levels[level][bit]);
        }
        return bit;
    }
}
