package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;

/** Covariance, correlation and the regression of the first argument on the second, computed as {@link Variance} is. The constants name the words of the state. */
final class Covariance implements Accumulator {
    enum Measure {
        SAMPLE,
        POPULATION,
        CORRELATION,
        FIRST_MEAN,
        SECOND_MEAN,
        FIRST_SQUARES,
        SECOND_SQUARES,
        SUM_OF_PRODUCTS,
        SLOPE,
        INTERCEPT,
        DETERMINATION
    }

    private static final int ROWS = 0;
    private static final int MEAN_X = 1;
    private static final int MEAN_Y = 2;
    private static final int PRODUCTS = 3;
    private static final int SQUARES_X = 4;
    private static final int SQUARES_Y = 5;

    private final Measure measure;
    private final int words;

    Covariance(Measure measure) {
        this.measure = measure;
        words = 1 + (measure == Measure.SAMPLE || measure == Measure.POPULATION ? PRODUCTS : SQUARES_Y);
    }

    @Override
    public List<Layout> state() {
        return Words.longs(words);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        long[] xs = ((LongVector) arguments[0]).values();
        long[] ys = ((LongVector) arguments[1]).values();
        for (int i = 0; i < count; i++) {
            join(states.rows(), Words.at(states, i), 1, Words.real(xs, i), Words.real(ys, i));
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        long[] source = from.rows();
        for (int i = 0; i < count; i++) {
            int other = Words.at(from, i);
            int at = Words.at(into, i);
            if (source[other + ROWS] != 0) {
                double meanX = Words.real(source, other + MEAN_X);
                join(into.rows(), at, source[other + ROWS], meanX, Words.real(source, other + MEAN_Y));
                for (int word = PRODUCTS; word < words; word++) {
                    Words.addReal(into.rows(), at + word, Words.real(source, other + word));
                }
            }
        }
    }

    /** Adds so many rows that all lie at one point. */
    private void join(long[] rows, int at, long added, double x, double y) {
        double total = (double) (rows[at + ROWS] + added);
        double weight = (double) rows[at + ROWS] * (double) added;
        double distanceX = x - Words.real(rows, at + MEAN_X);
        double distanceY = y - Words.real(rows, at + MEAN_Y);
        rows[at + ROWS] += added;
        Words.addReal(rows, at + MEAN_X, distanceX * (double) added / total);
        Words.addReal(rows, at + MEAN_Y, distanceY * (double) added / total);
        Words.addReal(rows, at + PRODUCTS, weight * distanceX * distanceY / total);
        if (words > SQUARES_Y) {
            Words.addReal(rows, at + SQUARES_X, weight * distanceX * distanceX / total);
            Words.addReal(rows, at + SQUARES_Y, weight * distanceY * distanceY / total);
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            long freedom = rows[at + ROWS] - (measure == Measure.SAMPLE ? 1 : 0);
            boolean needsSpread = measure == Measure.INTERCEPT || measure == Measure.DETERMINATION;
            if (freedom <= 0 || (needsSpread && Words.real(rows, at + SQUARES_Y) == 0)) {
                result.setNull(i);
            } else {
                Words.setReal(((LongVector) result).values(), i, value(rows, at, (double) freedom));
            }
        }
    }

    private double value(long[] rows, int at, double freedom) {
        double products = Words.real(rows, at + PRODUCTS);
        return switch (measure) {
            case SAMPLE, POPULATION -> products / freedom;
            case CORRELATION ->
                products / Math.sqrt(Words.real(rows, at + SQUARES_X) * Words.real(rows, at + SQUARES_Y));
            case FIRST_MEAN -> Words.real(rows, at + MEAN_X);
            case SECOND_MEAN -> Words.real(rows, at + MEAN_Y);
            case FIRST_SQUARES -> Words.real(rows, at + SQUARES_X);
            case SECOND_SQUARES -> Words.real(rows, at + SQUARES_Y);
            case SUM_OF_PRODUCTS -> products;
            case SLOPE -> products / Words.real(rows, at + SQUARES_Y);
            case INTERCEPT ->
                Words.real(rows, at + MEAN_X)
                        - products / Words.real(rows, at + SQUARES_Y) * Words.real(rows, at + MEAN_Y);
            case DETERMINATION ->
                Words.real(rows, at + SQUARES_X) == 0
                        ? 1
                        : products * products / (Words.real(rows, at + SQUARES_X) * Words.real(rows, at + SQUARES_Y));
        };
    }
}
