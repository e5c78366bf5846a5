package dev.basalt.engine.function.numeric;

import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.DECIMAL;
import static dev.basalt.engine.type.Type.Kind.HUGEINT;
import static dev.basalt.engine.type.Type.Kind.INTEGER;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** The functions whose result is a quotient that no floating-point number stands in for. */
public final class ExactQuotients {
    private static final int LEAST_SCALE = 6;

    private ExactQuotients() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares("binom", "The number of ways to choose k of n.", "binom(5, 2)", "10")) {
            functions.add(List.of(INTEGER, INTEGER), HUGEINT, rows(ExactQuotients::binomial));
        }
        if (functions.declares(
                "decimal_division",
                "The quotient as a decimal, perhaps with a constant scale. Halves round to an even digit.",
                "decimal_division(2.0, 3.0)",
                "0.666667")) {
            functions.addGeneric(List.of(DECIMAL, DECIMAL), DECIMAL, ExactQuotients::division);
            functions.addGeneric(List.of(DECIMAL, DECIMAL, INTEGER), DECIMAL, ExactQuotients::division);
        }
    }

    /** Each step's result is a smaller coefficient, and dividing first keeps the step from overflowing before that does. */
    private static void binomial(ArgumentRow row) {
        long n = row.bits(0);
        long k = row.bits(1);
        if (n < 0 || k < 0) {
            throw ErrorCode.OUT_OF_RANGE.error("binom takes no negative number");
        }
        Int128 result = row.scratch().set(k > n ? 0 : 1);
        for (long i = 1; i <= Math.min(k, n - k); i++) {
            long rest = result.divideBy(i);
            result.multiply(n - i + 1).add(rest * (n - i + 1) / i);
        }
        row.set(result);
    }

    private static Implementation<Body> division(List<Argument> arguments) {
        Type dividend = decimal(arguments.get(0));
        Type divisor = decimal(arguments.get(1));
        int whole = dividend.precision() - dividend.scale() + divisor.scale();
        int scale =
                Math.max(LEAST_SCALE, Math.min(dividend.scale() + divisor.precision() + 1, Type.MAX_PRECISION - whole));
        List<Type> parameters = new ArrayList<>(List.of(dividend, divisor));
        if (arguments.size() > 2) {
            Value given = arguments.get(2).requireConstant("the scale");
            if (given.isNull() || given.bits() < 0 || given.bits() > Type.MAX_PRECISION) {
                throw ErrorCode.BINDING.error("the scale must be from 0 to " + Type.MAX_PRECISION);
            }
            scale = (int) given.bits();
            parameters.add(Type.INTEGER);
        }
        int shift = scale - dividend.scale() + divisor.scale();
        return Implementation.of(
                parameters,
                Type.decimal(Math.clamp(whole + scale, 1, Type.MAX_PRECISION), scale),
                rows(row -> divide(row, shift)));
    }

    private static Type decimal(Argument argument) {
        return argument.type().isExact()
                ? ImplicitCasts.asDecimal(argument.type())
                : Type.decimal(Type.MAX_NARROW_PRECISION, 3);
    }

    /** The quotient of the unscaled values, times ten to the {@code shift}. */
    private static void divide(ArgumentRow row, int shift) {
        Int128 dividend = row.wide(0);
        Int128 divisor = row.wide(1);
        if (divisor.signum() == 0) {
            throw ErrorCode.INVALID_INPUT.error("decimal_division cannot divide by zero");
        }
        if (!dividend.fitsLong() || !divisor.fitsLong() || Math.abs(shift) > Type.MAX_NARROW_PRECISION) {
            BigInteger quotient = new BigDecimal(dividend.toBig(), -shift)
                    .divide(new BigDecimal(divisor.toBig()), 0, RoundingMode.HALF_EVEN)
                    .toBigInteger();
            if (quotient.bitLength() >= 2 * Long.SIZE) {
                row.fail();
            } else {
                row.set(row.scratch().setBig(quotient));
            }
            return;
        }
        boolean negative = dividend.signum() * divisor.signum() < 0;
        dividend.abs().scaleUp(Math.max(shift, 0));
        divisor.abs().scaleUp(Math.max(-shift, 0));
        Int128 quotient = row.scratch().set(dividend.high(), dividend.low()).divide(divisor);
        int pastHalf = dividend.remainder(divisor).multiply(2).subtract(divisor).signum();
        quotient.add(pastHalf > 0 || (pastHalf == 0 && (quotient.low() & 1) != 0) ? 1 : 0);
        row.set(negative ? quotient.negate() : quotient);
    }
}
