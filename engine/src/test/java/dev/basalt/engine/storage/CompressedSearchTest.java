package dev.basalt.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters that a scan can settle on compressed strings, against the same filters on a computed column. */
class CompressedSearchTest {
    private static final List<String> FILTERS = List.of(
            "%s LIKE '%%abc%%'",
            "%s NOT LIKE '%%abc%%'",
            "%s LIKE '%%ab_d%%fe1%%'",
            "%s NOT LIKE 'https%%00é%%'",
            "contains(%s, 'é0')",
            "starts_with(%s, 'https://example.org/aa')",
            "NOT ends_with(%s, '777')",
            "%s LIKE '%%example%%'",
            "%s NOT LIKE '%%example%%'",
            "%s LIKE '%%absent%%'",
            "%s NOT LIKE '%%absent%%'",
            "%1$s LIKE '%%abc%%' AND %1$s NOT LIKE '%%a0%%'",
            "%1$s NOT LIKE '%%abc%%' AND %1$s NOT LIKE '%%a0%%'",
            "%s = 'https://example.org/8f14e45fcé7'",
            "%s <> 'https://example.org/8f14e45fcé7'");

    @ParameterizedTest
    @ValueSource(ints = {20_000, 1_000_000})
    void giveTheRowsOfDecodedStrings(int distinct) {
        try (SqlSession session = new SqlSession()) {
            session.run("""
    CREATE TABLE t AS SELECT i, CASE WHEN i %% 101 > 0 THEN 'https://example.org/' || md5((i %% %1$d)::VARCHAR)[:9] || 'é' || i %% %1$d END AS s
    FROM range(250000) r(i)""".formatted(distinct));
            for (String change : List.of(
                    "CHECKPOINT", "UPDATE t SET s = 'abc' WHERE i = 5; DELETE FROM t WHERE i IN (130000, 130007)")) {
                Stream.of(change.split(";")).forEach(session::run);
                for (String filter : FILTERS) {
                    for (String other : List.of("true", "i % 3 > 0")) {
                        String query = "SELECT count(*), sum(i), sum(hash(s)) FROM t WHERE " + other + " AND ";
                        assertThat(session.run(query + filter.formatted("s")))
                                .as(filter)
                                .isEqualTo(session.run(query + filter.formatted("reverse(reverse(s))")));
                    }
                }
            }
        }
    }
}
