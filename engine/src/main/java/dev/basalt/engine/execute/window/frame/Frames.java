package dev.basalt.engine.execute.window.frame;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/** Each row's frame, as one range of rows or, with EXCLUDE, as up to three in order. A range may be empty. */
public final class Frames {
    /** Range {@code p} of row {@code i} is from {@code from[p][i]} up to {@code to[p][i]}, which is not less. */
    public final int[][] from;

    public final int[][] to;
    private final Frame frame;
    private final WindowWorkArea space;

    public Frames(Frame frame, WindowWorkArea space) {
        this.frame = frame;
        this.space = space;
        int[] starts = edges(frame.start(), 0);
        int[] ends = edges(frame.end(), 1);
        for (int row = 0; row < space.size; row++) {
            ends[row] = Math.max(starts[row], ends[row]);
        }
        if (frame.exclusion() == Frame.Exclusion.NO_OTHERS) {
            from = new int[][] {starts};
            to = new int[][] {ends};
            return;
        }
        boolean onlyCurrent = frame.exclusion() == Frame.Exclusion.CURRENT_ROW;
        int[] gapStarts = clamped(row -> onlyCurrent ? row : space.peers.start(row), starts, ends);
        int[] gapEnds = clamped(row -> onlyCurrent ? row + 1 : space.peers.end(row), starts, ends);
        boolean keepsCurrent = frame.exclusion() == Frame.Exclusion.TIES;
        from = keepsCurrent
                ? new int[][] {starts, clamped(row -> row, starts, ends), gapEnds}
                : new int[][] {starts, gapEnds};
        to = keepsCurrent
                ? new int[][] {gapStarts, clamped(row -> row + 1, starts, ends), ends}
                : new int[][] {gapStarts, ends};
    }

    public int size() {
        return space.size;
    }

    public int ranges() {
        return from.length;
    }

    public boolean same(int row, int other) {
        boolean same = true;
        for (int range = 0; range < from.length; range++) {
            same &= from[range][row] == from[range][other] && to[range][row] == to[range][other];
        }
        return same;
    }

    /**
     * The rows, in an order in which each frame is near the one before. That is their own, unless offsets vary so that frames
     * jump back and forth; they are then ordered by blocks of their start and by their end, which bounds all moves by n^1.5.
     */
    public int[] visitingOrder() {
        int[] starts = from[0];
        int[] ends = to[to.length - 1];
        long moves = 0;
        for (int row = 1; row < space.size; row++) {
            moves += Math.abs(starts[row] - starts[row - 1]) + Math.abs(ends[row] - ends[row - 1]);
        }
        int block = (int) Math.sqrt(space.size) + 1;
        int[] rows = space.ints();
        if (moves <= 2L * space.size * block) {
            Selections.ascending(rows, 0, space.size);
            return rows;
        }
        long[] keys = space.scratch.longs(space.size);
        for (int row = 0; row < space.size; row++) {
            keys[row] = (long) (starts[row] / block) << Integer.SIZE | ends[row];
        }
        Column key = new Column(0, "key", Type.BIGINT);
        Batch batch = new Batch(new Vector[] {new LongVector(keys)}, space.size);
        System.arraycopy(
                Ranks.sorter(List.of(SortKey.ascending(key)), List.of(key), space)
                        .sort(batch),
                0,
                rows,
                0,
                space.size);
        return rows;
    }

    private int[] clamped(IntUnaryOperator index, int[] starts, int[] ends) {
        int[] indexes = space.ints();
        for (int row = 0; row < space.size; row++) {
            indexes[row] = Math.clamp(index.applyAsInt(row), starts[row], ends[row]);
        }
        return indexes;
    }

    /** @param past 0 for the frame's first row, 1 for the row after its last */
    private int[] edges(Frame.Edge edge, int past) {
        int[] edges = space.ints();
        Expression value = edge.value();
        if (value != null && frame.unit() != Frame.Unit.RANGE) {
            count(edge.side(), value, past, edges);
        } else if (edge.side() == Frame.Side.CURRENT_ROW && frame.unit() == Frame.Unit.ROWS) {
            Selections.ascending(edges, past, space.size);
        } else {
            RowRuns runs = edge.side() == Frame.Side.UNBOUNDED ? space.partitions : space.peers;
            for (int row = 0; row < space.size; row++) {
                edges[row] = runs.starts()[runs.ofRow()[row] + past];
            }
            if (value != null) {
                new RangeSearch(Objects.requireNonNull(frame.key()), value, space).move(edge.side(), past, edges);
            }
        }
        return edges;
    }

    private void count(Frame.Side side, Expression value, int past, int[] edges) {
        long[] offsets = space.longs(value);
        if (Validity.countValid(space.vector(value).validity(), space.size) < space.size) {
            throw badOffset(side, "NULL");
        }
        int sign = side == Frame.Side.PRECEDING ? -1 : 1;
        boolean groups = frame.unit() == Frame.Unit.GROUPS;
        int[] peerOf = space.peers.ofRow();
        for (int row = 0; row < space.size; row++) {
            if (offsets[row] < 0) {
                throw badOffset(side, "negative");
            }
            long step = sign * Math.min(offsets[row], space.size) + past;
            int first = space.partitions.start(row);
            int end = space.partitions.end(row);
            edges[row] = groups
                    ? space.peers.starts()[Math.clamp(peerOf[row] + step, peerOf[first], peerOf[end - 1] + 1)]
                    : Math.clamp(row + step, first, end);
        }
    }

    private BasaltException badOffset(Frame.Side side, String what) {
        return ErrorCode.INVALID_INPUT.error("the offset of %s %s cannot be %s".formatted(frame.unit(), side, what));
    }
}
