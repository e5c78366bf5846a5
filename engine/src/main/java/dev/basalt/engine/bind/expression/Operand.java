package dev.basalt.engine.bind.expression;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.ClockReading;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A bound expression that has yet to be converted to the type in which it meets others.
 *
 * @param literal whether it is a bare string or integer, which converts more freely than its type does
 */
public record Operand(Expression expression, boolean literal) {
    private static final long LONG_PARTS_BYTES = 1 << 14;

    public static Operand of(Expression expression) {
        return new Operand(expression, false);
    }

    public Argument argument() {
        return expression instanceof Constant(Value value)
                ? new Argument(value.type(), value, literal)
                : new Argument(expression.type(), null, literal && expression instanceof Expression.Parameter);
    }

    Expression as(Type type) {
        return convert(expression, type);
    }

    /** What is compared in its place, once it has the type. */
    Expression key(Type type) {
        return Collations.key(as(type));
    }

    /** With its value, if that is known now. What fails is left as it is, since it may never be reached. */
    public Operand folded() {
        if (expression instanceof Constant
                || expression instanceof Expression.Parameter
                || ClockReading.isUnpacked(expression)
                || !isConstant(expression)) {
            return this;
        }
        try {
            return of(new Constant(Constants.evaluate(expression)));
        } catch (BasaltException failsIfReached) {
            return this;
        }
    }

    /**
     * The value of a constant expression in its place, if that frees long values that were computed for its parts.
     *
     * @param before what {@link TaskContext#chargedToPlan} was before the expression was bound
     */
    static Expression withoutLongParts(Expression expression, long before) {
        long parts = TaskContext.chargedToPlan() - before;
        if (parts < LONG_PARTS_BYTES || expression instanceof Constant) {
            return expression;
        }
        Expression folded = of(expression).folded().expression();
        if (folded instanceof Constant) {
            TaskContext.chargePlan(-parts);
        }
        return folded;
    }

    /** In a form that may stand in many positions. A large constant is computed now, and not again for each of them. */
    public Operand shared() {
        return Expressions.isLarge(expression) ? of(Expressions.share(folded().expression())) : this;
    }

    public static boolean isConstant(Expression expression) {
        return Expressions.firstColumns(expression, 1).isEmpty() && !Expressions.isVolatile(expression);
    }

    /** A strict cast, which is known to exist. */
    public static Expression convert(Expression expression, Type type) {
        if (expression.type().equals(type)) {
            return expression;
        }
        if (expression.type().equals(Type.NULL) && expression instanceof Constant) {
            return Expressions.nullOf(type);
        }
        Expression exact = ClockReading.converted(expression, type);
        if (exact != null) {
            return exact;
        }
        Expression.Cast cast = new Expression.Cast(expression, type, false);
        Expressions.function(cast);
        return cast;
    }

    static List<Argument> arguments(List<Operand> operands) {
        return operands.stream().map(Operand::argument).toList();
    }

    /** The operands in the one type that holds them all, as the branches of CASE are. */
    public static List<Expression> unify(List<Operand> operands, String index) {
        Type type = Coercion.common(arguments(operands))
                .orElseThrow(() -> ErrorCode.BINDING.error(
                        "cannot mix values of type " + typeNames(operands) + " in " + index + " without a cast"));
        return operands.stream().map(operand -> operand.as(type)).toList();
    }

    /** Text meets another type in a test of equality only: the two would not order alike. */
    static Type comparisonType(List<Operand> operands, Relation relation) {
        List<Argument> arguments = arguments(operands);
        boolean equality = relation == Relation.EQUAL || relation == Relation.NOT_EQUAL || relation.seesNulls();
        return Coercion.forComparison(arguments)
                .filter(type -> equality || Coercion.common(arguments).isPresent())
                .orElseThrow(() -> ErrorCode.BINDING.error(
                        "cannot compare values of type " + typeNames(operands) + " without a cast"));
    }

    private static String typeNames(List<Operand> operands) {
        return operands.stream()
                .map(operand -> operand.expression().type())
                .filter(type -> !type.equals(Type.NULL))
                .map(Type::toString)
                .distinct()
                .collect(Collectors.joining(" and "));
    }
}
