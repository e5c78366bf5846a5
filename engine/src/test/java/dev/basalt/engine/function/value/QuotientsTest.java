package dev.basalt.engine.function.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The reference is the JDK's reading of the same digits as text. */
class QuotientsTest {
    private final Random random = new Random(5);

    @Test
    void decimalsOfEveryWidthAndScaleAreRoundedOnce() {
        for (int round = 0; round < 100_000; round++) {
            check(signed(new BigInteger(random.nextInt(128), random)), random.nextInt(39));
        }
        for (int scale = 0; scale <= 38; scale++) {
            check(BigInteger.ONE, scale);
            check(BigInteger.valueOf(Long.MIN_VALUE), scale);
            check(BigInteger.ONE.shiftLeft(127).negate(), scale);
        }
    }

    @Test
    void soAreThoseAtAndBesideAHalf() {
        for (int round = 0; round < 20_000; round++) {
            int bits = random.nextBoolean() ? 24 : 53;
            BigDecimal half = new BigDecimal(
                            new BigInteger(bits + 1, random).setBit(bits).setBit(0))
                    .multiply(new BigDecimal(Math.scalb(1.0, random.nextInt(-20, 20))));
            half = half.setScale(half.scale() + random.nextInt(39 - half.precision()));
            for (int step = -1; step <= 1; step++) {
                check(signed(half.unscaledValue().add(BigInteger.valueOf(step))), half.scale());
            }
        }
    }

    @Test
    void soAreMeans() {
        for (int round = 0; round < 30_000; round++) {
            BigInteger sum = signed(new BigInteger(random.nextInt(128), random));
            long wraps = round % 10 == 0 ? random.nextInt(-3, 4) : 0;
            int scale = random.nextInt(39);
            long count = 1 + (random.nextLong() >>> random.nextInt(20, 64));
            BigDecimal mean = new BigDecimal(sum.add(BigInteger.valueOf(wraps).shiftLeft(128)), scale)
                    .divide(BigDecimal.valueOf(count), new MathContext(200));
            assertThat(Quotients.mean(wraps, new Int128().setBig(sum), scale, count))
                    .isEqualTo(Double.parseDouble(mean.toString()));
        }
    }

    private BigInteger signed(BigInteger value) {
        return random.nextBoolean() ? value : value.negate();
    }

    private static void check(BigInteger unscaled, int scale) {
        String text = new BigDecimal(unscaled, scale).toString();
        Int128 words = new Int128().setBig(unscaled);
        assertThat(Quotients.toDouble(words.high(), words.low(), scale))
                .as(text)
                .isEqualTo(Double.parseDouble(text));
        assertThat(Quotients.toFloat(words.high(), words.low(), scale)).as(text).isEqualTo(Float.parseFloat(text));
    }
}
