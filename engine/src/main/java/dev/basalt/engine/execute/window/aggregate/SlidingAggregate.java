package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.kernel.Selections;

/**
 * Aggregates frames whose edges never move back, in two merges for each however wide it is. The rows are cut into segments such that each
 * frame is the end of one segment and the start of the next. Each row has a state from its segment's start, and one to its segment's end.
 */
final class SlidingAggregate {
    /** Narrower frames take fewer merges in a {@link SegmentTree}. */
    private static final int LEAST_WIDTH = 8;

    private final FramedAggregate aggregate;
    private final int size;
    private final int[] from;
    private final int[] to;

    /** 1 for each row that starts a segment, and for the end. */
    private final int[] cuts;

    /** The states from the starts of the segments, then those to their ends, then one step's results. */
    private final StateArray array;

    SlidingAggregate(FramedAggregate aggregate, Frames frames) {
        this.aggregate = aggregate;
        this.size = aggregate.space.size;
        this.from = frames.from[0];
        this.to = frames.to[0];
        this.cuts = aggregate.space.zeros(size + 1);
        this.array = aggregate.newStates(2L * size + WindowWorkArea.STEP);
    }

    /** The function must not care for the order of its rows. */
    static boolean serves(Frames frames) {
        int[] from = frames.from[0];
        int[] to = frames.to[0];
        int steps = 0;
        int widest = 0;
        for (int row = 1; row < frames.size(); row++) {
            steps |= from[row] - from[row - 1] | to[row] - to[row - 1];
            widest = Math.max(widest, to[row] - from[row]);
        }
        return frames.ranges() == 1 && steps >= 0 && widest >= LEAST_WIDTH;
    }

    void compute() {
        int[] pivots = cut();
        aggregate.addRows(array, null);
        array.copy(0, size, size);
        for (int first = 1; first < size; first += WindowWorkArea.STEP) {
            aggregate.space.poll(first - 1);
            int count = Math.min(WindowWorkArea.STEP, size - first);
            carryForward(first, count);
            carryBack(size - first, count);
        }
        for (int first = 0; first < size; first += WindowWorkArea.STEP) {
            aggregate.space.poll(first);
            int count = Math.min(WindowWorkArea.STEP, size - first);
            array.clear(2 * size, count);
            take(first, count, from, pivots, from, size);
            take(first, count, pivots, to, to, -1);
            Selections.ascending(aggregate.states, 2 * size, count);
            aggregate.result.copy(array.finish(aggregate.states, count), 0, first, count);
        }
    }

    /** Gives each frame the cut that divides it. The first frame that starts past a cut makes the next, at its own end. */
    private int[] cut() {
        int[] pivots = aggregate.space.ints();
        for (int row = 0, pivot = -1; row < size; row++) {
            pivot = from[row] > pivot ? to[row] : pivot;
            pivots[row] = pivot;
            cuts[pivot] = 1;
        }
        return pivots;
    }

    private void carryForward(int first, int count) {
        int merges = 0;
        for (int row = first; row < first + count; row++) {
            aggregate.rows[merges] = row - 1;
            aggregate.states[merges] = row;
            merges += 1 - cuts[row];
        }
        array.merge(aggregate.rows, aggregate.states, merges);
    }

    private void carryBack(int last, int count) {
        int merges = 0;
        for (int row = last; row > last - count; row--) {
            aggregate.rows[merges] = size + row;
            aggregate.states[merges] = size + row - 1;
            merges += 1 - cuts[row];
        }
        array.merge(aggregate.rows, aggregate.states, merges);
    }

    /** Adds state {@code edges[row] + offset} to each row's result, unless the part of its frame from start to end is empty. */
    private void take(int first, int count, int[] starts, int[] ends, int[] edges, int offset) {
        int merges = 0;
        for (int i = 0; i < count; i++) {
            aggregate.rows[merges] = edges[first + i] + offset;
            aggregate.states[merges] = 2 * size + i;
            merges += (starts[first + i] - ends[first + i]) >>> 31;
        }
        array.merge(aggregate.rows, aggregate.states, merges);
    }
}
