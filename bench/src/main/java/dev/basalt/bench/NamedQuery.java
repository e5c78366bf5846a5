package dev.basalt.bench;

import java.util.ArrayList;
import java.util.List;

/** One statement of a query file, named by the {@code -- name: x} line above it, or else by its line number. */
public record NamedQuery(String name, String sql) {
    private static final String NAME = "-- name:";

    /** Splits text in which each statement but the last must end with a semicolon at the end of a line. */
    static List<NamedQuery> parseAll(String text) {
        List<NamedQuery> queries = new ArrayList<>();
        StringBuilder sql = new StringBuilder();
        String name = "";
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (line.startsWith(NAME)) {
                name = line.substring(NAME.length()).strip();
            } else if (!line.isEmpty() && !line.startsWith("--")) {
                name = name.isEmpty() ? "line " + (i + 1) : name;
                sql.append(lines.get(i)).append('\n');
                if (line.endsWith(";")) {
                    queries.add(new NamedQuery(
                            name, sql.substring(0, sql.lastIndexOf(";")).strip()));
                    sql.setLength(0);
                    name = "";
                }
            }
        }
        if (!sql.isEmpty()) {
            queries.add(new NamedQuery(name, sql.toString().strip()));
        }
        return queries;
    }
}
