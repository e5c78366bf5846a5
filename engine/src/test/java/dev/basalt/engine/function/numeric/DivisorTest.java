package dev.basalt.engine.function.numeric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DivisorTest {
    @Test
    void dividesAsTheProcessorDoes() {
        Random random = new Random(21);
        for (int bits = 1; bits < Long.SIZE; bits++) {
            long power = bits == 63 ? Long.MAX_VALUE - 1 : 1L << bits;
            for (long value :
                    new long[] {power, power + 1, Math.max(power - 1, 2), Math.max(random.nextLong(power), 2)}) {
                Divisor by = Divisor.of(value);
                long multiple = random.nextLong() / value * value;
                for (long dividend : new long[] {
                    0,
                    1,
                    -1,
                    value,
                    -value,
                    value - 1,
                    1 - value,
                    multiple,
                    multiple - 1,
                    multiple + 1,
                    Long.MIN_VALUE,
                    Long.MAX_VALUE
                }) {
                    assertThat(by.quotient(dividend)).isEqualTo(dividend / value);
                    assertThat(by.remainder(dividend)).isEqualTo(dividend % value);
                }
            }
        }
    }
}
