package dev.basalt.engine.evaluate.dictionary;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CodeRangeTest {
    @Test
    void everyPatternOfUpToThreeRunsIsARange() {
        for (int size = 1; size <= 8; size++) {
            for (int pattern = 0; pattern < 1 << size; pattern++) {
                byte[] flags = new byte[size];
                int runs = 0;
                for (int code = 0; code < size; code++) {
                    flags[code] = (byte) (pattern >> code & 1);
                    runs += code == 0 || flags[code] != flags[code - 1] ? 1 : 0;
                }
                CodeRange range = CodeRange.of(flags, size);
                assertThat(range != null).isEqualTo(runs <= 3);
                for (int code = 0; range != null && code < size; code++) {
                    assertThat((range.low() <= code && code <= range.high()) != range.negated())
                            .isEqualTo(flags[code] == 1);
                }
            }
        }
    }
}
