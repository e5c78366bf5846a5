package dev.basalt.jdbcsource.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.type.Type;
import java.util.StringJoiner;

/** Spells a table's definition for PostgreSQL, and refuses the parts whose meaning could differ there. */
final class CreateTable {
    /** The server cuts longer names short. */
    private static final int LONGEST_NAME = 63;

    private CreateTable() {}

    static String of(String schema, TableDefinition table) {
        StringJoiner parts =
                new StringJoiner(", ", "CREATE TABLE " + name(schema) + "." + name(table.name()) + " (", ")");
        for (TableColumn column : table.columns()) {
            if (column.defaultValue() != null || column.generated() != null) {
                throw ErrorCode.UNSUPPORTED.error("a default or a generated column, as \"" + column.name()
                        + "\" has or is, in a new table of PostgreSQL");
            }
            parts.add(name(column.name()) + " " + typeName(column.type(), column)
                    + (column.notNull() ? " NOT NULL" : ""));
        }
        for (Constraint constraint : table.constraints()) {
            if (!(constraint instanceof Constraint.Key key) || key.index() != null) {
                throw ErrorCode.UNSUPPORTED.error("CHECK, FOREIGN KEY or an index in a new table of PostgreSQL");
            }
            parts.add(table.indexesOf(key.columns()).stream()
                    .map(position -> name(table.columns().get(position).name()))
                    .collect(joining(", ", key.primary() ? "PRIMARY KEY (" : "UNIQUE (", ")")));
        }
        return parts.toString();
    }

    private static String name(String name) {
        if (name.getBytes(UTF_8).length > LONGEST_NAME) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "the name \"" + name + "\" is longer than PostgreSQL's " + LONGEST_NAME + " bytes");
        }
        return PostgresDialect.quoted(name);
    }

    private static String typeName(Type type, TableColumn column) {
        String name = switch (type.kind()) {
            case BOOLEAN -> "boolean";
            case TINYINT, UTINYINT, SMALLINT -> "smallint";
            case NULL, USMALLINT, INTEGER -> "integer";
            case UINTEGER, BIGINT -> "bigint";
            case UBIGINT -> "numeric(20,0)";
            case HUGEINT -> "numeric(38,0)";
            case DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case VARCHAR -> type.refinement() == null ? "text" : null;
            case ENUM -> "text";
            case BLOB -> "bytea";
            case UUID -> "uuid";
            case DATE -> "date";
            case TIME -> "time";
            case TIMESTAMP -> "timestamp";
            case TIMESTAMPTZ -> "timestamptz";
            case INTERVAL -> "interval";
            case JSON -> "json";
            case LIST -> typeName(type.element(), column) + "[]";
            case TIMESTAMP_NS, TIMETZ, BIT, UHUGEINT, VARIANT, UNION, STRUCT, MAP -> null;
        };
        if (name == null) {
            throw ErrorCode.UNSUPPORTED.error("PostgreSQL has no type for column \"%s\", which is a %s%s"
                    .formatted(column.name(), type.kind() == Type.Kind.VARCHAR ? "collated " : "", column.type()));
        }
        return name;
    }
}
