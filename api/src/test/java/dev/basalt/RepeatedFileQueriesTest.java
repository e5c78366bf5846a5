package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plan for Parquet files is kept, and so are pages within one query. Neither may outlive the files that it came from. */
class RepeatedFileQueriesTest {
    @TempDir
    Path folder;

    private Connection connection;

    @BeforeEach
    void open() throws SQLException {
        connection = DriverManager.getConnection("jdbc:basalt:");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void aRepeatedQuerySeesEachChangeOfItsFiles() throws SQLException, IOException {
        // The footers answer this one, so its plan holds no scan.
        String sql = "SELECT count(*) || ' ' || max(n) FROM '" + folder + "/*.parquet'";
        write("a.parquet", "SELECT 1 AS n");
        assertRepeats(sql, "1 1");
        write("a.parquet", "SELECT 2 AS n");
        assertRepeats(sql, "1 2");
        write("b.parquet", "SELECT 3 AS n");
        assertRepeats(sql, "2 3");
        Files.delete(folder.resolve("b.parquet"));
        write("a.parquet", "SELECT 'x' AS n");
        assertRepeats(sql, "1 x");
        Files.delete(folder.resolve("a.parquet"));
        assertThatThrownBy(() -> first(sql)).hasMessageContaining("*.parquet");
    }

    @Test
    void aPreparedQueryPrunesByEachValue() throws SQLException {
        write("parts", "SELECT i % 3 AS p, i FROM range(9) r(i)", "FORMAT parquet, PARTITION_BY p");
        try (PreparedStatement query =
                connection.prepareStatement("SELECT sum(i) FROM '" + folder + "/parts/*/*.parquet' WHERE p >= ?")) {
            for (int value : new int[] {0, 0, 2, 2, 1, 0}) {
                query.setInt(1, value);
                try (ResultSet rows = query.executeQuery()) {
                    rows.next();
                    assertThat(rows.getLong(1)).isEqualTo(new long[] {36, 27, 15}[value]);
                }
            }
        }
    }

    @Test
    void scansShareOnlyThePagesOfOneFile() throws SQLException {
        write("a.parquet", "SELECT i, 'row number ' || i AS s FROM range(50000) r(i)");
        write("b.parquet", "SELECT i + 50000 AS i, 'row number ' || (i + 1) AS s FROM range(50000) r(i)");
        String sql = """
                SELECT concat_ws(' ', (SELECT sum(i) FROM '%1$s/a.parquet'), (SELECT sum(i) FROM '%1$s/b.parquet'),
                    (SELECT count(*) FROM '%1$s/a.parquet' x JOIN '%1$s/a.parquet' y ON x.s = y.s AND x.i = y.i),
                    (SELECT count(*) FROM '%1$s/a.parquet' x JOIN '%1$s/b.parquet' y ON x.s = y.s))""".formatted(folder);
        assertRepeats(sql, "1249975000 3749975000 50000 49999");
    }

    private void assertRepeats(String sql, String expected) throws SQLException {
        for (int run = 0; run < 4; run++) {
            assertThat(first(sql)).isEqualTo(expected);
        }
    }

    private void write(String name, String query) throws SQLException {
        write(name, query, "FORMAT parquet");
    }

    private void write(String name, String query, String options) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("COPY (%s) TO '%s' (%s)".formatted(query, folder.resolve(name), options));
        }
    }

    private String first(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
