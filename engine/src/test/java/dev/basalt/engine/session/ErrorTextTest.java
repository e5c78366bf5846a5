package dev.basalt.engine.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.basalt.engine.SqlSession;
import dev.basalt.engine.error.BasaltException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT orign FROM flights                     | orign     | origin
            SELECT origin FROM fligths                    | fligths   | flights
            SELECT lenght(origin) FROM flights            | lenght    | length
            SELECT 1 FROM flights f WHERE f.dealy > 0     | f.dealy   | delay
            SELECT delay::INTEGR FROM flights             | INTEGR    | INTEGER
            SET treads = 2                                | treads    | threads
            SELECT origin, max(delay) FROM flights        | origin    | GROUP BY
            SELECT 1 FROM flights WHERE ORDER BY 1        | ORDER     | ORDER
            SELECT '😀', delai FROM flights               | delai     | delay
            """)
    void pointsAtTheIndexAndNamesWhatWasMeant(String sql, String index, String hint) {
        List<String> lines = errorIn(sql).lines().toList();
        assertThat(lines.getFirst()).containsIgnoringCase(hint);
        assertThat(lines.subList(1, lines.size()))
                .containsExactly(
                        "",
                        "LINE 1: " + sql,
                        " ".repeat("LINE 1: ".length() + sql.codePointCount(0, sql.indexOf(index))) + "^");
    }

    @Test
    void showsOnlyTheLineAtFaultWithoutControlCharacters() {
        assertThat(errorIn("SELECT delay,\r\n\torign\r\nFROM flights")).endsWith("\n\nLINE 2:  orign\n         ^");
    }

    @Test
    void cutsALongLineAroundTheIndex() {
        List<String> lines = errorIn(
                        "SELECT " + "delay, ".repeat(200) + "orign" + ", delay".repeat(200) + " FROM flights")
                .lines()
                .toList();
        assertThat(lines.get(2)).startsWith("LINE 1: ...").endsWith("...").hasSizeLessThan(140);
        assertThat(lines.get(3).indexOf('^')).isEqualTo(lines.get(2).indexOf("orign"));
    }

    private static String errorIn(String sql) {
        try (SqlSession session = new SqlSession()) {
            session.run("CREATE TABLE flights (origin VARCHAR, delay INTEGER)");
            return ErrorText.of(catchThrowableOfType(BasaltException.class, () -> session.run(sql)), sql, 0);
        }
    }
}
