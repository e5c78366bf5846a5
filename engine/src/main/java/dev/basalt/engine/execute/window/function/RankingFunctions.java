package dev.basalt.engine.execute.window.function;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.MovingFrame;
import dev.basalt.engine.execute.window.frame.Ranks;
import dev.basalt.engine.execute.window.frame.RowRuns;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;

/** The functions of a row's position: in its partition or, where the call has an ORDER BY of its own, in its frame. */
public final class RankingFunctions {
    private final WindowWorkArea space;
    private final WindowFunction function;
    private final FlatVector result;

    /** For each row, how many come before it; for CUME_DIST, how many do not come after it. The results take their places. */
    private final long[] before;

    private final long[] totals;

    /**
     * What the first and last of the loaded partitions have beyond the loaded rows.
     *
     * @param before the earlier rows or, for DENSE_RANK, groups of peers
     * @param peers the first row's earlier peers or, for CUME_DIST, the last row's later ones
     * @param after the later rows
     */
    public record Outside(long before, long peers, long after) {
        public static final Outside NOTHING = new Outside(0, 0, 0);
    }

    private RankingFunctions(WindowCall call, WindowWorkArea space) {
        this.space = space;
        this.function = call.function();
        this.result = space.newResult(call.output().type());
        this.before = ((LongVector) result).values();
        this.totals = space.scratch.longs(space.size);
    }

    public static FlatVector compute(WindowCall call, WindowWorkArea space, Outside outside) {
        RankingFunctions ranking = new RankingFunctions(call, space);
        if (call.order().isEmpty()) {
            ranking.countInPartitions();
            ranking.count(outside);
        } else {
            ranking.countInFrames(call);
        }
        return ranking.finish(call);
    }

    private void countInPartitions() {
        RowRuns peers = space.peers;
        for (int row = 0; row < space.size; row++) {
            int first = space.partitions.start(row);
            totals[row] = (long) space.partitions.end(row) - first;
            before[row] = switch (function) {
                case RANK, PERCENT_RANK -> peers.start(row) - first;
                case DENSE_RANK -> peers.ofRow()[row] - peers.ofRow()[first];
                case CUME_DIST -> peers.end(row) - first;
                default -> row - first;
            };
        }
    }

    private void count(Outside outside) {
        if (outside.equals(Outside.NOTHING)) {
            return;
        }
        int last = space.size - 1;
        add(outside.before, before, 0, space.partitions.end(0));
        add(outside.before, totals, 0, space.partitions.end(0));
        add(outside.after, totals, space.partitions.start(last), space.size);
        if (function == WindowFunction.CUME_DIST) {
            add(outside.peers, before, space.peers.start(last), space.size);
        } else {
            add(-outside.peers, before, 0, space.peers.end(0));
        }
    }

    private static void add(long count, long[] counts, int from, int to) {
        for (int row = from; row < to; row++) {
            counts[row] += count;
        }
    }

    private void countInFrames(WindowCall call) {
        Ranks ranks = new Ranks(call.order(), List.of(), space);
        int[] numbers = function == WindowFunction.ROW_NUMBER || function == WindowFunction.NTILE
                ? ranks.indexes
                : ranks.firstTies;
        Frames frames = new Frames(call.frame(), space);
        MovingFrame frame = new MovingFrame(frames, numbers, space.wanted(List.of(), null), false, true, space);
        int[] rows = frames.visitingOrder();
        for (int i = 0; i < space.size; i++) {
            int row = rows[i];
            frame.moveTo(row);
            before[row] = frame.countBelow(numbers[row] + (function == WindowFunction.CUME_DIST ? 1 : 0));
            totals[row] = frame.size();
        }
    }

    private FlatVector finish(WindowCall call) {
        long[] values = before;
        switch (function) {
            case NTILE -> buckets(space.flat(call.arguments().getFirst()), values);
            case PERCENT_RANK, CUME_DIST -> {
                int less = function == WindowFunction.PERCENT_RANK ? 1 : 0;
                for (int row = 0; row < space.size; row++) {
                    values[row] = Double.doubleToRawLongBits(
                            totals[row] <= less ? 0 : before[row] / (double) (totals[row] - less));
                }
            }
            default -> {
                for (int row = 0; row < space.size; row++) {
                    values[row] = before[row] + 1L;
                }
            }
        }
        return result;
    }

    /** The first buckets take one row more than the others. */
    private void buckets(FlatVector counts, long[] values) {
        long[] asked = ((LongVector) counts).values();
        for (int row = 0; row < space.size; row++) {
            if (counts.isNull(row) || totals[row] == 0) {
                result.setNull(row);
                continue;
            }
            if (asked[row] <= 0) {
                throw ErrorCode.INVALID_INPUT.error("ntile needs at least one bucket, not " + asked[row]);
            }
            long buckets = Math.min(asked[row], totals[row]);
            long small = totals[row] / buckets;
            long large = totals[row] % buckets;
            long index = Math.min(before[row], totals[row] - 1);
            values[row] = 1L + (index < large * (small + 1) ? index / (small + 1) : (index - large) / small);
        }
    }
}
