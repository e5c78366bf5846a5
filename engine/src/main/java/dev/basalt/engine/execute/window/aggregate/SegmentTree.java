package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.kernel.Selections;

/**
 * Aggregates any frames from a tree of states. Node {@code i} of level {@code k} covers the rows from {@code i << k} up to
 * {@code (i + 1) << k}. A range takes at most two nodes of each level, and many frames take theirs in one merge: the left
 * ones going up and the right ones coming down, which keeps the rows in order.
 */
final class SegmentTree {
    private final FramedAggregate aggregate;
    private final Frames frames;
    private final int size;
    private final int[] levelStarts;
    private final int firstResult;
    private final StateArray array;

    SegmentTree(FramedAggregate aggregate, Frames frames) {
        this.aggregate = aggregate;
        this.frames = frames;
        this.size = aggregate.space.size;
        int widest = 1;
        for (int range = 0; range < frames.ranges(); range++) {
            for (int row = 0; row < size; row++) {
                widest = Math.max(widest, frames.to[range][row] - frames.from[range][row]);
            }
        }
        levelStarts = new int[Integer.SIZE - Integer.numberOfLeadingZeros(widest)];
        int nodes = 0;
        for (int level = 0; level < levelStarts.length; level++) {
            levelStarts[level] = nodes;
            nodes += size >> level;
        }
        firstResult = nodes;
        array = aggregate.newStates((long) nodes + WindowWorkArea.STEP);
    }

    void compute() {
        aggregate.addRows(array, null);
        for (int level = 1; level < levelStarts.length; level++) {
            build(level);
        }
        for (int first = 0; first < size; first += WindowWorkArea.STEP) {
            aggregate.space.poll(first);
            int count = Math.min(WindowWorkArea.STEP, size - first);
            array.clear(firstResult, count);
            for (int range = 0; range < frames.ranges(); range++) {
                for (int level = 0; level < levelStarts.length; level++) {
                    take(range, level, 0, first, count);
                }
                for (int level = levelStarts.length - 1; level >= 0; level--) {
                    take(range, level, 1, first, count);
                }
            }
            Selections.ascending(aggregate.states, firstResult, count);
            aggregate.result.copy(array.finish(aggregate.states, count), 0, first, count);
        }
    }

    private void build(int level) {
        int children = (size >> level) * 2;
        for (int first = 0; first < children; first += WindowWorkArea.STEP) {
            aggregate.space.poll(first);
            int count = Math.min(WindowWorkArea.STEP, children - first);
            for (int i = 0; i < count; i++) {
                aggregate.rows[i] = levelStarts[level - 1] + first + i;
                aggregate.states[i] = levelStarts[level] + (first + i) / 2;
            }
            array.merge(aggregate.rows, aggregate.states, count);
        }
    }

    /** Adds to each frame the node at one end of a range, if its parent reaches out of the range. {@code right} is 0 or 1. */
    private void take(int range, int level, int right, int first, int count) {
        int[] from = frames.from[range];
        int[] to = frames.to[range];
        int[] nodes = aggregate.rows;
        int[] results = aggregate.states;
        int taken = 0;
        for (int i = 0; i < count; i++) {
            int low = (from[first + i] + (1 << level) - 1) >> level;
            int high = to[first + i] >> level;
            int edge = right == 0 ? low : high;
            nodes[taken] = levelStarts[level] + edge - right;
            results[taken] = firstResult + i;
            taken += edge & ((low - high) >>> 31);
        }
        array.merge(nodes, results, taken);
    }
}
