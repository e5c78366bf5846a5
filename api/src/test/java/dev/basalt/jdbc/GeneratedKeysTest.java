package dev.basalt.jdbc;

import static dev.basalt.jdbc.Results.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class GeneratedKeysTest {
    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:basalt:");

    private final Statement statement = connection.createStatement();

    GeneratedKeysTest() throws SQLException {
        statement.execute("""
        CREATE SEQUENCE ids START 10;
        CREATE TABLE t (name VARCHAR UNIQUE, "I""d" BIGINT PRIMARY KEY DEFAULT nextval('ids'), size INT DEFAULT 7);
        CREATE TABLE plain (n INT PRIMARY KEY)""");
    }

    @Test
    void theKeysAreTheColumnsThatTheDatabaseFills() throws SQLException {
        assertThat(statement.execute(
                        "INSERT INTO t (name) VALUES ('a'), ('b') -- two", Statement.RETURN_GENERATED_KEYS))
                .isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(2);
        assertThat(lines(statement.getGeneratedKeys())).containsExactly("10", "11");
        assertThat(statement.executeUpdate(
                        "WITH w AS (SELECT unnest(['a', 'c'])) INSERT INTO t (name) FROM w ON CONFLICT DO NOTHING",
                        Statement.RETURN_GENERATED_KEYS))
                .isOne();
        assertThat(lines(statement.getGeneratedKeys()))
                .isEqualTo(lines(statement.executeQuery("SELECT #2 FROM t WHERE name = 'c'")));
        for (String keyless : List.of(
                "INSERT INTO plain VALUES (1)", "UPDATE t SET size = 1 WHERE name = 'a'", "DELETE FROM plain")) {
            assertThat(statement.executeUpdate(keyless, Statement.RETURN_GENERATED_KEYS))
                    .isOne();
            assertThat(lines(statement.getGeneratedKeys())).isEmpty();
        }
    }

    @Test
    void columnsAreAskedForByNameOrPosition() throws SQLException {
        statement.executeUpdate("INSERT INTO t (name) VALUES ('a')", new String[] {"SIZE", "I\"d"});
        assertThat(lines(statement.getGeneratedKeys())).containsExactly("7 10");
        statement.executeLargeUpdate("UPDATE t SET size = 8", new int[] {3, 1});
        assertThat(lines(statement.getGeneratedKeys())).containsExactly("8 a");
        statement.executeUpdate("INSERT INTO plain VALUES (4) RETURNING n * 2", Statement.RETURN_GENERATED_KEYS);
        assertThat(lines(statement.getGeneratedKeys())).containsExactly("8");

        assertThatThrownBy(() -> statement.execute("INSERT INTO plain VALUES (5)", new int[] {2}))
                .hasMessageContaining("no column 2");
        assertThatThrownBy(() -> statement.execute("INSERT INTO plain VALUES (5)", new String[] {"n; DROP TABLE t"}))
                .hasMessageContaining("does not exist");
        assertThatThrownBy(() -> statement.execute("INSERT INTO plain VALUES (5)", 99))
                .isInstanceOf(SQLException.class);
        assertThat(lines(statement.executeQuery("FROM plain"))).containsExactly("4");
    }

    @Test
    void aBatchGivesTheKeysOfTheRowsThatWentIn() throws SQLException {
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO t (name) VALUES (?)", Statement.RETURN_GENERATED_KEYS)) {
            for (String name : List.of("a", "b", "c", "a")) {
                insert.setString(1, name);
                insert.addBatch();
            }
            assertThatThrownBy(insert::executeBatch).isInstanceOfSatisfying(BatchUpdateException.class, failure -> {
                assertThat(failure.getUpdateCounts()).containsExactly(1, 1, 1);
                assertThat(failure.getNextException().getSQLState()).isEqualTo("23000");
            });
            assertThat(lines(insert.getGeneratedKeys())).containsExactly("10", "11", "12");
        }
    }

    @Test
    void unreadKeysAreFreedWithTheirStatement() throws SQLException {
        String held = "SELECT memory_usage_bytes > 0 FROM duckdb_memory() WHERE tag = 'COLUMN_DATA'";
        try (Statement insert = connection.createStatement()) {
            assertThat(insert.executeUpdate("INSERT INTO t (name) FROM range(20000)", Statement.RETURN_GENERATED_KEYS))
                    .isEqualTo(20_000);
            assertThat(lines(statement.executeQuery(held))).containsExactly("true");
        }
        assertThat(lines(statement.executeQuery(held))).containsExactly("false");
    }

    @Test
    void springGetsTheKey() throws SQLException {
        statement.execute("CREATE TABLE u (id BIGINT PRIMARY KEY DEFAULT nextval('ids'), name VARCHAR)");
        assertThat(new SimpleJdbcInsert(new SingleConnectionDataSource(connection, true))
                        .withTableName("u")
                        .usingGeneratedKeyColumns("id")
                        .executeAndReturnKey(Map.of("name", "a")))
                .isEqualTo(10L);
    }
}
