package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries whose state is several times the memory limit give what they give without one. */
@Tag("slow")
class SpillingTest {
    /** Key 0 has half of the build rows, so its partition is joined in slices. */
    private static final String VIEWS = """
        CREATE VIEW b AS SELECT CASE WHEN i % 2 = 0 THEN 0 WHEN i % 101 <> 0 THEN i END AS k, i AS v, 'build row number ' || i AS s
          FROM range(300000) t(i);
        CREATE VIEW p AS SELECT CASE WHEN i % 9000 = 0 THEN 0 WHEN i % 97 <> 0 THEN i * 5 END AS k, i * 4 AS w FROM range(90000) t(i)
        """;

    @TempDir
    Path spills;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT p.*, b.* FROM p JOIN b ON p.k = b.k AND v > w",
                "SELECT p.*, b.* FROM p LEFT JOIN b ON p.k = b.k AND v > w",
                "SELECT p.*, b.* FROM p RIGHT JOIN b ON p.k = b.k AND v > w",
                "SELECT p.*, b.* FROM p FULL JOIN b ON p.k = b.k AND v = w",
                "SELECT * FROM p SEMI JOIN b USING (k)",
                "SELECT * FROM p SEMI JOIN b ON p.k = b.k AND v = w",
                "SELECT * FROM p ANTI JOIN b ON p.k = b.k AND v = w",
                "SELECT w, k IN (SELECT k FROM b) FROM p",
                "SELECT w, w IN (SELECT nullif(v, 36000) FROM b WHERE b.k = p.k) FROM p",
                "SELECT w, (SELECT s FROM b WHERE b.k = p.k AND v = w) FROM p",
                "SELECT p.*, b.* FROM (FROM p LIMIT 5) p LEFT JOIN b ON (v + w) % 100000 = 7",
                "SELECT s, count(*), min(s || 'x'), sum(v) FROM b GROUP BY s",
                "SELECT v % 1000, count(DISTINCT s), max(s) FROM b GROUP BY 1",
                "SELECT v % 5000, list(s ORDER BY v), median(v), histogram(k), max(s, 3), approx_count_distinct(s) FROM b GROUP BY 1",
                "SELECT DISTINCT k, s FROM b",
                "SELECT DISTINCT ON (v % 200000) s FROM b ORDER BY v % 200000, s DESC",
                "SELECT s, sum(v) OVER (PARTITION BY v % 5000 ORDER BY s) FROM b",
                "SELECT s, row_number() OVER (), count(*) OVER (), max(s) OVER (), lag(s) OVER () FROM b",
                "SELECT s, rank() OVER w, dense_rank() OVER w, cume_dist() OVER w, sum(v) OVER w FROM b WINDOW w AS (ORDER BY k)",
                "SELECT s, ntile(7) OVER w, percent_rank() OVER w, lead(s, 3000) OVER w FROM b WINDOW w AS (PARTITION BY k ORDER BY s)",
                "SELECT s, last_value(k IGNORE NULLS) OVER w, first_value(s) OVER w, lag(k IGNORE NULLS) OVER w FROM b WINDOW w AS (ORDER BY v)",
                "SELECT s, median(v) OVER (PARTITION BY v % 2 ORDER BY s ROWS BETWEEN 500 PRECEDING AND 9 FOLLOWING) FROM b",
                "SELECT s, min(s) OVER (ORDER BY v // 10 RANGE BETWEEN 50 PRECEDING AND CURRENT ROW) FROM b",
                "SELECT s, avg(v) OVER (ORDER BY v // 10 GROUPS BETWEEN 2 FOLLOWING AND UNBOUNDED FOLLOWING) FROM b",
                "WITH c AS MATERIALIZED (FROM b) SELECT s, (SELECT max(s) FROM c) FROM c",
            })
    void givesTheSameRows(String query) throws SQLException, IOException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            String digest = digest(statement, query);
            String expected = text(statement, digest);
            statement.execute("SET memory_limit = '8MB'");
            assertThat(text(statement, digest)).isEqualTo(expected);
            assertThat(text(statement, "EXPLAIN ANALYZE " + digest)).contains("spilled");
        }
        try (Stream<Path> files = Files.list(spills)) {
            assertThat(files).isEmpty();
        }
    }

    /** Half of the rows tie on k, and a range must be able to end among them. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT s FROM b ORDER BY s DESC",
                "SELECT k || '' FROM b ORDER BY k NULLS FIRST",
                "SELECT s FROM b ORDER BY k DESC, v",
                "SELECT s FROM b, range(4) ORDER BY s",
                "SELECT repeat(s, 100) FROM b WHERE v < 20000 ORDER BY 1",
                "SELECT s FROM b WHERE v < 12000 ORDER BY repeat('x', v % 3 * 400) || k DESC NULLS FIRST, repeat(s, 20)",
                "SELECT s FROM b WHERE v < 12000 ORDER BY {'d': (v % 7)::DOUBLE, 's': repeat(s, 40)}"
            })
    void aSortGivesTheSameOrder(String query) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            String expected = text(statement, query);
            statement.execute("SET batch_size = 500");
            statement.execute("SET memory_limit = '8MB'");
            assertThat(text(statement, query).equals(expected))
                    .as("the same rows in the same order")
                    .isTrue();
            assertThat(text(statement, "EXPLAIN ANALYZE " + query)).contains("spilled");
        }
    }

    @Test
    void withoutATemporaryFolderTheErrorNamesTheOperatorAndTheConnectionGoesOn() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET memory_limit = '8MB'");
            statement.execute("SET temp_directory = ''");
            assertThatThrownBy(() -> text(statement, "SELECT count(*) FROM (SELECT DISTINCT s FROM b)"))
                    .hasMessageContainingAll("a grouping", "memory_limit");
            assertThat(text(statement, "SELECT count(*) FROM b")).isEqualTo("300000");
        }
    }

    @Test
    void manyPartitionsKeepTheOrderOfTheirRowsAndLargeRowGroups(@TempDir Path folder) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET memory_limit = '8MB'");
            statement.execute(
                    "COPY (SELECT v % 300 AS p, v, s FROM b) TO '" + folder + "' (FORMAT parquet, PARTITION_BY p)");
            String files = "read_parquet('" + folder + "', file_row_number = true)";
            String query = "SELECT count(*) FROM " + files
                    + " WHERE v = p + 300 * file_row_number AND s = 'build row number ' || v";
            assertThat(text(statement, query)).isEqualTo("300000");
            assertThat(text(statement, "EXPLAIN ANALYZE " + query)).contains("of 300 row groups");
        }
    }

    @Test
    void leftoversOfAKilledProcessAreRemoved() throws SQLException, IOException {
        Path leftover = Files.createFile(spills.resolve("basalt-spill-left"));
        Path other = Files.createFile(spills.resolve("notes.txt"));
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET debug_force_spilling = true");
            assertThat(text(statement, "SELECT count(*) FROM (SELECT DISTINCT w FROM p)"))
                    .isEqualTo("90000");
        }
        assertThat(leftover).doesNotExist();
        assertThat(other).exists();
    }

    private static String digest(Statement statement, String query) throws SQLException {
        try (ResultSet rows = statement.executeQuery("FROM (" + query + ") LIMIT 0")) {
            String columns = IntStream.range(0, rows.getMetaData().getColumnCount())
                    .mapToObj(i -> "c" + i)
                    .collect(Collectors.joining(", "));
            return "SELECT count(*) || ' ' || sum(hash(%s)) FROM (%s) t(%s)".formatted(columns, query, columns);
        }
    }

    private Connection connect() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:basalt:");
        try (Statement statement = connection.createStatement()) {
            for (String sql : VIEWS.split(";", -1)) {
                statement.execute(sql);
            }
            statement.execute("SET threads = 2");
            statement.execute("SET disabled_optimizers = 'build_side,join_order'");
            statement.execute("SET temp_directory = '" + spills + "'");
        }
        return connection;
    }

    private static String text(Statement statement, String sql) throws SQLException {
        StringJoiner lines = new StringJoiner("\n");
        try (ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                lines.add(rows.getString(1));
            }
        }
        return lines.toString();
    }
}
