package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.vector.LittleEndian;

/**
 * Compares packed numbers with a range where they lie, four in a word, as BitWeaving does (Li and Patel, 2013). Each number's highest
 * bit is set aside, so that a subtraction never borrows from the next.
 */
final class PackedRanges {
    /** With fewer bits, the products that gather the four results would overlap. */
    private static final int NARROWEST = 4;

    /** Four numbers, and the half byte before them, fit a word. */
    private static final int WIDEST = 15;

    private PackedRanges() {}

    static boolean serves(int width) {
        return width >= NARROWEST && width <= WIDEST;
    }

    /** Tests numbers from {@code first} on, a multiple of 8, and writes words from {@code bits[at]} on. The bits after the last are undefined. */
    static void between(
            byte[] packed,
            int offset,
            int width,
            int first,
            int count,
            long least,
            long greatest,
            long[] bits,
            int at) {
        long ones = 1 | 1L << width | 1L << 2 * width | 1L << 3 * width;
        long tops = ones << (width - 1);
        long gather =
                (1 | 1L << (width - 1) | 1L << 2 * (width - 1) | 1L << 3 * (width - 1)) << (Long.SIZE - 4 * width);
        // With both sides inverted, "at most" is "at least".
        long lower = least * ones;
        long upper = ~(greatest * ones);
        int from = offset + (first >>> 3) * width;
        int groups = Math.ceilDiv(count, Byte.SIZE);
        long passed = 0;
        for (int group = 0; group < groups; group++, from += width) {
            long low = LittleEndian.getLong(packed, from);
            long high = LittleEndian.getLong(packed, from + (width >>> 1)) >>> ((width & 1) << 2);
            long four = (atLeast(low, lower, tops) & atLeast(~low, upper, tops) & tops) * gather >>> 60;
            long more = (atLeast(high, lower, tops) & atLeast(~high, upper, tops) & tops) * gather >>> 60;
            passed = passed >>> Byte.SIZE | four << 56 | more << 60;
            bits[at + (group >>> 3)] = passed;
        }
        bits[at + (groups - 1 >>> 3)] = passed >>> -Byte.SIZE * groups;
    }

    /** Has the answers in the numbers' highest bits. */
    private static long atLeast(long numbers, long bounds, long tops) {
        long rest = (numbers | tops) - (bounds & ~tops);
        return (numbers & rest) | ((numbers | rest) & ~bounds);
    }
}
