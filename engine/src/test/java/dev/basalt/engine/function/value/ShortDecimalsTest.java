package dev.basalt.engine.function.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ShortDecimalsTest {
    @Test
    void printsTheDigitsThatTheJdkDoesOrDeclines() {
        Random random = new Random(21);
        int printed = 0;
        for (int round = 0; round < 100_000; round++) {
            double near = BigDecimal.valueOf(random.nextLong() >> random.nextInt(4, 64), random.nextInt(-2, 18))
                    .doubleValue();
            double value = round % 4 == 0 ? Math.nextUp(near) : near;
            TextBuilder text = new TextBuilder();
            if (ShortDecimals.append(text, value)) {
                BigDecimal shortest = BigDecimal.valueOf(value).stripTrailingZeros();
                assertThat(text)
                        .hasToString(
                                shortest.setScale(Math.max(shortest.scale(), 1)).toPlainString());
                printed++;
            } else {
                assertThat(text.length()).isZero();
            }
        }
        assertThat(printed).isGreaterThan(20_000);
    }
}
