package dev.basalt.format.bytes;

import dev.basalt.engine.vector.LittleEndian;

/**
 * Checks UTF-8 a word at a time. ASCII costs one test per 32 bytes, and text with two-byte characters (Latin, Greek,
 * Cyrillic, Arabic) has no branch per character. Only longer characters are decoded one by one.
 */
public final class Utf8Validator {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private Utf8Validator() {}

    /** The array must go on for 8 bytes after {@code to}. */
    public static boolean isValid(byte[] bytes, int from, int to) {
        int at = from;
        // The high bit of the first byte, if the word before ended in the first half of a character.
        long carry = 0;
        while (at < to) {
            long word = LittleEndian.getLong(bytes, at);
            if (to - at < Long.BYTES) {
                word &= ~(-1L << ((to - at) << 3));
            }
            long high = word & HIGH_BITS;
            if ((high | carry) == 0) {
                at = skipAscii(bytes, at + Long.BYTES, to);
                continue;
            }
            long leads = high & word << 1;
            if ((leads & word << 2) != 0) {
                at = checkCharacters(bytes, carry == 0 ? at : at - 1, Math.min(at + Long.BYTES, to), to);
                if (at < 0) {
                    return false;
                }
                carry = 0;
                continue;
            }
            // C0 and C1, which start overlong forms, are the leads without any of the bits 1 to 4.
            long overlong = leads & ~((word & 0x1E1E_1E1E_1E1E_1E1EL) + 0x7F7F_7F7F_7F7F_7F7FL);
            if (((high ^ leads ^ (leads << 8 | carry)) | overlong) != 0) {
                return false;
            }
            carry = leads >>> 56;
            at += Long.BYTES;
        }
        return carry == 0;
    }

    private static int skipAscii(byte[] bytes, int from, int to) {
        int at = from;
        for (; at < to - 31; at += 32) {
            long any = LittleEndian.getLong(bytes, at)
                    | LittleEndian.getLong(bytes, at + 8)
                    | LittleEndian.getLong(bytes, at + 16)
                    | LittleEndian.getLong(bytes, at + 24);
            if ((any & HIGH_BITS) != 0) {
                break;
            }
        }
        return at;
    }

    /** Checks the characters that start before {@code stop}, and returns where the last ends, or -1. */
    private static int checkCharacters(byte[] bytes, int from, int stop, int to) {
        int at = from;
        while (at < stop) {
            int lead = bytes[at] & 0xFF;
            if (lead < 0x80) {
                at++;
                continue;
            }
            int length = Integer.numberOfLeadingZeros(~(lead << 24));
            if (length < 2 || length > 4 || length > to - at) {
                return -1;
            }
            int point = lead & 0x7F >>> length;
            for (int i = 1; i < length; i++) {
                if ((bytes[at + i] & 0xC0) != 0x80) {
                    return -1;
                }
                point = point << 6 | (bytes[at + i] & 0x3F);
            }
            int least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x1_0000;
            if (point < least || point > Character.MAX_CODE_POINT || (point >= 0xD800 && point <= 0xDFFF)) {
                return -1;
            }
            at += length;
        }
        return at;
    }
}
