package dev.basalt.engine.plan;

import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One function of a {@link Plan.Window}. Each of its expressions, those of the frame too, is a column or a constant.
 *
 * @param aggregate present exactly for {@link WindowFunction#AGGREGATE}
 * @param order the order in which the function sees the frame's rows, where that is not the window's
 */
public record WindowCall(
        Column output,
        WindowFunction function,
        @Nullable BoundAggregate aggregate,
        List<Expression> arguments,
        boolean distinct,
        boolean ignoreNulls,
        @Nullable Expression filter,
        List<SortKey> order,
        Frame frame)
        implements Serializable {
    /** A call that has nothing but arguments, and sees the whole partition. */
    public static WindowCall of(Column output, WindowFunction function, Expression... arguments) {
        return new WindowCall(
                output, function, null, List.of(arguments), false, false, null, List.of(), Frame.PARTITION);
    }

    /** The call under another name, with its inputs replaced. A column must be replaced by a column. */
    public WindowCall renamed(Column newOutput, UnaryOperator<Expression> map) {
        return new WindowCall(
                newOutput,
                function,
                aggregate,
                Expressions.mapAll(arguments, map),
                distinct,
                ignoreNulls,
                filter == null ? null : map.apply(filter),
                order.stream()
                        .map(key -> key.on((Column) map.apply(key.column())))
                        .toList(),
                frame.map(map));
    }

    public List<Expression> inputs() {
        List<Expression> inputs = new ArrayList<>(arguments);
        order.forEach(key -> inputs.add(key.column()));
        Stream.of(filter, frame.key(), frame.start().value(), frame.end().value())
                .filter(Objects::nonNull)
                .forEach(inputs::add);
        return inputs;
    }

    /** A column's value in the next row, or NULL. */
    public static WindowCall ofNext(Column output, Column value) {
        return of(
                output,
                WindowFunction.LEAD,
                value,
                new Expression.Constant(Value.of(1L)),
                Expressions.nullOf(value.type()));
    }
}
