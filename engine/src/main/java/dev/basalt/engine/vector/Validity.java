package dev.basalt.engine.vector;

import org.jspecify.annotations.Nullable;

/** Validity bitmaps: bit {@code i} is set where row {@code i} is not NULL. Bits past the last row mean nothing. */
public final class Validity {
    private Validity() {}

    public static int words(int rows) {
        return (rows + 63) >>> 6;
    }

    /** 1 where the row has a value, 0 where it is NULL. */
    public static int bit(long[] validity, int row) {
        return (int) (validity[row >>> 6] >>> row) & 1;
    }

    public static boolean isNull(long @Nullable [] validity, int row) {
        return validity != null && bit(validity, row) == 0;
    }

    /** One word of the bitmap, with the bits from {@code count} on cleared. */
    public static long word(long[] validity, int word, int count) {
        int rest = count - (word << 6);
        return rest >= Long.SIZE ? validity[word] : validity[word] & ((1L << rest) - 1);
    }

    /** Clears the bits of the rows that are NULL. */
    public static void intersect(long[] bits, long @Nullable [] validity, int count) {
        for (int word = 0; validity != null && word < words(count); word++) {
            bits[word] &= validity[word];
        }
    }

    public static int countValid(long @Nullable [] validity, int count) {
        if (validity == null) {
            return count;
        }
        int valid = 0;
        for (int word = 0; word < words(count); word++) {
            valid += Long.bitCount(word(validity, word, count));
        }
        return valid;
    }
}
