package dev.basalt.engine.function.numeric;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.TINYINT;
import static dev.basalt.engine.type.Type.Kind.UHUGEINT;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.function.value.Int128;
import java.util.List;

/** The overloads of the arithmetic and bitwise operators for UHUGEINT. */
public final class UnsignedHuge {
    private UnsignedHuge() {}

    /** The high word of an argument's value. */
    public static long high(ArgumentRow row, int argument) {
        return row.high(argument) ^ Long.MIN_VALUE;
    }

    public static void set(ArgumentRow row, long high, long low) {
        row.setWide(high ^ Long.MIN_VALUE, low);
    }

    static void addBinary(Declarations<Body> functions, RowFunction function, Trait... traits) {
        functions.add(List.of(UHUGEINT, UHUGEINT), UHUGEINT, rows(function), traits);
    }

    static void addUnary(Declarations<Body> functions, RowFunction function, Trait... traits) {
        functions.add(List.of(UHUGEINT), UHUGEINT, rows(function), traits);
    }

    static void addIdentity(Declarations<Body> functions) {
        addUnary(functions, row -> row.setArgument(0), NEVER_FAILS, Trait.KEEPS_STORAGE);
    }

    static void addSign(Declarations<Body> functions) {
        functions.add(List.of(UHUGEINT), TINYINT, rows(row -> row.set(!isZero(row, 0))), NEVER_FAILS);
    }

    static void add(ArgumentRow row) {
        long carry = Int128.carry(row.bits(0), row.bits(1));
        long high = high(row, 0) + high(row, 1);
        requireNone(Int128.carry(high(row, 0), high(row, 1)) | Int128.carry(high, carry));
        set(row, high + carry, row.bits(0) + row.bits(1));
    }

    static void subtract(ArgumentRow row) {
        requireNone(isLess(row, 0, 1) ? 1 : 0);
        set(row, row.high(0) - row.high(1) - Int128.carry(~row.bits(0), row.bits(1)), row.bits(0) - row.bits(1));
    }

    static void negate(ArgumentRow row) {
        requireNone(high(row, 0) | row.bits(0));
        row.setArgument(0);
    }

    static void multiply(ArgumentRow row) {
        set(row, highOfProduct(high(row, 0), row.bits(0), high(row, 1), row.bits(1)), row.bits(0) * row.bits(1));
    }

    /** Throws {@link ArithmeticException} if the product of two unsigned numbers has more than 128 bits. */
    public static long highOfProduct(long high, long low, long otherHigh, long otherLow) {
        long cross = high * otherLow + otherHigh * low;
        long top = Math.unsignedMultiplyHigh(low, otherLow);
        requireNone((high != 0 && otherHigh != 0 ? 1 : 0)
                | Math.unsignedMultiplyHigh(high, otherLow)
                | Math.unsignedMultiplyHigh(otherHigh, low)
                | Int128.carry(top, cross));
        return top + cross;
    }

    /** Divides half of the dividend as a signed number, which leaves the quotient's last bit to be found. */
    static void divide(ArgumentRow row, boolean remainder) {
        if (isZero(row, 1)) {
            throw Arithmetic.divisionByZero();
        }
        long divisorHigh = high(row, 1);
        long divisorLow = row.bits(1);
        Int128 quotient = row.scratch().set(0);
        if (divisorHigh >= 0) {
            quotient.set(high(row, 0) >>> 1, high(row, 0) << 63 | row.bits(0) >>> 1)
                    .divide(row.wide(1).set(divisorHigh, divisorLow))
                    .shiftLeft(1);
        }
        long takenLow = quotient.low() * divisorLow;
        long restHigh = high(row, 0)
                - highOfProduct(quotient.high(), quotient.low(), divisorHigh, divisorLow)
                - Int128.carry(~row.bits(0), takenLow);
        long restLow = row.bits(0) - takenLow;
        long more = Int128.compare(restHigh ^ Long.MIN_VALUE, restLow, row.high(1), divisorLow) >= 0 ? -1 : 0;
        if (remainder) {
            set(
                    row,
                    restHigh - (divisorHigh & more) - Int128.carry(~restLow, divisorLow & more),
                    restLow - (divisorLow & more));
        } else {
            set(row, quotient.high(), quotient.low() - more);
        }
    }

    static void shiftLeft(ArgumentRow row) {
        long high = high(row, 0);
        int room = high != 0 ? Long.numberOfLeadingZeros(high) : Long.SIZE + Long.numberOfLeadingZeros(row.bits(0));
        requireNone(isZero(row, 0) || count(row) <= room ? 0 : 1);
        Int128 shifted = row.scratch().set(high, row.bits(0)).shiftLeft(Math.min(count(row), 2 * Long.SIZE - 1));
        set(row, shifted.high(), shifted.low());
    }

    static void shiftRight(ArgumentRow row) {
        int count = count(row);
        long high = high(row, 0);
        if (count >= Long.SIZE) {
            set(row, 0, count < 2 * Long.SIZE ? high >>> count : 0);
        } else {
            set(row, high >>> count, row.bits(0) >>> count | high << 1 << ~count);
        }
    }

    /** The second argument, or 128 if it is more. */
    private static int count(ArgumentRow row) {
        return high(row, 1) == 0 && row.bits(1) >>> 7 == 0 ? (int) row.bits(1) : 2 * Long.SIZE;
    }

    private static boolean isZero(ArgumentRow row, int argument) {
        return (high(row, argument) | row.bits(argument)) == 0;
    }

    private static boolean isLess(ArgumentRow row, int left, int right) {
        return Int128.compare(row.high(left), row.bits(left), row.high(right), row.bits(right)) < 0;
    }

    private static void requireNone(long overflow) {
        if (overflow != 0) {
            throw new ArithmeticException();
        }
    }
}
