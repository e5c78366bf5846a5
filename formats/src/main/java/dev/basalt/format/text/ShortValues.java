package dev.basalt.format.text;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.vector.LittleEndian;
import java.util.Arrays;

/**
 * Reads the commonest values from one or two words, without a branch on their length or digits. Each loop is for one
 * spelling and gives {@link #UNUSUAL} for any other text, which {@link ValueParser} then reads or refuses.
 */
@Inlined
final class ShortValues {
    static final long UNUSUAL = Long.MIN_VALUE;

    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = ONES << 7;
    private static final long ZEROS = '0' * ONES;
    private static final int ISO_LENGTH = 10;
    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};

    private ShortValues() {}

    /** Fills in all values. A NULL is unusual too. */
    static void read(Spelling spelling, Cells cells, long[] into) {
        switch (spelling) {
            case INTEGER -> integers(cells.bytes, cells.starts, cells.lengths, cells.count, into);
            case REAL -> reals(cells.bytes, cells.starts, cells.lengths, cells.count, into);
            case YEAR_FIRST_DATE -> dates(cells.bytes, cells.starts, cells.lengths, cells.count, into);
            default -> Arrays.fill(into, 0, cells.count, UNUSUAL);
        }
    }

    private static void integers(byte[] bytes, int[] starts, int[] lengths, int count, long[] into) {
        for (int index = 0; index < count; index++) {
            int length = lengths[index];
            into[index] = length < 1 || length > Long.BYTES
                    ? UNUSUAL
                    : integer(LittleEndian.getLong(bytes, starts[index]) ^ ZEROS, length);
        }
    }

    private static long integer(long word, int length) {
        long digits = word << -(length << 3);
        return (others(digits) | leadingZero(word, length)) == 0 ? sum(digits) : UNUSUAL;
    }

    private static void reals(byte[] bytes, int[] starts, int[] lengths, int count, long[] into) {
        for (int index = 0; index < count; index++) {
            int length = lengths[index];
            into[index] = length < 1 || length > Long.BYTES + 1 ? UNUSUAL : real(bytes, starts[index], length);
        }
    }

    /** Up to eight digits around a point. Both they and the power of ten are exact, so one division rounds correctly. */
    private static long real(byte[] bytes, int start, int length) {
        long word = LittleEndian.getLong(bytes, start) ^ ZEROS;
        int whole = Long.numberOfTrailingZeros(others(word)) >>> 3;
        if (whole >= length) {
            long integer = integer(word, length);
            return integer == UNUSUAL ? UNUSUAL : Double.doubleToRawLongBits((double) integer);
        }
        long before = ~(-1L << (whole << 2) << (whole << 2));
        long digits = ((word & before) | ((LittleEndian.getLong(bytes, start + 1) ^ ZEROS) & ~before))
                << -((length - 1) << 3);
        if (whole == 0 || bytes[start + whole] != '.' || (others(digits) | leadingZero(word, whole)) != 0) {
            return UNUSUAL;
        }
        return Double.doubleToRawLongBits((double) sum(digits) / POWERS_OF_TEN[length - 1 - whole]);
    }

    private static void dates(byte[] bytes, int[] starts, int[] lengths, int count, long[] into) {
        for (int index = 0; index < count; index++) {
            into[index] = lengths[index] == ISO_LENGTH ? isoDate(bytes, starts[index]) : UNUSUAL;
        }
    }

    private static long isoDate(byte[] bytes, int start) {
        long word = LittleEndian.getLong(bytes, start);
        long digits = ((word & 0xFFFF_FFFFL)
                        | (word >>> 8 & 0xFFFF_0000_0000L)
                        | (long) LittleEndian.getShort(bytes, start + 8) << 48)
                ^ ZEROS;
        long pairs = digits * 10 + (digits >>> 8);
        long month = pairs >>> 32 & 0xFF;
        long day = pairs >>> 48 & 0xFF;
        // Two bits per month say by how much it is longer than 28 days, which leaves leap days to the general parser.
        long days = 28 + (0x3BB_EECCL >>> (2 * month) & 3);
        long dashes = (word & 0xFF00_00FF_0000_0000L) ^ 0x2D00_002D_0000_0000L;
        if ((others(digits) | dashes) != 0 || ((month - 1) | (12 - month) | (day - 1) | (days - day)) < 0) {
            return UNUSUAL;
        }
        return Civil.date((pairs & 0xFF) * 100 + (pairs >>> 16 & 0xFF), month, day);
    }

    /** The high bit of the first byte that is above 9, and perhaps of later ones. */
    private static long others(long digits) {
        return (digits | digits + 0x76 * ONES) & HIGH_BITS;
    }

    private static long leadingZero(long word, int length) {
        return (((word & 0xFF) - 1) & (1L - length)) >>> 63;
    }

    /** Adds up eight digits, the highest first, in pairs, fours and eights. */
    private static long sum(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFF_FFFFL;
    }
}
