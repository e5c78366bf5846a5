package dev.basalt;

import dev.basalt.bridge.TableAppender;
import dev.basalt.engine.error.BasaltException;
import org.jspecify.annotations.Nullable;

/**
 * Adds rows to a table in bulk, a few thousand to a statement, in its connection's transaction if one is open.
 * It serves one thread, and a table may have many.
 *
 * <p>A row has a value for every column, in order, which is converted as by an INSERT. A row that fails is dropped whole, and
 * the appender goes on with the next. A row that breaks a key or a CHECK makes the call fail that stores it, which may be a later
 * one. Queries see the rows a few thousand at a time, and all of them after {@link #flush}.
 */
public final class Appender implements AutoCloseable {
    private final TableAppender rows;
    private boolean closed;

    Appender(TableAppender rows) {
        this.rows = rows;
    }

    /**
     * Adds a whole row.
     *
     * @param values one for each column
     */
    public void row(@Nullable Object... values) {
        for (Object value : values) {
            append(value);
        }
        endRow();
    }

    /**
     * Sets the next column of the open row, without boxing.
     *
     * @param value the value
     * @return this appender
     */
    public Appender append(long value) {
        try {
            open().addLong(value);
            return this;
        } catch (BasaltException e) {
            throw new QueryException(e);
        }
    }

    /**
     * Sets the next column of the open row, without boxing.
     *
     * @param value the value
     * @return this appender
     */
    public Appender append(double value) {
        try {
            open().addDouble(value);
            return this;
        } catch (BasaltException e) {
            throw new QueryException(e);
        }
    }

    /**
     * Sets the next column of the open row to a FLOAT, which Java would otherwise widen to a double of other digits.
     *
     * @param value the value
     * @return this appender
     */
    public Appender append(float value) {
        return append((Object) value);
    }

    /**
     * Sets the next column of the open row to a text of one character, which Java would otherwise widen to a number.
     *
     * @param value the value
     * @return this appender
     */
    public Appender append(char value) {
        return append((Object) value);
    }

    /**
     * Sets the next column of the open row; null is NULL.
     *
     * @param value the value
     * @return this appender
     */
    public Appender append(@Nullable Object value) {
        try {
            open().add(value);
            return this;
        } catch (BasaltException e) {
            throw new QueryException(e);
        }
    }

    /** Ends the open row. */
    public void endRow() {
        try {
            open().endRow();
        } catch (BasaltException e) {
            throw new QueryException(e);
        }
    }

    /** Shows all rows so far to queries. */
    public void flush() {
        QueryException.translate(open()::flush);
    }

    /** Flushes for the last time. */
    @Override
    public void close() {
        closed = true;
        QueryException.translate(rows::flush);
    }

    private TableAppender open() {
        if (closed) {
            throw new IllegalStateException("the appender is closed");
        }
        return rows;
    }
}
