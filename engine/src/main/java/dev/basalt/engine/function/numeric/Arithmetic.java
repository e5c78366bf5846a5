package dev.basalt.engine.function.numeric;

import static dev.basalt.engine.function.Trait.KEEPS_STORAGE;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.binary;
import static dev.basalt.engine.function.loop.Bodies.realBinary;
import static dev.basalt.engine.function.loop.Bodies.realUnary;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.function.loop.Bodies.unary;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DECIMAL;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.FLOAT;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.time.TimeArithmetic;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.function.Function;

/** The arithmetic operators. Their overloads for dates and intervals come from {@link TimeArithmetic}. */
public final class Arithmetic {
    private Arithmetic() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares("+ add", "Adds numbers, or an amount of time to a date or time.", "2 + 3", "5")) {
            functions.plays(Role.ADDS, Role.MONOTONE);
            addIntegers(functions, binary((a, b) -> a + b), binary(Math::addExact), wideSum(), Trait.ADDITION);
            addReals(functions, realBinary((a, b) -> a + b), NEVER_FAILS);
            functions.addGeneric(
                    List.of(DECIMAL, DECIMAL), DECIMAL, arguments -> DecimalArithmetic.sum(arguments, false));
            Body same = rows(row -> row.setArgument(0));
            addSigns(functions, same, same, same, NEVER_FAILS, KEEPS_STORAGE);
            UnsignedHuge.addBinary(functions, UnsignedHuge::add);
            UnsignedHuge.addIdentity(functions);
            TimeArithmetic.addSums(functions);
        }
        if (functions.declares(
                "- subtract", "Subtracts numbers, dates or times, or negates one value.", "2 - 3", "-1")) {
            functions.plays(Role.SUBTRACTS, Role.MONOTONE);
            addIntegers(
                    functions,
                    binary((a, b) -> a - b),
                    binary(Math::subtractExact),
                    wideDifference(),
                    Trait.SUBTRACTION);
            addReals(functions, realBinary((a, b) -> a - b), NEVER_FAILS);
            functions.addGeneric(
                    List.of(DECIMAL, DECIMAL), DECIMAL, arguments -> DecimalArithmetic.sum(arguments, true));
            addSigns(
                    functions,
                    unary(Math::negateExact),
                    rows(row -> row.set(row.wide(0).negate())),
                    realUnary(x -> -x));
            UnsignedHuge.addBinary(functions, UnsignedHuge::subtract);
            UnsignedHuge.addUnary(functions, UnsignedHuge::negate);
            TimeArithmetic.addDifferences(functions);
        }
        if (functions.declares("* multiply", "Multiplies numbers, or an interval by a number.", "2 * 3", "6")) {
            functions.plays(Role.MONOTONE);
            Body exact = binary(Math::multiplyExact);
            addIntegers(functions, exact, exact, wideProduct(), Trait.MULTIPLICATION);
            addReals(functions, realBinary((a, b) -> a * b), NEVER_FAILS);
            functions.addGeneric(List.of(DECIMAL, DECIMAL), DECIMAL, DecimalArithmetic::product);
            UnsignedHuge.addBinary(functions, UnsignedHuge::multiply);
            TimeArithmetic.addProducts(functions);
        }
        if (functions.declares("/", "Divides in floating point, or divides an interval.", "7 / 2", "3.5")) {
            functions.plays(Role.DIVIDES);
            addReals(functions, realBinary((a, b) -> a / b), NEVER_FAILS);
            TimeArithmetic.addQuotients(functions);
        }
        if (functions.declares("// divide", "Divides; integers are rounded towards zero.", "7 // 2", "3")) {
            functions.plays(Role.DIVIDES);
            Body narrow = dividing(binary((a, b) -> Math.divideExact(a, divisor(b))), by -> unary(by::quotient));
            addIntegers(
                    functions, narrow, narrow, rows(row -> row.set(row.wide(0).divide(divisor(row.wide(1))))));
            addReals(functions, realBinary((a, b) -> a / divisor(b)));
            UnsignedHuge.addBinary(functions, row -> UnsignedHuge.divide(row, false));
        }
        if (functions.declares("% mod", "The remainder of a division, with the sign of the dividend.", "7 % 2", "1")) {
            addIntegers(functions, narrowRemainder(), narrowRemainder(), wideRemainder());
            addReals(functions, realBinary((a, b) -> a % b), NEVER_FAILS);
            functions.addGeneric(List.of(DECIMAL, DECIMAL), DECIMAL, DecimalArithmetic::remainder);
            UnsignedHuge.addBinary(functions, row -> UnsignedHuge.divide(row, true));
        }
        if (functions.declares("** ^ pow power", "Raises a number to a power.", "2 ** 3", "8.0")) {
            functions.add(List.of(DOUBLE, DOUBLE), DOUBLE, realBinary(Arithmetic::power), NEVER_FAILS);
        }
    }

    /** Adds an overload per integer type: {@code small} for up to 32 bits, where a long has room to spare. */
    static void addIntegers(Declarations<Body> functions, Body small, Body bigint, Body wide, Trait... traits) {
        for (Kind kind : ImplicitCasts.INTEGERS) {
            Body body = kind == BIGINT ? bigint : Type.of(kind).layout().isNarrow() ? small : wide;
            functions.add(List.of(kind, kind), kind, body, traits);
        }
    }

    private static void addReals(Declarations<Body> functions, Body body, Trait... traits) {
        functions.add(List.of(FLOAT, FLOAT), FLOAT, body, traits);
        functions.add(List.of(DOUBLE, DOUBLE), DOUBLE, body, traits);
    }

    /** Adds an overload per numeric type for a function that changes at most the sign. Only an integer can overflow. */
    static void addSigns(Declarations<Body> functions, Body narrow, Body wide, Body real, Trait... integerTraits) {
        for (Kind kind : ImplicitCasts.INTEGERS) {
            functions.add(List.of(kind), kind, Type.of(kind).layout().isNarrow() ? narrow : wide, integerTraits);
        }
        functions.add(List.of(FLOAT), FLOAT, real, NEVER_FAILS);
        functions.add(List.of(DOUBLE), DOUBLE, real, NEVER_FAILS);
        functions.addGeneric(List.of(DECIMAL), DECIMAL, arguments -> {
            Type type = ImplicitCasts.asDecimal(arguments.getFirst().type());
            return Implementation.of(List.of(type), type, type.layout().isNarrow() ? narrow : wide, NEVER_FAILS);
        });
    }

    static Body wideSum() {
        return SmallOperands.of(
                SmallOperands.Operation.SUM, rows(row -> row.set(row.wide(0).add(row.wide(1)))));
    }

    static Body wideDifference() {
        return SmallOperands.of(
                SmallOperands.Operation.DIFFERENCE,
                rows(row -> row.set(row.wide(0).subtract(row.wide(1)))));
    }

    static Body wideProduct() {
        return SmallOperands.of(
                SmallOperands.Operation.PRODUCT, rows(row -> row.set(row.wide(0).multiply(row.wide(1)))));
    }

    static Body narrowRemainder() {
        return dividing(binary((a, b) -> a % divisor(b)), by -> unary(by::remainder));
    }

    /** A body of narrow integers that takes a quicker form where its second argument is a constant above 1. */
    private static Body dividing(Body general, Function<Divisor, Body> byConstant) {
        return site -> site.constant(1)
                .map(Value::bits)
                .filter(value -> value > 1)
                .map(value -> byConstant.apply(Divisor.of(value)))
                .orElse(general)
                .kernel(site);
    }

    static Body wideRemainder() {
        return rows(row -> row.set(row.wide(0).remainder(divisor(row.wide(1)))));
    }

    private static long divisor(long value) {
        if (value == 0) {
            throw divisionByZero();
        }
        return value;
    }

    static double divisor(double value) {
        if (value == 0) {
            throw divisionByZero();
        }
        return value;
    }

    private static Int128 divisor(Int128 value) {
        if (value.signum() == 0) {
            throw divisionByZero();
        }
        return value;
    }

    static BasaltException divisionByZero() {
        return ErrorCode.INVALID_INPUT.error("division by zero");
    }

    /** As IEEE 754 has it, where Java gives NaN for 1 to a power that is not finite. */
    private static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }
}
