package dev.basalt.engine.kernel;

import dev.basalt.engine.vector.LittleEndian;

/** Bit-unpacking by 64-bit words. Eight values make a group, which starts and ends on a byte. */
public final class ScalarBitUnpacking implements BitUnpacking {
    /** Four values of this width, and the half byte before them, fit one word. */
    private static final int WIDEST_IN_TWO_WORDS = 15;

    /** Two values of this width, and the six bits before them, fit one word. */
    private static final int WIDEST_IN_FOUR_WORDS = 29;

    @Override
    public void unpack(byte[] packed, int offset, int width, int first, int count, int[] into, int at) {
        int head = width > WIDEST_IN_FOUR_WORDS ? count : Math.min(count, -first & 7);
        oneByOne(packed, offset, width, first, head, into, at);
        int groups = (count - head) >>> 3;
        int from = offset + ((first + head) >>> 3) * width;
        if (width <= WIDEST_IN_TWO_WORDS) {
            inFours(packed, from, width, groups, into, at + head);
        } else {
            inPairs(packed, from, width, groups, into, at + head);
        }
        int done = head + 8 * groups;
        oneByOne(packed, offset, width, first + done, count - done, into, at + done);
    }

    @Override
    public void narrow(int[] values, int count, short[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = (short) values[i];
        }
    }

    @Override
    public void narrow(int[] values, int count, byte[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = (byte) values[i];
        }
    }

    private static void inFours(byte[] packed, int start, int width, int groups, int[] into, int at) {
        int mask = mask(width);
        for (int to = at, from = start, end = at + 8 * groups; to < end; to += 8, from += width) {
            long low = LittleEndian.getLong(packed, from);
            long high = LittleEndian.getLong(packed, from + (width >>> 1)) >>> ((width & 1) << 2);
            into[to] = (int) low & mask;
            into[to + 4] = (int) high & mask;
            into[to + 1] = (int) (low >>>= width) & mask;
            into[to + 5] = (int) (high >>>= width) & mask;
            into[to + 2] = (int) (low >>>= width) & mask;
            into[to + 6] = (int) (high >>>= width) & mask;
            into[to + 3] = (int) (low >>> width) & mask;
            into[to + 7] = (int) (high >>> width) & mask;
        }
    }

    private static void inPairs(byte[] packed, int start, int width, int groups, int[] into, int at) {
        int mask = mask(width);
        long bit = 0;
        for (int pair = 0; pair < 4 * groups; pair++, bit += 2L * width) {
            long word = LittleEndian.getLong(packed, start + (int) (bit >>> 3)) >>> (bit & 7);
            into[at + 2 * pair] = (int) word & mask;
            into[at + 2 * pair + 1] = (int) (word >>> width) & mask;
        }
    }

    /** As {@link #unpack}, with a load for each value. */
    public static void oneByOne(byte[] packed, int offset, int width, int first, int count, int[] into, int at) {
        for (int i = 0; i < count; i++) {
            into[at + i] = get(packed, offset, width, first + i);
        }
    }

    public static int get(byte[] packed, int offset, int width, int index) {
        long bit = (long) index * width;
        return (int) (LittleEndian.getLong(packed, offset + (int) (bit >>> 3)) >>> (bit & 7)) & mask(width);
    }

    public static int mask(int width) {
        return (int) ((1L << width) - 1);
    }
}
