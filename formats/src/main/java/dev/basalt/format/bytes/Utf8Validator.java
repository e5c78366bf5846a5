package dev.basalt.format.bytes;

import dev.basalt.engine.vector.LittleEndian;

/**
 * Checks UTF-8 a word at a time. ASCII costs one test per 32 bytes, and text with two-byte characters (Latin, Greek,
 * Cyrillic, Arabic) has no branch per character. Only longer characters are decoded one by one.
 */
public final class Utf8Validator {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    /** Long text is checked so many bytes at a time, with no branch in between. */
    private static final int BLOCK = 2048;

    private Utf8Validator() {}

    /** The array must go on for 8 bytes after {@code to}. */
    public static boolean isValid(byte[] bytes, int from, int to) {
        int at = from;
        while (to - at > BLOCK) {
            at = skipAscii(bytes, at, to);
            if (to - at <= BLOCK || !hasOnlyShortCharacters(bytes, at)) {
                break;
            }
            at += BLOCK + (continues(bytes[at + BLOCK]) ? 1 : 0);
        }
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
            if (((high ^ leads ^ (leads << 8 | carry)) | overlong(word, leads)) != 0) {
                return false;
            }
            carry = leads >>> 56;
            at += Long.BYTES;
        }
        return carry == 0;
    }

    /** Whether the characters that start in a block are valid ones of one or two bytes. The JIT vectorises this loop. */
    private static boolean hasOnlyShortCharacters(byte[] bytes, int from) {
        long faults = continues(bytes[from]) ? HIGH_BITS : 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            long word = LittleEndian.getLong(bytes, from + i);
            long next = LittleEndian.getLong(bytes, from + i + 1);
            long leads = word & word << 1;
            faults |= (leads ^ (next & ~(next << 1))) | (leads & word << 2) | overlong(word, leads);
        }
        return (faults & HIGH_BITS) == 0;
    }

    /** C0 and C1, which start overlong forms, are the leads without any of the bits 1 to 4. */
    private static long overlong(long word, long leads) {
        return leads & ~((word & 0x1E1E_1E1E_1E1E_1E1EL) + 0x7F7F_7F7F_7F7F_7F7FL);
    }

    private static boolean continues(byte next) {
        return (next & 0xC0) == 0x80;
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
                if (!continues(bytes[at + i])) {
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
