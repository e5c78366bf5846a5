package dev.basalt.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Results as text, for assertions. */
final class Results {
    private Results() {}

    /** A line for each row, with these columns or else all. It closes the result. */
    static List<String> lines(ResultSet rows, String... columns) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (rows) {
            int count = columns.length == 0 ? rows.getMetaData().getColumnCount() : columns.length;
            while (rows.next()) {
                StringJoiner line = new StringJoiner(" ");
                for (int index = 0; index < count; index++) {
                    line.add(columns.length == 0 ? rows.getString(index + 1) : rows.getString(columns[index]));
                }
                lines.add(line.toString());
            }
        }
        return lines;
    }
}
