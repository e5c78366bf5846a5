package dev.basalt.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.SqlSession;
import dev.basalt.engine.function.regex.RandomExpressions;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares seeded regular expressions with DuckDB, which runs them with RE2. */
class RegexDialectTest {
    private final RandomExpressions random = new RandomExpressions(Long.getLong("basalt.test.seed", 1));

    @Test
    void expressionsMatchAsInRe2() throws SQLException {
        try (DuckDbReferee referee = new DuckDbReferee();
                SqlSession session = new SqlSession()) {
            for (int round = 0; round < 1000; round++) {
                assertThat(compare(referee, session, random.expression())).isTrue();
            }
        }
    }

    @Test
    void whatRe2RefusesIsRefused() throws SQLException {
        try (DuckDbReferee referee = new DuckDbReferee();
                SqlSession session = new SqlSession()) {
            int valid = 0;
            for (int round = 0; round < 1000; round++) {
                valid += compare(referee, session, random.jumble()) ? 1 : 0;
            }
            assertThat(valid).isBetween(200, 800);
        }
    }

    /** Tells whether DuckDB takes the expression. */
    private boolean compare(DuckDbReferee referee, SqlSession session, String expression) {
        String texts = Stream.generate(() -> "'" + random.text() + "'").limit(5).collect(Collectors.joining(", "));
        String call =
                """
                [concat_ws('~', regexp_matches(t, @, #), regexp_full_match(t, @, #), regexp_extract(t, @, 1, #), \
                regexp_replace(t, @, '<\\0>', # || 'g')) FOR t IN [%s]]""".replace("#", "'" + random.options() + "'").formatted(texts).replace("@", "'" + expression + "'");
        String expected = referee.ask(call);
        referee.compare(call, expected, DuckDbReferee.ask(session, call));
        return expected.startsWith("VARCHAR[]");
    }
}
