package dev.basalt.bench.fuzz.change;

import java.util.List;

/** A table as {@code information_schema} lists it. Its first column is {@code id}, a whole number that is often its primary key. */
record ListedTable(String catalog, String schema, String name, List<Column> columns) {
    record Column(String name, ColumnKind kind) {
        /** Only its name tells. */
        boolean isCollated() {
            return name.startsWith("nocase");
        }
    }

    String fullName() {
        return catalog + "." + schema + "." + name;
    }

    /** The columns after {@code id}. */
    List<Column> others() {
        return columns.subList(1, columns.size());
    }
}
