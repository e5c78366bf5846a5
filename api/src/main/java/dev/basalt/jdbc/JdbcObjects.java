package dev.basalt.jdbc;

import static java.util.Objects.requireNonNull;

import dev.basalt.bridge.ColumnWriter;
import dev.basalt.bridge.JavaColumnReader;
import dev.basalt.bridge.JavaValues;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/** The types for which JDBC has classes of its own, on their way out of results and into parameters. */
final class JdbcObjects {
    private JdbcObjects() {}

    /** The value in the class that {@link JdbcType} names. */
    static @Nullable Object read(BasaltConnection connection, JavaColumnReader column, int row) throws SQLException {
        if (column.isNull(row)) {
            return null;
        }
        return switch (column.type().kind()) {
            case BLOB -> new SerialBlob(column.asBytes(row));
            case UNION, VARIANT -> read(connection, column.content(row), 0);
            case TIMESTAMP, TIMESTAMP_NS -> column.asTimestamp(row, null);
            case LIST ->
                new BasaltArray(
                        connection, column.value(row), column.zone(), readAll(connection, column.parts(row)[0]));
            case STRUCT -> {
                JavaColumnReader[] fields = column.parts(row);
                @Nullable Object[] values = new Object[fields.length];
                for (int index = 0; index < values.length; index++) {
                    values[index] = read(connection, fields[index], 0);
                }
                yield new BasaltStruct(column.value(row), column.zone(), values);
            }
            case MAP -> {
                JavaColumnReader[] parts = column.parts(row);
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (int index = 0; index < parts[0].size(); index++) {
                    map.put(read(connection, parts[0], index), read(connection, parts[1], index));
                }
                yield map;
            }
            default -> column.asObject(row);
        };
    }

    /** A value that is not NULL, in a class of the caller's choice. */
    static Object read(BasaltConnection connection, JavaColumnReader column, int row, Class<?> target)
            throws SQLException {
        if (target == Blob.class) {
            return new SerialBlob(column.asBytes(row));
        }
        if (target == Clob.class) {
            return new SerialClob(column.asString(row).toCharArray());
        }
        Object own = target == Object.class || target == Array.class || target == Struct.class
                ? read(connection, column, row)
                : null;
        return own != null && target.isInstance(own) ? own : column.asObject(row, target);
    }

    /** What {@code createArrayOf} and {@code createStruct} give. */
    static Object create(BasaltConnection connection, String typeName, @Nullable Object[] parts) throws SQLException {
        try {
            Type type = connection.session().metadata().type(typeName);
            if (!type.isNested()) {
                throw SqlExceptions.misuse(typeName + " is not a type such as STRUCT(a INTEGER)");
            }
            if (parts == null) {
                throw SqlExceptions.misuse(
                        "the parts of a " + type + " are null; a NULL parameter is set with setNull");
            }
            Zone zone = connection.session().zone();
            ColumnWriter writer = new ColumnWriter(type, zone);
            JavaColumnReader reader = new JavaColumnReader(type, zone);
            reader.load(writer.reset(1), 1);
            writer.set(0, plain(parts, zone));
            return requireNonNull(read(connection, reader, 0));
        } catch (BasaltException e) {
            throw SqlExceptions.of(e);
        }
    }

    /** A parameter, with each of JDBC's own objects replaced by its content. */
    static @Nullable Object plain(@Nullable Object object, Zone zone) throws SQLException {
        return switch (object) {
            case null -> null;
            case BasaltArray array -> array.value();
            case BasaltStruct struct -> struct.value();
            case Array array -> plain(array.getArray(), zone);
            case Struct struct -> {
                List<Value> fields = new ArrayList<>();
                for (Object field : struct.getAttributes()) {
                    fields.add(JavaValues.of(plain(field, zone), zone));
                }
                yield Value.ofParts(Type.tuple(fields.stream().map(Value::type).toList()), fields);
            }
            case Collection<?> elements -> plain(elements.toArray(), zone);
            case Map<?, ?> map -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    entries.put(plain(entry.getKey(), zone), plain(entry.getValue(), zone));
                }
                yield entries;
            }
            case Clob clob -> text(clob.getCharacterStream(), Long.MAX_VALUE);
            case Reader reader -> text(reader, Long.MAX_VALUE);
            case InputStream stream -> bytes(stream, Long.MAX_VALUE);
            case Object[] elements -> {
                List<@Nullable Object> list = new ArrayList<>();
                for (Object element : elements) {
                    list.add(plain(element, zone));
                }
                yield list;
            }
            default -> object;
        };
    }

    static @Nullable String text(@Nullable Reader reader, long length) throws SQLException {
        SqlExceptions.checkNotNegative("the length", length);
        if (reader == null) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        char[] chunk = new char[1 << 12];
        try {
            for (int count = 0; count >= 0 && text.length() < length; ) {
                count = reader.read(chunk, 0, (int) Math.min(chunk.length, length - text.length()));
                text.append(chunk, 0, Math.max(count, 0));
            }
            return text.toString();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    static byte @Nullable [] bytes(@Nullable InputStream stream, long length) throws SQLException {
        SqlExceptions.checkNotNegative("the length", length);
        try {
            return stream == null ? null : stream.readNBytes((int) Math.min(length, Integer.MAX_VALUE));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static SQLException unreadable(IOException cause) {
        return SqlExceptions.of(
                ErrorCode.IO.error("the parameter's stream cannot be read: " + cause.getMessage(), cause));
    }

    private static @Nullable Object[] readAll(BasaltConnection connection, JavaColumnReader column)
            throws SQLException {
        @Nullable Object[] values = new Object[column.size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = read(connection, column, row);
        }
        return values;
    }
}
