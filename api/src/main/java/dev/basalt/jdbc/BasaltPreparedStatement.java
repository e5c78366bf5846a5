package dev.basalt.jdbc;

import dev.basalt.bridge.JavaParameters;
import dev.basalt.bridge.JavaValues;
import dev.basalt.bridge.LegacyTimes;
import dev.basalt.bridge.TableAppender;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.ClockReading;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.session.GeneratedKeys;
import dev.basalt.engine.session.SqlStatement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A script whose last statement has parameters. Values reach the engine as typed constants, never as SQL text. The engine keeps the plan for the next run.
 */
final class BasaltPreparedStatement extends StreamParameters {
    private final String script;
    private final List<SqlStatement> pieces;
    private final @Nullable Value[] values;
    private final GeneratedKeys.@Nullable Request keys;

    BasaltPreparedStatement(BasaltConnection connection, String text, GeneratedKeys.@Nullable Request keys)
            throws SQLException {
        super(connection);
        this.script = sqlOf(text, true);
        this.pieces = SqlStatement.split(script, true);
        this.keys = keys;
        int count = 0;
        for (SqlStatement piece : pieces) {
            if (count > 0) {
                throw refused(piece, SqlExceptions.unsupported("parameters in any but the last statement of a script"));
            }
            try {
                count = piece.parameterCount();
            } catch (BasaltException | StackOverflowError e) {
                throw refused(piece, SqlExceptions.of(BasaltException.from(e), script, piece.offset()));
            }
        }
        this.values = new Value[count];
    }

    @Override
    Command command(String sql, GeneratedKeys.@Nullable Request wanted) throws SQLException {
        throw SqlExceptions.misuse("a prepared statement runs only the SQL that it was prepared with");
    }

    @Override
    public boolean execute() throws SQLException {
        return execute(bound());
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(bound());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrow(executeLargeUpdate());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(bound());
    }

    @Override
    public void addBatch() throws SQLException {
        addBatch(bound());
    }

