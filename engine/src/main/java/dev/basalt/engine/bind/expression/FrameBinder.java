package dev.basalt.engine.bind.expression;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.WindowSpec;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Binds a window's frame. For RANGE, it computes the key at each edge in a type wide enough not to overflow or wrap. */
final class FrameBinder {
    private static final WindowSpec.Frame DEFAULT = new WindowSpec.Frame(
            WindowSpec.Unit.RANGE,
            new WindowSpec.Bound(WindowSpec.BoundKind.UNBOUNDED_PRECEDING, null),
            new WindowSpec.Bound(WindowSpec.BoundKind.CURRENT_ROW, null),
            WindowSpec.Exclusion.NO_OTHERS);

    private final WindowSpec window;
    private final WindowSpec.Frame written;
    private final List<Expression> keys;
    private final ExpressionBinder binder;

    /** {@code keys} are the window's ORDER BY. */
    FrameBinder(WindowSpec window, List<Expression> keys, ExpressionBinder binder) {
        this.window = window;
        this.written = Objects.requireNonNullElse(window.frame(), DEFAULT);
        this.keys = keys;
        this.binder = binder;
    }

    Frame bind() {
        Frame.Edge start = edge(written.start());
        Frame.Edge end = edge(written.end());
        Frame.Exclusion exclusion = Frame.Exclusion.valueOf(written.exclusion().name());
        if (start.side() == Frame.Side.UNBOUNDED && end.side() == Frame.Side.UNBOUNDED) {
            return new Frame(Frame.Unit.ROWS, start, end, exclusion, null);
        }
        Type type = Type.BIGINT;
        Expression key = null;
        List<Expression> values =
                Stream.of(start.value(), end.value()).filter(Objects::nonNull).toList();
        if (written.unit() == WindowSpec.Unit.RANGE && !values.isEmpty()) {
            List<Operand> operands = Stream.concat(Stream.of(rangeKey()), values.stream())
                    .map(Operand::of)
                    .toList();
            type = Operand.comparisonType(operands, Relation.LESS);
            key = input(rangeKey(), type);
        }
        return new Frame(
                Frame.Unit.valueOf(written.unit().name()),
                converted(start, type),
                converted(end, type),
                exclusion,
                key);
    }

    private Frame.Edge converted(Frame.Edge edge, Type type) {
        return edge.value() == null ? edge : new Frame.Edge(edge.side(), input(edge.value(), type));
    }

    private Expression input(Expression expression, Type type) {
        return binder.block().windows().input(Operand.convert(expression, type), window.position());
    }

    private Frame.Edge edge(WindowSpec.Bound bound) {
        Expr offset = bound.offset();
        if (offset == null) {
            // Without an order, all rows are peers.
            boolean bounded = bound.kind() == WindowSpec.BoundKind.CURRENT_ROW
                    && (written.unit() == WindowSpec.Unit.ROWS || !keys.isEmpty());
            return bounded ? new Frame.Edge(Frame.Side.CURRENT_ROW, null) : Frame.Edge.UNBOUNDED;
        }
        Frame.Side side = Frame.Side.valueOf(bound.kind().name());
        if (written.unit() != WindowSpec.Unit.RANGE) {
            return new Frame.Edge(side, binder.bind(offset, Type.BIGINT));
        }
        Expression key = rangeKey();
        boolean subtracts = (side == Frame.Side.PRECEDING)
                != binder.context().defaultOrder().isDescending(window.orderBy().getFirst());
        Operand distance = offset instanceof Expr.StringLiteral && !key.type().isNumeric()
                ? Operand.of(binder.bind(offset, Type.INTERVAL))
                : binder.operand(offset);
        if (distance.expression().type().equals(Type.NULL)) {
            throw ErrorCode.BINDING.error("the offset of RANGE cannot be NULL", offset.position());
        }
        try {
            return new Frame.Edge(side, CallBinder.scalar(subtracts ? "-" : "+", List.of(Operand.of(key), distance)));
        } catch (BasaltException error) {
            throw error.at(offset.position());
        }
    }

    private Expression rangeKey() {
        if (keys.size() != 1) {
            throw ErrorCode.BINDING.error(
                    "a RANGE frame with an offset needs exactly one key in ORDER BY", window.position());
        }
        Expression key = keys.getFirst();
        Type type = key.type();
        if (type.isInteger()) {
            return Operand.convert(key, type.layout().width() < Long.BYTES ? Type.BIGINT : Type.HUGEINT);
        }
        if (type.isDecimal() && type.precision() == Type.MAX_NARROW_PRECISION) {
            return Operand.convert(key, Type.decimal(type.precision() + 1, type.scale()));
        }
        return type.equals(Type.TIME)
                ? Expressions.call("+", new Expression.Constant(Value.ofBits(Type.DATE, 0)), key)
                : key;
    }
}
