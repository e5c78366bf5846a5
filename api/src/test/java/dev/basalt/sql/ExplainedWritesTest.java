package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** EXPLAIN shows a write without making it, and EXPLAIN ANALYZE makes it. No SQL file can hold the timings of the latter. */
class ExplainedWritesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INSERT INTO t VALUES (3, 30)                                         | checks PRIMARY KEY of t    | 60 | 1
            INSERT INTO t VALUES (1, 0) ON CONFLICT DO UPDATE SET n = 0          | Insert into memory.main.t  | 20 | 1
            UPDATE t SET n = n + 1 RETURNING n                                   | Update memory.main.t       | 32 | 1
            DELETE FROM t WHERE id = 2                                           | Delete from memory.main.t  | 10 | 1
            MERGE INTO t USING t s USING (id) WHEN MATCHED THEN UPDATE SET n = 1 | Merge into memory.main.t   | 2  | 1
            WITH gone AS (DELETE FROM t WHERE id = 1) SELECT 1                   | Delete from memory.main.t  | 20 | 1
            CREATE TABLE u AS FROM t                                             | Create table memory.main.u | 30 | 2
            ALTER TABLE t ALTER n TYPE BIGINT USING 2 * n                        | Alter table memory.main.t  | 60 | 1
            """)
    void onlyAnalyzeChangesTables(String sql, String line, String sum, String tables) throws SQLException {
        String state = "SELECT sum(n) || ' in ' || (SELECT count(*) FROM duckdb_tables()) FROM t";
        try (Connection connection = withTable()) {
            assertThat(text(connection, "EXPLAIN " + sql)).contains(line);
            assertThat(text(connection, state)).isEqualTo("30 in 1");
            connection.setAutoCommit(false);
            assertThat(text(connection, "EXPLAIN ANALYZE " + sql)).contains(line);
            connection.rollback();
            connection.setAutoCommit(true);
            assertThat(text(connection, state)).isEqualTo("30 in 1");
            assertThat(text(connection, "EXPLAIN ANALYZE " + sql)).contains(line);
            assertThat(text(connection, state)).isEqualTo(sum + " in " + tables);
        }
    }

    @Test
    void onlyAnalyzeCopies() throws SQLException {
        Path file = folder.resolve("t.csv");
        try (Connection connection = withTable()) {
            String out = "COPY (SELECT id + 2, n FROM t) TO '" + file + "'";
            assertThat(text(connection, "EXPLAIN " + out)).contains("t.csv");
            assertThat(file).doesNotExist();
            assertThat(text(connection, "EXPLAIN ANALYZE " + out)).contains("t.csv");
            String in = "COPY t FROM '" + file + "'";
            assertThat(text(connection, "EXPLAIN " + in)).contains("memory.main.t");
            assertThat(text(connection, "SELECT count(*) FROM t")).isEqualTo("2");
            assertThat(text(connection, "EXPLAIN ANALYZE " + in)).contains("memory.main.t");
            assertThat(text(connection, "SELECT count(*) FROM t")).isEqualTo("4");
        }
    }

    private static Connection withTable() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:basalt:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER)");
            statement.execute("INSERT INTO t VALUES (1, 10), (2, 20)");
        }
        return connection;
    }

    private static String text(Connection connection, String sql) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                lines.add(rows.getString(1));
            }
        }
        return String.join("\n", lines);
    }
}
