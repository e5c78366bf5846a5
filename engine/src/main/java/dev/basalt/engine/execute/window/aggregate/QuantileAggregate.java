package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.MovingFrame;
import dev.basalt.engine.execute.window.frame.RankCursors;
import dev.basalt.engine.execute.window.frame.Ranks;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.function.OrderStatistic;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.vector.FlatVector;
import java.util.List;

/** A quantile over each frame, in a few steps for each row that enters or leaves: the {@link MovingFrame} keeps the frame's values in order, and the function picks a few. */
final class QuantileAggregate {
    private final FramedAggregate aggregate;
    private final OrderStatistic statistic;
    private final Frames frames;
    private final WindowWorkArea space;
    private final Ranks ranks;
    private final MovingFrame frame;
    private final RankCursors cursors;
    private final int[] sizes;
    private final int[] picked;
    private final Gatherer gatherer = new Gatherer();

    QuantileAggregate(FramedAggregate aggregate, OrderStatistic statistic, Frames frames) {
        boolean distinct = aggregate.call.distinct();
        this.aggregate = aggregate;
        this.statistic = statistic;
        this.frames = frames;
        this.space = aggregate.space;
        this.ranks = new Ranks(List.of(), aggregate.call.arguments().subList(0, 1), space);
        this.frame = new MovingFrame(
                frames, distinct ? ranks.firstTies : ranks.indexes, aggregate.wanted, distinct, false, space);
        this.cursors = new RankCursors(frame, statistic.picks(), space);
        this.sizes = aggregate.states;
        this.picked = space.scratch.ints((long) WindowWorkArea.STEP * statistic.picks());
    }

    FlatVector compute() {
        int[] rows = frames.visitingOrder();
        int[] turns = space.ints();
        for (int first = 0; first < space.size; first += WindowWorkArea.STEP) {
            int count = Math.min(WindowWorkArea.STEP, space.size - first);
            for (int i = 0; i < count; i++) {
                turns[rows[first + i]] = first + i;
                pick(rows[first + i], i);
            }
            combine(count, first);
        }
        return space.gather(aggregate.call.output().type(), aggregate.result, turns);
    }

    /** Writes the value of a row's frame to that row of the result. */
    void write(int row) {
        pick(row, 0);
        combine(1, row);
    }

    private void pick(int row, int slot) {
        frame.moveTo(row);
        int size = frame.size();
        int picks = statistic.picks();
        sizes[slot] = size;
        for (int pick = 0; pick < picks; pick++) {
            picked[slot * picks + pick] = size == 0 ? 0 : ranks.rows[cursors.select(pick, statistic.index(pick, size))];
        }
    }

    private void combine(int count, int first) {
        int picks = count * statistic.picks();
        statistic.combine(
                gatherer.gather(aggregate.arguments[0], picked, picks).flat(picks),
                sizes,
                count,
                aggregate.result,
                first);
    }
}
