package dev.basalt.engine.plan;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The values of a statement's parameters while it is planned. Reading one <em>pins</em> it: the plan may then depend on that
 * value, and is used again only where the parameter has the same.
 */
public final class ParameterValues implements Serializable {
    /** The number of the parameter that stands for the instant at which the transaction began. */
    public static final int CLOCK = 0;

    private static final long serialVersionUID = 1;

    private final transient Map<Integer, Value> pinned = new HashMap<>();
    private transient List<Value> values;

    /** The values are listed by their numbers, and so start with the clock. */
    public ParameterValues(List<Value> values) {
        this.values = values;
    }

    public boolean has(int number) {
        return number < values.size();
    }

    public Value pin(int number) {
        return pinned.computeIfAbsent(number, values::get);
    }

    /** The parameter without its value. A NULL needs no pin, since its type tells it. */
    public Expression unpinned(int number) {
        Value value = values.get(number);
        return value.type().equals(Type.NULL)
                ? new Expression.Constant(value)
                : new Expression.Parameter(number, value.type(), this);
    }

    /** Lets go of the values that are not pinned, once the plan is made. */
    public void endPlanning() {
        values = List.of();
    }

    public long pinnedBytes() {
        return pinned.values().stream().mapToLong(value -> value.bytes().length).sum();
    }

    /** Whether other values, of the same types, agree with those that are pinned. */
    public boolean agreeWith(List<Value> others) {
        for (Map.Entry<Integer, Value> pin : pinned.entrySet()) {
            if (!pin.getValue().equals(others.get(pin.getKey()))) {
                return false;
            }
        }
        return true;
    }
}
