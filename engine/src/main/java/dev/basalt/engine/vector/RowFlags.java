package dev.basalt.engine.vector;

/**
 * A byte for each row, whose lowest bit is a kernel's result on its way into a bitmap. A loop that shifts each row's bit into a word
 * waits for the row before. One that stores a byte does not, and the JIT turns it into vector instructions if it computes in longs.
 */
public final class RowFlags {
    /** The largest batch. A thread keeps no more than this. */
    private static final int MOST_KEPT = 1 << 16;

    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final ThreadLocal<byte[]> KEPT = ThreadLocal.withInitial(() -> new byte[Long.SIZE]);

    private RowFlags() {}

    /** Room for so many flags. It holds until the thread asks again, so nothing else may run between filling and packing it. */
    public static byte[] borrow(int count) {
        byte[] flags = KEPT.get();
        if (flags.length < count) {
            flags = new byte[count <= MOST_KEPT ? Integer.highestOneBit(2 * count - 1) : count];
            if (count <= MOST_KEPT) {
                KEPT.set(flags);
            }
        }
        return flags;
    }

    /** Packs each byte's lowest bit. The last word's bits past {@code count} are cleared. */
    public static void pack(byte[] flags, int count, long[] bits) {
        pack(flags, 0, count, bits);
    }

    /** Packs the rows from {@code from} on, a multiple of 64. */
    public static void pack(byte[] flags, int from, int count, long[] bits) {
        int whole = count >>> 6;
        for (int word = from >>> 6; word < whole; word++) {
            long packed = 0;
            for (int part = 0; part < Long.SIZE; part += Byte.SIZE) {
                long eight = LittleEndian.getLong(flags, (word << 6) + part) & ONES;
                packed |= (eight * 0x0102_0408_1020_4080L) >>> 56 << part;
            }
            bits[word] = packed;
        }
        if (whole << 6 < count) {
            long packed = 0;
            for (int row = whole << 6; row < count; row++) {
                packed |= (flags[row] & 1L) << row;
            }
            bits[whole] = packed;
        }
    }

    /** As {@link #pack}, for a validity. The bits past {@code count} are set, since whoever adds rows later only marks the NULLs. */
    public static void packValidity(byte[] flags, int from, int count, long[] validity) {
        pack(flags, from, count, validity);
        if (count % Long.SIZE != 0) {
            validity[count >>> 6] |= -1L << count;
        }
    }

    /** Gives each row a byte that is 0 or 1. */
    public static void unpack(long[] bits, int count, byte[] flags) {
        int row = 0;
        for (; row + Byte.SIZE <= count; row += Byte.SIZE) {
            long spread = ((bits[row >>> 6] >>> row & 0xFF) * ONES) & 0x8040_2010_0804_0201L;
            LittleEndian.putLong(flags, row, (spread + 0x7F7F_7F7F_7F7F_7F7FL) >>> 7 & ONES);
        }
        for (; row < count; row++) {
            flags[row] = (byte) Validity.bit(bits, row);
        }
    }
}
