package dev.basalt.engine.function.value;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The floating-point numbers nearest to decimals and to their means. Each result is rounded once, halves going to even. */
public final class Quotients {
    private static final long EXACT_IN_DOUBLE = 1L << 53;
    private static final int LARGEST_EXACT_POWER = 22;

    /** More than the relative error of a quotient that is computed in pairs of doubles. */
    private static final double ERROR = 0x1p-95;

    /** The bits of a double that a float lacks, and their value halfway between two floats. */
    private static final long BEYOND_FLOAT = (1L << 29) - 1;

    private static final long HALFWAY = 1L << 28;

    /** What each power of ten has more than the double nearest to it. */
    private static final double[] POWER_RESTS = new double[39];

    static {
        for (int scale = 0; scale < POWER_RESTS.length; scale++) {
            POWER_RESTS[scale] = BigDecimal.TEN
                    .pow(scale)
                    .subtract(new BigDecimal(Int128.realPowerOfTen(scale)))
                    .doubleValue();
        }
    }

    private Quotients() {}

    /** The unscaled value is given as its two words. */
    public static double toDouble(long high, long low, int scale) {
        return high == low >> 63 && isExact(low) && scale <= LARGEST_EXACT_POWER
                ? (double) low / Int128.realPowerOfTen(scale)
                : divide(high, low, scale, 1);
    }

    public static float toFloat(long high, long low, int scale) {
        double nearest = toDouble(high, low, scale);
        // Rounding twice errs only where the first rounding lands halfway between two floats.
        return (Double.doubleToRawLongBits(nearest) & BEYOND_FLOAT) == HALFWAY
                ? new BigDecimal(toBig(high, low), scale).floatValue()
                : (float) nearest;
    }

    /** A decimal sum over a positive count. */
    public static double mean(Int128 sum, int scale, long count) {
        double divisor = (double) count * Int128.realPowerOfTen(scale);
        return sum.fitsLong() && isExact(sum.low()) && divisor < (double) EXACT_IN_DOUBLE
                ? (double) sum.low() / divisor
                : divide(sum.high(), sum.low(), scale, count);
    }

    /** The same of a sum that has wrapped around 128 bits so many times. */
    public static double mean(long wraps, Int128 sum, int scale, long count) {
        return wraps == 0
                ? mean(sum, scale, count)
                : divideExactly(
                        BigInteger.valueOf(wraps).shiftLeft(2 * Long.SIZE).add(toBig(sum.high(), sum.low())),
                        scale,
                        count);
    }

    private static boolean isExact(long value) {
        return value >= -EXACT_IN_DOUBLE && value <= EXACT_IN_DOUBLE;
    }

    /** Divides in pairs of doubles (Dekker, 1971). That settles the rounding unless the quotient is all but halfway. */
    private static double divide(long high, long low, int scale, long count) {
        // Three parts that are each exact. The upper two are added first, as they cancel in a small negative number.
        double top = (double) (high >> 22) * 0x1p86;
        double middle = (double) ((high & 0x3F_FFFF) << 21 | low >>> 43) * 0x1p43;
        double bottom = (double) (low & (1L << 43) - 1);
        double upper = top + middle;
        double dividend = upper + bottom;
        double dividendRest = (middle - (upper - top)) + (bottom - (dividend - upper));

        double power = Int128.realPowerOfTen(scale);
        double divisor = power * (double) count;
        double divisorRest = Math.fma(power, (double) count, -divisor) + POWER_RESTS[scale] * (double) count;

        double quotient = dividend / divisor;
        double rest = (Math.fma(-quotient, divisor, dividend) + dividendRest - quotient * divisorRest) / divisor;
        double nearest = quotient + (rest + quotient * ERROR);
        return nearest == quotient + (rest - quotient * ERROR) && isExact(count)
                ? nearest
                : divideExactly(toBig(high, low), scale, count);
    }

    private static double divideExactly(BigInteger dividend, int scale, long count) {
        BigInteger divisor = BigInteger.TEN.pow(scale).multiply(BigInteger.valueOf(count));
        int shift = Long.SIZE + divisor.bitLength();
        BigInteger[] parts = dividend.abs().shiftLeft(shift).divideAndRemainder(divisor);
        // The last bit stands for the remainder, so that only an exact half looks like one.
        BigInteger quotient = parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0);
        return dividend.signum() * Math.scalb(quotient.doubleValue(), -shift);
    }

    private static BigInteger toBig(long high, long low) {
        return new Int128().set(high, low).toBig();
    }
}