    /** The columns' types may depend on the parameters' values. Null if they cannot be known yet, or there are none. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        ResultSet rows = getResultSet();
        if (rows != null && !rows.isClosed()) {
            return rows.getMetaData();
        }
        if (pieces.size() != 1) {
            return null;
        }
        try {
            List<Field> fields = connection()
                    .session()
                    .describe(
                            pieces.getFirst().text(),
                            Arrays.stream(values)
                                    .map(value -> JavaValues.of(value, zone()))
                                    .toList());
            return fields.isEmpty()
                    ? null
                    : new BasaltResultSetMetaData(
                            fields.stream().map(Field::name).toList(),
                            fields.stream().map(Field::type).toList());
        } catch (BasaltException e) {
            if (Arrays.asList(values).contains(null)) {
                return null;
            }
            throw refused(
                    pieces.getFirst(),
                    SqlExceptions.of(e, script, pieces.getFirst().offset()));
        }
    }

    @Override
    int append(List<Command> commands, StatementExecution started) throws SQLException {
        if (pieces.size() != 1 || commands.size() < 2 || keys != null) {
            return 0;
        }
        return started.await(() -> {
            try {
                return connection()
                        .session()
                        .bulkInsert(pieces.getFirst())
                        .map(insert -> TableAppender.insertAll(
                                insert, rowsOf(commands, insert.fields()), started.cancellation()))
                        .orElse(0);
            } catch (BasaltException reportedByItsFirstRun) {
                return 0;
            }
        });
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        checkOpen();
        return new BasaltParameterMetaData(values.length);
    }

    @Override
    public void clearParameters() throws SQLException {
        checkOpen();
        Arrays.fill(values, null);
    }

    @Override
    public void setObject(int parameter, @Nullable Object value) throws SQLException {
        Object plain = JdbcObjects.plain(value, zone());
        set(parameter, () -> JavaParameters.of(plain, zone()));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int sqlType) throws SQLException {
        Object plain = JdbcObjects.plain(value, zone());
        boolean isTimestamp = plain instanceof Timestamp || plain instanceof LocalDateTime || plain instanceof Calendar;
        set(
                parameter,
                () -> isTimestamp && sqlType == Types.TIMESTAMP
                        ? JavaParameters.of(plain, zone())
                        : JavaValues.of(plain, sqlType, zone()));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int sqlType, int scale) throws SQLException {
        if (sqlType == Types.DECIMAL || sqlType == Types.NUMERIC) {
            set(
                    parameter,
                    () -> JavaValues.cast(
                            JavaValues.of(value, zone()), Type.decimal(Type.MAX_PRECISION, scale), zone()));
        } else if (value instanceof InputStream stream) {
            setObject(parameter, JdbcObjects.bytes(stream, scale), sqlType);
        } else if (value instanceof Reader reader) {
            setObject(parameter, JdbcObjects.text(reader, scale), sqlType);
        } else {
            setObject(parameter, value, sqlType);
        }
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, SQLType type) throws SQLException {
        setObject(parameter, value, type.getVendorTypeNumber());
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, SQLType type, int scale) throws SQLException {
        setObject(parameter, value, type.getVendorTypeNumber(), scale);
    }

    @Override
    public void setNull(int parameter, int sqlType) throws SQLException {
        setObject(parameter, null);
    }

    @Override
    public void setNull(int parameter, int sqlType, String typeName) throws SQLException {
        setObject(parameter, null);
    }

    @Override
    public void setBoolean(int parameter, boolean value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setByte(int parameter, byte value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setShort(int parameter, short value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setInt(int parameter, int value) throws SQLException {
        set(parameter, () -> Value.of(value));
    }

    @Override
    public void setLong(int parameter, long value) throws SQLException {
        set(parameter, () -> Value.of(value));
    }

    @Override
    public void setFloat(int parameter, float value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setDouble(int parameter, double value) throws SQLException {
        set(parameter, () -> Value.of(value));
    }

    @Override
    public void setBigDecimal(int parameter, @Nullable BigDecimal value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setString(int parameter, @Nullable String value) throws SQLException {
        set(parameter, () -> value == null ? Value.nullOf(Type.NULL) : JavaValues.text(value));
    }

    @Override
    public void setNString(int parameter, @Nullable String value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setBytes(int parameter, byte @Nullable [] value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setBlob(int parameter, @Nullable Blob value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setDate(int parameter, @Nullable Date value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setTime(int parameter, @Nullable Time value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setTimestamp(int parameter, @Nullable Timestamp value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setDate(int parameter, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(
                parameter,
                value == null ? null : LegacyTimes.local(value, calendar).toLocalDate());
    }

    @Override
    public void setTime(int parameter, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        setObject(
                parameter,
                value == null ? null : LegacyTimes.local(value, calendar).toLocalTime());
    }

    @Override
    public void setTimestamp(int parameter, @Nullable Timestamp value, @Nullable Calendar calendar)
            throws SQLException {
        set(parameter, () -> value == null ? Value.nullOf(Type.NULL) : JavaParameters.of(value, calendar, zone()));
    }

    private static List<List<Value>> rowsOf(List<Command> commands, List<Field> columns) {
        List<List<Value>> rows = new ArrayList<>(commands.size());
        for (Command command : commands) {
            Value[] row = command.parameters().toArray(Value[]::new);
            for (int index = 0; index < row.length; index++) {
                row[index] =
                        ClockReading.valueFor(row[index], columns.get(index).type());
            }
            rows.add(Arrays.asList(row));
        }
        return rows;
    }

    private void set(int parameter, Supplier<Value> value) throws SQLException {
        checkOpen();
        int index = SqlExceptions.checkIndex("parameter", parameter, values.length);
        try {
            values[index] = value.get();
        } catch (BasaltException e) {
            throw SqlExceptions.of(e);
        }
    }

    private Command bound() throws SQLException {
        checkOpen();
        List<Value> parameters = new ArrayList<>(values.length);
        for (Value value : values) {
            if (value == null) {
                throw refused(
                        pieces.getLast(),
                        new SQLException("parameter " + (parameters.size() + 1) + " has no value", "07001"));
            }
            parameters.add(value);
        }
        return new Command(script, pieces, parameters, keys);
    }

    private Zone zone() {
        return connection().session().zone();
    }
}
