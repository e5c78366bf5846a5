package dev.basalt.engine.function.value;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.RowLayout;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.nio.charset.StandardCharsets;

/** Joins strings a column at a time. Each byte is copied once, to its place in the result. For one thread. */
public final class Concatenator {
    /** After a longer string, it checks for cancellation. */
    public static final int BYTES_PER_CHECKPOINT = 1 << 10;

    private final long headOfNull;
    private final RowLayout rows = new RowLayout();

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
        long[] lengths = rows.start(count, fixedLength);
        for (FlatVector part : parts) {
            addLengths((ViewVector) part, lengths, count);
        }
        allocate(lengths, count, result);
    }

    private void append(byte[] mark, int count, ViewVector result) {
        long[] wanted = result.validity();
        long[] ends = rows.ends();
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

    private void addLengths(ViewVector part, long[] lengths, int count) {
        long[] views = part.values();
        long[] validity = part.validity();
        for (int row = 0; row < count; row++) {
            lengths[row] += Views.length(Validity.isNull(validity, row) ? headOfNull : views[2 * row]);
        }
    }

    private void allocate(long[] lengths, int count, ViewVector result) {
        long[] validity = result.validity();
        for (int row = 0; row < count; row++) {
            if (!Validity.isNull(validity, row)) {
                if (lengths[row] > BYTES_PER_CHECKPOINT) {
                    TextBuilder.requireAllowed(lengths[row]);
                    TaskContext.checkpoint();
                }
                rows.allocate(row, result);
            }
        }
    }

    private void append(ViewVector part, int count, ViewVector result) {
        long[] views = part.values();
        long[] validity = part.validity();
        long[] wanted = result.validity();
        long[] ends = rows.ends();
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
        for (int row = 0; row < count; row++) {
            if (Validity.isNull(validity, row)) {
                result.setView(row, 0, 0);
            } else {
                rows.point(row, result);
            }
        }
    }
}
