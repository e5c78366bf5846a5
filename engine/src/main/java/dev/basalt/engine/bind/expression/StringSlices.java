package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;

/** Binds {@code text[from:to]}. Positions count from 1, or back from -1, and both ends are included. */
final class StringSlices {
    private static final Expression ZERO = new Constant(Value.of(0L));
    private static final Expression ONE = new Constant(Value.of(1L));

    private static final Expression FARTHEST = new Constant(Value.of(Long.MAX_VALUE));

    private StringSlices() {}

    static Expression slice(Expression value, Expr.Slice slice, ExpressionBinder binder) {
        if (!value.type().plain().equals(Type.VARCHAR) && !value.type().equals(Type.NULL)) {
            throw Unsupported.of("a slice of " + value.type(), slice.operand().position());
        }
        Expression text = Operand.convert(value, Type.VARCHAR);
        if (slice.step() != null) {
            throw Unsupported.of("a step in the slice of a string", slice.position());
        }
        Expression from =
                slice.from() == null ? ONE : binder.repeated(slice.from()).as(Type.BIGINT);
        Expression to =
                slice.to() == null ? FARTHEST : binder.repeated(slice.to()).as(Type.BIGINT);
        if (Operand.of(from).folded().expression() instanceof Constant(Value start)
                && countsForward(start)
                && Operand.of(to).folded().expression() instanceof Constant(Value end)
                && countsForward(end)) {
            long first = Math.max(start.bits(), 1);
            return Expressions.call(
                    "substring",
                    text,
                    new Constant(Value.of(first)),
                    new Constant(Value.of(Math.max(end.bits() - first + 1, 0))));
        }
        Expression length = Expressions.call("length", text);
        Expression first = slice.from() == null ? ONE : atLeast(ONE, index(from, length));
        Expression last = slice.to() == null ? length : index(to, length);
        Expression count = Expressions.call("+", Expressions.call("-", last, first), ONE);
        return Expressions.call("substring", text, first, atLeast(ZERO, count));
    }

    /** The position counted from the start, and no further than just after the end. */
    private static Expression index(Expression written, Expression length) {
        Expression end = Expressions.call("+", length, ONE);
        return CallBinder.choose(
                new Comparison(Relation.LESS, written, ZERO),
                atLeast(ZERO, Expressions.call("+", end, written)),
                CallBinder.choose(new Comparison(Relation.GREATER, written, end), end, written));
    }

    private static Expression atLeast(Expression floor, Expression value) {
        return CallBinder.choose(new Comparison(Relation.LESS, value, floor), floor, value);
    }

    private static boolean countsForward(Value position) {
        return !position.isNull() && position.bits() >= 0;
    }
}
