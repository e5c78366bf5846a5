package dev.basalt.engine.vector;

import dev.basalt.engine.context.Inlined;
import java.util.Arrays;

/**
 * The 16-byte view of a string, as in Arrow. Its <em>head</em> holds the length (low half) and the first four bytes.
 * Its <em>tail</em> holds bytes 4 to 11 of a string of up to 12 bytes, and otherwise a buffer's index (low half) and an
 * offset in it. Unused bytes are zero, so two short strings are equal exactly when their views are.
 */
public final class Views {
    public static final int MAX_INLINE = 12;

    /** Strings up to this long are compared without calling the JDK, whose set-up would cost more than the work. */
    private static final int MOST_BY_WORDS = Integer.BYTES + 3 * Long.BYTES;

    private Views() {}

    public static int length(long head) {
        return (int) head;
    }

    public static boolean isInline(long head) {
        return (int) head <= MAX_INLINE;
    }

    public static int buffer(long tail) {
        return (int) tail;
    }

    public static int offset(long tail) {
        return (int) (tail >>> 32);
    }

    /** The tail of a long string. */
    public static long location(int buffer, int offset) {
        return buffer | (long) offset << 32;
    }

    public static long head(byte[] bytes, int offset, int length) {
        return length | load(bytes, offset, Math.min(length, Integer.BYTES)) << 32;
    }

    /** The tail of a string of up to 12 bytes. */
    public static long inlineTail(byte[] bytes, int offset, int length) {
        return load(bytes, offset + Integer.BYTES, Math.max(length - Integer.BYTES, 0));
    }

    /** Writes the string that a view names, and returns its end. A short one needs room for 12 bytes. */
    @Inlined
    public static int write(long head, long tail, byte[][] buffers, byte[] into, int at) {
        if (isInline(head)) {
            writeInline(head, tail, into, at);
        } else {
            System.arraycopy(buffers[buffer(tail)], offset(tail), into, at, length(head));
        }
        return at + length(head);
    }

    /** Writes a string of up to 12 bytes, and anything after it to make up 12. */
    public static void writeInline(long head, long tail, byte[] into, int offset) {
        LittleEndian.putInt(into, offset, (int) (head >>> 32));
        LittleEndian.putLong(into, offset + Integer.BYTES, tail);
    }

    /** From 0 to 8 bytes as a little-endian long, zero-padded. */
    public static long load(byte[] bytes, int offset, int length) {
        if (offset <= bytes.length - Long.BYTES) {
            // Two shifts, because one of 64 bits would shift nothing.
            return LittleEndian.getLong(bytes, offset) & ~(-1L << (length << 2) << (length << 2));
        }
        return loadNearEnd(bytes, offset, length);
    }

    private static long loadNearEnd(byte[] bytes, int offset, int length) {
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (bytes[offset + i] & 0xFFL) << (i << 3);
        }
        return word;
    }

    /** Whether two strings with the same head are equal. */
    @Inlined
    public static boolean equalTails(long head, long tail, byte[][] buffers, long otherTail, byte[][] otherBuffers) {
        if (isInline(head)) {
            return tail == otherTail;
        }
        int length = length(head);
        int from = offset(tail);
        int otherFrom = offset(otherTail);
        if (length <= MOST_BY_WORDS) {
            return equalByWords(buffers[buffer(tail)], from, otherBuffers[buffer(otherTail)], otherFrom, length);
        }
        return Arrays.equals(
                buffers[buffer(tail)],
                from,
                from + length,
                otherBuffers[buffer(otherTail)],
                otherFrom,
                otherFrom + length);
    }

    /** Three words cover the bytes after the prefix. They overlap, so that no branch depends on the length. */
    private static boolean equalByWords(byte[] bytes, int from, byte[] other, int otherFrom, int length) {
        int last = length - Long.BYTES;
        int middle = (Integer.BYTES + last) >>> 1;
        return ((LittleEndian.getLong(bytes, from + Integer.BYTES)
                                ^ LittleEndian.getLong(other, otherFrom + Integer.BYTES))
                        | (LittleEndian.getLong(bytes, from + middle) ^ LittleEndian.getLong(other, otherFrom + middle))
                        | (LittleEndian.getLong(bytes, from + last) ^ LittleEndian.getLong(other, otherFrom + last)))
                == 0;
    }

    /** Orders two strings by their unsigned bytes. */
    public static int compare(
            long head, long tail, byte[][] buffers, long otherHead, long otherTail, byte[][] otherBuffers) {
        int prefix = (int) (head >>> 32);
        int otherPrefix = (int) (otherHead >>> 32);
        if (prefix != otherPrefix) {
            return Integer.compareUnsigned(Integer.reverseBytes(prefix), Integer.reverseBytes(otherPrefix));
        }
        int length = length(head);
        int otherLength = length(otherHead);
        if (length > MAX_INLINE && otherLength > MAX_INLINE) {
            int from = offset(tail);
            int otherFrom = offset(otherTail);
            return Arrays.compareUnsigned(
                    buffers[buffer(tail)],
                    from,
                    from + length,
                    otherBuffers[buffer(otherTail)],
                    otherFrom,
                    otherFrom + otherLength);
        }
        int order = Long.compareUnsigned(
                Long.reverseBytes(afterPrefix(head, tail, buffers)),
                Long.reverseBytes(afterPrefix(otherHead, otherTail, otherBuffers)));
        return order != 0 ? order : Integer.compare(length, otherLength);
    }

    /** Bytes 4 to 11 of any string. */
    public static long afterPrefix(long head, long tail, byte[][] buffers) {
        return isInline(head) ? tail : LittleEndian.getLong(buffers[buffer(tail)], offset(tail) + Integer.BYTES);
    }
}
