package dev.basalt.engine.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins that get keys from the optimizer, against the same joins as nested loops. */
class JoinRewritesTest {
    private final SqlSession session = new SqlSession();

    @BeforeEach
    void createTables() {
        session.run(
                "CREATE TABLE l AS SELECT i, nullif(i % 300, 5)::INT AS a, nullif(i % 71, 3) AS b, [i % 50, NULL, i % 7, i % 7] AS xs FROM range(700) t(i)");
        session.run(
                "CREATE TABLE r AS SELECT j, nullif(j % 400 + 100, 170) AS c, j % 90 + 60 AS d, CASE WHEN j % 9 > 0 THEN [j, j // 2, j, NULL][:j % 5] END AS ys FROM range(600) t(j)");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a = c OR (a IS NULL AND c IS NULL)",
                "(c IS NULL AND b + 1 IS NULL) OR b + 1 = c",
                "a = c OR (a IS NULL AND d IS NULL)",
                "a = c OR b = d",
                "(a = c OR b = d AND i < j) AND i % 3 <> j % 3",
                "list_contains(ys, b)",
                "list_contains(xs, d - 60) AND i < j",
                "a IN ys",
                "b % 3 = d % 3 AND i > 2 * j",
                "b % 3 = d % 3 AND (i + j) % 211 = 0",
                "starts_with('key' || i, ('key' || j)[:j % 8 + 4])"
            })
    void giveTheRowsOfANestedLoop(String condition) {
        for (String kind : List.of("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI")) {
            String query = "SELECT count(*), sum(hash(t)) FROM (SELECT COLUMNS('^.$') FROM l %s JOIN r ON %s) t";
            // No rule and no index sees through the CASE.
            String hidden = "CASE WHEN %s THEN i + j ELSE -1 END >= 0".formatted(condition);
            assertThat(session.run(query.formatted(kind, condition)))
                    .as(kind)
                    .isEqualTo(session.run(query.formatted(kind, hidden)));
        }
    }

    @Test
    void anOffsetPassesOverWholeRowGroups() {
        session.run("CREATE TABLE t AS FROM range(400000) t(i)");
        session.run("DELETE FROM t WHERE i < 10");
        for (int offset : new int[] {122_869, 122_870, 122_871, 300_000, 399_989}) {
            assertThat(session.run("SELECT i + 1 FROM t LIMIT 1 OFFSET " + offset))
                    .containsExactly(String.valueOf(offset + 11));
        }
        assertThat(session.run("FROM t OFFSET 399990")).isEmpty();
        assertThat(String.join("", session.run("EXPLAIN ANALYZE FROM t OFFSET 399989")))
                .contains("read 1 of 1 row groups");
    }
}
