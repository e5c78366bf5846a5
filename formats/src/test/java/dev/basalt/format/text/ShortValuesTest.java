package dev.basalt.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.memory.MemoryBudget;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortValuesTest {
    @ParameterizedTest
    @CsvSource({
        "INTEGER, ddddddddd",
        "REAL, ddd.dddddd",
        "REAL, d.ddddddd",
        "REAL, dddddddd.",
        "YEAR_FIRST_DATE, dddd-0d-1d",
        "YEAR_FIRST_DATE, dddd-1d-2d",
        "YEAR_FIRST_DATE, dddd-0d-3d"
    })
    void agreesWithTheGeneralParserWhereverItAnswers(Spelling spelling, String pattern) {
        Random random = new Random(4);
        ValueParser parser = new ValueParser(NumberStyle.PLAIN, 0);
        Cells cells = new Cells(new MemoryBudget(1 << 20).open("a test"));
        long[] value = new long[1];
        int answers = 0;
        for (int round = 0; round < 50_000; round++) {
            byte[] text = (pattern + "d".repeat(Long.BYTES + 1)).getBytes(UTF_8);
            for (int at = 0; at < text.length; at++) {
                text[at] = text[at] == 'd' ? (byte) ('0' + random.nextInt(10)) : text[at];
            }
            text[random.nextInt(text.length)] =
                    (byte) (random.nextBoolean() ? random.nextInt() : "./-:0 ".charAt(random.nextInt(6)));
            int length = 1 + random.nextInt(pattern.length());
            ShortValues.read(spelling, cells.of(text, 0, length), value);
            if (value[0] != ShortValues.UNUSUAL) {
                assertThat(value[0])
                        .as(new String(text, 0, length, UTF_8))
                        .isEqualTo(parser.parse(spelling, text, 0, length));
                assertThat(parser.fits).as(new String(text, 0, length, UTF_8)).isTrue();
                answers++;
            }
        }
        assertThat(answers).isGreaterThan(100);
    }
}
