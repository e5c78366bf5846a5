package dev.basalt.bridge;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.BulkInsert;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers rows into batches, and inserts each full batch. A row that fails is dropped whole. */
public final class TableAppender {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_BYTES = 2 << 20;
    private static final Set<ErrorCode> ERRORS_OF_ROWS =
            Set.of(ErrorCode.CONSTRAINT, ErrorCode.CONVERSION, ErrorCode.OUT_OF_RANGE);

    private final BulkInsert insert;
    private final Cancellation cancellation;
    private ColumnWriter[] columns;
    private Zone zone;
    private long rollbacks;
    /** The open row's NULLs. They reach the vectors only when it ends, since a vector cannot take a NULL back. */
    private final boolean[] nulls;

    private final int batchRows;
    private final boolean skipsBadRows;
    private int rows;
    private long stringBytes;
    private int column;

    public TableAppender(BulkInsert insert) {
        this(insert, new Cancellation(), true);
    }

    private TableAppender(BulkInsert insert, Cancellation cancellation, boolean skipsBadRows) {
        this.insert = insert;
        this.cancellation = cancellation;
        this.skipsBadRows = skipsBadRows;
        zone = insert.zone();
        rollbacks = insert.rollbacks();
        columns = writers();
        nulls = new boolean[columns.length];
        int width = insert.fields().stream()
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
        } else if (!insert.takesNull(index)) {
            throw ErrorCode.CONSTRAINT.error("NOT NULL constraint failed: " + insert.table() + "."
                    + insert.fields().get(index).name());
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

    /**
     * Inserts a JDBC batch, and returns how many of its first rows went in. It stops at or before a row that fails, and the rest
     * then run as single statements, which tell which row that is.
     */
    public static int insertAll(BulkInsert insert, List<List<Value>> rows, Cancellation cancellation) {
        TableAppender appender = new TableAppender(insert, cancellation, false);
        int stored = 0;
        try {
            int row = 0;
            for (; row < rows.size() && appender.takes(rows.get(row)); row++) {
                appender.endRow();
                stored = row + 1 - appender.rows;
            }
            appender.flush();
            return row;
        } catch (BasaltException reportedByItsRow) {
            return stored;
        }
    }

    /** Adds the rows that have ended. A row that is still open is an error. */
    public void flush() {
        dropIfRolledBack();
        try {
            if (rows > 0) {
                store(new Batch(Arrays.stream(columns).map(ColumnWriter::vector).toArray(Vector[]::new), rows));
            }
        } finally {
            reset();
        }
        if (column > 0) {
            column = 0;
            throw ErrorCode.INVALID_INPUT.error("the last row for table \"" + insert.table() + "\" was not ended");
        }
    }

    private boolean takes(List<Value> row) {
        try {
            row.forEach(this::add);
            return true;
        } catch (BasaltException reportedByItsRow) {
            return false;
        }
    }

    private void store(Batch batch) {
        Rejects rejects = new Rejects();
        store(batch, rejects);
        if (rejects.first != null) {
            throw rejects.count == 1
                    ? rejects.first
                    : rejects.first
                            .code()
                            .error(rejects.first.detail() + "; " + rejects.count + " rows were dropped", rejects.first);
        }
    }

    private static final class Rejects {
        @Nullable
        BasaltException first;

        int count;
    }

    /** A batch that its rows make fail is halved, until those rows are found. */
    private void store(Batch batch, Rejects rejects) {
        try {
            insert.insert(batch, cancellation);
        } catch (BasaltException error) {
            if (!skipsBadRows || !ERRORS_OF_ROWS.contains(error.code())) {
                throw error;
            }
            if (batch.size() == 1) {
                rejects.first = rejects.count++ == 0 ? error : rejects.first;
                return;
            }
            int half = batch.size() / 2;
            store(batch.copy(0, half), rejects);
            store(batch.copy(half, batch.size() - half), rejects);
        }
    }

    private ColumnWriter[] writers() {
        return insert.fields().stream()
                .map(each -> new ColumnWriter(each.type(), zone))
                .toArray(ColumnWriter[]::new);
    }

    /** Runs before each row. */
    private void followConnection() {
        dropIfRolledBack();
        if (insert.zone() != zone) {
            flush();
            zone = insert.zone();
            columns = writers();
            reset();
        }
    }

    private void dropIfRolledBack() {
        if (insert.rollbacks() != rollbacks) {
            rollbacks = insert.rollbacks();
            reset();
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
        if (index == 0) {
            followConnection();
        }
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
                "%d values are given for %d columns of table \"%s\"".formatted(given, columns.length, insert.table()));
    }
}
