package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.MovingFrame;
import dev.basalt.engine.execute.window.frame.Ranks;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.function.FrameStatistic;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/** A {@link FrameStatistic} over each frame, in logarithmic time for each row that enters or leaves, and for each value of the result. */
final class IncrementalAggregate {
    private final FramedAggregate aggregate;
    private final WindowWorkArea space;
    private final Ranks values;

    /** As {@link #values}, with equal ones in the call's own order. */
    private final Ranks ranks;

    private final MovingFrame frame;

    private IncrementalAggregate(FramedAggregate aggregate, FrameStatistic statistic, Frames frames) {
        WindowCall call = aggregate.call;
        this.aggregate = aggregate;
        this.space = aggregate.space;
        List<SortKey> keys = keys(statistic, call.arguments());
        List<SortKey> all = Stream.concat(keys.stream(), call.order().stream()).toList();
        this.values = new Ranks(call.distinct() ? all : keys, call.distinct() ? call.arguments() : List.of(), space);
        this.ranks = call.distinct() || call.order().isEmpty() ? values : new Ranks(all, List.of(), space);
        this.frame = new MovingFrame(
                frames,
                call.distinct() ? values.firstTies : ranks.indexes,
                aggregate.wanted,
                call.distinct(),
                true,
                space);
    }

    private static List<SortKey> keys(FrameStatistic statistic, List<Expression> arguments) {
        boolean descending = statistic instanceof FrameStatistic.OfBest best && best.greatest();
        Expression key = arguments.get(statistic instanceof FrameStatistic.OfBest ? arguments.size() - 2 : 0);
        return key instanceof Column column ? List.of(new SortKey(column, descending, false)) : List.of();
    }

    /** Writes the value of a row's frame to that row of the result. */
    static IntConsumer writer(FramedAggregate aggregate, FrameStatistic statistic, Frames frames) {
        IncrementalAggregate tracked = new IncrementalAggregate(aggregate, statistic, frames);
        IntConsumer writer = tracked.writer(statistic);
        return row -> {
            tracked.frame.moveTo(row);
            writer.accept(row);
        };
    }

    /** Writes the current frame's value to a row of the result. */
    private IntConsumer writer(FrameStatistic statistic) {
        FlatVector result = aggregate.result;
        return switch (statistic) {
            case FrameStatistic.OfSorted search -> {
                long[] stored = space.longs(aggregate.call.arguments().getFirst());
                IntToLongFunction sorted = index -> stored[ranks.rows[frame.select(index)]];
                yield row -> search.write(sorted, frame.size(), result, row);
            }
            case FrameStatistic.OfCounts kind -> {
                ValueCounts counts = new ValueCounts(frame, values, ranks, null, true, space);
                long[] stored = ((LongVector) result).values();
                yield row -> stored[row] = kind == FrameStatistic.OfCounts.ENTROPY
                        ? Double.doubleToRawLongBits(counts.entropy())
                        : counts.distinct();
            }
            case FrameStatistic.OfBest best -> {
                int[] rows = space.ints();
                Gatherer gatherer = new Gatherer();
                yield row -> {
                    int size = Math.min(best.wanted(), frame.size());
                    for (int index = 0; index < size; index++) {
                        rows[index] = ranks.rows[frame.select(index)];
                    }
                    best.write(gatherer.gather(aggregate.arguments[0], rows, size), size, result, row);
                };
            }
            case FrameStatistic.OfFrequent frequent -> {
                boolean sorted =
                        aggregate.call.distinct() || !aggregate.call.order().isEmpty();
                ValueCounts counts =
                        new ValueCounts(frame, values, ranks, sorted ? aggregate.ranks() : null, false, space);
                int[] rows = space.ints();
                int[] occurrences = space.ints();
                Gatherer gatherer = new Gatherer();
                yield row -> {
                    int size = Math.min(frequent.wanted(), counts.distinct());
                    counts.list(size, rows, occurrences);
                    frequent.write(gatherer.gather(aggregate.arguments[0], rows, size), occurrences, size, result, row);
                };
            }
        };
    }
}
