package dev.basalt.engine.function.numeric;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.binary;
import static dev.basalt.engine.function.loop.Bodies.realBinary;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.Set;

/** The types and bodies of decimal operators. A result is checked only where its precision had to be capped. */
final class DecimalArithmetic {
    private DecimalArithmetic() {}

    static Implementation<Body> sum(List<Argument> arguments, boolean subtract) {
        Type left = operand(arguments, 0);
        Type right = operand(arguments, 1);
        int needed = alignedPrecision(left, right) + 1;
        Type result = Type.decimal(Math.min(needed, Type.MAX_PRECISION), Math.max(left.scale(), right.scale()));
        Body body;
        if (result.layout().isNarrow()) {
            body = subtract ? binary((a, b) -> a - b) : binary((a, b) -> a + b);
        } else {
            body = subtract ? Arithmetic.wideDifference() : Arithmetic.wideSum();
        }
        return implement(List.of(align(left, result), align(right, result)), result, body, needed);
    }

    /** Factors of 64 bits keep their product there, unless its decimal places alone would fill that. */
    static Implementation<Body> product(List<Argument> arguments) {
        Type left = operand(arguments, 0);
        Type right = operand(arguments, 1);
        int needed = left.precision() + right.precision();
        int scale = left.scale() + right.scale();
        if (scale > Type.MAX_PRECISION) {
            throw ErrorCode.OUT_OF_RANGE.error(
                    "%s * %s needs %d decimal places, and 38 is the most; cast a factor to DOUBLE or to fewer places"
                            .formatted(left, right, scale));
        }
        boolean narrow = left.layout().isNarrow() && right.layout().isNarrow() && scale < Type.MAX_NARROW_PRECISION;
        Type result = Type.decimal(Math.min(needed, narrow ? Type.MAX_NARROW_PRECISION : Type.MAX_PRECISION), scale);
        Body body;
        if (!result.layout().isNarrow()) {
            body = Arithmetic.wideProduct();
        } else {
            body = needed == result.precision() ? binary((a, b) -> a * b) : binary(Math::multiplyExact);
        }
        return implement(List.of(left, right), result, body, needed);
    }

    static Implementation<Body> remainder(List<Argument> arguments) {
        Type left = operand(arguments, 0);
        Type right = operand(arguments, 1);
        int precision = alignedPrecision(left, right);
        if (precision > Type.MAX_PRECISION) {
            Body body = realBinary((a, b) -> a % Arithmetic.divisor(b));
            return Implementation.of(List.of(Type.DOUBLE, Type.DOUBLE), Type.DOUBLE, body);
        }
        Type result = Type.decimal(precision, Math.max(left.scale(), right.scale()));
        Body body = result.layout().isNarrow() ? Arithmetic.narrowRemainder() : Arithmetic.wideRemainder();
        return Implementation.of(List.of(align(left, result), align(right, result)), result, body);
    }

    private static Type operand(List<Argument> arguments, int index) {
        return ImplicitCasts.asDecimal(arguments.get(index).type());
    }

    private static int alignedPrecision(Type left, Type right) {
        int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
        return whole + Math.max(left.scale(), right.scale());
    }

    /** An operand with the result's scale needs no cast: the wide bodies read narrow values too. */
    private static Type align(Type operand, Type result) {
        return operand.scale() == result.scale() ? operand : result;
    }

    private static Implementation<Body> implement(List<Type> parameters, Type result, Body body, int neededPrecision) {
        return new Implementation<>(
                parameters, result, body, neededPrecision <= result.precision() ? Set.of(NEVER_FAILS) : Set.of());
    }
}
