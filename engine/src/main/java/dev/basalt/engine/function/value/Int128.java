package dev.basalt.engine.function.value;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.math.BigInteger;

/**
 * A reusable signed 128-bit integer. Operations change it in place and return it; one that overflows throws {@link
 * ArithmeticException}, as {@link Math#addExact} does.
 */
@Inlined
public final class Int128 {
    private static final long[] POWER_HIGHS = new long[Type.MAX_PRECISION + 1];
    private static final long[] POWER_LOWS = new long[Type.MAX_PRECISION + 1];
    private static final double[] POWER_DOUBLES = new double[Type.MAX_PRECISION + 1];
    private static final int LONG_DIGITS = Type.MAX_NARROW_PRECISION;

    static {
        BigInteger power = BigInteger.ONE;
        for (int exponent = 0; exponent <= Type.MAX_PRECISION; exponent++) {
            POWER_HIGHS[exponent] = power.shiftRight(Long.SIZE).longValue();
            POWER_LOWS[exponent] = power.longValue();
            POWER_DOUBLES[exponent] = power.doubleValue();
            power = power.multiply(BigInteger.TEN);
        }
    }

    private long high;
    private long low;

    /** Ten to a power from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWER_LOWS[exponent];
    }

    /** The double nearest to ten to a power from 0 to 38. */
    public static double realPowerOfTen(int exponent) {
        return POWER_DOUBLES[exponent];
    }

    public static int compare(long high, long low, long otherHigh, long otherLow) {
        return high != otherHigh ? Long.compare(high, otherHigh) : Long.compareUnsigned(low, otherLow);
    }

    /** 1 if the unsigned sum of two words needs a 65th bit. */
    public static long carry(long left, long right) {
        return ((left & right) | ((left | right) & ~(left + right))) >>> 63;
    }

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public Int128 set(long newHigh, long newLow) {
        high = newHigh;
        low = newLow;
        return this;
    }

    public Int128 set(long value) {
        return set(value >> 63, value);
    }

    /** Takes a double that is a whole number. */
    public Int128 setWhole(double value) {
        double size = Math.abs(value);
        if (!(size < 0x1p127)) {
            throw new ArithmeticException();
        }
        if (size < 0x1p63) {
            return set((long) value);
        }
        int shift = Math.getExponent(value) - 52;
        return set((long) Math.scalb(value, -shift)).shiftLeft(shift);
    }

    public boolean fitsLong() {
        return high == low >> 63;
    }

    public int signum() {
        return high < 0 ? -1 : (high | low) == 0 ? 0 : 1;
    }

    /** Whether an integer or decimal type can store this value. */
    public boolean fits(Type type) {
        return switch (type.kind()) {
            case DECIMAL -> hasAtMostDigits(type.precision());
            case HUGEINT -> true;
            case UBIGINT -> high == 0;
            case UTINYINT, USMALLINT, UINTEGER ->
                high == 0 && low >>> 4 * type.layout().width() == 0;
            default -> fitsLong() && low >> Byte.SIZE * type.layout().width() - 1 == high;
        };
    }

    private boolean hasAtMostDigits(int digits) {
        long limitHigh = POWER_HIGHS[digits];
        long limitLow = POWER_LOWS[digits];
        return high >= 0 ? compare(high, low, limitHigh, limitLow) < 0 : compare(high, low, ~limitHigh, -limitLow) > 0;
    }

    public Int128 add(Int128 other) {
        return add(other.high, other.low);
    }

    public Int128 add(long value) {
        return add(value >> 63, value);
    }

    private Int128 add(long otherHigh, long otherLow) {
        long sum = high + otherHigh + carry(low, otherLow);
        if (((high ^ sum) & (otherHigh ^ sum)) < 0) {
            throw new ArithmeticException();
        }
        return set(sum, low + otherLow);
    }

    public Int128 subtract(Int128 other) {
        long difference = high - other.high - carry(~low, other.low);
        if (((high ^ other.high) & (high ^ difference)) < 0) {
            throw new ArithmeticException();
        }
        return set(difference, low - other.low);
    }

    public Int128 negate() {
        if (high == Long.MIN_VALUE && low == 0) {
            throw new ArithmeticException();
        }
        return negateIf(true);
    }

    public Int128 abs() {
        return high < 0 ? negate() : this;
    }

    /** Wraps around, so that the least value becomes its magnitude when read as unsigned. */
    private Int128 negateIf(boolean wanted) {
        return wanted ? set(low == 0 ? -high : ~high, -low) : this;
    }

    public Int128 multiply(Int128 other) {
        return multiply(other.high, other.low);
    }

    public Int128 multiply(long factor) {
        return multiply(factor >> 63, factor);
    }

