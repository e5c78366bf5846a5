package dev.basalt.engine.function.value;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.vector.Slice;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/**
 * The stored form of a BIT, whose bytes sort as its bits do. Each byte but the last holds seven bits, first ones first and padded with
 * zeros, and then a 1 if more bits follow. The last byte tells how many of the seven before it count.
 */
public final class BitStrings {
    private static final int BITS_PER_BYTE = 7;

    private BitStrings() {}

    public static int length(Slice bits) {
        return BITS_PER_BYTE * (bits.length() - 2) + Utf8.byteAt(bits, bits.length() - 1);
    }

    public static int get(Slice bits, int index) {
        return Utf8.byteAt(bits, index / BITS_PER_BYTE) >> (BITS_PER_BYTE - index % BITS_PER_BYTE) & 1;
    }

    /** Writes a string of at least one bit, all clear, into an empty builder. */
    public static TextBuilder zeros(TextBuilder into, long length) {
        long bytes = Math.ceilDiv(length, BITS_PER_BYTE);
        into.extend(bytes + 1);
        Arrays.fill(into.array(), 0, (int) bytes - 1, (byte) 1);
        into.array()[(int) bytes - 1] = 0;
        into.array()[(int) bytes] = (byte) (length - BITS_PER_BYTE * (bytes - 1));
        return into;
    }

    /** Sets a bit of the string in a builder to 0 or 1. */
    public static void set(TextBuilder bits, int index, int bit) {
        set(bits.array(), 0, index, bit);
    }

    public static void set(byte[] bytes, int start, int index, int bit) {
        int shift = BITS_PER_BYTE - index % BITS_PER_BYTE;
        int at = start + index / BITS_PER_BYTE;
        bytes[at] = (byte) (bytes[at] & ~(1 << shift) | bit << shift);
    }

    public static int count(Slice bits) {
        int count = 0;
        for (int at = 0; at < bits.length() - 1; at++) {
            count += Integer.bitCount(Utf8.byteAt(bits, at) & 0xFE);
        }
        return count;
    }

    /** Replaces a string by the result of a bitwise operation, which must keep zeros, with another of the same length. */
    public static void combine(Slice target, Slice other, IntBinaryOperator operation) {
        if (length(target) != length(other)) {
            throw ErrorCode.INVALID_INPUT.error(
                    "bit strings of %d and %d bits cannot be combined".formatted(length(target), length(other)));
        }
        byte[] bytes = target.array();
        for (int at = 0; at < target.length() - 1; at++) {
            byte own = bytes[target.offset() + at];
            bytes[target.offset() + at] = (byte) (operation.applyAsInt(own, Utf8.byteAt(other, at)) & 0xFE | own & 1);
        }
    }
}
