package dev.basalt.engine.function.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class Int128Test {
    @Test
    void agreesWithBigInteger() {
        Random random = new Random(7);
        for (int round = 0; round < 20_000; round++) {
            BigInteger a = sample(random);
            BigInteger b = sample(random);
            int digits = random.nextInt(39);
            int bits = random.nextInt(128);
            check(a.add(b), () -> of(a).add(of(b)));
            check(a.subtract(b), () -> of(a).subtract(of(b)));
            check(a.multiply(b), () -> of(a).multiply(of(b)));
            check(a.shiftRight(bits), () -> of(a).shiftRight(bits));
            check(
                    new BigDecimal(a, digits).setScale(0, RoundingMode.HALF_UP).unscaledValue(),
                    () -> of(a).scaleDown(digits));
            if (b.signum() != 0) {
                check(a.divide(b), () -> of(a).divide(of(b)));
                check(a.remainder(b), () -> of(a).remainder(of(b)));
            }
            assertThat(of(a).toDouble()).as("%s", a).isEqualTo(a.doubleValue());
            assertThat(of(a).fits(Type.decimal(Math.max(digits, 1), 0)))
                    .isEqualTo(a.abs().toString().length() <= Math.max(digits, 1));
        }
    }

    /** Of any length, and often next to a power of two or ten. */
    private static BigInteger sample(Random random) {
        BigInteger near = BigInteger.valueOf(random.nextInt(3) - 1L);
        BigInteger size = switch (random.nextInt(3)) {
            case 0 -> BigInteger.ONE.shiftLeft(random.nextInt(128)).add(near);
            case 1 -> BigInteger.TEN.pow(random.nextInt(39)).add(near);
            default -> new BigInteger(random.nextInt(128), random);
        };
        return (random.nextBoolean() ? size : size.negate())
                .max(Type.HUGEINT.minimum())
                .min(Type.HUGEINT.maximum());
    }

    private static Int128 of(BigInteger value) {
        return new Int128().set(value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }

    private static void check(BigInteger expected, Supplier<Int128> computation) {
        if (expected.bitLength() > 127) {
            assertThatThrownBy(computation::get).as("%s", expected).isInstanceOf(ArithmeticException.class);
        } else {
            Int128 actual = computation.get();
            assertThat(Value.ofWide(Type.HUGEINT, actual.high(), actual.low()).unscaled())
                    .isEqualTo(expected);
        }
    }
}
