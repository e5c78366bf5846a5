package dev.basalt.jdbc;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.session.ValueText;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A LIST value. Its elements count from 1. */
final class BasaltArray implements Array {
    private final BasaltConnection connection;
    private final Value value;
    private final Zone zone;
    private final @Nullable Object[] elements;

    BasaltArray(BasaltConnection connection, Value value, Zone zone, @Nullable Object[] elements) {
        this.connection = connection;
        this.value = value;
        this.zone = zone;
        this.elements = elements;
    }

    Value value() {
        return value;
    }

    @Override
    public String getBaseTypeName() {
        return value.type().element().toString();
    }

    @Override
    public int getBaseType() {
        return JdbcType.of(value.type().element()).code();
    }

    @Override
    public Object getArray() {
        return elements.clone();
    }

    @Override
    public Object getArray(long first, int count) throws SQLException {
        return Arrays.copyOfRange(elements, start(first, count), end(first, count));
    }

    @Override
    public Object getArray(Map<String, Class<?>> types) throws SQLException {
        return getArray(1, elements.length, types);
    }

    @Override
    public Object getArray(long first, int count, Map<String, Class<?>> types) throws SQLException {
        SqlExceptions.checkNoTypeMap(types);
        return getArray(first, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, elements.length);
    }

    @Override
    public ResultSet getResultSet(long first, int count) throws SQLException {
        List<Value> parts = value.parts();
        MetadataRows rows = new MetadataRows(List.of(
                new Field("INDEX", Type.INTEGER),
                new Field("VALUE", value.type().element())));
        for (int index = start(first, count); index < end(first, count); index++) {
            rows.add(Map.of("INDEX", index + 1, "VALUE", parts.get(index)));
        }
        return rows.open(connection);
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> types) throws SQLException {
        return getResultSet(1, elements.length, types);
    }

    @Override
    public ResultSet getResultSet(long first, int count, Map<String, Class<?>> types) throws SQLException {
        SqlExceptions.checkNoTypeMap(types);
        return getResultSet(first, count);
    }

    /** The elements are ordinary objects, which the collector frees. */
    @Override
    public void free() {}

    @Override
    public String toString() {
        return String.valueOf(ValueText.of(value, zone));
    }

    private int start(long first, int count) throws SQLException {
        SqlExceptions.checkNotNegative("the count", count);
        if (first < 1 || first > elements.length + 1L) {
            throw SqlExceptions.misuse(
                    "there is no element " + first + "; there are " + elements.length + ", counted from 1");
        }
        return (int) first - 1;
    }

    private int end(long first, int count) {
        return (int) Math.min(elements.length, first - 1 + count);
    }
}
