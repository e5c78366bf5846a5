package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.Trait.KEEPS_STORAGE;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.realUnary;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.function.loop.Bodies.unary;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.FLOAT;

import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.numeric.SmallOperands;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.Quotients;
import dev.basalt.engine.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Casts among booleans and numbers. Decimals round halves away from zero; floating values become integers to even. */
public final class NumberCasts {
    private NumberCasts() {}

    static Implementation<Body> between(Type from, Type to) {
        if (to.kind() == BOOLEAN) {
            Body body = from.isFloating()
                    ? rows(row -> row.set(row.real(0) != 0))
                    : rows(row -> row.set((row.bits(0) | row.high(0)) != 0));
            return Conversions.cast(from, to, body, NEVER_FAILS);
        }
        if (from.isFloating()) {
            return from.kind() == FLOAT && to.kind() == DOUBLE
                    ? Conversions.cast(from, to, realUnary(value -> value), NEVER_FAILS)
                    : Conversions.cast(from, to, fromReal(to));
        }
        if (to.isFloating()) {
            return Conversions.cast(from, to, toReal(from, to), NEVER_FAILS);
        }
        Body body = rescale(from, to);
        if (!alwaysFits(from, to)) {
            return Conversions.cast(from, to, body);
        }
        return from.layout() == to.layout() && from.scale() == to.scale()
                ? Conversions.cast(from, to, body, NEVER_FAILS, KEEPS_STORAGE)
                : Conversions.cast(from, to, body, NEVER_FAILS);
    }

    /** Whether the extremes of a boolean or exact type, and so all its values, convert to an exact type. */
    static boolean alwaysFits(Type from, Type to) {
        boolean isBoolean = from.kind() == BOOLEAN;
        BigInteger least = rescale(isBoolean ? BigInteger.ZERO : from.minimum(), from, to);
        BigInteger greatest = rescale(isBoolean ? BigInteger.ONE : from.maximum(), from, to);
        return least.compareTo(to.minimum()) >= 0 && greatest.compareTo(to.maximum()) <= 0;
    }

    private static BigInteger rescale(BigInteger unscaled, Type from, Type to) {
        return new BigDecimal(unscaled, from.scale())
                .setScale(to.scale(), RoundingMode.HALF_UP)
                .unscaledValue();
    }

    private static Body rescale(Type from, Type to) {
        int shift = to.scale() - from.scale();
        if (from.layout().isNarrow() && shift == 0) {
            return unary(value -> value);
        }
        if (!from.layout().isNarrow() || !to.layout().isNarrow()) {
            if (shift < 0) {
                return rows(row -> row.set(row.wide(0).scaleDown(-shift)));
            }
            Body general = rows(row -> row.set(row.wide(0).scaleUp(shift)));
            return shift > Type.MAX_NARROW_PRECISION
                    ? general
                    : SmallOperands.scaling(Int128.powerOfTen(shift), general);
        }
        long factor = Int128.powerOfTen(Math.abs(shift));
        if (shift < 0) {
            return unary(value -> (value + Long.signum(value) * (factor >> 1)) / factor);
        }
        return alwaysFits(from, to)
                ? unary(value -> value * factor)
                : unary(value -> Math.multiplyExact(value, factor));
    }

    private static Body toReal(Type from, Type to) {
        int scale = from.scale();
        if (from.layout().isNarrow() && scale == 0) {
            return to.kind() == FLOAT
                    ? unary(value -> Float.floatToRawIntBits((float) value))
                    : unary(value -> Double.doubleToRawLongBits((double) value));
        }
        if (from.layout().isNarrow()) {
            return to.kind() == FLOAT
                    ? unary(value -> Float.floatToRawIntBits(Quotients.toFloat(value >> 63, value, scale)))
                    : unary(value -> Double.doubleToRawLongBits(Quotients.toDouble(value >> 63, value, scale)));
        }
        if (to.kind() == FLOAT) {
            return rows(row -> row.setReal(Quotients.toFloat(row.high(0), row.bits(0), scale)));
        }
        return scale == 0
                ? rows(row -> row.setReal(row.wide(0).toDouble()))
                : rows(row -> row.setReal(Quotients.toDouble(row.high(0), row.bits(0), scale)));
    }

    private static Body fromReal(Type to) {
        if (to.kind() == FLOAT) {
            return realUnary(value -> {
                if (Float.isInfinite((float) value) && Double.isFinite(value)) {
                    throw new ArithmeticException();
                }
                return value;
            });
        }
        if (to.isInteger()) {
            return rows(row -> row.set(row.scratch().setWhole(Math.rint(row.real(0)))));
        }
        double unit = Int128.realPowerOfTen(to.scale());
        return rows(row -> row.set(row.scratch().setWhole(roundHalfAway(row.real(0) * unit))));
    }

    /** The nearest whole number, halves going away from zero. */
    public static double roundHalfAway(double value) {
        double size = Math.abs(value);
        double whole = Math.floor(size);
        return Math.copySign(size - whole >= 0.5 ? whole + 1 : whole, value);
    }
}
