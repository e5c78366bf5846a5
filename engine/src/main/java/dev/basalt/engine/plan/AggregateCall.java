package dev.basalt.engine.plan;

import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Functions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of a {@link Plan.Aggregate}. A projection below it computes the arguments.
 *
 * @param filter a BOOLEAN column that must be true for a row to count
 */
public record AggregateCall(
        Column output,
        BoundAggregate function,
        List<Column> arguments,
        boolean distinct,
        @Nullable Column filter) implements Serializable {

    /** A built-in function of one column, which it must take as it is. */
    public static AggregateCall of(Column output, String name, Column argument) {
        return new AggregateCall(
                output,
                Functions.aggregate(name, List.of(Argument.of(argument.type()))),
                List.of(argument),
                false,
                null);
    }

    /** The arguments, then the filter. */
    public List<Column> inputs() {
        List<Column> inputs = new ArrayList<>(arguments);
        if (filter != null) {
            inputs.add(filter);
        }
        return inputs;
    }
}
