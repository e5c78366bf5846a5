package dev.basalt.bench.fuzz.change;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Makes one statement that changes or reads a table's rows. Its outcome never depends on the order of the rows. A seed for its shape
 * and another for its values let a prepared statement come again with other parameters.
 */
final class RowsGenerator {
    private static final int FEW_IDS = 16;

    private final Dice shape;
    private final Dice values;
    private final ListedTable table;
    private final ListedTable other;
    private final int rows;
    private final boolean isPrepared;
    private final List<Object> parameters = new ArrayList<>();

    /** {@code rows} is the most that it inserts. */
    RowsGenerator(Dice shape, Dice values, ListedTable table, ListedTable other, int rows, boolean isPrepared) {
        this.shape = shape;
        this.values = values;
        this.table = table;
        this.other = other;
        this.rows = rows;
        this.isPrepared = isPrepared;
    }

    /** {@code name} is the table's full name, or a shorter one that finds it. */
    ScriptStep generate(String name) {
        int choice = shape.below(20);
        String sql = switch (choice) {
            case 0, 1 -> query(name);
            case 2, 3, 4, 5 -> insertValues(name);
            case 6, 7, 8 -> "INSERT INTO " + name + shape.maybe(30, " BY NAME") + " " + source();
            case 9, 10, 11 -> upsert(name);
            case 12, 13, 14 ->
                "UPDATE " + name + " AS t SET " + assignments() + (shape.percent(85) ? " WHERE " + condition() : "");
            case 15 -> "UPDATE " + name + " AS t SET " + assignments() + " FROM " + otherIds() + " WHERE t.id = s.k";
            case 16 -> "DELETE FROM " + name + " AS t WHERE " + condition();
            case 17 ->
                shape.percent(10)
                        ? "DELETE FROM " + name
                        : "DELETE FROM " + name + " AS t USING " + otherIds() + " WHERE t.id = s.k AND " + condition();
            default -> merge(name);
        };
        if (choice < 2) {
            return new ScriptStep(ScriptStep.Kind.QUERY, sql, parameters, "");
        }
        return new ScriptStep(
                ScriptStep.Kind.CHANGE,
                sql + shape.maybe(25, shape.of(" RETURNING *", " RETURNING id + 1")),
                parameters,
                table.fullName());
    }

    private String query(String name) {
        return shape.percent(50)
                ? "SELECT t::VARCHAR FROM " + name + " AS t WHERE " + condition() + " AND t.id < 200"
                : "SELECT count(*), min(t.id), max(t.id) FROM " + name + " AS t"
                        + (shape.percent(50) ? " JOIN " + otherIds() + " ON t.id = s.k" : "") + " WHERE " + condition();
    }

    private String insertValues(String name) {
        List<ListedTable.Column> columns = table.columns().stream()
                .filter(column -> column.name().equals("id") || shape.percent(80))
                .toList();
        List<String> tuples = new ArrayList<>();
        for (int left = shape.below(3); left >= 0; left--) {
            tuples.add(list(columns, column -> shape.percent(8) ? "DEFAULT" : value(column)));
        }
        return "INSERT INTO " + name + " " + list(columns, ListedTable.Column::name) + " VALUES "
                + String.join(", ", tuples);
    }

    private String upsert(String name) {
        if (shape.percent(25)) {
            return "INSERT OR " + shape.of("IGNORE", "REPLACE") + " INTO " + name + " " + source();
        }
        String insert = "INSERT INTO " + name + " AS t " + source() + " ON CONFLICT (id) DO ";
        if (table.others().isEmpty() || shape.percent(25)) {
            return insert + "NOTHING";
        }
        ListedTable.Column column = shape.of(table.others());
        return insert + "UPDATE SET " + column.name() + " = "
                + shape.of("excluded." + column.name(), column.kind().changed("t." + column.name()))
                + (shape.percent(30) ? " WHERE " + condition() : "");
    }

