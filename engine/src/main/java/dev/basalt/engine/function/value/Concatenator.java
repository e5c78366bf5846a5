package dev.basalt.engine.function.value;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Joins strings a column at a time. Each byte is copied once, to its place in the result. For one thread. */
public final class Concatenator {
    /** Short strings are copied with all that their views hold, so each row has this much room after its end. */
    private static final int SLACK = Views.MAX_INLINE;

    /** After a longer string, it checks for cancellation. */
    public static final int BYTES_PER_CHECKPOINT = 1 << 10;

    private final long headOfNull;
    private long[] lengths = {};

    /** For each row, the location at which its next part goes. */
    private long[] ends = {};

    /** A NULL part stands for {@code ifNull}, which has up to four ASCII characters. */
    public Concatenator(String ifNull) {
        headOfNull = Views.head(ifNull.getBytes(StandardCharsets.US_ASCII), 0, ifNull.length());
    }

    /** Sets the rows of {@code result} that are not NULL. */
    public void join(FlatVector[] parts, int count, ViewVector result) {
        start(count, 0, parts, result);
        for (FlatVector part : parts) {
            append((ViewVector) part, count, result);
        }
        point(count, result);
    }

    /** As {@link #join}, with a mark before each value and one more after the last. */
    public void joinBetween(byte[][] marks, FlatVector[] values, int count, ViewVector result) {
        long markBytes = 0;
        for (byte[] mark : marks) {
            markBytes += mark.length;
        }
        start(count, markBytes, values, result);
        for (int part = 0; part < marks.length; part++) {
            append(marks[part], count, result);
            if (part < values.length) {
                append((ViewVector) values[part], count, result);
            }
        }
        point(count, result);
    }

    private void start(int count, long fixedLength, FlatVector[] parts, ViewVector result) {
        if (lengths.length < count) {
            lengths = Scratch.replace(lengths, count);
            ends = Scratch.replace(ends, count);
        }
        Arrays.fill(lengths, 0, count, fixedLength);
        for (FlatVector part : parts) {
            addLengths((ViewVector) part, count);
        }
        allocate(count, result);
    }

    private void append(byte[] mark, int count, ViewVector result) {
        long[] wanted = result.validity();
        byte[][] targets = result.buffers();
        long word = Views.load(mark, 0, Math.min(mark.length, Long.BYTES));
        for (int row = 0; row < count; row++) {
            if (!Validity.isNull(wanted, row)) {
                byte[] target = targets[Views.buffer(ends[row])];
                if (mark.length <= Long.BYTES) {
                    LittleEndian.putLong(target, Views.offset(ends[row]), word);
                } else {
                    System.arraycopy(mark, 0, target, Views.offset(ends[row]), mark.length);
                }
                ends[row] += Views.location(0, mark.length);
            }
        }
    }

    private void addLengths(ViewVector part, int count) {
        long[] views = part.values();
        long[] validity = part.validity();
        for (int row = 0; row < count; row++) {
            lengths[row] += Views.length(Validity.isNull(validity, row) ? headOfNull : views[2 * row]);
        }
    }

    private void allocate(int count, ViewVector result) {
        long[] validity = result.validity();
        for (int row = 0; row < count; row++) {
            if (!Validity.isNull(validity, row)) {
                if (lengths[row] > BYTES_PER_CHECKPOINT) {
                    TextBuilder.requireAllowed(lengths[row]);
                    TaskContext.checkpoint();
                }
                ends[row] = result.allocate((int) lengths[row] + SLACK);
            }
        }
    }

    private void append(ViewVector part, int count, ViewVector result) {
        long[] views = part.values();
        long[] validity = part.validity();
        long[] wanted = result.validity();
        byte[][] sources = part.buffers();
        byte[][] targets = result.buffers();
        for (int row = 0; row < count; row++) {
            if (!Validity.isNull(wanted, row)) {
                long head = Validity.isNull(validity, row) ? headOfNull : views[2 * row];
                Views.write(
                        head, views[2 * row + 1], sources, targets[Views.buffer(ends[row])], Views.offset(ends[row]));
                ends[row] += Views.location(0, Views.length(head));
            }
        }
    }

    private void point(int count, ViewVector result) {
        long[] validity = result.validity();
        byte[][] targets = result.buffers();
        for (int row = 0; row < count; row++) {
            if (Validity.isNull(validity, row)) {
                result.setView(row, 0, 0);
            } else {
                int buffer = Views.buffer(ends[row]);
                int length = (int) lengths[row];
                result.point(row, targets[buffer], buffer, Views.offset(ends[row]) - length, length);
            }
        }
    }
}
