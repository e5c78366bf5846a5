package dev.basalt.engine.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.SqlSession;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The passes that only large inputs get. Each changes the plan, and the answer is the one without it. */
class LargeInputsTest {
    private static SqlSession session;

    @BeforeAll
    static void createTables() {
        session = new SqlSession();
        session.run("""
                CREATE TABLE facts AS SELECT i, nullif(i % 1000, 7) AS k, 'name ' || nullif(i % 13, 0) AS s, (i % 5 - 2) * -0.5::DOUBLE AS d,
                    md5(i::VARCHAR) AS wide, nullif(i * 7919 % 100003, 0) AS r FROM range(750000) t(i)""");
        session.run(
                "CREATE TABLE pairs AS SELECT nullif(i % 40, 3) AS a, nullif(i % 70, 5) AS b, i FROM range(500) t(i)");
        session.run("CREATE VIEW sums AS SELECT i AS j, sum(k) AS n FROM facts GROUP BY i");
        session.run("CREATE VIEW sorted AS FROM facts ORDER BY wide");
        session.run("CHECKPOINT");
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            window_aggregation     | SELECT i, sum(i) OVER (PARTITION BY k) FROM facts                                   | Join inner
            window_aggregation     | SELECT s, count(*) OVER w, max(i) FILTER (k = 1) OVER w FROM facts WINDOW w AS (PARTITION BY s, d) | Join inner
            window_aggregation     | SELECT i, count(DISTINCT k) OVER w, quantile_disc(i, 0.3) OVER w FROM facts WINDOW w AS (PARTITION BY s) | Join inner
            window_aggregation     | SELECT i, min(n) OVER (PARTITION BY k) FROM (SELECT i, k, sum(r) n FROM facts GROUP BY i, k) | Scan of share
            disjunctive_joins      | SELECT x.i, y.i FROM pairs x JOIN pairs y ON x.a = y.a OR x.b = y.b                  | Union all
            disjunctive_joins      | SELECT x.i, y.i FROM pairs x, pairs y WHERE (x.a = y.b AND x.i < y.i OR x.b = y.a OR x.a IS NOT DISTINCT FROM y.a) AND x.i <> y.i | Union all
            disjunctive_joins      | SELECT x.i, y.i FROM pairs x LEFT JOIN pairs y ON x.a = y.a OR x.b = y.b             | Union all
            disjunctive_joins      | SELECT x.i, y.i FROM pairs x FULL JOIN pairs y ON x.i = y.a OR x.i = y.b             | Union all
            disjunctive_joins      | SELECT i FROM pairs x WHERE EXISTS (FROM pairs y WHERE x.i = y.a OR x.i = y.b)       | Join mark
            disjunctive_joins      | SELECT i FROM pairs x WHERE NOT EXISTS (FROM pairs y WHERE x.a = y.b AND x.i > y.i OR x.i = y.a) | Join mark
            disjunctive_joins      | SELECT i, EXISTS (FROM pairs y WHERE x.b = y.a OR x.i = y.b) FROM pairs x            | found OR found
            join_keys              | SELECT x.i, y.i FROM pairs x JOIN (SELECT i, [a, b] l FROM pairs) y ON list_contains(l, x.i) UNION ALL SELECT 1, 2 | Unnest
            join_keys              | WITH c AS MATERIALIZED (SELECT x.i, s FROM pairs x JOIN (SELECT {i: i} s, [a, b] l FROM pairs) ON list_contains(l, x.i)) FROM c | Unnest
            join_keys              | SELECT n, i FROM (SELECT unnest(range(900)) n) JOIN pairs ON list_contains(string_split(concat_ws(',', a, b), ',')::BIGINT[], n) | list_distinct
            common_subplans        | FROM (SELECT k, sum(i) n FROM facts GROUP BY k) WHERE n > (SELECT avg(m) FROM (SELECT k, sum(i) m FROM facts GROUP BY k)) | Scan of share
            conditional_aggregates | SELECT s, sum(CASE WHEN k < 9 THEN i END), count(CASE WHEN k > 2000 THEN 1 END) FROM facts GROUP BY s | FILTER
            difference_keys        | SELECT x.i, y.i FROM pairs x, pairs y WHERE x.a - y.b = 3 | + 3
            difference_keys        | SELECT x.i, y.i FROM pairs x FULL JOIN pairs y ON x.a::DECIMAL(25, 1) - y.b = 1.5              | + 1.5
            build_ranges           | SELECT j, wide FROM range(600000, 2000000) t(j) LEFT JOIN facts ON i = j               | i >= 600000
            build_ranges           | FROM range(-2000000, 5) t(j) WHERE NOT EXISTS (FROM facts WHERE r + 1 = j)           | <= 4
            known_aggregates       | SELECT max(i::HUGEINT), min(i) FROM facts WHERE i IS NOT NULL AND i < 750000          | 749999
            existence_tests        | SELECT i, EXISTS (FROM facts WHERE k = 3 ORDER BY wide), EXISTS (FROM facts WHERE k < 0) FROM pairs | Limit 1
            existence_tests        | FROM pairs WHERE EXISTS (SELECT s FROM facts WHERE k < 0 GROUP BY s UNION SELECT wide FROM facts) | Limit 1
            existence_tests        | FROM pairs WHERE NOT EXISTS (FROM (FROM facts WHERE i < 5 LIMIT 3 OFFSET 5)) AND EXISTS (SELECT count(*) FROM facts WHERE k < 0) | Limit 1
            existence_tests        | FROM pairs WHERE a > 9 OR EXISTS (SELECT k FROM facts WHERE b = 9 GROUP BY k HAVING count(*) > 750) | Limit 1
            semi_join_reduction    | SELECT a, (SELECT wide FROM facts WHERE facts.i = xor(b, 5)) FROM pairs                   | Join semi
            semi_join_reduction    | SELECT a, EXISTS (FROM facts WHERE r IS NOT DISTINCT FROM b AND k > a) FROM pairs    | Join semi
            semi_join_reduction    | SELECT a, a IN (SELECT k FROM facts), a NOT IN (SELECT facts.i FROM facts) FROM pairs | Join semi
            semi_join_reduction    | SELECT a, a IN (SELECT k FROM facts WHERE i > 500), a IN (SELECT k FROM facts WHERE k > 500) FROM pairs | Join semi
            semi_join_reduction    | SELECT a, a IN (SELECT k FROM facts WHERE wide LIKE '%' OR i % 2 = 0 AND i < 0) FROM pairs | Join semi
            semi_join_reduction    | SELECT a, a IN (SELECT k FROM facts WHERE length(wide) <> 32) FROM pairs             | Join semi
            semi_join_reduction    | SELECT a, n, (SELECT s FROM facts WHERE i = n) FROM (SELECT a, sum(b)::BIGINT n FROM pairs GROUP BY a) | Join semi
            join_extremes          | SELECT a, a > ALL (SELECT i FROM facts), b <> ANY (SELECT i FROM facts WHERE k < 0) FROM pairs | Filter
            late_materialization   | SELECT r, wide, s FROM facts ORDER BY r DESC, i LIMIT 1 OFFSET 1                     | Join semi
            late_materialization   | SELECT r, wide, s FROM facts WHERE k <> 0 ORDER BY r NULLS FIRST, i DESC LIMIT 2     | Join semi
            """)
    void rewrites(String pass, String sql, String expected) {
        // With late_fetch, late_materialization leaves stored tables alone.
        session.run("SET disabled_optimizers = 'late_fetch'");
        assertThat(plan(sql)).contains(expected);
        List<String> digest = digest(sql);
        session.run("SET disabled_optimizers = 'late_fetch," + pass + "'");
        assertThat(plan(sql)).doesNotContain(expected);
        assertThat(digest(sql)).isEqualTo(digest);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT sum(i) OVER (PARTITION BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) FROM facts | Join
            SELECT sum(i) OVER (PARTITION BY k RANGE UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) FROM facts    | Join
            SELECT first(i) OVER (PARTITION BY k) FROM facts                                                | Join
            FROM pairs x JOIN pairs y ON x.a = y.a OR x.b < y.b                                             | Union
            FROM pairs x JOIN pairs y ON x.a = y.a OR x.i // x.b = y.b                                      | Union
            SELECT (SELECT sum(random() + i) FROM facts), (SELECT sum(random() + i) FROM facts) + 1         | share
            SELECT (SELECT sum(i) FROM facts WHERE k = 1), (SELECT sum(i) FROM facts WHERE k = 2)           | share
            SELECT (SELECT quantile_disc(i, 0.1) FROM facts), (SELECT quantile_disc(i, 0.2) FROM facts)     | share
            SELECT sum(CASE WHEN k > 0 THEN i // k END), list(CASE WHEN k < 9 THEN i END) FROM facts        | FILTER
            SELECT sum(k) OVER (PARTITION BY i, wide) FROM facts                                            | Join
            FROM range(1000000) r(n) JOIN (FROM pairs LIMIT 2) ON n = a OR n = b                            | Union
            FROM (FROM pairs LIMIT 2) WHERE EXISTS (FROM facts WHERE facts.i = a OR r = b)                  | Join mark
            SELECT x.i, l FROM pairs x JOIN (SELECT [a, b] l FROM pairs) ON list_contains(l, x.i)           | Unnest
            SELECT i FROM pairs WHERE list_contains([a, b], (SELECT max(a) FROM pairs))                     | Unnest
            SELECT x.i FROM pairs x JOIN pairs y ON x.i + y.i < 0 AND list_contains(y.a::VARCHAR::BIGINT[], x.i) | Unnest
            FROM pairs JOIN sums x ON x.j = a JOIN sums y ON y.j = b                                        | share
            SELECT k, sum(i) FROM facts GROUP BY k LIMIT 5                                                  | Join
            SELECT r, sum(i) FROM facts WHERE random() < 0.9 GROUP BY r LIMIT 5                             | Join
            WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t) SELECT n IN (SELECT i FROM facts) FROM t LIMIT 5 | Join semi
            SELECT n IN (SELECT i FROM facts) FROM (SELECT unnest(range(a * 100000)) AS n FROM pairs)       | Join semi
            SELECT n IN (SELECT i FROM facts) FROM range(9000000) t(n) WHERE n % 2 = 0 AND n % 4 = 0 AND n % 8 = 0 AND n % 16 = 0 | Join semi
            SELECT max(i) FROM facts WHERE r IS NOT NULL                                                    | 749999
            FROM range(600000, 2000000) t(j) FULL JOIN facts ON i = j                                       | 600000
            SELECT wide FROM facts ORDER BY d LIMIT 1                                                       | Join
            SELECT wide FROM facts WHERE random() < 0.5 ORDER BY r LIMIT 1                                  | Join
            """)
    void leavesWhatWouldChangeTheAnswer(String sql, String wrong) {
        session.run("SET disabled_optimizers = 'late_fetch'");
        assertThat(plan(sql)).doesNotContain(wrong);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        r, s, count(*), sum(i), count(DISTINCT k) | Join semi
        r, d, max(wide)                           | Join semi
        k, s, d                                   | Aggregate
        i // 3                                    | Aggregate
        """)
    void aLimitWithoutAnOrderGivesSomeWholeGroups(String columns, String expected) {
        session.run("SET disabled_optimizers = ''");
        String all = "SELECT " + columns + " FROM facts GROUP BY ALL";
        String some = all + " LIMIT 700 OFFSET 9";
        assertThat(plan(some)).contains(expected);
        assertThat(session.run(some)).hasSize(700).doesNotHaveDuplicates();
        assertThat(session.run("(" + some + ") EXCEPT " + all)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    SELECT count(*), min(wide), sum(i), sum(i::DECIMAL(9, 1)), avg(i), bool_or(i = 1) FROM sorted                               | false
    SELECT k, count(*) FROM sorted GROUP BY k | true
    SELECT max(n) FROM (SELECT count(*) AS n FROM sorted GROUP BY k) | false
    SELECT approx_top_k(k, 1) FROM sorted | true
    SELECT count(*) FROM pairs JOIN sorted ON a = k                              | false
    FROM pairs WHERE a IN (SELECT k FROM sorted)                                 | false
    SELECT sum(d) FROM sorted                                                    | true
    SELECT first(i) FROM pairs JOIN sorted USING (i)                             | true
    SELECT count(*), sum(i) FROM (FROM sorted OFFSET 5)                          | true
    SELECT max(i - n) FROM (SELECT i, row_number() OVER () AS n FROM sorted)     | true
    SELECT count(*) FROM sorted WHERE random() < 0.5                             | true
    SELECT DISTINCT a FROM (FROM pairs ORDER BY a)                               | true
    """)
    void aSortStaysWhereItsOrderShows(String sql, boolean stays) {
        session.run("SET disabled_optimizers = ''");
        assertThat(plan(sql).contains("Sort by")).isEqualTo(stays);
    }

