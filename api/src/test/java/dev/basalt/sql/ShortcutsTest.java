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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The operators' shortcuts for large inputs give what a query gives that cannot take them. */
class ShortcutsTest {
    private static Connection connection;

    @BeforeAll
    static void createTables() throws SQLException {
        connection = DriverManager.getConnection("jdbc:basalt:");
        run("SET threads = 4");
        run("""
                CREATE TABLE facts AS SELECT i, i * 7919 % 503 AS k, i // 9 * 1000003 AS clustered,
                  CASE WHEN i % 13 > 0 THEN (i * 31 % 5)::SMALLINT END AS x, nullif(i // 40 % 3, 2) AS runs,
                  'a rather long string ' || i // 7 % 200 AS label
                FROM range(150000) r(i)""");
        run("""
                CREATE TABLE names AS SELECT k, CASE WHEN k % 10 > 0 THEN repeat('name ', k % 5) || k % 40 END AS name,
                  repeat('t', k % 3) AS tag
                FROM range(500) r(k)""");
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sum(i)", "count(DISTINCT i % 100), max(name)", "list_sort(list(i))[2]"})
    void theStringsOfASmallTableAreGroupedByNumbers(String calls) throws SQLException {
        String query =
                "SELECT %s, x, %s FROM facts LEFT JOIN names USING (k) WHERE i %% 7 <> ifnull(k %% 5 + length(tag), 0) GROUP BY ALL ORDER BY ALL";
        String numbered = query.formatted("name, tag", calls);
        List<String> expected = run(query.formatted("name || '', tag || ''", calls));
        assertThat(run("EXPLAIN ANALYZE " + numbered).toString()).contains("groups by numbers for name, tag");
        assertThat(run(numbered)).isEqualTo(expected).hasSizeGreaterThan(500);
        run("SET debug_force_spilling = true");
        try {
            assertThat(run(numbered)).isEqualTo(expected);
        } finally {
            run("RESET debug_force_spilling");
        }
    }

    @Test
    void aKeptPlanNumbersTheStringsThatWereAddedSince() throws SQLException {
        run("CREATE TABLE growing AS FROM names WHERE k < 20");
        String query = "SELECT count(*) FROM (SELECT %s, max(i + k) FROM facts JOIN growing USING (k) GROUP BY ALL)";
        for (int round = 0; round < 3; round++) {
            run(query.formatted("name, tag, x"));
        }
        run("INSERT INTO growing SELECT k, 'another ' || k, tag FROM names WHERE k >= 20");
        assertThat(run(query.formatted("name, tag, x"))).isEqualTo(run(query.formatted("name || '', tag || '', x")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"clustered", "clustered, runs", "clustered, label || ''"})
    void runsOfEqualKeysGiveTheGroupsOfShuffledRows(String keys) throws SQLException {
        String query = "SELECT " + keys + ", count(x), sum(i), min(label) FROM %s GROUP BY ALL ORDER BY ALL";
        assertThat(run(query.formatted("facts")))
                .isEqualTo(run(query.formatted("(FROM facts ORDER BY hash(i) LIMIT 150000)")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"i % 40009", "nullif(i % 9001, 5), x"})
    void largeDirectTablesAreMergedInRangesOfKeys(String keys) throws SQLException {
        run("CREATE OR REPLACE TABLE dense AS SELECT " + keys + ", i AS n, label FROM facts ORDER BY hash(i)");
        String query =
                "SELECT %s, count(*), sum(n), min(label), list_sort(list(n)) FROM dense GROUP BY ALL ORDER BY ALL";
        String direct = query.formatted("* EXCLUDE (n, label)");
        assertThat(run("EXPLAIN ANALYZE " + direct).toString()).contains("merged in ranges of keys");
        assertThat(run(direct)).isEqualTo(run(query.formatted("COLUMNS(* EXCLUDE (n, label))::HUGEINT")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"= 3000009", "<> 3000009", "BETWEEN 1000003 AND 5000015", "= 1", "< 3000009"})
    void aRangeIsTestedOnTheCodesOfADictionary(String test) throws SQLException {
        run(
                "CREATE OR REPLACE TABLE coded AS SELECT i, CASE WHEN i % 19 > 0 THEN i % 7 * 1000003 + (i % 7 // 6) END AS v FROM facts");
        String query = "SELECT count(*), sum(i) FROM coded WHERE %s " + test;
        assertThat(run(query.formatted("v"))).isEqualTo(run(query.formatted("v::VARCHAR::BIGINT")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"range(5000)", "few", "(SELECT l[1] FROM '%s/few.parquet')", "kept"})
    void aFewProbeRowsWithManyMatchesKeepTheirOrder(String probe, @TempDir Path folder) throws SQLException {
        run("CREATE OR REPLACE TABLE few AS FROM range(5001) x(a); DELETE FROM few WHERE a = 17");
        run("COPY (SELECT a, [a] AS l FROM few) TO '" + folder.resolve("few.parquet") + "'");
        String query = "WITH kept AS MATERIALIZED (FROM few) SELECT a, b FROM " + probe.formatted(folder)
                + " x(a) JOIN range(2000) y(b) ON (a + b) % 997 = 0";
        List<String> spread = run(query);
        run("SET threads = 1");
        try {
            assertThat(spread).isEqualTo(run(query)).hasSizeGreaterThan(10_000);
        } finally {
            run("SET threads = 4");
        }
    }

    @Test
    void aColumnThatIsAddedAfterAQueryHasStatistics() throws SQLException {
        run("CREATE TABLE altered AS FROM range(50000) r(i)");
        assertThat(run("SELECT max(i) FROM altered")).containsExactly("[49999]");
        run("ALTER TABLE altered ADD COLUMN n INTEGER");
        assertThat(run("SELECT n, count(*) FROM altered GROUP BY n")).containsExactly("[null, 50000]");
    }

    /** The last table has a row that cannot be cast, and that no round reaches. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        JOIN (SELECT i, i + 50 AS later FROM facts) ON i = n                                      | reuse
        LEFT JOIN edges ON i = n WHERE n < 149950                                                 | reuse
        JOIN (SELECT i, if(i = 1, 'x', (i + 50)::VARCHAR)::BIGINT AS later FROM facts) ON i = n   | each round
        """)
    void aLongRecursionKeepsTheTableOfItsJoin(String join, String note) throws SQLException {
        String query = """
        WITH RECURSIVE edges AS MATERIALIZED (SELECT i, i + 50 AS later FROM facts),
        walk(n) AS (SELECT 0::BIGINT UNION ALL SELECT later FROM walk %s)
        SELECT count(*), sum(n) FROM walk WHERE n < 149950""".formatted(join);
        assertThat(run(query)).containsExactly("[2999, 224775050]");
        assertThat(run("EXPLAIN ANALYZE " + query).toString()).contains(note);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "abs(a.i - b.i) < 3",
                "a.i - b.i > 1990",
                "a.i % 2 = b.i % 2 AND a.i - b.i BETWEEN 0 AND 4",
                "a.i::DOUBLE - b.i::DOUBLE BETWEEN -1 AND 2.5",
                "a.t - b.t BETWEEN INTERVAL 0 HOUR AND INTERVAL 3 HOUR",
                "a.t - b.t = INTERVAL 1 DAY",
                "date_diff('day', a.t, b.t) = 3"
            })
    void aLimitOnADifferenceIsSearchedInAnIndex(String condition) throws SQLException {
        run("SET TimeZone = 'Pacific/Apia'");
        try {
            run(
                    "CREATE OR REPLACE TABLE hours AS SELECT i, to_timestamp(1322000000 + i * 3600) AS t FROM range(2000) r(i)");
            String query = "SELECT count(*), sum(a.i * b.i) FROM hours a JOIN hours b ON %s";
            assertThat(run("EXPLAIN ANALYZE " + query.formatted(condition)).toString())
                    .contains("range index");
            assertThat(run(query.formatted(condition)))
                    .isEqualTo(run(query.formatted("(" + condition + ")::INTEGER = 1")));
        } finally {
            run("RESET TimeZone");
        }
    }

    /** A call without bounds beside the others makes the window keep all of its rows together. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sum(x)       | 20 PRECEDING AND 5 FOLLOWING
            median(k)    | 300 PRECEDING AND CURRENT ROW
            min(label)   | 2 FOLLOWING AND 2000 FOLLOWING
            lag(x, 1500) | 1 PRECEDING AND CURRENT ROW
            """)
    void narrowFramesAreComputedInRanges(String call, String frame) throws SQLException {
        String query =
                "SELECT sum(hash(a, i) %% 1000003), count(a), count(b) FROM (SELECT i, %s OVER (ORDER BY k, i ROWS BETWEEN %s) AS a, %s AS b FROM facts)";
        assertThat(run(query.formatted(call, frame, "1")))
                .isEqualTo(run(query.formatted(
                        call,
                        frame,
                        "count(*) OVER (ORDER BY k, i ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)")));
    }

    @ParameterizedTest
    @CsvSource({"x, 0", "x, 4", "x, 9", "runs, 0", "k, 502", "clustered, 1000003"})
    void anInequalityOnEncodedValuesLeavesOutNulls(String column, int value) throws SQLException {
        String query = "SELECT count(*), sum(i) FROM facts WHERE %s <> %s";
        assertThat(run(query.formatted(column, value)))
                .isEqualTo(run(query.formatted(column + "::VARCHAR", "'" + value + "'")));
    }

    @Test
    void manyGroupingsShareTheMemoryForTheirNumbers(@TempDir Path folder) throws SQLException {
        String file = "'" + folder.resolve("long.parquet") + "'";
        run("COPY (SELECT k, repeat('a', 600) || k AS name FROM range(500) r(k)) TO " + file);
        String query = IntStream.range(0, 20)
                .mapToObj(branch -> "SELECT name, x, max(i + k) FROM facts JOIN %s USING (k) WHERE i <> %d GROUP BY ALL"
                        .formatted(file, branch))
                .collect(Collectors.joining(" UNION ALL "));
        run("SET memory_limit = '48MB'");
        try {
            assertThat(run("EXPLAIN ANALYZE " + query).toString().split("groups by numbers", -1))
                    .hasSizeBetween(2, 11);
        } finally {
            run("RESET memory_limit");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        region, segment | false
        region, name    | true
        """)
    void manyGroupsAreMadeBelowAJoinOnlyIfThereAreManyAboveIt(String keys, boolean isEager) throws SQLException {
        run("""
        CREATE OR REPLACE TABLE people AS SELECT n * 1000003 AS clustered, 'region ' || n % 5 AS region, 'segment ' || n % 4 AS segment,
          'name ' || n AS name FROM range(17000) r(n)""");
        String plan = run("EXPLAIN SELECT " + keys + ", sum(i) FROM facts JOIN people USING (clustered) GROUP BY ALL")
                .toString();
        assertThat(plan.split("Aggregate", -1)).hasSize(isEager ? 3 : 2);
    }

    private static List<String> run(String sql) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    List<String> values = new ArrayList<>();
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        values.add(rows.getString(column));
                    }
                    lines.add(values.toString());
                }
            }
        }
        return lines;
    }
}
