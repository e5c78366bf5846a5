package dev.basalt.engine.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
            late_materialization   | SELECT r, wide, s FROM facts ORDER BY r DESC, i LIMIT 1 OFFSET 1                     | Join semi
            late_materialization   | SELECT r, wide, s FROM facts WHERE k <> 0 ORDER BY r NULLS FIRST, i DESC LIMIT 2     | Join semi
            """)
    void rewrites(String pass, String sql, String expected) {
        session.run("SET disabled_optimizers = ''");
        assertThat(plan(sql)).contains(expected);
        List<String> digest = digest(sql);
        session.run("SET disabled_optimizers = '" + pass + "'");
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
            SELECT wide FROM facts ORDER BY d LIMIT 1                                                       | Join
            SELECT wide FROM facts WHERE random() < 0.5 ORDER BY r LIMIT 1                                  | Join
            """)
    void leavesWhatWouldChangeTheAnswer(String sql, String wrong) {
        session.run("SET disabled_optimizers = ''");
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
