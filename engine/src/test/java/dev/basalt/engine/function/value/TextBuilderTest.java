package dev.basalt.engine.function.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TextBuilderTest {
    @Test
    void printsNumbersOfEveryLengthToEveryWidth() {
        LongStream edges = LongStream.iterate(1, power -> power * 10)
                .limit(19)
                .flatMap(power -> LongStream.of(power - 1, power, power + 1, -power, 1 - power));
        LongStream groups = LongStream.range(0, 10_000).map(group -> group * 10_001);
        LongStream.concat(LongStream.concat(edges, groups), LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE))
                .forEach(value -> {
                    String digits = Long.toString(value).replace("-", "");
                    for (int width : new int[] {0, 1, 2, 7, 8, 9, 17, 30}) {
                        TextBuilder text = new TextBuilder();
                        text.appendByte('<').appendNumber(value, width).appendByte('>');
                        assertThat(text.toString())
                                .isEqualTo("<" + (value < 0 ? "-" : "")
                                        + "0".repeat(Math.max(width - digits.length(), 0)) + digits + ">");
                    }
                });
    }
}
