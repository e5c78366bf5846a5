package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.vector.LittleEndian;

/** Chooses how some integers are stored, as one of the {@link Integers}. It knows their size before it writes them. */
public final class IntegerEncoder {
    /** Shorter runs take longer to decode than packed values. */
    private static final int SHORTEST_MEAN_RUN = 8;

    /** About what the end of a run takes. */
    private static final int END_BITS = 12;

    private final long[] values;
    private final int count;
    private final long[] bases;
    private final long[] slopes;
    private final int[] widths;
    private final int runs;
    private final long multiplier;
    private final long packedBytes;
    private final long runBytes;

    /** It reads the array again when it writes. */
    public IntegerEncoder(long[] values, int count) {
        this.values = values;
        this.count = count;
        runs = countRuns(values, count);
        int frames = runs == 1 ? 0 : Math.ceilDiv(count, PackedIntegers.FRAME);
        bases = new long[frames];
        slopes = new long[frames];
        widths = new int[frames];
        long[] tops = new long[frames];
        long least = count == 0 ? 0 : values[0];
        long greatest = least;
        for (int frame = 0; frame < frames; frame++) {
            findBounds(frame, tops);
            least = Math.min(least, bases[frame]);
            greatest = Math.max(greatest, tops[frame]);
        }
        multiplier = runs == 1 || greatest - least < 0 ? 1 : commonFactor(least);
        long bytes = Long.BYTES;
        for (int frame = 0; frame < frames; frame++) {
            widths[frame] = widthOf(Long.divideUnsigned(tops[frame] - bases[frame], multiplier));
            trySlope(frame, tops[frame] - bases[frame]);
            bytes += PackedIntegers.HEADER_BYTES + bytesOf(frame);
        }
        packedBytes = bytes;
        runBytes = (long) runs * (widthOf(greatest - least) + END_BITS) / Byte.SIZE + 4L * PackedIntegers.HEADER_BYTES;
    }

    public static void write(long[] values, int count, ByteWriter out) {
        new IntegerEncoder(values, count).write(out);
    }

    public static void write(int[] values, int from, int count, ByteWriter out) {
        long[] wide = new long[count];
        for (int i = 0; i < count; i++) {
            wide[i] = values[from + i];
        }
        write(wide, count, out);
    }

    /** About how many bytes {@link #write} adds. */
    long bytes() {
        return prefersRuns() ? runBytes : packedBytes;
    }

    void write(ByteWriter out) {
        if (runs > 1 && prefersRuns()) {
            writeRuns(out);
        } else {
            writeWithoutRuns(out);
        }
    }

    static int widthOf(long span) {
        int width = Long.SIZE - Long.numberOfLeadingZeros(span);
        return width > PackedIntegers.WIDEST_PACKED ? Long.SIZE : width;
    }

    private boolean prefersRuns() {
        return runs <= count / SHORTEST_MEAN_RUN && 2 * runBytes < packedBytes;
    }

    private long commonFactor(long least) {
        long factor = 0;
        for (int i = 0; i < count && factor != 1; i++) {
            long other = i > 0 && values[i] == values[i - 1] ? 0 : values[i] - least;
            while (other != 0 && (factor == 0 || other % factor != 0)) {
                long rest = factor % other;
                factor = other;
                other = rest;
            }
        }
        return factor;
    }

    private static int countRuns(long[] values, int count) {
        long changes = 0;
        for (int i = 1; i < count; i++) {
            changes += Branchless.nonZero(values[i] ^ values[i - 1]);
        }
        return (int) changes + 1;
    }

    private void findBounds(int frame, long[] tops) {
        int from = frame * PackedIntegers.FRAME;
        long least = values[from];
        long greatest = least;
        for (int i = from, end = from + sizeOf(frame); i < end; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        bases[frame] = least;
        tops[frame] = greatest;
    }

    /** Gives a frame a sloping line in the place of its level one, if that saves a quarter of the bits. Its ends are then far apart. */
    private void trySlope(int frame, long span) {
        int from = frame * PackedIntegers.FRAME;
        int size = sizeOf(frame);
        long rise = values[from + size - 1] - values[from];
        long slope = span <= 0 || Math.abs(rise) < span / 4 * 3
                ? 0
                : Math.round(rise / (double) multiplier / (size - 1)) * multiplier;
        if (slope == 0 || widths[frame] == Long.SIZE) {
            return;
        }
        // Relative to the first value, so that a line may pass beyond the range of a long.
        long origin = values[from];
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            long rest = values[from + i] - origin - slope * i;
            least = Math.min(least, rest);
            greatest = Math.max(greatest, rest);
        }
        int width = widthOf(Long.divideUnsigned(greatest - least, multiplier));
        if (width <= widths[frame] * 3 / 4) {
            bases[frame] = origin + least;
            slopes[frame] = slope;
            widths[frame] = width;
        }
    }

    private void writeRuns(ByteWriter out) {
        long[] ends = new long[runs];
        long[] ofRuns = new long[runs];
        int run = 0;
        for (int i = 1; i <= count; i++) {
            if (i == count || values[i] != values[i - 1]) {
                ends[run] = i;
                ofRuns[run++] = values[i - 1];
            }
        }
        out.putByte(Integers.RUNS);
        out.putNumber(runs);
        new IntegerEncoder(ends, runs).writeWithoutRuns(out);
        new IntegerEncoder(ofRuns, runs).writeWithoutRuns(out);
    }

    private void writeWithoutRuns(ByteWriter out) {
        if (runs == 1) {
            out.putByte(Integers.CONSTANT);
            out.putLong(count == 0 ? 0 : values[0]);
            return;
        }
        out.putByte(Integers.PACKED);
        out.putLong(multiplier);
        int offset = 0;
        for (int frame = 0; frame < widths.length; frame++) {
            out.putLong(bases[frame]);
            out.putLong(slopes[frame]);
            out.putInt(offset);
            out.putByte(widths[frame]);
            offset = Math.addExact(offset, bytesOf(frame));
        }
        out.putNumber(offset);
        for (int frame = 0; frame < widths.length; frame++) {
            int at = out.skip(bytesOf(frame));
            if (widths[frame] > 0) {
                pack(frame, out.array(), at);
            }
        }
    }

    private void pack(int frame, byte[] into, int start) {
        int from = frame * PackedIntegers.FRAME;
        int size = sizeOf(frame);
        int width = widths[frame];
        long base = bases[frame];
        long slope = slopes[frame];
        int at = start;
        long pending = 0;
        int bits = 0;
        for (int i = 0; i < size; i++) {
            long rest = values[from + i] - base - slope * i;
            long packed = multiplier == 1 ? rest : Long.divideUnsigned(rest, multiplier);
            pending |= packed << bits;
            bits += width;
            LittleEndian.putLong(into, at, pending);
            at += bits >>> 3;
            pending = bits == Long.SIZE ? 0 : pending >>> (bits & ~7);
            bits &= 7;
        }
    }

    private int sizeOf(int frame) {
        return Math.min(PackedIntegers.FRAME, count - frame * PackedIntegers.FRAME);
    }

    private int bytesOf(int frame) {
        return Math.ceilDiv(sizeOf(frame) * widths[frame], Byte.SIZE);
    }
}
