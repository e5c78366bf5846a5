package dev.basalt.engine.function.value;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;

/** Characters (code points) in valid UTF-8. Positions count bytes from the start of a slice. */
@Inlined
public final class Utf8 {
    /** The top bit of each byte of a word. */
    public static final long TOP_BITS = 0x8080_8080_8080_8080L;

    private Utf8() {}

    public static int lowerAscii(int character) {
        return character >= 'A' && character <= 'Z' ? character | 0x20 : character;
    }

    public static byte byteAt(Slice text, int position) {
        return text.array()[text.offset() + position];
    }

    public static boolean isContinuation(byte value) {
        return value < -0x40;
    }

    /** The bytes in the character that starts with this one. */
    public static int width(byte first) {
        return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
    }

    public static int codePointAt(Slice text, int position) {
        byte first = byteAt(text, position);
        if (first >= 0) {
            return first;
        }
        int width = width(first);
        int codePoint = first & 0x7F >> width;
        for (int i = 1; i < width; i++) {
            codePoint = codePoint << 6 | byteAt(text, position + i) & 0x3F;
        }
        return codePoint;
    }

    /** The bytes of a word that do not start a character. */
    public static int continuations(long word) {
        return Long.bitCount(word & ~(word << 1) & TOP_BITS);
    }

    public static int length(Slice text) {
        return length(text.array(), text.offset(), text.length());
    }

    public static int length(byte[] bytes, int offset, int size) {
        int characters = size;
        int at = 0;
        for (; at <= size - Long.BYTES; at += Long.BYTES) {
            characters -= continuations(LittleEndian.getLong(bytes, offset + at));
        }
        return characters - continuations(Views.load(bytes, offset + at, size - at));
    }

    /** The position so many characters after {@code from}, or the end. */
    public static int forward(Slice text, int from, long characters) {
        int at = from;
        long rest = characters;
        while (rest > 0 && at < text.length()) {
            int step = (int) Math.min(rest, Math.min(text.length() - at, Long.BYTES));
            if ((Views.load(text.array(), text.offset() + at, step) & TOP_BITS) == 0) {
                at += step;
                rest -= step;
            } else {
                at += width(byteAt(text, at));
                rest--;
            }
        }
        return at;
    }

    /** The position so many characters before {@code from}, or the start. */
    public static int backward(Slice text, int from, long characters) {
        int at = from;
        for (long rest = characters; rest > 0 && at > 0; rest--) {
            do {
                at--;
            } while (isContinuation(byteAt(text, at)));
        }
        return at;
    }

    /** Whether {@code part} lies in {@code text} at a position, which may be out of bounds. */
    public static boolean occursAt(Slice text, int position, Slice part) {
        int size = part.length();
        int from = text.offset() + position;
        return position >= 0
                && size <= text.length() - position
                && Arrays.equals(text.array(), from, from + size, part.array(), part.offset(), part.offset() + size);
    }

    /** Whether any bytes are UTF-8, without overlong forms or surrogates. */
    public static boolean isValid(Slice bytes) {
        for (int at = 0; at < bytes.length(); ) {
            byte first = byteAt(bytes, at);
            int width = width(first);
            if (isContinuation(first) || width > 4 || width > bytes.length() - at) {
                return false;
            }
            for (int i = 1; i < width; i++) {
                if (!isContinuation(byteAt(bytes, at + i))) {
                    return false;
                }
            }
            int codePoint = codePointAt(bytes, at);
            int least = width == 1 ? 0 : width == 2 ? 0x80 : width == 3 ? 0x800 : 0x1_0000;
            if (codePoint < least || !isCharacter(codePoint)) {
                return false;
            }
            at += width;
        }
        return true;
    }

    public static boolean isCharacter(long codePoint) {
        return codePoint >= 0 && codePoint <= Character.MAX_CODE_POINT && (codePoint < 0xD800 || codePoint > 0xDFFF);
    }
}
