package dev.basalt.engine.function.loop;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** Combines 64-bit values with one operator. The state is 1 once a row was seen, then the value. Only its {@link Clones} run. */
final class ReduceLoop implements Accumulator {
    private static final boolean REAL =
            (Boolean) Clones.shape(MethodHandles.lookup(), List.class).getFirst();

    private final Object operator;

    ReduceLoop(Object operator) {
        this.operator = operator;
    }

    @Override
    public List<Layout> state() {
        return List.of(Layout.LONG, Layout.LONG);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        long[] values = ((LongVector) arguments[0]).values();
        for (int i = 0; i < count; i++) {
            add(states, i, values[i]);
        }
    }

    @Override
    public void updateOne(FlatVector[] arguments, int count, States states) {
        if (count > 0) {
            long[] values = ((LongVector) arguments[0]).values();
            long total = values[0];
            for (int i = 1; i < count; i++) {
                total = combine(total, values[i]);
            }
            add(states, 0, total);
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            int at = from.addresses()[i] + from.offset();
            if (from.rows()[at] != 0) {
                add(into, i, from.rows()[at + 1]);
            }
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        for (int i = 0; i < count; i++) {
            int at = states.addresses()[i] + states.offset();
            ((LongVector) result).values()[i] = states.rows()[at + 1];
            if (states.rows()[at] == 0) {
                result.setNull(i);
            }
        }
    }

    private void add(States states, int state, long value) {
        long[] rows = states.rows();
        int at = states.addresses()[state] + states.offset();
        rows[at + 1] = rows[at] == 0 ? value : combine(rows[at + 1], value);
        rows[at] = 1;
    }

    private long combine(long left, long right) {
        return REAL
                ? Double.doubleToRawLongBits(((DoubleBinaryOperator) operator)
                        .applyAsDouble(Double.longBitsToDouble(left), Double.longBitsToDouble(right)))
                : ((LongBinaryOperator) operator).applyAsLong(left, right);
    }
}
