package dev.basalt.engine.kernel;

import dev.basalt.engine.vector.LittleEndian;

/** Compares eight bytes at a time within a long. */
public final class ScalarByteMarks implements ByteMarks {
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long LOW_BITS = 0x7F * ONES;

    /** Multiplying by this gathers the high bits of all bytes in the highest byte. */
    private static final long GATHER = 0x0002_0408_1020_4081L;

    @Override
    public void mark(byte[] bytes, int words, byte value, long[] into) {
        long pattern = (value & 0xFF) * ONES;
        for (int word = 0; word < words; word++) {
            long marks = 0;
            for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                long differing = LittleEndian.getLong(bytes, (word << 6) + shift) ^ pattern;
                long equal = ~(((differing & LOW_BITS) + LOW_BITS) | differing | LOW_BITS);
                marks |= (equal * GATHER >>> 56) << shift;
            }
            into[word] = marks;
        }
    }
}
