package dev.basalt.jdbc;

import static java.util.Objects.requireNonNull;

import dev.basalt.bridge.JavaColumnReader;
import dev.basalt.bridge.LegacyTimes;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** A forward-only cursor over a streamed result. It holds one batch, and reads values straight from its vectors. */
final class BasaltResultSet extends LabelledResultSet {
    /** What stands between a column and one kind of Java object. */
    private interface Getter<T> {
        T get(JavaColumnReader reader, int row) throws SQLException;
    }

    private final BasaltStatement statement;
    private final StatementExecution run;
    private final Rows rows;
    private final long maxRows;
    private final JavaColumnReader[] readers;
    private final Getter<Object> objects;
    private int size;
    /** The position in the batch: -1 before the first row, and after the last. */
    private int row = -1;

    private long rowsRead;
    private boolean ended;
    private @Nullable SQLException failure;
    private boolean wasNull;
    private int fetchSize;
    private volatile boolean closed;

    /** Waits for the first batch, so that a query which fails at once does so in {@code execute}. */
    BasaltResultSet(BasaltStatement statement, StatementExecution run, Rows rows, long maxRows) throws SQLException {
        super(rows.names());
        this.statement = statement;
        this.run = run;
        this.rows = rows;
        this.maxRows = maxRows;
        this.objects = (reader, at) -> requireNonNull(JdbcObjects.read(statement.connection(), reader, at));
        this.readers = new JavaColumnReader[rows.types().size()];
        Arrays.setAll(readers, column -> new JavaColumnReader(rows.types().get(column), rows.zone()));
        fetch();
    }

