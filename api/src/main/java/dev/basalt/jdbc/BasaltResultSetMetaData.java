package dev.basalt.jdbc;

import dev.basalt.engine.session.Metadata;
import dev.basalt.engine.type.Type;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** The names and types of a result's columns. Which table a column came from is not tracked. */
final class BasaltResultSetMetaData extends SelfWrapper implements ResultSetMetaData {
    private final List<String> names;
    private final List<Type> types;

    BasaltResultSetMetaData(List<String> names, List<Type> types) {
        this.names = names;
        this.types = types;
    }

    @Override
    public int getColumnCount() {
        return names.size();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return names.get(index(column));
    }

    @Override
    public String getColumnName(int column) throws SQLException {
        return getColumnLabel(column);
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return JdbcType.of(type(column)).code();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return Metadata.nameOf(type(column));
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return JdbcType.of(type(column)).javaClass().getName();
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return JdbcType.of(type(column)).precision();
    }

    @Override
    public int getScale(int column) throws SQLException {
        return JdbcType.scale(type(column));
    }

    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        Type type = type(column);
        int signAndPoint = (isSigned(column) ? 1 : 0) + (type.scale() > 0 ? 2 : 0);
        return getPrecision(column) + (type.isFloating() ? "-.e+000".length() : signAndPoint);
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return type(column).isNumeric() && !type(column).isUnsigned();
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return type(column).equals(Type.VARCHAR);
    }

    @Override
    public int isNullable(int column) throws SQLException {
        index(column);
        return columnNullableUnknown;
    }

    @Override
    public boolean isAutoIncrement(int column) throws SQLException {
        index(column);
        return false;
    }

    @Override
    public boolean isSearchable(int column) throws SQLException {
        index(column);
        return true;
    }

    @Override
    public boolean isCurrency(int column) throws SQLException {
        index(column);
        return false;
    }

    @Override
    public boolean isReadOnly(int column) throws SQLException {
        index(column);
        return true;
    }

    @Override
    public boolean isWritable(int column) throws SQLException {
        return !isReadOnly(column);
    }

    @Override
    public boolean isDefinitelyWritable(int column) throws SQLException {
        return isWritable(column);
    }

    @Override
    public String getCatalogName(int column) throws SQLException {
        return getTableName(column);
    }

    @Override
    public String getSchemaName(int column) throws SQLException {
        return getTableName(column);
    }

    @Override
    public String getTableName(int column) throws SQLException {
        index(column);
        return "";
    }

    private Type type(int column) throws SQLException {
        return types.get(index(column));
    }

    private int index(int column) throws SQLException {
        return SqlExceptions.checkIndex("column", column, names.size());
    }
}