    private String merge(String name) {
        StringBuilder sql =
                new StringBuilder("MERGE INTO " + name + " AS t USING (" + source() + ") AS s ON t.id = s.id");
        if (shape.percent(40)) {
            sql.append(" WHEN MATCHED AND ").append(condition()).append(" THEN DELETE");
        }
        boolean updates = shape.percent(75);
        if (updates) {
            sql.append(" WHEN MATCHED THEN UPDATE SET ").append(assignments());
        }
        if (!updates || shape.percent(70)) {
            sql.append(" WHEN NOT MATCHED THEN INSERT").append(shape.of(" *", " BY NAME", " (id) VALUES (s.id)"));
        }
        if (shape.percent(20)) {
            sql.append(" WHEN NOT MATCHED BY SOURCE AND ").append(condition()).append(" THEN DELETE");
        }
        return sql.toString();
    }

    /** Whole rows with distinct ids. */
    private String source() {
        int count = shape.percent(50) ? rows : 1 + shape.below(3);
        String first = id();
        return table.others().stream()
                .map(column ->
                        ", " + column.kind().fromNumber("(id + " + shape.below(3) + ")") + " AS " + column.name())
                .collect(Collectors.joining(
                        "",
                        "SELECT id",
                        " FROM (SELECT (range + " + first + ")::INTEGER AS id FROM range(" + count + "))"));
    }

    private String otherIds() {
        return "(SELECT DISTINCT id + " + shape.below(2) + " AS k FROM " + other.fullName() + ") AS s";
    }

    private String assignments() {
        List<ListedTable.Column> assigned =
                table.others().stream().filter(column -> shape.percent(50)).toList();
        if (assigned.isEmpty()) {
            return "id = t.id + " + shape.of("1", "0", "100000", "-3");
        }
        return assigned.stream()
                .map(column -> column.name() + " = "
                        + switch (shape.below(8)) {
                            case 0 -> "DEFAULT";
                            case 1 -> column.kind().fromNumber("t.id");
                            case 2, 3, 4 -> column.kind().changed("t." + column.name());
                            default -> value(column);
                        })
                .collect(Collectors.joining(", "));
    }

    private String condition() {
        ListedTable.Column column = shape.of(table.columns());
        return switch (shape.below(9)) {
            case 0, 1 -> "t.id = " + id();
            case 2 -> "t.id BETWEEN " + id() + " AND " + id();
            case 3 -> "t.id % 3 = " + shape.below(3);
            case 4 -> "t." + column.name() + shape.of(" IS NULL", " IS NOT NULL");
            case 5 -> "t.id " + shape.maybe(50, "NOT ") + "IN (SELECT id FROM " + other.fullName() + ")";
            case 6 -> "(" + condition() + shape.of(" OR ", " AND ") + condition() + ")";
            default ->
                "t." + column.name()
                        + (column.kind() == ColumnKind.ENUM ? " = " : shape.of(" = ", " <> ", " < ", " >= "))
                        + value(column);
        };
    }

    private String value(ListedTable.Column column) {
        if (shape.percent(column.name().equals("id") ? 2 : 10)) {
            return "NULL";
        }
        return column.name().equals("id")
                ? id()
                : column.kind()
                        .parameter(values.random())
                        .map(this::written)
                        .orElseGet(() -> column.kind().literal(shape.random()));
    }

    private String id() {
        return written(values.below(values.percent(60) ? FEW_IDS : rows < FEW_IDS ? 5 * rows : 2 * rows));
    }

    private String written(Object value) {
        if (!isPrepared) {
            return ScriptStep.literal(value);
        }
        parameters.add(value);
        return "$" + parameters.size();
    }

    private static String list(List<ListedTable.Column> columns, Function<ListedTable.Column, String> text) {
        return columns.stream().map(text).collect(Collectors.joining(", ", "(", ")"));
    }
}
