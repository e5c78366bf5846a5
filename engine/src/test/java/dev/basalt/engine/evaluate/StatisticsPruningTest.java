package dev.basalt.engine.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditions on functions of ordered columns skip row groups, and pass the rows that they pass without that. */
class StatisticsPruningTest {
    private static SqlSession session;

    /** In 2006, the clocks of St. John's went back from 00:01 on 29 October to 23:01 on the day before. */
    @BeforeAll
    static void createTable() {
        session = new SqlSession();
        session.run("SET TimeZone = 'America/St_Johns'");
        session.run("""
                CREATE TABLE events AS SELECT i, nullif(i, 7) AS n, t, t::DATE AS d, t::VARCHAR AS s, t AT TIME ZONE 'UTC' AS z
                FROM (SELECT i, TIMESTAMP '2006-10-29 02:30:30' + INTERVAL ((i - 122880) * 60) SECOND AS t FROM range(500000) r(i))""");
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "year(t) = 2006",
                "-i > -5",
                "100 - i > 0",
                "i // -2 > -5",
                "floor(i / 1000) = 3",
                "ceil(i * 1.5) <= 3",
                "2 * (i + 0.5::DOUBLE) < 9",
                "d + 3 < DATE '2006-08-12'",
                "t - INTERVAL 3 DAY < TIMESTAMP '2006-08-12'",
                "i // 1000 = 130",
                "(i - 300000) // 7 * 3 IN (-3, 0, 6)",
                "n * 3 < 1000",
                "extract(year FROM d) < 2007",
                "date_trunc('month', t) = DATE '2007-01-01'",
                "date_trunc('week', d) IN (DATE '2006-10-23', DATE '2006-10-30')",
                "time_bucket(INTERVAL 3 DAY, t) <= DATE '2006-08-10'",
                "t::DATE = DATE '2006-10-29'",
                "z::DATE = DATE '2006-10-28'",
                "z::DATE = DATE '2006-10-29'",
                "date_trunc('day', z) = TIMESTAMPTZ '2006-10-28'",
                "epoch(z) > 1180000000",
                "i::DOUBLE < 1000.5",
                "s LIKE '2006-10-29 0_:30%'",
                "starts_with(s, '2006-10-29 02:30:30')",
                "s LIKE '2006-08%' OR s ^@ '2005'",
                "coalesce(n, 5) BETWEEN 5 AND 9",
                "(d, i) < (DATE '2006-09-01', 40000)",
                "(n, i) > (490000, 0)",
                "t > (SELECT max(t) - INTERVAL 1 DAY FROM events WHERE i % 2 = 0)",
                "i BETWEEN (SELECT min(n) FROM events WHERE i % 5 = 3) AND (SELECT count(*) // 100 FROM events WHERE i % 2 = 0)"
            })
    void skipsRowGroups(String condition) {
        assertSkips("SELECT count(*), sum(i) FROM events WHERE " + condition);
    }

    private static void assertSkips(String query) {
        session.run("SET disabled_optimizers = 'all'");
        List<String> expected = session.run(query);
        session.run("RESET disabled_optimizers");
        assertThat(session.run(query)).isEqualTo(expected);
        assertThat(expected.getFirst()).doesNotStartWith("0");
        assertThat(String.join("\n", session.run("EXPLAIN ANALYZE " + query)))
                .containsPattern("removed [2-4] row groups");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "events JOIN (VALUES (DATE '2006-11-01')) v(x) ON date_trunc('month', t) = x",
                "events RIGHT JOIN (VALUES (DATE '2006-10-28'), (NULL)) v(x) ON z::DATE = x",
                "events JOIN (VALUES (6), (7), (8)) v(x) ON n + 1 = x",
                "(SELECT n AS i FROM events GROUP BY n) JOIN (VALUES (3)) v(x) ON i // 1000 = x",
                "events JOIN (VALUES (9)) v(x) ON n * 2 < x"
            })
    void aJoinOnSuchAFunctionSkipsRowGroups(String from) {
        assertSkips("SELECT count(*), sum(i) FROM " + from);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "i * 0 = 0",
                "100 / (i - 1000.5) > 1",
                "100 // nullif(i - 1000, 0) > 1",
                "isnan((i - 9) * 'inf'::DOUBLE)",
                "(i - 9) * 'inf'::DOUBLE > 'inf'::DOUBLE",
                "(i - 9) * (i - 9) < 2",
                "i % 1000 = 999"
            })
    void otherArithmeticKeepsItsRows(String condition) {
        assertThat(session.run("SELECT count(*) FROM events WHERE " + condition))
                .isEqualTo(session.run("SELECT count(*) FILTER (" + condition + ") FROM events"))
                .isNotEqualTo(List.of("0"));
    }

    @Test
    void aMonthLaterTheLastDaysChangePlaces() {
        session.run(
                "CREATE TABLE ends AS FROM (VALUES (TIMESTAMP '2001-01-30 12:00'), (TIMESTAMP '2001-01-30 23:00'), (TIMESTAMP '2001-01-31 13:00')) v(t)");
        assertThat(session.run("SELECT count(*) FROM ends WHERE t + INTERVAL 1 MONTH > TIMESTAMP '2001-02-28 20:00'"))
                .containsExactly("1");
    }
}
