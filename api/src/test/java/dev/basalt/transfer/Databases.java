package dev.basalt.transfer;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Connections to Basalt and to DuckDB, and what they answer. */
final class Databases {
    private Databases() {}

    static Connection basalt() throws SQLException {
        return basalt(UUID.randomUUID().toString());
    }

    static Connection basalt(String name) throws SQLException {
        return DriverManager.getConnection("jdbc:basalt:memory:" + name);
    }

    static Connection duckDb() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        run(connection, "SET autoinstall_known_extensions = false; SET threads = 2");
        return connection;
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row as the texts of its values. A NULL shows as a sign that no test has in a string. */
    static List<String> rows(Connection connection, String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result =
                        statement.executeQuery("SELECT coalesce(COLUMNS(*)::VARCHAR, '∅') FROM (" + query + ")")) {
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(String.join("|", row));
            }
        }
        return rows;
    }

    static String quoted(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
