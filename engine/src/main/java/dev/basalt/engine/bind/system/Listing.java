package dev.basalt.engine.bind.system;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A system table that is being filled. Its rows become the constants of a plan. */
final class Listing {
    private final String layout;
    private final List<Map<String, ?>> rows = new ArrayList<>();

    /** One row. A column that it does not mention is NULL, or empty if it is a map. */
    static final class Row {
        private final Map<String, Object> cells = new HashMap<>();

        /** The cell is a string, a flag, a whole number, a list of those, or a value. */
        Row with(String column, @Nullable Object cell) {
            if (cell != null) {
                cells.put(column, cell);
            }
            return this;
        }

        Row inDatabase(String database) {
            return with("database_name", database).with("database_oid", idOf(database));
        }

        Row in(SchemaName schema) {
            return inDatabase(schema.catalog())
                    .with("schema_name", schema.schema())
                    .with("schema_oid", idOf(schema.catalog(), schema.schema()));
        }

        /** Fills the name and the id of what the schema holds, such as {@code table_name} and {@code table_oid} for the kind {@code table}. */
        Row of(SchemaName schema, String kind, String name) {
            // A view has the same id where it is listed as a table.
            String namespace = kind.equals("view") ? "table" : kind;
            return in(schema)
                    .with(kind + "_name", name)
                    .with(kind + "_oid", idOf(schema.catalog(), schema.schema(), namespace, name));
        }

        /** Fills the three columns in which {@code information_schema} names something, such as {@code table_catalog} to {@code table_name}. */
        Row naming(String kind, SchemaName schema, String name) {
            return with(kind + "_catalog", schema.catalog())
                    .with(kind + "_schema", schema.schema())
                    .with(kind + "_name", name);
        }
    }

    /** The layout has the columns between white space. Each is a VARCHAR, unless a colon and a type follow its name. */
    Listing(String layout) {
        this.layout = layout;
    }

    Row add() {
        TaskContext.checkpoint();
        Row row = new Row();
        rows.add(row.cells);
        return row;
    }

    Listing addAll(List<Map<String, Value>> others) {
        rows.addAll(others);
        return this;
    }

    BoundStatement.Query bind(BindContext context) {
        List<Column> columns = Stream.of(layout.split("\\s+"))
                .map(column -> column.split(":", 2))
                .map(parts ->
                        context.ids().column(parts[0], parts.length == 1 ? Type.VARCHAR : context.typeNamed(parts[1])))
                .toList();
        List<List<Expression>> values = rows.stream()
                .map(row -> columns.stream()
                        .<Expression>map(
                                column -> new Expression.Constant(valueOf(row.get(column.name()), column.type())))
                        .toList())
                .toList();
        return new BoundStatement.Query(
                new Plan.Values(columns, values),
                columns,
                columns.stream().map(Column::name).toList());
    }

    /** Objects have no stored ids, so an id is the FNV-1a hash of a full name. It has 53 bits, which a DOUBLE holds exactly. */
    static long idOf(String... names) {
        String key = Names.key(String.join("\0", names));
        long hash = 0xcbf29ce484222325L;
        for (int index = 0; index < key.length(); index++) {
            hash = (hash ^ key.charAt(index)) * 0x100000001b3L;
        }
        return (hash ^ hash >>> Double.PRECISION) & (1L << Double.PRECISION) - 1;
    }

    private static Value valueOf(@Nullable Object cell, Type type) {
        return switch (cell) {
            case null -> type.kind() == Type.Kind.MAP ? Value.ofParts(type, List.of()) : Value.nullOf(type);
            case Value value -> value;
            case Boolean flag -> Value.of(flag);
            case Number number when type.isInteger() -> Value.ofBits(type, number.longValue());
            case List<?> list ->
                Value.ofParts(
                        type,
                        list.stream()
                                .map(element -> valueOf(element, type.element()))
                                .toList());
            default -> Value.of(cell.toString());
        };
    }
}
