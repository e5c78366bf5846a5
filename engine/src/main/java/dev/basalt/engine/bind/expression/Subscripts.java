package dev.basalt.engine.bind.expression;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds {@code value[i]} and {@code value[from:to:step]} by the value's type. */
final class Subscripts {
    private Subscripts() {}

    static Expression bind(Expr.Subscript subscript, ExpressionBinder binder) {
        return element(binder.bind(subscript.operand()), binder.operand(subscript.index()));
    }

    static Expression element(Expression value, Operand index) {
        String function = switch (value.type().kind()) {
            case LIST -> "list_extract";
            case MAP -> "map_extract_value";
            case STRUCT -> "struct_extract";
            case JSON -> "json_extract";
            case UNION -> "union_extract";
            case VARIANT -> "variant_extract";
            case NULL -> index.expression().type().equals(Type.VARCHAR) ? "struct_extract" : "list_extract";
            case VARCHAR, ENUM -> "substring";
            default -> throw ErrorCode.BINDING.error("a value of type " + value.type() + " takes no subscript");
        };
        return function.equals("substring")
                ? Collations.like(value, Expressions.call(function, value, index.as(Type.BIGINT), number(1)))
                : CallBinder.scalar(function, List.of(Operand.of(value), index));
    }

    static Expression slice(Expr.Slice slice, ExpressionBinder binder) {
        return slice(binder.operand(slice.operand()).expression(), slice, binder);
    }

    /** {@code operand} is that of the slice, already bound. */
    static Expression slice(Expression operand, Expr.Slice slice, ExpressionBinder binder) {
        Expression value = Expressions.share(binder.block().deferred().once(operand));
        if (value.type().kind() != Kind.LIST) {
            return Collations.like(value, StringSlices.slice(value, slice, binder));
        }
        Expression step =
                slice.step() == null ? number(1) : binder.repeated(slice.step()).as(Type.BIGINT);
        return Expressions.call(
                "list_slice", value, end(slice.from(), 1, step, binder), end(slice.to(), -1, step, binder), step);
    }

    /** An end that is left out is the list's first or last position, and with a negative step the other. */
    private static Expression end(@Nullable Expr written, long forwards, Expression step, ExpressionBinder binder) {
        return written != null
                ? binder.bind(written, Type.BIGINT)
                : CallBinder.choose(
                        new Expression.Comparison(Relation.LESS, step, number(0)), number(-forwards), number(forwards));
    }

    private static Expression number(long value) {
        return new Constant(Value.of(value));
    }
}