    private Int128 multiply(long otherHigh, long otherLow) {
        if (fitsLong() && otherHigh == otherLow >> 63) {
            return set(Math.multiplyHigh(low, otherLow), low * otherLow);
        }
        boolean negative = (high ^ otherHigh) < 0;
        negateIf(high < 0);
        long leftHigh = high;
        long leftLow = low;
        set(otherHigh, otherLow).negateIf(otherHigh < 0);
        long cross = leftHigh * low + high * leftLow;
        long top = Math.unsignedMultiplyHigh(leftLow, low);
        long lost = Math.unsignedMultiplyHigh(leftHigh, low) | Math.unsignedMultiplyHigh(high, leftLow);
        if ((leftHigh != 0 && high != 0) || (lost | carry(top, cross)) != 0) {
            throw new ArithmeticException();
        }
        set(top + cross, leftLow * low).negateIf(negative);
        if (signum() != 0 && (high < 0) != negative) {
            throw new ArithmeticException();
        }
        return this;
    }

    /** Multiplies by ten to a power from 0 to 38. */
    public Int128 scaleUp(int digits) {
        return multiply(POWER_HIGHS[digits], POWER_LOWS[digits]);
    }

    /** Divides by ten to a power, towards zero, and tells whether a digit other than 0 was lost. */
    public boolean dropDigits(int digits) {
        long lost = 0;
        for (int rest = digits; rest > 0; rest -= LONG_DIGITS) {
            lost |= divideBy(powerOfTen(Math.min(rest, LONG_DIGITS)));
        }
        return lost != 0;
    }

    /** Divides by ten to a power, rounding halves away from zero. */
    public Int128 scaleDown(int digits) {
        if (digits == 0) {
            return this;
        }
        dropDigits(digits - 1);
        return add(divideBy(10) / 5);
    }

    /** Divides by a positive number, towards zero, and returns the remainder. */
    public long divideBy(long divisor) {
        if (fitsLong()) {
            long remainder = low % divisor;
            set(low / divisor);
            return remainder;
        }
        boolean negative = high < 0;
        negateIf(negative);
        long quotientLow = divideWords(Long.remainderUnsigned(high, divisor), low, divisor);
        long remainder = low - quotientLow * divisor;
        set(Long.divideUnsigned(high, divisor), quotientLow).negateIf(negative);
        return negative ? -remainder : remainder;
    }

    /** Long division in base 2^32 (Knuth's algorithm D) of two unsigned words, the upper less than the divisor. */
    private static long divideWords(long upper, long lower, long divisor) {
        int shift = Long.numberOfLeadingZeros(divisor);
        long normal = divisor << shift;
        long rest = upper << shift | lower >>> -shift;
        long digits = lower << shift;
        long first = quotientDigit(rest, digits >>> 32, normal);
        rest = (rest << 32 | digits >>> 32) - first * normal;
        return first << 32 | quotientDigit(rest, digits & 0xFFFF_FFFFL, normal);
    }

    private static long quotientDigit(long rest, long next, long normal) {
        long digit = Long.divideUnsigned(rest, normal >>> 32);
        while (compare(Math.unsignedMultiplyHigh(digit, normal), digit * normal, rest >>> 32, rest << 32 | next) > 0) {
            digit--;
        }
        return digit;
    }

    /** Divides towards zero by a number other than zero. */
    public Int128 divide(Int128 other) {
        if (other.fitsLong() && other.low != Long.MIN_VALUE) {
            divideBy(Math.abs(other.low));
            return other.low < 0 ? negate() : this;
        }
        return setBig(toBig().divide(other.toBig()));
    }

    /** The remainder of {@link #divide}. */
    public Int128 remainder(Int128 other) {
        if (other.fitsLong() && other.low != Long.MIN_VALUE) {
            return set(divideBy(Math.abs(other.low)));
        }
        return setBig(toBig().remainder(other.toBig()));
    }

    /** Shifts by 0 to 127 bits, and loses those that leave. */
    public Int128 shiftLeft(int bits) {
        return bits >= Long.SIZE ? set(low << bits, 0) : set(high << bits | low >>> 1 >>> ~bits, low << bits);
    }

    /** Shifts by 0 to 127 bits, keeping the sign. */
    public Int128 shiftRight(int bits) {
        return bits >= Long.SIZE ? set(high >> bits) : set(high >> bits, low >>> bits | high << 1 << ~bits);
    }

    /** The nearest double. */
    public double toDouble() {
        if (fitsLong()) {
            return (double) low;
        }
        // Keeps 63 bits; the last is set if any lost bit was, so that ties round correctly.
        int shift = Long.SIZE + 1 - Long.numberOfLeadingZeros(high ^ high >> 63);
        long kept = shift >= Long.SIZE ? high >> shift : high << -shift | low >>> shift;
        long lost = shift > Long.SIZE ? low | high & 1 : low << -shift;
        return Math.scalb((double) (kept | (lost == 0 ? 0 : 1)), shift);
    }

    public BigInteger toBig() {
        return Value.ofWide(Type.HUGEINT, high, low).unscaled();
    }

    /** Takes the low 128 bits. */
    public Int128 setBig(BigInteger value) {
        return set(value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }
}
