package dev.basalt.engine.function.numeric;

import java.math.BigInteger;

/** Divides by one number again and again, with a multiplication in the place of each division (Granlund and Montgomery, 1994). */
record Divisor(long value, long multiplier, int shift) {
    /** The value must be at least 2. */
    static Divisor of(long value) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(value - 1);
        long multiplier = BigInteger.ONE
                        .shiftLeft(Long.SIZE - 1 + bits)
                        .divide(BigInteger.valueOf(value))
                        .longValue()
                + 1;
        return new Divisor(value, multiplier, bits - 1);
    }

    /** Rounds towards zero. */
    long quotient(long dividend) {
        return (Math.multiplyHigh(multiplier, dividend) + dividend >> shift) - (dividend >> 63);
    }

    long remainder(long dividend) {
        return dividend - quotient(dividend) * value;
    }
}
