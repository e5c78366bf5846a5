package dev.basalt.engine.execute.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import java.util.List;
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
    void eachOfManyGroupsHasTheFirstOfItsMostFrequentValuesAsItsMode() {
        session.run("SET threads = 4");
        session.run(
                "CREATE TABLE t AS SELECT i // 8 AS k, [NULL, k % 5 + 1, NULL, 0, 0, k % 5 + 1, NULL, 9][i % 8 + 1] AS v FROM range(800000) r(i)");
        assertThat(session.run("""
    SELECT count(*) FILTER (m = k % 5 + 1 AND f = 9 AND none IS NULL AND top = [0])
    FROM (SELECT k, mode(v) AS m, mode(v) FILTER (v > 6) AS f, mode(v) FILTER (v > 9) AS none, approx_top_k(v, 1) FILTER (v IN (0, 9)) AS top FROM t GROUP BY k)""")).containsExactly("100000");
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

    /** Each expression gives keys of another order: sorted, with groups that span many morsels, twice sorted, and sorted but for the end. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "i // 3",
                "i - 300000",
                "CASE WHEN i < 400000 THEN nullif(i // 200000, 0) ELSE i END",
                "i % 300000 // 2",
                "CASE WHEN i < 590000 THEN i // 2 ELSE i % 1000 END",
                "CASE WHEN i < 9000 THEN i // 2 ELSE i * 7919 % 50021 END",
                "i // 100000"
            })
    void sortedKeysGiveTheGroupsOfHashedOnes(String key) {
        session.run("CREATE TABLE t AS SELECT (%s) * 1000003 AS k, i FROM range(600000) r(i)".formatted(key));
        String sums = """
    SELECT count(*), sum(hash(k::BIGINT, n, s, m, d, l)) FROM (
        SELECT %s AS k, count(*) AS n, sum(i) AS s, max('a long string ' || i) AS m, count(DISTINCT i %% 2) AS d, list_sort(list(i)) AS l
        FROM t GROUP BY 1)""";
        List<String> expected = session.run(sums.formatted("k::VARCHAR"));
        for (String settings : List.of("threads = 1", "threads = 4", "memory_limit = '96MB'")) {
            session.run("SET " + settings);
            assertThat(session.run(sums.formatted("k"))).as(settings).isEqualTo(expected);
        }
    }

    @Test
    void sortedKeysAreNotHashedAndKeepTheOrderOfTheirRows() {
        session.run("SET threads = 4");
        session.run("CREATE TABLE t AS SELECT i // 70 * 1000003 AS a, i // 7 % 10 AS b, i FROM range(700000) r(i)");
        String groups =
                "SELECT count(*), bool_and(l = range(l[1], l[1] + 7)) FROM (SELECT list(i) AS l FROM t GROUP BY a, b)";
        assertThat(session.run(groups)).containsExactly("100000 | true");
        assertThat(String.join("", session.run("EXPLAIN ANALYZE " + groups))).contains("sorted input");
    }
}
