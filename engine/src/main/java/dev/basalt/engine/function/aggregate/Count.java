package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;

/** Counts the rows that it is given, in one word. */
final class Count implements Accumulator {
    @Override
    public List<Layout> state() {
        return List.of(Layout.LONG);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        long[] rows = states.rows();
        int[] addresses = states.addresses();
        int offset = states.offset();
        for (int i = 0; i < count; i++) {
            rows[addresses[i] + offset]++;
        }
    }

    @Override
    public void updateOne(FlatVector[] arguments, int count, States states) {
        if (count > 0) {
            states.rows()[Words.at(states, 0)] += count;
        }
    }

    @Override
    public boolean prefersOneState() {
        return true;
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            into.rows()[Words.at(into, i)] += from.rows()[Words.at(from, i)];
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        long[] counts = ((LongVector) result).values();
        for (int i = 0; i < count; i++) {
            counts[i] = states.rows()[Words.at(states, i)];
        }
    }
}
