package dev.basalt.engine.execute.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways of aggregating that only many rows bring about, against answers that are known or are found in another way. */
class LargeGroupingsTest {
    private final SqlSession session = new SqlSession();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 16, 17})
    void fewGroupsGetTheAnswersOfOneQueryEach(int groups) {
        session.run(
                "CREATE TABLE t AS SELECT i %% %d AS k, nullif(i %% 11, 0) AS n, (i %% 8) * 0.25::DOUBLE AS d, 9223372036854775807 - i AS big FROM range(20000) r(i)"
                        .formatted(groups));
        String calls =
                "count(*), count(n), sum(n), avg(n), min(n), max(d), sum(d), sum(big), min(big), max(n) FILTER (d > 1), max(n::VARCHAR)";
        for (int group : new int[] {0, groups - 1}) {
            assertThat(session.run(
                            "SELECT * EXCLUDE (k) FROM (SELECT k, %s FROM t GROUP BY k) ORDER BY k LIMIT 1 OFFSET %d"
                                    .formatted(calls, group)))
                    .isEqualTo(session.run("SELECT %s FROM t WHERE k = %d".formatted(calls, group)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {100_003, 400_009})
    void aTableThatGrowsKeepsEachGroupOnce(int groups) {
        session.run("SET threads = 1");
        assertThat(session.run("""
                SELECT count(*) = %1$d AND min(n) = 6 AND max(n) = 6
                FROM (SELECT count(*) AS n FROM range(6 * %1$d) r(i) GROUP BY 'a long key, number ' || (i // %1$d + 2) * i %% %1$d)""".formatted(groups))).containsExactly("true");
    }

    @Test
    void ofManyTiedValuesTheModeIsOneThatAThreadSawFirst() {
        session.run("SET threads = 2");
        assertThat(session.run("SELECT mode(i) % 2048 FROM range(600000) r(i)")).containsExactly("0");
    }

    @Test
    void valuesThatAreCountedFirstGiveTheSameAnswers() {
        session.run("SET threads = 2");
        session.run(
                "CREATE TABLE t AS SELECT i % 2 AS k, ['a', 'b', 'b', NULL, 'c', 'c', 'c'][i % 7 + 1] AS s FROM range(700000) r(i)");
        assertThat(session.run("""
                SELECT histogram(s) = MAP {'a': 50000, 'b': 100000, 'c': 150000} AND mode(s) = 'c' AND mode(s) FILTER (s < 'c') = 'b'
                    AND abs(entropy(s) - 1.4591479170272448) < 1e-12 AND count(DISTINCT s) = 3 AND count(*) = 350000
                    AND histogram(DISTINCT s) = MAP {'a': 1, 'b': 1, 'c': 1} AND histogram(s) FILTER (s = 'z') IS NULL
                FROM t GROUP BY k""")).containsExactly("true", "true");
    }
}