    @Test
    void aScalarSubqueryFailsOnlyForAKeyThatIsAskedFor() {
        session.run("SET disabled_optimizers = ''");
        String sql = "SELECT (SELECT wide FROM facts WHERE greatest(i, 3) = n) IS NULL FROM range(%d, 5) t(n)";
        assertThat(plan(sql.formatted(4))).contains("Join semi");
        assertThat(session.run(sql.formatted(4))).containsExactly("false");
        assertThatThrownBy(() -> session.run(sql.formatted(3))).hasMessageContaining("more than one row");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.i > f.r", "x.i >= f.r", "x.i + 99000 < f.r", "x.i + 99000 <= f.r"})
    void anAsofJoinSortsOnlyTheRowsThatItsLeftSideReaches(String inequality) {
        String sql = "SELECT x.i, f.r FROM pairs x ASOF LEFT JOIN facts f ON x.a = f.k AND " + inequality;
        session.run("SET disabled_optimizers = ''");
        assertThat(plan(sql)).containsPattern("dynamic filter \\d+ on r");
        List<String> digest = digest(sql);
        session.run("SET disabled_optimizers = 'dynamic_filters'");
        assertThat(digest(sql)).isEqualTo(digest);
    }

    @Test
    void aSpanWhoseEndIsReturnedKeepsItsRows() {
        session.run("SET disabled_optimizers = ''");
        assertThat(session.run("""
     SELECT e FROM (SELECT i, lead(i, 1, NULL) OVER (ORDER BY i) AS e FROM facts) JOIN (VALUES (5::BIGINT)) v(x)
     ON i <= x AND (e IS NULL OR e > x)""")).containsExactly("6");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t LIKE p || '%'", "t LIKE p", "starts_with(t, p)", "starts_with(p, t)", "t LIKE p || '_'"})
    void aJoinOnAPatternSearchesARange(String condition) {
        String from = """
     (SELECT CASE WHEN i > 0 THEN translate((i * 7)::VARCHAR, '789', 'é%_') END AS t FROM range(3000) r(i)),
     (SELECT CASE WHEN i = 1 THEN '' WHEN i > 0 THEN translate(i::VARCHAR, '789', 'é%_') END AS p FROM range(300) r(i))""";
        String sql = "SELECT t, p FROM " + from + " WHERE ";
        session.run("SET disabled_optimizers = ''");
        assertThat(plan("ANALYZE " + sql + condition)).contains("range index");
        assertThat(digest(sql + condition)).isEqualTo(digest(sql + "(" + condition + ")::INTEGER = 1"));
    }

    @Test
    void eachPatternOfATableKeepsItsMeaning() {
        assertThat(session.run("""
     SELECT count(*) FILTER (regexp_matches(t, '^' || p || '$') = (t = p)), count(*) FILTER (regexp_replace(t, p, '', 'g') = replace(t, p, ''))
     FROM (SELECT (i % 900)::VARCHAR AS p, (i * i % 1001)::VARCHAR AS t FROM range(20000) r(i))""")).containsExactly("20000 | 20000");
    }

    @Test
    void aDistinctUnderALimitStopsReading() {
        assertThat(
                        session.run(
                                "WITH RECURSIVE r(k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM r) SELECT DISTINCT k % 2 FROM r LIMIT 2"))
                .containsExactlyInAnyOrder("0", "1");
        assertThat(session.run("SELECT DISTINCT n % 7 FROM range(1000000000000000) r(n) LIMIT 7"))
                .containsExactlyInAnyOrder("0", "1", "2", "3", "4", "5", "6");
    }

    private static List<String> digest(String sql) {
        List<String> digest = session.run("SELECT count(*), sum(hash(q)) FROM (" + sql + ") q");
        assertThat(digest.getFirst()).doesNotStartWith("0");
        return digest;
    }

    private static String plan(String sql) {
        return String.join("\n", session.run("EXPLAIN " + sql));
    }
}
