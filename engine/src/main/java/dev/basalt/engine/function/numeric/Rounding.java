package dev.basalt.engine.function.numeric;

import static dev.basalt.engine.function.Trait.KEEPS_STORAGE;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.realUnary;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.function.loop.Bodies.unary;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DECIMAL;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.FLOAT;
import static dev.basalt.engine.type.Type.Kind.HUGEINT;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.SMALLINT;
import static dev.basalt.engine.type.Type.Kind.TINYINT;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.cast.NumberCasts;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.List;

/** The functions that drop digits or the sign. */
public final class Rounding {
    private enum Direction {
        NEAREST,
        TOWARDS_ZERO,
        DOWN,
        UP
    }

    private Rounding() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares("abs @", "The absolute value.", "abs(-3)", "3")) {
            functions.plays(Role.DROPS_SIGN);
            Arithmetic.addSigns(
                    functions,
                    unary(Math::absExact),
                    rows(row -> row.set(row.wide(0).abs())),
                    realUnary(Math::abs));
            UnsignedHuge.addIdentity(functions);
        }
        if (functions.declares("sign", "-1, 0 or 1.", "sign(-2.5)", "-1")) {
            Body ofExact = rows(row -> row.set(row.wide(0).signum()));
            for (Kind kind : ImplicitCasts.INTEGERS) {
                functions.add(List.of(kind), TINYINT, ofExact, NEVER_FAILS);
            }
            functions.add(List.of(DOUBLE), TINYINT, rows(row -> row.set((long) Math.signum(row.real(0)))), NEVER_FAILS);
            UnsignedHuge.addSign(functions);
        }
        if (functions.declares(
                "round",
                "Rounds to a whole number or to so many decimal places, halves away from zero.",
                "round(2.345, 2)",
                "2.35")) {
            addWhole(functions, Direction.NEAREST, realUnary(NumberCasts::roundHalfAway));
            addToIndexes(functions, Direction.NEAREST, List.of(TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT));
        }
        if (functions.declares(
                "trunc", "Rounds towards zero, to a whole number or to so many decimal places.", "trunc(-2.7)", "-2")) {
            addWhole(functions, Direction.TOWARDS_ZERO, realUnary(Rounding::truncate));
            addToIndexes(functions, Direction.TOWARDS_ZERO, ImplicitCasts.INTEGERS);
            UnsignedHuge.addIdentity(functions);
        }
        if (functions.declares("floor", "Rounds down.", "floor(-2.5)", "-3")) {
            functions.plays(Role.MONOTONE);
            addWhole(functions, Direction.DOWN, realUnary(Math::floor));
        }
        if (functions.declares("ceil ceiling", "Rounds up.", "ceil(2.1)", "3")) {
            functions.plays(Role.MONOTONE);
            addWhole(functions, Direction.UP, realUnary(Math::ceil));
        }
        EvenRounding.declare(functions);
        if (functions.declares("even", "Rounds away from zero to an even number.", "even(2.1)", "4.0")) {
            Body body = realUnary(x -> Math.copySign(2 * Math.ceil(Math.ceil(Math.abs(x)) / 2), x));
            functions.add(List.of(DOUBLE), DOUBLE, body, NEVER_FAILS);
        }
    }

    private static void addWhole(Declarations<Body> functions, Direction direction, Body real) {
        functions.add(List.of(FLOAT), FLOAT, real, NEVER_FAILS);
        functions.add(List.of(DOUBLE), DOUBLE, real, NEVER_FAILS);
        functions.addGeneric(List.of(DECIMAL), DECIMAL, arguments -> {
            Type type = ImplicitCasts.asDecimal(arguments.getFirst().type());
            Body body = type.layout().isNarrow()
                    ? dropping(type.scale(), direction)
                    : rows(row -> row.set(drop(row.wide(0), type.scale(), direction)));
            return Implementation.of(List.of(type), Type.decimal(type.precision(), 0), body, NEVER_FAILS);
        });
    }

    private static void addToIndexes(Declarations<Body> functions, Direction direction, List<Kind> integers) {
        Body same = rows(row -> row.setArgument(0));
        Body ofInteger = rows(row -> row.set(toIndexes(row.wide(0), 0, row.bits(1), direction)));
        for (Kind kind : integers) {
            functions.add(List.of(kind), kind, same, NEVER_FAILS, KEEPS_STORAGE);
            functions.add(List.of(kind, INTEGER), kind, ofInteger);
        }
        Body ofReal = rows(row -> row.setReal(toIndexes(row.real(0), row.bits(1), direction)));
        functions.add(List.of(FLOAT, INTEGER), FLOAT, ofReal, NEVER_FAILS);
        functions.add(List.of(DOUBLE, INTEGER), DOUBLE, ofReal, NEVER_FAILS);
        functions.addGeneric(List.of(DECIMAL, INTEGER), DECIMAL, arguments -> {
            Type type = ImplicitCasts.asDecimal(arguments.getFirst().type());
            Value indexes = arguments.get(1).constant();
            if (indexes == null || !(indexes.isNull() || indexes.type().isInteger())) {
                throw ErrorCode.BINDING.error(
                        "the decimal places of a DECIMAL must be an integer constant, because they are part of its type");
            }
            // Rounding up needs a digit more, for which a dropped decimal place otherwise makes room.
            boolean grows = direction == Direction.NEAREST
                    && type.scale() == 0
                    && indexes.bits() < 0
                    && -indexes.bits() <= type.precision();
            int precision = Math.min(type.precision() + (grows ? 1 : 0), Type.MAX_PRECISION);
            Type result = Type.decimal(precision, Math.clamp(indexes.bits(), 0, type.scale()));
            Body body = type.layout().isNarrow() && !indexes.isNull() && indexes.bits() >= 0
                    ? dropping(type.scale() - result.scale(), direction)
                    : rows(row -> row.set(toIndexes(row.wide(0), type.scale(), row.bits(1), direction)));
            return Implementation.of(List.of(type, Type.INTEGER), result, body);
        });
    }

    /** Drops so many digits of a first argument that has at most 18. The division rounds towards zero, so each direction adds a bias first. */
    private static Body dropping(int digits, Direction direction) {
        long unit = Int128.powerOfTen(digits);
        long positive = direction == Direction.NEAREST ? unit / 2 : direction == Direction.UP ? unit - 1 : 0;
        long negative = direction == Direction.NEAREST ? -unit / 2 : direction == Direction.DOWN ? 1 - unit : 0;
        if (digits == 0) {
            return unary(value -> value);
        }
        Divisor by = Divisor.of(unit);
        return unary(value -> by.quotient(value + positive + ((negative - positive) & value >> 63)));
    }

    /** Gives a value whose scale is {@code indexes}, but neither more than before nor less than 0. */
    private static Int128 toIndexes(Int128 value, int scale, long indexes, Direction direction) {
        if (indexes >= scale) {
            return value;
        }
        if (scale - indexes > Type.MAX_PRECISION) {
            return value.set(0);
        }
        return drop(value, (int) (scale - indexes), direction).scaleUp((int) Math.max(-indexes, 0));
    }

    private static Int128 drop(Int128 value, int digits, Direction direction) {
        if (direction == Direction.NEAREST) {
            return value.scaleDown(digits);
        }
        int sign = value.signum();
        boolean inexact = value.dropDigits(digits);
        return inexact && direction == (sign < 0 ? Direction.DOWN : Direction.UP) ? value.add(sign) : value;
    }

    private static double toIndexes(double value, long indexes, Direction direction) {
        long digits = Math.abs(indexes);
        double unit =
                digits <= Type.MAX_PRECISION ? Int128.realPowerOfTen((int) digits) : Math.pow(10, (double) digits);
        double scaled = indexes < 0 ? value / unit : value * unit;
        double whole = direction == Direction.NEAREST ? NumberCasts.roundHalfAway(scaled) : truncate(scaled);
        double rounded = indexes < 0 ? whole * unit : whole / unit;
        if (Double.isFinite(rounded)) {
            return rounded;
        }
        return indexes < 0 && Double.isFinite(value) ? 0 : value;
    }

    private static double truncate(double value) {
        return Math.copySign(Math.floor(Math.abs(value)), value);
    }
}
