package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;

/** The measures of shape. The state is the count, the mean, and the sums of the second to fourth powers of the distances from it (Pébay, 2008). */
final class Moments implements Accumulator {
    enum Measure {
        STANDARD_ERROR(0),
        SKEWNESS(2),
        KURTOSIS(3),
        POPULATION_KURTOSIS(1);

        private final int tooFew;

        Measure(int tooFew) {
            this.tooFew = tooFew;
        }
    }

    private static final int MEAN = 1;
    private static final int SQUARES = 2;
    private static final int CUBES = 3;
    private static final int FOURTHS = 4;

    private final Measure measure;
    private final long[] single = {1, 0, 0, 0, 0};

    Moments(Measure measure) {
        this.measure = measure;
    }

    @Override
    public List<Layout> state() {
        return Words.longs(single.length);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        long[] values = ((LongVector) arguments[0]).values();
        for (int i = 0; i < count; i++) {
            single[MEAN] = values[i];
            add(single, 0, states.rows(), Words.at(states, i));
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            add(from.rows(), Words.at(from, i), into.rows(), Words.at(into, i));
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            double n = (double) rows[at];
            double variance = Words.real(rows, at + SQUARES) / n;
            if (n <= measure.tooFew || (variance == 0 && measure != Measure.STANDARD_ERROR)) {
                result.setNull(i);
                continue;
            }
            double flatness = Words.real(rows, at + FOURTHS) / n / (variance * variance);
            Words.setReal(
                    ((LongVector) result).values(),
                    i,
                    switch (measure) {
                        case STANDARD_ERROR -> Math.sqrt(variance) / Math.sqrt(n);
                        case SKEWNESS ->
                            Math.sqrt(n * (n - 1))
                                    / (n - 2)
                                    * Words.real(rows, at + CUBES)
                                    / n
                                    / (variance * Math.sqrt(variance));
                        case KURTOSIS -> (n - 1) * ((n + 1) * flatness - 3 * (n - 1)) / ((n - 2) * (n - 3));
                        case POPULATION_KURTOSIS -> flatness - 3;
                    });
        }
    }

    private static void add(long[] source, int other, long[] rows, int at) {
        if (source[other] == 0) {
            return;
        }
        if (rows[at] == 0) {
            System.arraycopy(source, other, rows, at, FOURTHS + 1);
            return;
        }
        double a = (double) rows[at];
        double b = (double) source[other];
        double distance = Words.real(source, other + MEAN) - Words.real(rows, at + MEAN);
        double step = distance / (a + b);
        double spread = distance * step * a * b;
        double ownSquares = Words.real(rows, at + SQUARES);
        double squares = Words.real(source, other + SQUARES);
        double cubes = Words.real(source, other + CUBES);
        Words.addReal(
                rows,
                at + FOURTHS,
                Words.real(source, other + FOURTHS)
                        + step * step * (spread * (a * a - a * b + b * b) + 6 * (a * a * squares + b * b * ownSquares))
                        + 4 * step * (a * cubes - b * Words.real(rows, at + CUBES)));
        Words.addReal(rows, at + CUBES, cubes + step * (spread * (a - b) + 3 * (a * squares - b * ownSquares)));
        Words.addReal(rows, at + SQUARES, squares + spread);
        Words.addReal(rows, at + MEAN, step * b);
        rows[at] += source[other];
    }
}
