package dev.basalt.engine.function.aggregate;

import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;

import dev.basalt.engine.function.FrameStatistic;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.WideVector;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/** The median of the distances from the median, of values of up to 64 bits. For times it is an interval. */
final class MedianDeviation extends Collector implements FrameStatistic.OfSorted {
    private final Type type;
    private final NarrowQuantile values;
    private final int[] middle = new int[2];

    MedianDeviation(Type type) {
        this.type = type;
        values = new NarrowQuantile(type, new Quantiles(type, Quantiles.Method.CONTINUOUS, new double[0], false));
    }

    @Override
    public Optional<FrameStatistic> asFrameStatistic() {
        return Optional.of(this);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        values.update(arguments, count, states);
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        for (int i = first; i < first + count; i++) {
            int size = buffer.open(states, i, 0).size();
            if (size == 0) {
                result.setNull(i);
                continue;
            }
            long median = median(buffer.start(), size / Long.BYTES);
            // The distances borrow the end of the buffer, so that they count against the budget.
            int distances = buffer.extend(size);
            byte[] bytes = buffer.bytes();
            for (int at = 0; at < size; at += Long.BYTES) {
                long value = value(LittleEndian.getLong(bytes, buffer.start() + at));
                LittleEndian.putLong(bytes, distances + at, distance(value, median));
            }
            long deviation = median(distances, size / Long.BYTES);
            buffer.truncate(size);
            store(deviation, result, i);
        }
    }

    @Override
    public void write(IntToLongFunction sorted, int size, FlatVector result, int row) {
        if (size == 0) {
            result.setNull(row);
            return;
        }
        long low = sorted.applyAsLong((size - 1) / 2);
        long median = size % 2 == 1 ? low : Quantiles.between(type, low, sorted.applyAsLong(size / 2), 0.5);
        long near = reach(sorted, size, median, (size + 1) / 2);
        store(
                size % 2 == 1 ? near : Quantiles.between(type, near, reach(sorted, size, median, size / 2 + 1), 0.5),
                result,
                row);
    }

    /** The greatest distance among the {@code count} values nearest to the median, which are neighbours and so can be searched for. */
    private long reach(IntToLongFunction sorted, int size, long median, int count) {
        int start = 0;
        for (int last = size - count; start < last; ) {
            int tried = (start + last) >>> 1;
            if (distance(sorted.applyAsLong(tried), median) > distance(sorted.applyAsLong(tried + count), median)) {
                start = tried + 1;
            } else {
                last = tried;
            }
        }
        return Math.max(
                distance(sorted.applyAsLong(start), median), distance(sorted.applyAsLong(start + count - 1), median));
    }

    /** The bits of a number that is not negative are their own order key. */
    private long distance(long value, long median) {
        int width = type.layout().width();
        return type.isFloating()
                ? Lanes.bits(width, Math.abs(Lanes.real(width, value) - Lanes.real(width, median)))
                : Math.abs(value - median);
    }

    private void store(long deviation, FlatVector result, int row) {
        if (result instanceof WideVector intervals) {
            intervals.set(row, deviation % MICROS_PER_DAY, Intervals.low(0, (int) (deviation / MICROS_PER_DAY)));
        } else {
            Lanes.set(type.layout().width(), Lanes.array(result), row, deviation);
        }
    }

    private long median(int start, int size) {
        middle[0] = (size - 1) / 2;
        middle[1] = size / 2;
        Selection.select(buffer.bytes(), start, size, middle);
        long low = value(Selection.get(buffer.bytes(), start, middle[0]));
        return size % 2 == 1
                ? low
                : Quantiles.between(type, low, value(Selection.get(buffer.bytes(), start, middle[1])), 0.5);
    }

    private long value(long key) {
        return type.isFloating() && key < 0
                ? key ^ (type.kind() == Kind.FLOAT ? Integer.MAX_VALUE : Long.MAX_VALUE)
                : key;
    }
}
