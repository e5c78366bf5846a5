package dev.basalt.engine.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each pass changes the plan as it should, does not when it is switched off, and leaves the answer alone. */
class PassesTest {
    private final SqlSession session = new SqlSession();

    @BeforeEach
    void createTables() {
        session.run("CREATE TABLE big AS SELECT i::INTEGER AS a, i % 10 AS b, 'x' || i AS s FROM range(1000) r(i)");
        session.run("CREATE TABLE small AS SELECT i::INTEGER AS k, i * 2 AS v FROM range(10) r(i)");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            constant_folding    | SELECT a FROM big WHERE a::BIGINT > 500 + 490                      | where a > 990
            constant_folding    | SELECT a FROM big WHERE a = 1 OR a = 7 OR a = 9                    | where a IN (1, 7, 9)
            constant_folding    | SELECT a FROM big WHERE a - 5 BETWEEN 10 AND 20 AND 1 + b = 7      | where a >= 15; where a <= 25; where b = 6
            constant_folding    | SELECT a FROM big WHERE a - 5 < 2147483647 AND a + 2 < 9           | (a - 5) < 2147483647; where a < 7
            filter_pushdown     | FROM (SELECT a + 1 AS c, b FROM big) WHERE b = 3                   | Scan big (a, b); where b = 3
            filter_pushdown     | SELECT b, count(*) FROM big GROUP BY b HAVING b = 3                | Scan big (b); where b = 3
            filter_pushdown     | SELECT s FROM big JOIN small ON a = k WHERE k < 5                  | where a < 5
            filter_pushdown     | SELECT s FROM big LEFT JOIN small ON a = k WHERE v > 4             | Join inner
            filter_pushdown     | SELECT s FROM big WHERE a IN (SELECT k FROM small)                 | Join semi
            filter_pushdown     | SELECT s FROM big WHERE NOT EXISTS (FROM small WHERE k = a)        | Join anti
            filter_pushdown     | SELECT v FROM big JOIN small ON a = k WHERE s[2:]::INT > 3         | where prefilter(
            filter_pushdown     | SELECT v FROM big LEFT JOIN small ON a = k WHERE ln(a + 1) > 3     | where ln(
            filter_pushdown     | SELECT v FROM big, small, range(3) r(i) WHERE b::VARCHAR::INT = k AND v = i | Join inner on CAST(
            json_paths          | SELECT j ->> 'k', (j ->> '$.v.w')::INT, j -> 'v', j -> 'none', json_exists(j, 'k'), json_type(j), json_array_length(j), j -> 0, json_value(j, 'k') FROM (SELECT CASE WHEN k > 0 THEN to_json({k: nullif(k, 3), v: {w: v}}) END j FROM small) | found
            json_paths          | SELECT json_array_length(j), j ->> 1, j -> -1, j -> 7, json_type(j, 0), j -> 5000000000 FROM (SELECT json_array(k, nullif(v, 4), [v]) j FROM small) | json_follow
            join_keys           | SELECT s FROM big JOIN small ON nullif(a, 1) = nullif(k, 2) OR (nullif(a, 1) IS NULL AND nullif(k, 2) IS NULL) | IS NOT DISTINCT FROM
            join_keys           | SELECT s FROM big JOIN small ON list_contains([k, v], b)           | Unnest
            disjunctive_joins   | SELECT x.s, y.s FROM big x LEFT JOIN big y ON x.a = y.b OR x.b = y.a | Join mark
            null_aware_joins    | SELECT (a, b) IN (SELECT k, k FROM small) FROM big                 | Join mark on a = k
            struct_splitting    | SELECT count(*) FROM big GROUP BY {b: b, s: s}                     | by b, s
            group_keys          | SELECT b, b + 1, count(*) FROM big GROUP BY 1, 2                   | Aggregate count() by b;
            join_extremes       | SELECT a > ALL (SELECT a FROM big) FROM big                        | max(a)
            shifted_sums        | SELECT sum(a + 1), sum(2 + a) FROM big                             | Aggregate sum(a), count(a);
            cte_filter_pushdown | WITH c AS (FROM big) FROM c x, c y WHERE x.b = 1 AND y.b = 2       | where b IN (1, 2)
            filter_pushdown     | SELECT s FROM big WHERE a = (SELECT k FROM small WHERE v = 4)      | where dynamic filter on a
            top_n               | SELECT a FROM big ORDER BY a DESC LIMIT 3 OFFSET 1                 | Top 3 after 1 by a DESC
            top_n               | SELECT upper(s) FROM big ORDER BY a LIMIT 3                        | Project upper(s); Top 3
            projection_pushdown | SELECT a FROM (SELECT *, upper(s) FROM big)                        | Scan big (a);
            rank_limit          | SELECT a FROM big QUALIFY row_number() OVER (PARTITION BY b ORDER BY a) <= 2 | Limit 2 per (b)
            known_aggregates    | SELECT b, count(s) FROM big GROUP BY b                             | Aggregate count() by b
            eager_aggregation   | SELECT v, avg(a) FROM big JOIN small ON b = k // 2 GROUP BY v      | Aggregate partial_avg(a) by b
            build_side          | SELECT v, s FROM small FULL JOIN big ON a = k                      | Scan big (a, s); Scan small
            dynamic_filters     | SELECT upper(s) u, count(*) c FROM big GROUP BY s ORDER BY c, u LIMIT 3 | Filter dynamic filter on count
            dynamic_filters     | SELECT s FROM big JOIN small ON a = k                              | where dynamic filter on a
            """)
    void rewrites(String pass, String sql, String expected) {
        assertThat(plan(sql)).contains(expected);
        List<String> rows = session.run(sql);
        session.run("SET disabled_optimizers = '" + pass + "'");
        assertThat(plan(sql)).doesNotContain(expected);
        assertThat(session.run(sql)).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows);
    }

    @Test
    void takesTheExtremesOfALargeTableFromItsBounds() {
        session.run("CREATE TABLE huge AS FROM range(50000) r(i)");
        assertThat(plan("SELECT max(i) FROM huge")).contains("49999").doesNotContain("Scan");
        assertThat(plan("SELECT max(a) FROM big")).contains("Scan big");
    }

    @Test
    void groupsByAStructOfManyStringsAsAWhole() {
        String sql = "SELECT (s, s || 1, s || 2, s || 3, %s) AS k FROM big GROUP BY k";
        assertThat(plan(sql.formatted("b"))).doesNotContain("by k");
        assertThat(plan(sql.formatted("s || 4"))).contains("by k");
    }

    @Test
    void removesALeftJoinThatAddsNothing() {
        String sql = "SELECT a FROM big LEFT JOIN (SELECT k, max(v) FROM small GROUP BY k) ON a = k";
        assertThat(plan(sql)).contains("Scan big (a);").doesNotContain("Join");
        List<String> rows = session.run(sql);
        session.run("SET disabled_optimizers = 'join_elimination'");
        assertThat(plan(sql)).contains("Join left");
        assertThat(session.run(sql)).containsExactlyInAnyOrderElementsOf(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FROM (FROM big LIMIT 5) WHERE b = 3                                  | where b = 3
            FROM big LEFT JOIN small ON a = k AND b = 3                          | where b = 3
            FROM big LEFT JOIN small ON a = k WHERE v IS NULL                    | Join inner
            FROM big WHERE a NOT IN (SELECT nullif(k, 3) FROM small)             | Join anti
            SELECT count(a) FROM small LEFT JOIN big ON a = k                    | count()
            SELECT v, sum(a) FROM big FULL JOIN small ON b = k GROUP BY v        | partial
            SELECT v, count(DISTINCT a) FROM big JOIN small ON b = k GROUP BY v  | partial
            SELECT v, max(s::INT) FROM big JOIN small ON b = k GROUP BY v        | partial
            SELECT v, sum(b) FROM big JOIN small ON a = k GROUP BY v             | partial
            SELECT CASE WHEN a < 0 THEN s ->> 'x' END, try(s ->> 'y'), coalesce(s, s ->> 'z') FROM big | found
            FROM (SELECT random() AS r FROM big) WHERE r < 0.5                   | where
            """)
    void leavesWhatWouldChangeTheAnswer(String sql, String wrong) {
        assertThat(plan(sql)).doesNotContain(wrong);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FROM big SEMI JOIN small ON a = k                                                  | a
            FROM big RIGHT JOIN small ON a = k                                                 | a
            FROM big LEFT JOIN small ON a = k                                                  |
            FROM big FULL JOIN small ON a = k                                                  |
            FROM big ANTI JOIN small ON a = k                                                  |
            SELECT a IN (SELECT k FROM small) FROM big                                         |
            FROM (SELECT a AS c FROM big) JOIN small ON c = k                                  | a
            FROM (SELECT a, count(*) FROM big GROUP BY a) JOIN small ON a = k                  | a
            FROM (SELECT s, max(a) AS m FROM big GROUP BY s) JOIN small ON m = k               |
            FROM (SELECT DISTINCT ON (a) a, b FROM big) JOIN small ON a = k                    | a
            FROM (SELECT DISTINCT ON (s) a, s FROM big) JOIN small ON a = k                    |
            FROM (FROM big LIMIT 500) JOIN small ON a = k                                      |
            FROM (FROM big ORDER BY b LIMIT 500) JOIN small ON a = k                           | b
            FROM (SELECT a FROM big UNION ALL SELECT a FROM big) JOIN small ON a = k           | a a
            SELECT min(a), max(b) FROM big WHERE s <> 'x1'                                     | a b
            SELECT min(a), count(*) FROM big WHERE s <> 'x1'                                   |
            SELECT min(a) FROM big GROUP BY b                                                  |
            """)
    void dynamicFiltersReachJustTheseColumns(String sql, String columns) {
        assertThat(Pattern.compile("dynamic filter on (\\w+)")
                        .matcher(plan(sql))
                        .results()
                        .map(match -> match.group(1)))
                .containsExactly(columns == null ? new String[0] : columns.split(" "));
    }

    /** The plan's lines, without the tree's branches, the estimates and the filters' numbers. */
    private String plan(String sql) {
        return session.run("EXPLAIN " + sql).stream()
                .map(line -> line.replaceAll("^\\W+|  \\[.*|(?<=filter) \\d+", "") + "; ")
                .collect(Collectors.joining());
    }
}
