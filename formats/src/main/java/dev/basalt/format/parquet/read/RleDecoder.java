package dev.basalt.format.parquet.read;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.ScalarBitUnpacking;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;

/**
 * Decodes Parquet's hybrid of repeated and bit-packed runs, which holds dictionary codes and booleans. It only moves
 * forward, though it can give the last value again, and passes a run that holds nothing wanted by its header.
 */
final class RleDecoder {
    /** Repeats are written this many at a time, so an array for values needs this many spare elements at its end. */
    static final int OVERRUN = 16;

    /** Where more than one value in this many is wanted, unpacking all and picking is quicker than a load for each. */
    private static final int SPARSE = 6;

    private final ParquetReadState workspace;
    private final Cursor input = new Cursor();
    private int width;

    /** The current run has the values numbered from {@code runStart} to before {@code runEnd}. */
    private int runStart;

    private int runEnd;
    private boolean packed;

    /** The repeated value, or the offset of the packed ones. */
    private int content;

    RleDecoder(ParquetReadState workspace) {
        this.workspace = workspace;
    }

    void start(byte[] bytes, int from, int to, int bitWidth) {
        if (bitWidth > Integer.SIZE) {
            throw ErrorCode.CORRUPT_FILE.error("its codes claim " + bitWidth + " bits each");
        }
        input.wrap(bytes, from, to);
        width = bitWidth;
        runStart = 0;
        runEnd = 0;
    }

    int width() {
        return width;
    }

    /** Decodes the values numbered from {@code first} on. */
    void read(int first, int count, int[] into, int at) {
        int shift = at - first;
        for (int next = first, end = first + count; next < end; ) {
            if (next == runEnd) {
                next = readShortRepeats(end, into, shift);
                if (next == end) {
                    return;
                }
            }
            if (next >= runEnd) {
                seek(next);
            }
            int stop = Math.min(end, runEnd);
            if (packed) {
                workspace.unpacking.unpack(
                        input.bytes(), content, width, next - runStart, stop - next, into, next + shift);
            } else {
                Arrays.fill(into, next + shift, stop + shift, content);
            }
            next = stop;
        }
    }

    /**
     * Takes the repeated runs that follow, while each has a header of one byte and ends by {@code end}, and returns
     * where it stopped. Clustered columns consist of these, a few rows each.
     */
    private int readShortRepeats(int end, int[] into, int shift) {
        byte[] bytes = input.bytes();
        int stride = 1 + ((width + 7) >>> 3);
        long mask = (1L << ((stride - 1) << 3)) - 1;
        int last = input.end() - stride;
        int position = input.position();
        int next = runEnd;
        int repeated = 0;
        for (; position <= last; position += stride) {
            long word = LittleEndian.getLong(bytes, position);
            int count = (int) word >>> 1 & 0x3F;
            long value = word >>> 8 & mask;
            if (((word & 0x81) | value >>> width) != 0 || count > end - next || count == 0) {
                break;
            }
            int at = next + shift;
            next += count;
            repeated = (int) value;
            fillEight(into, at, repeated);
            if (count > Byte.SIZE) {
                fillEight(into, at + Byte.SIZE, repeated);
                if (count > OVERRUN) {
                    Arrays.fill(into, at + OVERRUN, at + count, repeated);
                }
            }
        }
        passRepeats(position, next, repeated);
        return next;
    }

    /** Written out, since the JIT's code for so short a loop takes several times as long. */
    @Inlined
    private static void fillEight(int[] into, int at, int value) {
        into[at + 7] = value;
        into[at] = value;
        into[at + 1] = value;
        into[at + 2] = value;
        into[at + 3] = value;
        into[at + 4] = value;
        into[at + 5] = value;
        into[at + 6] = value;
    }

    /** Notes that short repeats have been taken up to this position in the input, if any have. */
    private void passRepeats(int position, int next, int repeated) {
        if (next > runEnd) {
            input.take(position - input.position());
            runStart = next - 1;
            runEnd = next;
            packed = false;
            content = repeated;
        }
    }

