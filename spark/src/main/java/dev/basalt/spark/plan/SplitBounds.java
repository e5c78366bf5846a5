package dev.basalt.spark.plan;

import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The least and the greatest value of one field in each of some splits. They tell whether tasks can share the splits by ranges of it. */
record SplitBounds(Type type, int[] splits, long[] lows, long[] highs) {
    /** Beyond one for each task, this part of the splits may be read by a second task. */
    private static final int MOST_READ_TWICE_PART = 8;

    /** A task may get so many times its even share of the rows. */
    private static final double MOST_IMBALANCE = 1.5;

    /** Empty unless each split has known bounds and no NULL. */
    static Optional<SplitBounds> of(Type type, int[] splits, IntFunction<ColumnStatistics> statistics) {
        if (splits.length == 0 || !KeyRanges.suit(type)) {
            return Optional.empty();
        }
        long[] lows = new long[splits.length];
        long[] highs = new long[splits.length];
        for (int i = 0; i < splits.length; i++) {
            ColumnStatistics known = statistics.apply(splits[i]);
            Value low = known.minimum();
            Value high = known.maximum();
            if (known.mayHaveNulls() || low == null || high == null || low.bits() > high.bits()) {
                return Optional.empty();
            }
            lows[i] = low.bits();
            highs[i] = high.bits();
        }
        return Optional.of(new SplitBounds(type, splits, lows, highs));
    }

    /** Ranges in which equally many splits start. */
    KeyRanges evenRanges(int tasks) {
        long[] starts = lows.clone();
        Arrays.sort(starts);
        return new KeyRanges(
                type,
                IntStream.range(1, tasks)
                        .mapToLong(task -> starts[(int) ((long) starts.length * task / tasks)])
                        .toArray());
    }

    /** The splits that may have rows of each range. Empty if many would be read twice, or if one range would have too many of the rows. */
    Optional<List<int[]>> shares(KeyRanges ranges) {
        if (!ranges.type().equals(type)) {
            return Optional.empty();
        }
        int tasks = ranges.count();
        List<IntStream.Builder> shares =
                Stream.generate(IntStream::builder).limit(tasks).toList();
        double[] weights = new double[tasks];
        long spareReads = (long) tasks + splits.length / MOST_READ_TWICE_PART;
        for (int i = 0; i < splits.length; i++) {
            int first = ranges.rangeOf(lows[i]);
            int last = ranges.rangeOf(highs[i]);
            spareReads -= last - first;
            if (spareReads < 0) {
                return Optional.empty();
            }
            for (int range = first; range <= last; range++) {
                // A split's values are taken to be spread evenly.
                double from = (double) (range == first ? lows[i] : ranges.cuts()[range - 1]);
                double to = (double) (range == last ? highs[i] : ranges.cuts()[range]);
                weights[range] += first == last ? 1 : (to - from) / Math.max((double) highs[i] - (double) lows[i], 1);
                shares.get(range).add(splits[i]);
            }
        }
        double most = MOST_IMBALANCE * Math.ceilDiv(splits.length, tasks);
        return Arrays.stream(weights).anyMatch(weight -> weight > most)
                ? Optional.empty()
                : Optional.of(
                        shares.stream().map(share -> share.build().toArray()).toList());
    }
}
