package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.column.ColumnReader;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads some columns of one group after another, a batch at a time, on one thread. */
final class GroupScan {
    private final StoredFields fields;
    private final int[] columns;

    /** The row id has none. */
    private final @Nullable ColumnReader[] readers;

    private final RowIds ids;
    private final LongVector idVector = new LongVector(new long[0]);
    private final long batchBytes = Scratch.batchBytes();
    private @Nullable RowGroup group;
    private int @Nullable [] positions;
    private int count;

    /** The rows before the current batch, and those in it. */
    private int done;

    private int size;

    /** The position of the batch's first row, and whether the others follow it without a gap. */
    private int first;

    private boolean isContiguous;
    private int[] picked = {};

    /** {@code memory} is as for a {@link ColumnReader}. */
    GroupScan(StoredFields fields, int[] columns, Unpacking work, @Nullable Reservation memory) {
        this.fields = fields;
        this.columns = columns;
        this.readers = new ColumnReader[columns.length];
        this.ids = new RowIds(work);
        for (int index = 0; index < columns.length; index++) {
            readers[index] =
                    fields.isRowId(columns[index]) ? null : new ColumnReader(fields.type(columns[index]), work, memory);
        }
    }

    /** Moves to the live rows of a group. */
    void start(RowGroup next) {
        start(next, next.livePositions(), next.liveRows);
    }

    /** Moves to the rows at some ascending positions, or without them to the first {@code rows}. */
    void start(RowGroup next, int @Nullable [] wanted, int rows) {
        group = next;
        positions = wanted;
        count = rows;
        done = 0;
        size = 0;
        for (int index = 0; index < columns.length; index++) {
            ColumnReader reader = readers[index];
            if (reader != null) {
                reader.open(fields.column(next, columns[index]));
            }
        }
    }

    /** Moves to the next batch, and returns its size: 0 after the last. */
    int next(int maxRows) {
        done += size;
        size = Math.min(maxRows, count - done);
        if (size == 0) {
            return 0;
        }
        first = positions == null ? done : positions[done];
        int end = Integer.MAX_VALUE;
        long rowBytes = 1;
        for (ColumnReader reader : readers) {
            if (reader != null) {
                end = Math.min(end, reader.segmentEnd(first));
                rowBytes += reader.rowBytes(first);
            }
        }
        size = Math.clamp(Math.max(batchBytes / rowBytes & -Long.SIZE, batchBytes / rowBytes % Long.SIZE), 1, size);
        size = positions == null ? Math.min(size, end - first) : ColumnReader.countBefore(end, positions, done, size);
        isContiguous = positions == null || positions[done + size - 1] - first == size - 1;
        return size;
    }

    /** Passes over rows after the current batch, and returns how many more the group did not have. */
    long skip(long rows) {
        int passed = (int) Math.min(rows, count - done - size);
        done += size + passed;
        size = 0;
        return rows - passed;
    }

    /** How many of the rows lie before a position. */
    int rowsBefore(int position) {
        return positions == null ? position : ColumnReader.countBefore(position, positions, 0, count);
    }

    /** As {@link SplitReader#read}. */
    Vector read(int index, int @Nullable [] rows, int wanted) {
        ColumnReader reader = readers[index];
        if (reader == null) {
            idVector.reset(wanted);
            RowIds own = ids.open(Objects.requireNonNull(group));
            for (int i = 0; i < wanted; i++) {
                idVector.values()[i] = own.idAt(positionAt(rows == null ? i : rows[i]));
            }
            return idVector;
        }
        if (isContiguous) {
            return reader.read(first, wanted == size ? null : rows, wanted);
        }
        picked = Selections.ensure(picked, wanted);
        for (int i = 0; i < wanted; i++) {
            picked[i] = positionAt(rows == null ? i : rows[i]);
        }
        return reader.read(0, picked, wanted);
    }

    /** As {@link SplitReader#between}. */
    boolean between(int index, long low, long high, boolean negated, long[] bits) {
        ColumnReader reader = readers[index];
        return isContiguous && reader != null && reader.between(first, size, low, high, negated, bits);
    }

    /** As {@link SplitReader#mayContain}. */
    boolean mayContain(int index, int wanted, byte[] text, long[] bits) {
        ColumnReader reader = readers[index];
        return isContiguous && reader != null && reader.mayContain(first, size, wanted, text, bits);
    }

    @Nullable
    Dictionary dictionary(int index) {
        ColumnReader reader = readers[index];
        return reader == null ? null : reader.dictionary();
    }

    /** The id of a row of the current batch. */
    long idAt(int row) {
        return ids.open(Objects.requireNonNull(group)).idAt(positionAt(row));
    }

    private int positionAt(int row) {
        return positions == null ? first + row : positions[done + row];
    }
}
