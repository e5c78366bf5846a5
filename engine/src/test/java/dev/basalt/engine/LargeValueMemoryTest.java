package dev.basalt.engine;

import static dev.basalt.engine.PlanningGrowthTest.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Rows;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long values count against memory_limit wherever they are kept or copied. */
class LargeValueMemoryTest {
    private static final String LONG_ROWS =
            "(SELECT range AS i, repeat(md5(range::VARCHAR), 100) AS s FROM range(4500))";

    private final SqlSession session = new SqlSession();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void variableIsChargedUntilItIsReplacedResetOrClosed() {
        session.run("SET memory_limit = '2MB'");
        String set = "SET VARIABLE v%d = repeat('x', 200000)";
        session.run(set.formatted(0));
        long one = session.reservedBytes();
        assertThat(one).isGreaterThan(100_000);
        session.run(set.formatted(0));
        assertThat(session.reservedBytes()).isEqualTo(one);
        assertThatThrownBy(() -> IntStream.range(0, 20).forEach(i -> session.run(set.formatted(i))))
                .hasMessageContaining("memory_limit");
        long full = session.reservedBytes();
        session.run("RESET VARIABLE v0");
        assertThat(session.reservedBytes()).isLessThan(full - 190_000);
        session.close();
        assertThat(session.reservedBytes()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT range AS i, repeat('x', 50000) AS v FROM range(1000)",
                "SELECT range AS i, range(50000) AS v FROM range(1000) WHERE range % 10 = 0",
                "SELECT range AS i, v FROM range(1000), one",
                "SELECT range AS i, v FROM range(1000) JOIN one ON range % 2 = k"
            })
    void rowsThatShareALongValueAreWrittenInParts(String query) {
        session.run("SET memory_limit = '32MB'");
        session.run("CREATE TABLE one AS SELECT range AS k, repeat(range::VARCHAR, 50000) AS v FROM range(2)");
        session.run("CREATE TABLE t AS " + query);
        String summary = "SELECT count(*), sum(i), min(len(v)), max(len(v)) FROM ";
        assertThat(session.run(summary + "t")).isEqualTo(session.run(summary + "(" + query + ")"));
    }

    /** The new values come in a hundred pieces for one row group, and each must leave those of the others as they are. */
    @Test
    @Timeout(90)
    void updateToLongValuesWritesEachOnlyAFewTimes() {
        session.run("SET memory_limit = '16MB'");
        session.run("CREATE TABLE t AS SELECT range AS i, 'a' AS s FROM range(20000)");
        session.run("UPDATE t SET s = repeat(md5(i::VARCHAR), 200) WHERE i % 1000 <> 0");
        session.run("UPDATE t SET s = repeat('b', 200000) WHERE i IN (1, 9999, 19999)");
        assertThat(session.run("""
SELECT count(*) FROM t WHERE s = CASE
    WHEN i % 1000 = 0 THEN 'a'
    WHEN i IN (1, 9999, 19999) THEN repeat('b', 200000)
    ELSE repeat(md5(i::VARCHAR), 200) END""")).containsExactly("20000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE t SET s = repeat(md5(i::VARCHAR), 300)",
                "ALTER TABLE t ALTER s TYPE VARCHAR USING repeat(md5(i::VARCHAR), 300)",
                "ALTER TABLE t DROP s; ALTER TABLE t ADD s VARCHAR DEFAULT repeat('x', 9600)"
            })
    void aSmallTableTakesNewValuesThatDoNotFitInMemory(String change) {
        session.run("SET memory_limit = '32MB'");
        session.run("CREATE TABLE t AS SELECT range AS i, 'a' AS s FROM range(5000)");
        List.of(change.split(";")).forEach(session::run);
        assertThat(session.run("SELECT sum(len(s)) FROM t")).isEqualTo(session.run("SELECT (5000 * 9600)::HUGEINT"));
    }

    @Test
    void foldedConstantsAreChargedWithThePlan() {
        String sql =
                "SELECT count(*) FROM range(3) WHERE range::VARCHAR IN (" + list(40, "repeat('x', 100000 + #)") + ")";
        try (Rows rows = session.start(sql, new Cancellation())) {
            assertThat(rows.next()).isNotNull();
            assertThat(session.reservedBytes()).isGreaterThan(3_500_000);
        }
        session.run("SET memory_limit = '2MB'");
        assertThatThrownBy(() -> session.run(sql)).hasMessageContaining("memory_limit");
        assertThat(session.reservedBytes()).isZero();
    }

    @Test
    void constantsThatAreFoldedAwayAreNotKept() {
        session.run("SET memory_limit = '2MB'");
        assertThat(session.run(
                        "SELECT list_sum([" + list(100, "strlen(repeat('x', 100000 + #) || 'y')") + "]) > 10000000"))
                .containsExactly("true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT len(range(3000000 + range)) FROM range(1)",
                "SELECT length_grapheme(repeat('é', 1300000 + range)) FROM range(1)",
                "SELECT strlen(nfc_normalize('a' || repeat(chr(776), 500000 + range))) FROM range(1)"
            })
    void copiesThatDoNotFitAreRefused(String sql) {
        session.run("SET memory_limit = '14MB'");
        assertThatThrownBy(() -> session.run(sql)).hasMessageContaining("memory_limit");
        assertThat(session.reservedBytes()).isZero();
    }

    @Test
    void longTextIsNormalizedAsItsPartsAre() {
        String part =
                "'xa' || chr(776) || chr(803) || chr(4352) || chr(4449) || chr(4520) || chr(2503) || chr(2494) || 'é'";
        for (String function : List.of("nfc_normalize", "strip_accents")) {
            assertThat(session.run(
                            "SELECT bool_and(F(repeat('y', range) || repeat(P, 800)) = repeat('y', range) || repeat(F(P), 800)) FROM range(30)"
                                    .replace("F(", function + "(")
                                    .replace("P", part)))
                    .containsExactly("true");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ORDER BY s LIMIT 4000",
                "ORDER BY s DESC LIMIT 7 OFFSET 3900",
                "ORDER BY i DESC LIMIT 5000",
                "USING SAMPLE reservoir(4000 ROWS) REPEATABLE (1)"
            })
    void topNThatDoesNotFitIsSorted(String clause) {
        String sql = "SELECT i, strlen(s), s[:32] FROM (FROM " + LONG_ROWS + " " + clause + ")";
        List<String> expected = session.run(sql);
        session.run("SET memory_limit = '12MB'");
        assertThat(session.run(sql)).isNotEmpty().isEqualTo(expected);
        assertThat(session.reservedBytes()).isZero();
    }
}