    @Override
    public boolean next() throws SQLException {
        checkOpen();
        if (failure != null) {
            throw failure;
        }
        if (rowsRead == maxRows) {
            end();
        } else if (!ended && row + 1 == size) {
            fetch();
        }
        if (ended) {
            return false;
        }
        row++;
        rowsRead++;
        return true;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            rows.close();
            statement.onClosed(this);
        }
    }

    @Override
    public boolean isClosed() {
        return closed || statement.isClosed();
    }

    @Override
    public boolean wasNull() throws SQLException {
        checkOpen();
        return wasNull;
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        JavaColumnReader reader = reader(column);
        try {
            return !wasNull && reader.asBoolean(row);
        } catch (BasaltException e) {
            throw SqlExceptions.of(e);
        }
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return (byte) integer(column, Type.TINYINT);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return (short) integer(column, Type.SMALLINT);
    }

    @Override
    public int getInt(int column) throws SQLException {
        return (int) integer(column, Type.INTEGER);
    }

    @Override
    public long getLong(int column) throws SQLException {
        return integer(column, Type.BIGINT);
    }

    @Override
    public float getFloat(int column) throws SQLException {
        JavaColumnReader reader = reader(column);
        try {
            return wasNull ? 0 : reader.asFloat(row);
        } catch (BasaltException e) {
            throw SqlExceptions.of(e);
        }
    }

    @Override
    public double getDouble(int column) throws SQLException {
        JavaColumnReader reader = reader(column);
        try {
            return wasNull ? 0 : reader.asDouble(row);
        } catch (BasaltException e) {
            throw SqlExceptions.of(e);
        }
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return get(column, JavaColumnReader::asDecimal);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        return get(column, JavaColumnReader::asString);
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return get(column, JavaColumnReader::asBytes);
    }

    @Override
    public @Nullable Blob getBlob(int column) throws SQLException {
        return getObject(column, Blob.class);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        return get(column, (reader, at) -> new ByteArrayInputStream(reader.asBytes(at)));
    }

    @Override
    public @Nullable InputStream getAsciiStream(int column) throws SQLException {
        return get(
                column,
                (reader, at) -> new ByteArrayInputStream(reader.asString(at).getBytes(StandardCharsets.US_ASCII)));
    }

    @Override
    public @Nullable Reader getNCharacterStream(int column) throws SQLException {
        return getCharacterStream(column);
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        return get(column, (reader, at) -> new StringReader(reader.asString(at)));
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return get(
                column,
                (reader, at) -> LegacyTimes.date(
                        calendar != null && reader.type().equals(Type.TIMESTAMPTZ)
                                ? LegacyTimes.local(reader.asTimestamp(at, null), calendar)
                                        .toLocalDate()
                                : reader.asDate(at),
                        calendar));
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return get(
                column,
                (reader, at) -> LegacyTimes.time(
                        calendar != null && reader.type().equals(Type.TIMESTAMPTZ)
                                ? LegacyTimes.local(reader.asTimestamp(at, null), calendar)
                                        .toLocalTime()
                                : reader.asTime(at),
                        calendar));
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        return get(column, (reader, at) -> reader.asTimestamp(at, calendar));
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return get(column, objects);
    }

    @SuppressWarnings("unchecked") // Class.cast would refuse an Integer for int.class.
    @Override
    public <T> @Nullable T getObject(int column, @Nullable Class<T> type) throws SQLException {
        if (type == null) {
            throw SqlExceptions.misuse("the class is null");
        }
        return (T) get(column, (reader, at) -> JdbcObjects.read(statement.connection(), reader, at, type));
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return new BasaltResultSetMetaData(rows.names(), rows.types());
    }

    @Override
    public Statement getStatement() throws SQLException {
        checkOpen();
        return statement;
    }

    @Override
    public int getRow() throws SQLException {
        checkOpen();
        return row < 0 ? 0 : Math.clamp(rowsRead, 0, Integer.MAX_VALUE);
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        checkOpen();
        return rowsRead == 0 && !ended;
    }

    @Override
    public boolean isFirst() throws SQLException {
        return getRow() == 1;
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        checkOpen();
        return rowsRead > 0 && ended;
    }

    @Override
    public int getType() throws SQLException {
        checkOpen();
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public int getConcurrency() throws SQLException {
        checkOpen();
        return CONCUR_READ_ONLY;
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public int getFetchDirection() throws SQLException {
        checkOpen();
        return FETCH_FORWARD;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        checkOpen();
        if (direction != FETCH_FORWARD) {
            throw SqlExceptions.unsupported("reading a result in any direction but forward");
        }
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    @Override
    public void setFetchSize(int count) throws SQLException {
        checkOpen();
        SqlExceptions.checkNotNegative("the fetch size", count);
        fetchSize = count;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    void checkOpen() throws SQLException {
        statement.checkOpen();
        if (closed) {
            throw SqlExceptions.misuse("the result is closed");
        }
    }

    private void fetch() throws SQLException {
        Batch batch;
        try {
            batch = run.next(rows);
        } catch (SQLException e) {
            // Kept, so that a caller who goes on cannot take the rows so far for the whole result.
            failure = e;
            end();
            throw e;
        }
        if (batch == null) {
            end();
            // A close() from another thread also ends the stream.
            checkOpen();
            return;
        }
        size = batch.size();
        row = -1;
        for (int index = 0; index < readers.length; index++) {
            readers[index].load(batch.flat(index), size);
        }
    }

    private void end() {
        if (!ended) {
            ended = true;
            row = -1;
            rows.close();
        }
    }

    /** Also notes whether the column's value is NULL. */
    private JavaColumnReader reader(int column) throws SQLException {
        checkOpen();
        JavaColumnReader reader = readers[SqlExceptions.checkIndex("column", column, readers.length)];
        if (row < 0) {
            throw new SQLException(ended ? "the result has no more rows" : "call next() before reading a row", "24000");
        }
        wasNull = reader.isNull(row);
        return reader;
    }

    private long integer(int column, Type type) throws SQLException {
        JavaColumnReader reader = reader(column);
        try {
            return wasNull ? 0 : reader.asInteger(row, type);
        } catch (BasaltException e) {
            throw SqlExceptions.of(e);
        }
    }

    private <T> @Nullable T get(int column, Getter<T> getter) throws SQLException {
        JavaColumnReader reader = reader(column);
        try {
            return wasNull ? null : getter.get(reader, row);
        } catch (BasaltException e) {
            throw SqlExceptions.of(e);
        }
    }
}
