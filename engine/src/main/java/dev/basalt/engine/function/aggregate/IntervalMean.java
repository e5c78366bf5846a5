package dev.basalt.engine.function.aggregate;

import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.WideVector;
import java.util.List;

/** The mean of intervals. The state is the count and the sums of the months, the days, and the microseconds as whole days and a rest. */
final class IntervalMean implements Accumulator {
    private static final int WORDS = 5;

    private final long[] single = new long[WORDS];
    private final Int128 micros = new Int128();

    @Override
    public List<Layout> state() {
        return Words.longs(WORDS);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        WideVector intervals = (WideVector) arguments[0];
        for (int i = 0; i < count; i++) {
            single[0] = 1;
            single[1] = Intervals.months(intervals.low(i));
            single[2] = Intervals.days(intervals.low(i));
            single[3] = 0;
            single[4] = intervals.high(i);
            add(single, 0, states.rows(), Words.at(states, i));
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            add(from.rows(), Words.at(from, i), into.rows(), Words.at(into, i));
        }
    }

    /** What the division leaves of the months goes to the days, and so on. */
    @Override
    public void finish(States states, int count, FlatVector result) {
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            long n = rows[at];
            if (n == 0) {
                result.setNull(i);
                continue;
            }
            long days = rows[at + 2] + rows[at + 1] % n * Intervals.DAYS_PER_MONTH;
            micros.set(days % n + rows[at + 3])
                    .multiply(MICROS_PER_DAY)
                    .add(rows[at + 4])
                    .divideBy(n);
            ((WideVector) result).set(i, micros.low(), Intervals.low((int) (rows[at + 1] / n), (int) (days / n)));
        }
    }

    private static void add(long[] source, int other, long[] rows, int at) {
        for (int word = 0; word < WORDS - 1; word++) {
            rows[at + word] += source[other + word];
        }
        long rest = rows[at + 4] + source[other + 4] % MICROS_PER_DAY;
        rows[at + 3] += source[other + 4] / MICROS_PER_DAY + rest / MICROS_PER_DAY;
        rows[at + 4] = rest % MICROS_PER_DAY;
    }
}