    /** Moves to the run that has a later value. */
    private void seek(int wanted) {
        byte[] bytes = input.bytes();
        int stride = 1 + ((width + 7) >>> 3);
        while (wanted >= runEnd) {
            int position = input.position();
            int next = runEnd;
            for (int last = input.end() - stride; position <= last; position += stride) {
                int header = bytes[position];
                if ((header & 0x81) != 0 || next + (header >>> 1) > wanted) {
                    break;
                }
                next += header >>> 1;
            }
            input.take(position - input.position());
            runEnd = next;
            nextRun();
        }
    }

    /** Decodes the values numbered {@code positions[from + i] + shift}. */
    void select(int[] positions, int from, int count, int shift, int[] into, int at) {
        int first = positions[from];
        int span = positions[from + count - 1] - first + 1;
        if (count > span / SPARSE) {
            int[] all = workspace.unpacked(span + OVERRUN);
            read(first + shift, span, all, 0);
            for (int i = 0; i < count; i++) {
                into[at + i] = all[positions[from + i] - first];
            }
            return;
        }
        byte[] bytes = input.bytes();
        for (int i = 0; i < count; i++) {
            int position = positions[from + i] + shift;
            if (position >= runEnd) {
                seek(position);
            }
            into[at + i] = packed ? ScalarBitUnpacking.get(bytes, content, width, position - runStart) : content;
        }
    }

    /** Whether the first {@code count} values are one run of ones. Comes right after {@link #start}. */
    boolean startsWithOnes(int count) {
        nextRun();
        return !packed && content == 1 && runEnd >= count;
    }

    /** Sets the bits of the first {@code count} values, which are one bit wide, in a cleared bitmap. */
    void readBits(int count, long[] bits) {
        for (int next = 0; next < count; ) {
            while (next >= runEnd) {
                nextRun();
            }
            int stop = Math.min(count, runEnd);
            if (!packed && content >>> 1 != 0) {
                throw ErrorCode.CORRUPT_FILE.error("it has " + content + " where only 0 and 1 can be");
            }
            if (packed) {
                copyBits(input.bytes(), content + ((next - runStart) >>> 3), bits, next, stop);
            } else if (content == 1) {
                Bitmaps.setRange(bits, next, stop - next);
            }
            next = stop == runEnd ? readShortBitRuns(count, bits) : stop;
        }
    }

    private static void copyBits(byte[] bytes, int offset, long[] bits, int from, int to) {
        for (int at = from; at < to; at += Long.SIZE) {
            Bitmaps.or(
                    bits, at, LittleEndian.getLong(bytes, offset + ((at - from) >>> 3)), Math.min(to - at, Long.SIZE));
        }
    }

    /** As {@link #readShortRepeats}, for bits. A column with scattered NULLs has such levels. */
    private int readShortBitRuns(int end, long[] bits) {
        byte[] bytes = input.bytes();
        int position = input.position();
        int next = runEnd;
        for (int last = input.end() - 2; position <= last; position += 2) {
            int run = LittleEndian.getShort(bytes, position);
            int count = run >>> 1 & 0x3F;
            if ((run & 0xFE81) != 0 || count > end - next) {
                break;
            }
            long ones = (1L << count) - 1 & -(run >>> 8);
            bits[next >>> 6] |= ones << next;
            bits[(next >>> 6) + 1] |= ones >>> 1 >>> ~next;
            next += count;
        }
        input.take(position - input.position());
        runEnd = next;
        return next;
    }

    @Inlined
    private void nextRun() {
        long header = input.nextVarint() & 0xFFFF_FFFFL;
        long count = header >>> 1;
        packed = (header & 1) != 0;
        if (packed) {
            // Some writers leave out the padding of the last group.
            long length = Math.min(count * width, input.remaining());
            count = length == count * width ? count * Byte.SIZE : length * Byte.SIZE / width;
            content = input.take(length);
        } else {
            int length = (width + 7) >>> 3;
            content = (int) Views.load(input.bytes(), input.take(length), length);
            if ((content & ~ScalarBitUnpacking.mask(width)) != 0) {
                throw ErrorCode.CORRUPT_FILE.error("a repeated value in it is wider than " + width + " bits");
            }
        }
        runStart = runEnd;
        runEnd = (int) Math.min(runStart + count, Integer.MAX_VALUE);
    }
}
