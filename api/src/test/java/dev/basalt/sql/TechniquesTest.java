package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What EXPLAIN ANALYZE tells of each technique, which also shows that it was used. One thread makes the counts exact. */
class TechniquesTest {
    private Connection connection;

    @BeforeEach
    void createTables(@TempDir Path folder) throws SQLException {
        connection = DriverManager.getConnection("jdbc:basalt:");
        String file = "'" + folder.resolve("f.parquet") + "'";
        run("SET threads = 1");
        run("SET simd = false");
        run("""
                COPY (SELECT i, i % 7 * 2 AS even, (i % 100)::TINYINT AS tiny, i::SMALLINT AS small,
                  'k' || i % 50 AS word, 'name' || i AS name FROM range(10000) r(i)) TO""" + file + " (ROW_GROUP_SIZE 1000)");
        run("CREATE VIEW f AS FROM " + file);
        run(
                "CREATE TABLE d AS SELECT i * 3 AS k, 'name' || k AS label, i AS a, i + 1 AS b, i + 2 AS c FROM range(2000) r(i)");
        run("CREATE TABLE large AS SELECT i * 2 AS k, i AS a, i + 1 AS b, i + 2 AS c FROM range(5000) r(i)");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            FROM f WHERE tiny IN (1, 5, 9)                             | IN list on tiny: bitmap of 3 1-byte keys
            FROM f WHERE small IN (1, 5, 9, NULL, 9)                   | IN list on small: bitmap of 3 2-byte keys
            FROM f WHERE word IN ('k1', 'k12345678901')                | IN list on word: perfect hash table of 2 16-byte keys
            FROM f WHERE word IN ('k1', 'k123456789012')               | IN list on word: general filter of 2 values
            FROM f WHERE i IN (5, 17, 9500)                            | removed 8 row groups and 1997 rows
            FROM f WHERE even IN (3, 5, 9)                             | read 0 of 10 row groups
            SELECT sum(a + b + c + i) FROM f JOIN large ON i = k       | row-major payload of 3 columns in 24 bytes
            SELECT sum(a + b + i) FROM f JOIN large ON i = k           | columnar payload of 2 columns
            SELECT sum(a + b + c + i) FROM f JOIN d ON i = k           | columnar payload of 3 columns
            SELECT sum(x + y + z) FROM range(90000) r(n) JOIN (SELECT j, j + 1 x, j + 2 y, j + 3 z FROM range(20000) r(j)) ON n = j | row-major payload of 3 columns
            SELECT sum(x + y + z) FROM range(90000) r(n) JOIN (SELECT j, j + 1 x, j + 2 y, (j + 3)::SMALLINT z FROM range(20000) r(j)) ON n = j | columnar payload of 3 columns
            SELECT upper(word) FROM f                                  | ran on 500 dictionary values
            FROM f JOIN d ON i = k                                     | [bitmap of 2000 from 0 to 5997] removed 4 row groups and 4000 rows
            FROM f JOIN d ON i = a                                     | [from 0 to 1999] removed 8 row groups and 0 rows
            FROM f JOIN d ON i = k WHERE a % 1000 = 1                  | [set of 2 from 3 to 3003] removed 8 row groups and 1998 rows
            FROM f JOIN d ON name = label                              | [Bloom filter of 4096 bytes]
            FROM f JOIN d ON i = k WHERE a + b = 0                     | [no value]
            FROM f ORDER BY i DESC LIMIT 3                             | [from 9997] removed 9 row groups
            SELECT min(i) FROM f WHERE even = 2                        | [up to 1] removed 9 row groups
            """)
    void showsItsChoice(String sql, String expected) throws SQLException {
        assertThat(run("EXPLAIN ANALYZE " + sql)).contains(expected);
    }

    @Test
    void functionsOfPlainDatesRunOnFewerDaysThanRows() throws SQLException {
        run("""
    CREATE TABLE days AS SELECT i, DATE '1925-01-01' + (i * 7919 % 36500)::INT AS d, if(i % 16000 = 5, DATE '9999-12-31', d) AS open FROM range(600000) r(i)""");
        for (String column : List.of("d", "open")) {
            Matcher mapped = Pattern.compile("ran on (\\d+) dictionary values")
                    .matcher(
                            run("EXPLAIN ANALYZE SELECT max(strftime(%s, '%%d %%B %%Y')) FROM days".formatted(column)));
            assertThat(mapped.find()).isTrue();
            assertThat(Integer.parseInt(mapped.group(1))).isBetween(36_500, 300_000);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            join_row_store_min_columns = 0       | row-major
            join_row_store_min_columns = 4       | row-major
            join_row_store_max_bytes = '119KB'   | row-major
            dynamic_filters = false              | dynamic filter
            parquet_keep_dictionaries = false    | dictionary values
            """)
    void canBeSwitchedOff(String setting, String sign) throws SQLException {
        String sql = "EXPLAIN ANALYZE SELECT a + b + c, upper(word) FROM f JOIN large ON i = k";
        assertThat(run(sql)).contains(sign);
        run("SET " + setting);
        assertThat(run(sql)).doesNotContain(sign);
    }

    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"})
    void aLargeBuildIsFilledInParallelWithItsStringsInTheRow(String join) throws SQLException {
        run("SET threads = 4");
        run("SET disabled_optimizers = 'join_order,build_side'");
        String sql = """
                SELECT count(*), count(s), sum(n * length(s)), sum(h), max(s) FROM f %s (
                  SELECT j // 2 * 3 AS k, nullif(j %% 5, 0) AS n, -j::HUGEINT AS h, 'a long string ' || nullif(j %% 999, 1) AS s
                  FROM range(270000) r(j)) ON i = k""".formatted(join);
        assertThat(run("EXPLAIN ANALYZE " + sql)).contains("row-major payload of 3 columns");
        String rowMajor = run(sql);
        run("SET join_row_store_min_columns = 0");
        assertThat(run(sql)).isEqualTo(rowMajor);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            i      | %d                    | range bitmap
            name   | 'name%d'              | hash table
            name   | 'name%1$d', 'a name that is long %1$d' | general filter
            """)
    void takesAListOf100000Values(String column, String member, String filter) throws SQLException {
        String list = IntStream.range(0, 100_000)
                .mapToObj(i -> member.formatted(i * 4))
                .collect(Collectors.joining(","));
        String sql = "SELECT count(*), sum(i) FROM f WHERE " + column + " IN (" + list + ")";
        assertThat(run(sql)).isEqualTo("2500 12495000 ");
        assertThat(run("EXPLAIN ANALYZE " + sql)).contains(filter).hasSizeLessThan(3000);
    }

    private String run(String sql) throws SQLException {
        StringBuilder text = new StringBuilder();
        try (Statement statement = connection.createStatement()) {
            ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
            while (rows != null && rows.next()) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    text.append(rows.getString(column)).append(' ');
                }
            }
        }
        return text.toString();
    }
}
