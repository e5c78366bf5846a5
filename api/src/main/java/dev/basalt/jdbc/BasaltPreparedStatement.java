package dev.basalt.jdbc;

import dev.basalt.bridge.JavaValues;
import dev.basalt.bridge.LegacyTimes;
import dev.basalt.bridge.TableAppender;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.session.SqlStatement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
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

    BasaltPreparedStatement(BasaltConnection connection, String script) throws SQLException {
        super(connection);
        this.script = script;
        this.pieces = split(script, true);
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
    Command command(String sql) throws SQLException {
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
        if (pieces.size() != 1 || commands.size() < 2) {
            return 0;
        }
        return started.await(() -> {
            try {
                return connection()
                        .session()
                        .bulkInsert(pieces.getFirst())
                        .map(insert -> TableAppender.insertAll(
                                insert,
                                commands.stream().map(Command::parameters).toList(),
                                started.cancellation()))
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
        set(parameter, () -> JavaValues.of(plain, zone()));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int sqlType) throws SQLException {
        Object plain = JdbcObjects.plain(value, zone());
        set(parameter, () -> JavaValues.of(plain, sqlType, zone()));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int sqlType, int scale) throws SQLException {
        if (sqlType == Types.DECIMAL || sqlType == Types.NUMERIC) {
            set(
                    parameter,
                    () -> JavaValues.cast(
                            JavaValues.of(value, zone()), Type.decimal(Type.MAX_PRECISION, scale), zone()));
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
        setObject(parameter, value == null ? null : LegacyTimes.local(value, calendar));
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
        return new Command(script, pieces, parameters);
    }

    private Zone zone() {
        return connection().session().zone();
    }
}
