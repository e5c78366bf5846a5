package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;

/** The sum or mean of doubles. The state is the sum, then the count. */
final class RealSum implements Accumulator {
    private final boolean mean;

    RealSum(boolean mean) {
        this.mean = mean;
    }

    @Override
    public List<Layout> state() {
        return Words.longs(2);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        long[] values = ((LongVector) arguments[0]).values();
        long[] rows = states.rows();
        int[] addresses = states.addresses();
        int offset = states.offset();
        for (int i = 0; i < count; i++) {
            int at = addresses[i] + offset;
            Words.addReal(rows, at, Words.real(values, i));
            rows[at + 1]++;
        }
    }

    /** Adds in row order, so that the result does not depend on where batches end. */
    @Override
    public void updateOne(FlatVector[] arguments, int count, States states) {
        if (count == 0) {
            return;
        }
        long[] values = ((LongVector) arguments[0]).values();
        int at = Words.at(states, 0);
        double sum = Words.real(states.rows(), at);
        for (int i = 0; i < count; i++) {
            sum += Words.real(values, i);
        }
        Words.setReal(states.rows(), at, sum);
        states.rows()[at + 1] += count;
    }

    @Override
    public boolean prefersOneState() {
        return true;
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            int other = Words.at(from, i);
            int at = Words.at(into, i);
            Words.addReal(into.rows(), at, Words.real(from.rows(), other));
            into.rows()[at + 1] += from.rows()[other + 1];
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        long[] values = ((LongVector) result).values();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            long seen = states.rows()[at + 1];
            if (seen == 0) {
                result.setNull(i);
            } else {
                Words.setReal(values, i, Words.real(states.rows(), at) / (mean ? (double) seen : 1));
            }
        }
    }
}
