package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;

/**
 * The variance or standard deviation, by Welford's method, which does not lose a small spread of large values. The
 * state is the count, the mean and the sum of squared distances from it.
 */
final class Variance implements Accumulator {
    private final boolean sample;
    private final boolean root;

    Variance(boolean sample, boolean root) {
        this.sample = sample;
        this.root = root;
    }

    @Override
    public List<Layout> state() {
        return Words.longs(3);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        long[] values = ((LongVector) arguments[0]).values();
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            double value = Words.real(values, i);
            double distance = value - Words.real(rows, at + 1);
            Words.addReal(rows, at + 1, distance / (double) ++rows[at]);
            Words.addReal(rows, at + 2, distance * (value - Words.real(rows, at + 1)));
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        long[] source = from.rows();
        long[] rows = into.rows();
        for (int i = 0; i < count; i++) {
            int other = Words.at(from, i);
            int at = Words.at(into, i);
            if (rows[at] == 0) {
                System.arraycopy(source, other, rows, at, 3);
            } else if (source[other] != 0) {
                double share = (double) source[other] / (double) (rows[at] + source[other]);
                double distance = Words.real(source, other + 1) - Words.real(rows, at + 1);
                Words.addReal(rows, at + 1, distance * share);
                Words.addReal(
                        rows, at + 2, Words.real(source, other + 2) + distance * distance * share * (double) rows[at]);
                rows[at] += source[other];
            }
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            long freedom = rows[at] - (sample ? 1 : 0);
            if (freedom <= 0) {
                result.setNull(i);
                continue;
            }
            double variance = rows[at] == 1 ? 0 : Words.real(rows, at + 2) / (double) freedom;
            Words.setReal(((LongVector) result).values(), i, root ? Math.sqrt(variance) : variance);
        }
    }
}
