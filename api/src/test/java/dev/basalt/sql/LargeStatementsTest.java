package dev.basalt.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements as programs write them, far larger than anyone types. */
class LargeStatementsTest {

    static Stream<Arguments> statements() {
        int terms = 5000;
        int branches = 1000;
        int rows = 100_000;
        return Stream.of(
                Arguments.of(
                        "ORed equalities",
                        "SELECT count(*) FROM t WHERE " + repeat(terms, " OR ", i -> "a = " + 2 * i),
                        500),
                Arguments.of(
                        "ORed pairs",
                        "SELECT count(*) FROM t WHERE "
                                + repeat(terms, " OR ", i -> "(a = %d AND s = 's%d')".formatted(2 * i, 2 * i)),
                        500),
                Arguments.of(
                        "ORed patterns",
                        "SELECT count(*) FROM t WHERE " + repeat(terms, " OR ", i -> "s LIKE '%s" + 2 * i + "'"),
                        500),
                Arguments.of(
                        "ANDed terms",
                        "SELECT count(*) FROM t WHERE " + repeat(terms, " AND ", i -> "a <> " + 2 * i),
                        500),
                Arguments.of(
                        "CASE branches",
                        "SELECT count(CASE " + repeat(terms, " ", i -> "WHEN a = %d THEN %d".formatted(2 * i, i))
                                + " END) FROM t",
                        500),
                Arguments.of(
                        "columns",
                        "SELECT count(*) FROM (SELECT DISTINCT " + repeat(terms, ", ", i -> "a + " + i)
                                + " FROM t WHERE a < 9)",
                        9),
                Arguments.of(
                        "aggregates",
                        "SELECT len([" + repeat(branches, ", ", i -> "max(a * " + i + ")") + "]) FROM t",
                        branches),
                Arguments.of(
                        "UNION ALL branches",
                        "SELECT count(*) FROM ("
                                + repeat(branches, " UNION ALL ", i -> "SELECT a FROM t WHERE a = " + i % 1000) + ")",
                        branches),
                Arguments.of(
                        "UNION branches",
                        "SELECT count(*) FROM (" + repeat(branches, " UNION ", i -> "SELECT " + i) + ")",
                        branches),
                Arguments.of(
                        "a chain of joins",
                        "SELECT count(*) FROM t t0 "
                                + repeat(59, " ", i -> "JOIN t t%d ON t%d.a = t%d.a".formatted(i + 1, i + 1, i)),
                        1000),
                Arguments.of(
                        "a star of joins",
                        "SELECT count(*) FROM t t0 "
                                + repeat(59, " ", i -> "LEFT JOIN t t%d ON t%d.s = t0.s".formatted(i + 1, i + 1)),
                        1000),
                Arguments.of(
                        "a chain of CTEs",
                        "WITH c0 AS (FROM t), "
                                + repeat(
                                        100,
                                        ", ",
                                        i -> "c%d AS (SELECT a + a - a AS a FROM c%d WHERE a >= 0)".formatted(i + 1, i))
                                + " SELECT count(a) FROM c" + 100,
                        1000),
                Arguments.of(
                        "VALUES rows",
                        "SELECT count(DISTINCT y) FROM (VALUES "
                                + repeat(rows, ", ", i -> "(%d, 'v%d', %d.5)".formatted(i, i, i)) + ") v(x, y, z)",
                        rows));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("statements")
    void runs(String name, String sql, long expected) {
        try (Basalt db = Basalt.open()) {
            db.execute("CREATE TABLE t AS SELECT i AS a, 's' || i AS s FROM range(1000) r(i)");

            assertThat(db.query(sql).single(Long.class)).isEqualTo(expected);
        }
    }

    private static String repeat(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    SELECT %s1%s               | (          | )
    SELECT %s1%s               | abs(       | )
    SELECT %s1%s               | [          | ]
    SELECT %s1%s               | 1 +        | ''
    SELECT %strue%s            | 'NOT '     | ''
    SELECT %s1%s               | '(SELECT ' | )
    FROM %srange(1)%s          | '(FROM '   | )
    SELECT %sNULL::INTEGER%s   | ''         | []
    SELECT NULL::%sINTEGER%s   | 'STRUCT(a ' | )
    SELECT %s'a'%s             | ''         | .upper()
    FROM %srange(1)%s          | ''         | ', range(1)'
    """)
    void nestingPastTheLimitIsRefused(String form, String before, String after) {
        try (Basalt db = Basalt.open()) {
            assertThatThrownBy(() -> db.execute(form.formatted(before.repeat(50_000), after.repeat(50_000))))
                    .hasMessageStartingWith("Limit exceeded")
                    .rootCause()
                    .isNotInstanceOf(StackOverflowError.class);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT max(repeat('x', 150000000 + i)) FROM range(4000) t(i)",
                "SELECT max(range(10000000 + i)) FROM range(4000) t(i)"
            })
    void rowsThatCannotFitAreRefusedBeforeTheHeapIsFull(String sql) {
        try (Basalt db = Basalt.open("", Map.of("memory_limit", "200MB"))) {
            assertThatThrownBy(() -> db.execute(sql)).hasMessageContaining("memory_limit");
        }
    }
}
