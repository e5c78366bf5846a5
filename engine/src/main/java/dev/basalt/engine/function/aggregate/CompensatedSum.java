package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;

/** A sum or mean that keeps what each addition rounds away (Neumaier, 1974). The state is the count, the sum and that remainder. */
final class CompensatedSum implements Accumulator {
    private final boolean mean;

    CompensatedSum(boolean mean) {
        this.mean = mean;
    }

    @Override
    public List<Layout> state() {
        return Words.longs(3);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        long[] values = ((LongVector) arguments[0]).values();
        for (int i = 0; i < count; i++) {
            add(states.rows(), Words.at(states, i), 1, Words.real(values, i), 0);
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            int at = Words.at(from, i);
            add(
                    into.rows(),
                    Words.at(into, i),
                    from.rows()[at],
                    Words.real(from.rows(), at + 1),
                    Words.real(from.rows(), at + 2));
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            double sum = Words.real(rows, at + 1);
            Words.setReal(
                    ((LongVector) result).values(),
                    i,
                    (Double.isFinite(sum) ? sum + Words.real(rows, at + 2) : sum) / (double) (mean ? rows[at] : 1));
            if (rows[at] == 0) {
                result.setNull(i);
            }
        }
    }

    private static void add(long[] rows, int at, long count, double value, double remainder) {
        double before = Words.real(rows, at + 1);
        double sum = before + value;
        double taken = sum - before;
        rows[at] += count;
        Words.setReal(rows, at + 1, sum);
        Words.addReal(rows, at + 2, (before - (sum - taken)) + (value - taken) + remainder);
    }
}
