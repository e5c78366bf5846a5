package dev.basalt.bench.fuzz.change;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes CREATE, ALTER and DROP statements. */
final class DefinitionGenerator {
    private final Dice dice;
    private int names;

    DefinitionGenerator(Dice dice) {
        this.dice = dice;
    }

    /** Keys are added only in auto-commit, since DuckDB builds an index from the committed rows. */
    String next(List<ListedTable> tables, boolean addsKeys) {
        if (tables.size() < 2) {
            return createTable(tables);
        }
        ListedTable table = dice.of(tables);
        return switch (dice.below(20)) {
            case 0, 1, 2, 3 -> createTable(tables);
            case 4 -> createHead() + " AS FROM " + table.fullName() + dice.maybe(50, " WHERE id % 2 = 0");
            case 5, 6 -> "DROP TABLE " + dice.maybe(30, "IF EXISTS ") + dice.of(table.fullName(), table.name());
            case 7 ->
                dice.of(
                        "CREATE SCHEMA s",
                        "CREATE SCHEMA IF NOT EXISTS s",
                        "DROP SCHEMA s",
                        "DROP SCHEMA IF EXISTS s CASCADE");
            case 8 ->
                !addsKeys
                        ? createTable(tables)
                        : dice.percent(30)
                                ? "ALTER TABLE " + table.fullName() + " ADD PRIMARY KEY (id)"
                                : "CREATE %sINDEX i%d ON %s (%s)"
                                        .formatted(
                                                dice.maybe(70, "UNIQUE "),
                                                ++names,
                                                table.fullName(),
                                                dice.of(keyColumns(table.columns())));
            default -> "ALTER TABLE " + table.fullName() + " " + alteration(table);
        };
    }

    private String createHead() {
        boolean replaces = dice.percent(40);
        boolean isTemporary = dice.percent(20);
        return "CREATE " + (replaces ? "OR REPLACE " : "") + (isTemporary ? "TEMP " : "") + "TABLE "
                + (replaces ? "" : dice.maybe(20, "IF NOT EXISTS ")) + (isTemporary ? "" : dice.maybe(25, "s."))
                + tableName();
    }

    private String createTable(List<ListedTable> tables) {
        List<ListedTable.Column> columns = new ArrayList<>(List.of(new ListedTable.Column("id", ColumnKind.INTEGER)));
        List<String> parts = new ArrayList<>(
                List.of("id INTEGER" + (dice.percent(70) ? " PRIMARY KEY" : dice.maybe(30, " UNIQUE"))));
        for (int left = dice.below(4); left >= 0; left--) {
            ListedTable.Column column = newColumn();
            columns.add(column);
            parts.add(declaration(column)
                    + dice.maybe(12, " NOT NULL")
                    + dice.maybe(
                            12,
                            " CHECK (" + column.name() + " <> " + column.kind().literal(dice.random()) + ")"));
        }
        String head = createHead();
        List<ListedTable> parents = tables.stream()
                .filter(table -> table.catalog().equals("temp") == head.contains("TEMP ")
                        && table.schema().equals("s") == head.contains(" s.")
                        && !head.endsWith(table.name()))
                .toList();
        if (!parents.isEmpty() && dice.percent(45)) {
            ListedTable parent = dice.of(parents);
            parts.add("parent INTEGER REFERENCES %s%s (id)"
                    .formatted(parent.schema().equals("s") ? "s." : "", parent.name()));
        }
        if (dice.percent(20)) {
            parts.add(Stream.of(dice.of(keyColumns(columns)), dice.of(keyColumns(columns)))
                    .distinct()
                    .collect(Collectors.joining(", ", "UNIQUE (", ")")));
        }
        if (dice.percent(10)) {
            parts.add("CHECK (id % 11 <> 10 OR " + columns.getLast().name() + " IS NULL)");
        }
        return head + " (" + String.join(", ", parts) + ")";
    }

    private String alteration(ListedTable table) {
        if (table.others().isEmpty() || dice.percent(25)) {
            return "ADD COLUMN " + declaration(newColumn());
        }
        ListedTable.Column column = dice.of(table.others());
        String name = column.name();
        return switch (dice.below(column.isCollated() ? 6 : 9)) {
            case 0 -> "DROP COLUMN " + name;
            case 1 -> "RENAME COLUMN " + name + " TO " + (column.isCollated() ? "nocase" : "c") + ++names;
            case 2 -> rename(table);
            case 3 -> "ALTER " + name + " SET DEFAULT " + column.kind().literal(dice.random());
            case 4 -> "ALTER " + name + " DROP DEFAULT";
            case 5 -> "ALTER " + name + dice.of(" SET", " DROP") + " NOT NULL";
            case 6 -> "ALTER " + name + " TYPE " + dice.of("VARCHAR", "BIGINT", "DOUBLE");
            case 7 ->
                "ALTER " + name + " TYPE " + column.kind().type + " USING "
                        + column.kind().changed(name);
            default -> {
                ColumnKind kind = dice.of(List.of(ColumnKind.values()));
                yield "ALTER " + name + " TYPE " + kind.type + " USING " + kind.fromNumber("id");
            }
        };
    }

    /** DuckDB loses track of a table with a foreign key that is renamed. */
    private String rename(ListedTable table) {
        String name = tableName();
        return name.equals(table.name())
                        || table.columns().stream()
                                .anyMatch(column -> column.name().equals("parent"))
                ? "ADD COLUMN " + declaration(newColumn())
                : "RENAME TO " + name;
    }

    private ListedTable.Column newColumn() {
        return dice.percent(12)
                ? new ListedTable.Column("nocase" + ++names, ColumnKind.VARCHAR)
                : new ListedTable.Column("c" + ++names, dice.of(List.of(ColumnKind.values())));
    }

    private String declaration(ListedTable.Column column) {
        return column.name() + " " + column.kind().type + (column.isCollated() ? " COLLATE NOCASE" : "")
                + dice.maybe(30, " DEFAULT " + column.kind().literal(dice.random()));
    }

    private String tableName() {
        return "t" + dice.below(4);
    }

    /** DuckDB's keys ignore collations, and its indexes take no nested values. */
    private static List<String> keyColumns(List<ListedTable.Column> columns) {
        return columns.stream()
                .filter(column -> !column.isCollated() && !column.kind().isNested())
                .map(ListedTable.Column::name)
                .toList();
    }
}
