package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.value.BitStrings;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Combines bit strings of one length with a bitwise operation. The state is the result so far, and empty before the first row. */
final class BitFold implements Accumulator {
    private final IntBinaryOperator operation;
    private final Slice state = new Slice();
    private final Slice value = new Slice();

    BitFold(IntBinaryOperator operation) {
        this.operation = operation;
    }

    @Override
    public List<Layout> state() {
        return List.of(Layout.VIEW);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        for (int i = 0; i < count; i++) {
            add(((ViewVector) arguments[0]).read(i, value), states, Words.at(states, i));
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            if (read(from, Words.at(from, i), value).length() > 0) {
                add(value, into, Words.at(into, i));
            }
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        for (int i = 0; i < count; i++) {
            if (read(states, Words.at(states, i), state).length() == 0) {
                result.setNull(i);
            } else {
                ((ViewVector) result).set(i, state.array(), state.offset(), state.length());
            }
        }
    }

    private void add(Slice bits, States states, int at) {
        if (read(states, at, state).length() == 0) {
            start(bits, states, at);
        } else {
            BitStrings.combine(state, bits, operation);
            changed(state, states, at);
        }
    }

    static Slice read(States states, int at, Slice into) {
        return into.read(
                states.rows()[at],
                states.rows()[at + 1],
                states.heap().buffers().array());
    }

    static void start(Slice bits, States states, int at) {
        if (bits.length() > Views.MAX_INLINE) {
            states.rows()[at + 1] = states.heap().store(bits.array(), bits.offset(), bits.length());
        }
        changed(bits, states, at);
    }

    /** A long string has been changed where it lies, but its view repeats the first bytes. */
    static void changed(Slice bits, States states, int at) {
        states.rows()[at] = Views.head(bits.array(), bits.offset(), bits.length());
        if (bits.length() <= Views.MAX_INLINE) {
            states.rows()[at + 1] = Views.inlineTail(bits.array(), bits.offset(), bits.length());
        }
    }
}
