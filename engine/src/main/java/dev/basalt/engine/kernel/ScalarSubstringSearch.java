package dev.basalt.engine.kernel;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;

/** Tests eight positions at a time, in the bytes of a long. */
public final class ScalarSubstringSearch implements SubstringSearch {
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final long TOP_BITS = EACH_BYTE << 7;

    @Override
    public int indexOf(byte[] bytes, int from, int to, Slice needle) {
        int length = needle.length();
        int lastStart = to - length;
        if (length == 0) {
            return from <= to ? from : -1;
        }
        long firsts = EACH_BYTE * (needle.array()[needle.offset()] & 0xFF);
        long lasts = EACH_BYTE * (needle.array()[needle.offset() + length - 1] & 0xFF);
        // A word may reach past the range as long as it stays in the array.
        int lastWord = Math.min(lastStart, bytes.length - length + 1 - Long.BYTES);
        int at = from;
        for (; at <= lastWord; at += Long.BYTES) {
            long differences =
                    (LittleEndian.getLong(bytes, at) ^ firsts) | (LittleEndian.getLong(bytes, at + length - 1) ^ lasts);
            // Marks every zero byte, and perhaps some others above one.
            for (long marks = (differences - EACH_BYTE) & ~differences & TOP_BITS; marks != 0; marks &= marks - 1) {
                int start = at + (Long.numberOfTrailingZeros(marks) >>> 3);
                if (start <= lastStart && occursAt(bytes, start, needle)) {
                    return start;
                }
            }
        }
        for (; at <= lastStart; at++) {
            if (bytes[at] == (byte) firsts && occursAt(bytes, at, needle)) {
                return at;
            }
        }
        return -1;
    }

    /** The first position of a byte in a string, from {@code from} on, or -1. */
    @Inlined
    public static int indexOfByte(Slice text, int from, byte wanted) {
        long pattern = EACH_BYTE * (wanted & 0xFF);
        for (int at = from; at < text.length(); at += Long.BYTES) {
            int index = text.offset() + at;
            long differences =
                    Views.load(text.array(), index, Math.min(text.array().length - index, Long.BYTES)) ^ pattern;
            // The lowest mark is always that of a zero byte.
            long marks = (differences - EACH_BYTE) & ~differences & TOP_BITS;
            if (marks != 0) {
                int found = at + (Long.numberOfTrailingZeros(marks) >>> 3);
                return found < text.length() ? found : -1;
            }
        }
        return -1;
    }

    /** Whether the needle lies at an index that leaves room for it. */
    public static boolean occursAt(byte[] bytes, int start, Slice needle) {
        int length = needle.length();
        if (length <= Long.BYTES) {
            return Views.load(bytes, start, length) == Views.load(needle.array(), needle.offset(), length);
        }
        return Arrays.equals(bytes, start, start + length, needle.array(), needle.offset(), needle.offset() + length);
    }
}
