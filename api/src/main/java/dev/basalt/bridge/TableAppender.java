package dev.basalt.bridge;

import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers rows into batches, and adds each full batch to a table. A row that fails is dropped whole. */
public final class TableAppender {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_BYTES = 2 << 20;

    private final MemoryTable table;
    private final ColumnWriter[] columns;
    /** The open row's NULLs. They reach the vectors only when it ends, since a vector cannot take a NULL back. */
    private final boolean[] nulls;

    private final int batchRows;
    private int rows;
    private long stringBytes;
    private int column;

    public TableAppender(MemoryTable table, Zone zone) {
        if (!table.definition().takesAnyRows()) {
            throw ErrorCode.UNSUPPORTED.error("table \"" + table.name()
                    + "\" has keys, checks or generated columns, and takes rows only by INSERT");
        }
        this.table = table;
        columns = table.columns().stream()
                .map(each -> new ColumnWriter(each.type(), zone))
                .toArray(ColumnWriter[]::new);
        nulls = new boolean[columns.length];
        int width = table.columns().stream()
                .mapToInt(each -> each.type().layout().width())
                .sum();
        batchRows = Math.clamp(BATCH_BYTES / Math.max(width, 1), 1, BATCH_ROWS);
        reset();
    }

    public void addLong(long value) {
        int index = take();
        columns[index].setLong(rows, value);
        accept(index, false);
    }

    public void addDouble(double value) {
        int index = take();
        columns[index].setDouble(rows, value);
        accept(index, false);
    }

    public void add(@Nullable Object object) {
        int index = take();
        Value value = columns[index].convert(object);
        if (!value.isNull()) {
            columns[index].vector().set(rows, value);
            stringBytes += columns[index].vector() instanceof ViewVector views ? views.lengths(rows, 1) : 0;
        } else if (table.columns().get(index).notNull()) {
            throw ErrorCode.CONSTRAINT.error("NOT NULL constraint failed: " + table.name() + "."
                    + table.columns().get(index).name());
        }
        accept(index, value.isNull());
    }

    public void endRow() {
        if (column < columns.length) {
            throw wrongWidth(column);
        }
        for (int index = 0; index < nulls.length; index++) {
            if (nulls[index]) {
                columns[index].vector().setNull(rows);
            }
        }
        column = 0;
        if (++rows == batchRows || stringBytes >= BATCH_BYTES) {
            flush();
        }
    }

    /** The rows that have ended, but are not in the table yet. */
    public int pending() {
        return rows;
    }

    /** Adds the rows that have ended. A row that is still open is an error. */
    public void flush() {
        try {
            if (rows > 0) {
                table.append(List.of(new Batch(
                                Arrays.stream(columns).map(ColumnWriter::vector).toArray(Vector[]::new), rows)
                        .copy()));
            }
        } finally {
            reset();
        }
        if (column > 0) {
            column = 0;
            throw ErrorCode.INVALID_INPUT.error("the last row for table \"" + table.name() + "\" was not ended");
        }
    }

    private void reset() {
        stringBytes = 0;
        rows = 0;
        for (ColumnWriter writer : columns) {
            writer.reset(batchRows);
        }
    }

    /** The next column. Until {@link #accept}, the row counts as dropped. */
    private int take() {
        int index = column;
        if (index == columns.length) {
            throw wrongWidth(index + 1);
        }
        column = 0;
        return index;
    }

    private void accept(int index, boolean isNull) {
        nulls[index] = isNull;
        column = index + 1;
    }

    private BasaltException wrongWidth(int given) {
        column = 0;
        return ErrorCode.INVALID_INPUT.error(
                "%d values are given for %d columns of table \"%s\"".formatted(given, columns.length, table.name()));
    }
}
