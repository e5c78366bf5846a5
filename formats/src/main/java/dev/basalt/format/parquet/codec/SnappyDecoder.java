package dev.basalt.format.parquet.codec;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.vector.Views;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Decodes Snappy a word at a time. Parquet pages compress to very short elements, about four bytes each, so the work
 * per element is what counts; {@code docs/internals/readers.md} has the comparison with the native library.
 *
 * <p>Two loops take the common elements while both arrays have room to copy too much, one tuned for numbers and one for
 * text. Whatever they leave is taken by {@link #element}, which checks everything and copies exactly. The loops are short of registers, and
 * so have no object and one limit. Each returns where it has got to in the output and, in the lower half, in the input.
 */
final class SnappyDecoder {
    /** Used directly because the JIT always inlines it, even in a branch that the first pages seldom took. */
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** More than a quick loop reads, or writes, from where an iteration starts. */
    private static final int INPUT_SLACK = 32;

    private static final int OUTPUT_SLACK = 96;

    /** A quick loop returns after this many bytes, so that it is soon compiled as a method, and not in mid-loop. */
    private static final int STRETCH = 1 << 11;

    /** Text that has shrunk by this factor, as URLs do, has so many long copies that it is quicker to take all for long. */
    private static final int LONG_COPIES_RATIO = 4;

    private static final int LITERAL = 0;
    private static final int LITERAL_OF_EIGHT = 7 << 2;
    private static final int LONGEST_INLINE_LITERAL = 60;

    /**
     * For the tag of a copy: its length in the lowest byte, the high bits of its distance in the next, and in the
     * upper half the mask of the distance's bytes after the tag. Any other tag has a length above its distance, 0.
     */
    private static final int[] COPIES = new int[256];

    static {
        for (int tag = 0; tag < COPIES.length; tag++) {
            COPIES[tag] = switch (tag & 3) {
                case 1 -> 0xFF << 16 | (tag >>> 5) << 8 | (4 + (tag >>> 2 & 7));
                case 2 -> 0xFFFF << 16 | (1 + (tag >>> 2));
                default -> 1;
            };
        }
    }

    private final byte[] input;
    private final int inputEnd;
    private final byte[] output;
    private final int outputStart;
    private final int outputEnd;
    private int read;
    private int written;

    private SnappyDecoder(byte[] input, int offset, int length, byte[] output, int at, int size) {
        this.input = input;
        this.read = offset;
        this.inputEnd = offset + length;
        this.output = output;
        this.outputStart = at;
        this.written = at;
        this.outputEnd = at + size;
    }

    /** Says whether the input was valid and of exactly this size. Nothing is written outside that. */
    static boolean decode(byte[] input, int offset, int length, byte[] output, int at, int size, boolean text) {
        return new SnappyDecoder(input, offset, length, output, at, size).decode(text);
    }

    private boolean decode(boolean text) {
        if (claimedSize() != outputEnd - outputStart) {
            return false;
        }
        int longestShort = (long) outputEnd - outputStart > (long) LONG_COPIES_RATIO * (inputEnd - read) ? 0 : 16;
        while (read < inputEnd) {
            // No element of a quick loop has more than three bytes for each that it stands for.
            int room = Math.min(outputEnd - OUTPUT_SLACK - written, (inputEnd - INPUT_SLACK - read) / 3);
            if (room > 0) {
                int limit = written + Math.min(STRETCH, room);
                long reached = text
                        ? text(input, read, output, outputStart, written, limit, longestShort)
                        : numbers(input, read, output, outputStart, written, limit);
                read = (int) reached;
                written = (int) (reached >>> Integer.SIZE);
            }
            if (!element()) {
                return false;
            }
        }
        return written == outputEnd;
    }

    private long claimedSize() {
        long size = 0;
        for (int shift = 0; shift < Integer.SIZE && read < inputEnd; shift += 7) {
            size |= (input[read] & 0x7FL) << shift;
            if (input[read++] >= 0) {
                return size;
            }
        }
        return -1;
    }

    /**
     * A number is mostly a literal of its few low bytes and a copy of the rest, and one load holds both. The next tags are shifted
     * out of a word that was loaded ahead, so finding an element does not wait for a load.
     */
    private static long numbers(byte[] in, int first, byte[] out, int start, int at, int limit) {
        int from = first;
        int to = at;
        // At least its five lowest bytes are the input's next.
        long tags = (long) WORD.get(in, from);
        while (to < limit) {
            long word = (long) WORD.get(in, from);
            long literal = word >>> 8;
            int literalAt = to;
            // What follows the element, if that is a copy of two bytes.
            long ahead = word >>> 16;
            if ((tags & 0xF3) == LITERAL) {
                int extra = ((int) tags & 0xFF) >>> 2;
                int extraBits = (int) tags << 1;
                ahead = (long) WORD.get(in, from + 4) >>> extraBits;
                to += extra + 1;
                from += extra + 2;
                word = word >>> 16 >>> extraBits;
                tags = tags >>> 16 >>> extraBits;
                if (extra == 3) {
                    tags = word;
                    ahead = (long) WORD.get(in, from + 2);
                }
            }
            int kind = (int) tags & 3;
            int tag = (int) word & 0xFF;
            int copy = COPIES[tag];
            int length = copy & 0xFF;
            int distance = distanceOf((int) word, copy);
            int source = to - distance;
            if (length <= Long.BYTES && source >= start && source + length <= literalAt) {
                from += 1 + kind;
                tags = ahead >>> (kind * 8 - 8);
                // The load comes first. The processor can forward one earlier store to it, but not parts of two.
                long copied = (long) WORD.get(out, source);
                WORD.set(out, literalAt, literal);
                WORD.set(out, to, copied);
                to += length;
                continue;
            }
            WORD.set(out, literalAt, literal);
            if (source < start || (distance < length && distance < Long.BYTES)) {
                if ((tag & 0xC3) != LITERAL) {
                    break;
                }
                WORD.set(out, to, (long) WORD.get(in, from + 1));
                WORD.set(out, to + 8, (long) WORD.get(in, from + 9));
                to += (tag >>> 2) + 1;
                from += (tag >>> 2) + 2;
                tags = (long) WORD.get(in, from);
                continue;
            }
            from += 1 + kind;
            tags = ahead >>> (kind * 8 - 8);
            long head = (long) WORD.get(out, source);
            WORD.set(out, to, head);
            if (length > Long.BYTES) {
                copyRest(out, source, to, length, head);
            }
            to += length;
        }
        return (long) to << Integer.SIZE | from;
    }

    @Inlined
    private static void copyRest(byte[] out, int source, int to, int length, long first) {
        if (to - source == Long.BYTES) {
            // A value that repeats. Filling the longest copy there is needs no branch on the length.
            for (int done = Long.BYTES; done < 64; done += Long.BYTES) {
                WORD.set(out, to + done, first);
            }
        } else {
            for (int done = Long.BYTES; done < length; done += Long.BYTES) {
                WORD.set(out, to + done, (long) WORD.get(out, source + done));
            }
        }
    }

    /**
     * Text is mostly copies, of lengths that no branch predicts. So each element moves 16 bytes, and one that is longer than {@code longestShort}
     * moves 48.
     */
    private static long text(byte[] in, int first, byte[] out, int start, int at, int limit, int longestShort) {
        int from = first;
        int to = at;
        while (to < limit) {
            long bytes = (long) WORD.get(in, from);
            int word = (int) bytes;
            if ((word & 0xE3) == LITERAL && (byte) word != LITERAL_OF_EIGHT) {
                int length = (word >>> 2 & 7) + 1;
                WORD.set(out, to, bytes >>> 8);
                from += length + 1;
                to += length;
                continue;
            }
            int copy = COPIES[word & 0xFF];
            int length = copy & 0xFF;
            int distance = distanceOf(word, copy);
            int source = to - distance;
            if ((distance < Long.BYTES && distance < length) || source < start) {
                break;
            }
            // This comes first, or the JIT moves the word to a vector register and back, and the next element waits for
            // that.
            from += (word & 3) + 1;
            WORD.set(out, to, (long) WORD.get(out, source));
            WORD.set(out, to + 8, (long) WORD.get(out, source + 8));
            if (length > longestShort) {
                WORD.set(out, to + 16, (long) WORD.get(out, source + 16));
                WORD.set(out, to + 24, (long) WORD.get(out, source + 24));
                WORD.set(out, to + 32, (long) WORD.get(out, source + 32));
                WORD.set(out, to + 40, (long) WORD.get(out, source + 40));
                if (length > 48) {
                    WORD.set(out, to + 48, (long) WORD.get(out, source + 48));
                    WORD.set(out, to + 56, (long) WORD.get(out, source + 56));
                }
            }
            to += length;
        }
        return (long) to << Integer.SIZE | from;
    }

    /** {@code word} starts with a copy's tag, and {@code copy} is that tag's entry in {@link #COPIES}. */
    private static int distanceOf(int word, int copy) {
        return (word >>> 8 & copy >>> 16) + (copy & 0x700);
    }

    /** Takes one element of any kind. The fast loops always leave at least its tag byte in the input. */
    private boolean element() {
        int tag = input[read++] & 0xFF;
        int kind = tag & 3;
        int operandBytes = kind == LITERAL ? Math.max((tag >>> 2) + 1 - LONGEST_INLINE_LITERAL, 0) : 1 << (kind - 1);
        if (operandBytes > inputEnd - read) {
            return false;
        }
        long operand = Views.load(input, read, operandBytes);
        read += operandBytes;
        if (kind == LITERAL) {
            long length = (operandBytes == 0 ? tag >>> 2 : operand) + 1;
            if (length > Math.min(inputEnd - read, outputEnd - written)) {
                return false;
            }
            System.arraycopy(input, read, output, written, (int) length);
            read += (int) length;
            written += (int) length;
            return true;
        }
        int length = kind == 1 ? 4 + (tag >>> 2 & 7) : 1 + (tag >>> 2);
        long distance = kind == 1 ? operand | (long) (tag >>> 5) << 8 : operand;
        if (distance == 0 || distance > written - outputStart || length > outputEnd - written) {
            return false;
        }
        BackReference.copy(output, written, (int) distance, length);
        written += length;
        return true;
    }
}
