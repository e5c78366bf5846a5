package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.FrameStatistic;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Scratch;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/**
 * Approximate quantiles from a merging t-digest (Dunning and Ertl, 2019). The buffer holds centroids, each a mean and a weight;
 * a new value is a centroid of its own until the buffer is full and neighbours are merged, least of all in the tails.
 */
final class Digest extends Collector implements FrameStatistic.OfSorted {
    private static final int CENTROID = 2 * Double.BYTES;
    private static final int MOST_CENTROIDS = 1024;

    /** Merging leaves fewer centroids than this. */
    private static final double COMPRESSION = 200;

    private final Type type;
    private final int width;
    private final double[] fractions;
    private final boolean asList;

    private final ListBuilder lists;
    private double[] means = {};
    private double[] weights = {};

    /** A statement may have thousands of digests, which take turns with these arrays. */
    private static final class WorkArea {
        final KeySorter sorter = new KeySorter(List.of(KeySorter.Key.ascending(Type.DOUBLE)));
        final LongVector unsorted = new LongVector(new long[0]);
        final int[] bounds = new int[2];
        double[] means = {};
        double[] weights = {};
    }

    Digest(Type type, double[] fractions, boolean asList) {
        this.type = type;
        this.width = type.layout().width();
        this.fractions = fractions;
        this.asList = asList;
        lists = new ListBuilder(Type.list(type));
    }

    @Override
    public Optional<FrameStatistic> asFrameStatistic() {
        return Optional.of(this);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        Object values = Lanes.array(arguments[0]);
        for (int i = 0; i < count; i++) {
            double value = real(Lanes.get(width, values, i));
            if (Double.isFinite(value)) {
                buffer.open(states, i, 0);
                append(value, 1);
                compressIfFull();
            }
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            buffer.open(into, i, 0).take(other.open(from, i, 0));
            compressIfFull();
        }
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        lists.begin(count);
        for (int i = first; i < first + count; i++) {
            int size = buffer.open(states, i, 0).size() / CENTROID;
            double total = sort(size);
            for (double fraction : fractions) {
                store(size == 0 ? 0 : estimate(fraction * total, size), result, i);
            }
            lists.endRow(size == 0);
            if (size == 0) {
                result.setNull(i);
            }
        }
        if (asList) {
            result.copy(lists.finish().flat(count), 0, first, count);
        }
    }

    /** What the digest gives while each finite value is a centroid of its own. */
    @Override
    public void write(IntToLongFunction sorted, int size, FlatVector result, int row) {
        int first = countUpTo(sorted, size, Double.NEGATIVE_INFINITY);
        int finite = countUpTo(sorted, size, Double.MAX_VALUE) - first;
        if (finite == 0) {
            result.setNull(row);
            return;
        }
        lists.begin(1);
        for (double fraction : fractions) {
            double index = Math.clamp(fraction * finite - 0.5, 0, finite - 1);
            double below = real(sorted.applyAsLong(first + (int) index));
            double above = real(sorted.applyAsLong(first + (int) Math.ceil(index)));
            store(below + (above - below) * (index % 1), result, row);
        }
        lists.endRow(false);
        if (asList) {
            result.copy(lists.finish().flat(1), 0, row, 1);
        }
    }

    private int countUpTo(IntToLongFunction sorted, int size, double bound) {
        if (size == 0 || !(real(sorted.applyAsLong(0)) <= bound)) {
            return 0;
        }
        int low = real(sorted.applyAsLong(size - 1)) <= bound ? size : 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (real(sorted.applyAsLong(middle)) <= bound) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private double real(long stored) {
        return type.isFloating() ? Lanes.real(width, stored) : (double) stored;
    }

    private void store(double value, FlatVector result, int row) {
        int at = asList ? lists.add() : row;
        Lanes.set(
                width,
                Lanes.array(asList ? lists.values() : result),
                at,
                type.isFloating() ? Lanes.bits(width, value) : (long) Math.rint(value));
    }

    /** Each centroid stands at the middle of its weight. */
    private double estimate(double rank, int size) {
        double middle = weights[0] / 2;
        for (int next = 1; next < size; next++) {
            double gap = (weights[next - 1] + weights[next]) / 2;
            if (rank < middle + gap) {
                return means[next - 1] + (means[next] - means[next - 1]) * Math.max(rank - middle, 0) / gap;
            }
            middle += gap;
        }
        return means[size - 1];
    }

    /** The least and the greatest value stay alone. */
    private void compressIfFull() {
        int size = buffer.size() / CENTROID;
        if (size < MOST_CENTROIDS - 1) {
            return;
        }
        double total = sort(size);
        double before = 0;
        buffer.truncate(0);
        for (int next = 0; next < size; ) {
            double limit = next == 0
                    ? 0
                    : total
                            * (1
                                    + Math.sin(Math.min(
                                            Math.asin(2 * before / total - 1) + 2 * Math.PI / COMPRESSION,
                                            Math.PI / 2)))
                            / 2;
            double mean = means[next];
            double weight = weights[next++];
            for (; next < size - 1 && before + weight + weights[next] <= limit; next++) {
                weight += weights[next];
                mean += (means[next] - mean) * weights[next] / weight;
            }
            append(mean, weight);
            before += weight;
        }
    }

    /** Reads the centroids in order, and returns their weight. */
    private double sort(int size) {
        WorkArea area = Scratch.shared(WorkArea.class, WorkArea::new);
        if (area.means.length < size) {
            area.means = new double[2 * size];
            area.weights = new double[2 * size];
        }
        means = area.means;
        weights = area.weights;
        LongVector unsorted = area.unsorted;
        unsorted.reset(size);
        for (int i = 0; i < size; i++) {
            unsorted.values()[i] = LittleEndian.getLong(buffer.bytes(), buffer.start() + i * CENTROID);
        }
        area.bounds[1] = size;
        int[] order = area.sorter.sortEach(unsorted, area.bounds, 1);
        double total = 0;
        for (int i = 0; i < size; i++) {
            means[i] = Words.real(unsorted.values(), order[i]);
            weights[i] = Double.longBitsToDouble(
                    LittleEndian.getLong(buffer.bytes(), buffer.start() + order[i] * CENTROID + Double.BYTES));
            total += weights[i];
        }
        return total;
    }

    private void append(double mean, double weight) {
        int at = buffer.extendWithin(CENTROID, MOST_CENTROIDS * CENTROID);
        LittleEndian.putLong(buffer.bytes(), at, Double.doubleToRawLongBits(mean));
        LittleEndian.putLong(buffer.bytes(), at + Double.BYTES, Double.doubleToRawLongBits(weight));
    }
}
