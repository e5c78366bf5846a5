package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.MovingFrame;
import dev.basalt.engine.execute.window.frame.Ranks;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Validity;
import java.util.List;

/**
 * An aggregate with DISTINCT or ORDER BY. The rows are numbered in that order, and a tree has a leaf for each number, which
 * is empty unless the {@link MovingFrame} holds the number. The root is then the frame's state, and a move recomputes only
 * the nodes above the leaves that it changed.
 */
final class SortedAggregate {
    private final FramedAggregate aggregate;
    private final MovingFrame frame;
    private final int leaves;

    /** After the tree come the leaves' states as they are when not empty, and then one step's results. */
    private final int firstValue;

    private final int firstResult;
    private final StateArray array;
    private final int[] changed;
    private final int[] isListed;
    private int changes;

    private SortedAggregate(FramedAggregate aggregate, MovingFrame frame, int[] numbers) {
        WindowWorkArea space = aggregate.space;
        this.aggregate = aggregate;
        this.frame = frame;
        int[] stateOf = space.ints();
        int count = 0;
        for (int row = 0; row < space.size; row++) {
            count = Math.max(count, numbers[row] + 1);
        }
        leaves = Math.max(1, Integer.highestOneBit(2 * count - 1));
        firstValue = 2 * leaves;
        firstResult = firstValue + count;
        array = aggregate.newStates((long) firstResult + WindowWorkArea.STEP);
        changed = space.scratch.ints(leaves);
        isListed = space.zeros(2 * leaves);
        int[] seen = space.zeros(count);
        long[] firsts = space.wanted(List.of(), null);
        Validity.intersect(firsts, aggregate.wanted, space.size);
        for (int row = 0; row < space.size; row++) {
            stateOf[row] = firstValue + numbers[row];
            firsts[row >>> 6] &= ~((long) seen[numbers[row]] << row);
            seen[numbers[row]] |= Validity.bit(aggregate.wanted, row);
        }
        aggregate.addRows(array, stateOf, firsts);
        frame.watch((number, unused) -> list(leaves + number));
    }

    static FlatVector compute(FramedAggregate aggregate, Frames frames) {
        WindowWorkArea space = aggregate.space;
        Ranks ranks = aggregate.ranks();
        int[] numbers = aggregate.call.distinct() ? dense(ranks, space) : ranks.indexes;
        MovingFrame frame = new MovingFrame(frames, numbers, aggregate.wanted, aggregate.call.distinct(), false, space);
        int[] rows = frames.visitingOrder();
        if (aggregate.function.has(Trait.COUNT)) {
            long[] counts = ((LongVector) aggregate.result).values();
            for (int i = 0; i < space.size; i++) {
                frame.moveTo(rows[i]);
                counts[rows[i]] = frame.size();
            }
            return aggregate.result;
        }
        return new SortedAggregate(aggregate, frame, numbers).visit(rows);
    }

    /** Numbers the distinct values without gaps, which keeps the tree low where they are few. */
    private static int[] dense(Ranks ranks, WindowWorkArea space) {
        int[] numbers = space.ints();
        for (int index = 0, number = -1; index < space.size; index++) {
            int row = ranks.rows[index];
            number += ranks.firstTies[row] == index ? 1 : 0;
            numbers[row] = number;
        }
        return numbers;
    }

    private FlatVector visit(int[] rows) {
        WindowWorkArea space = aggregate.space;
        int[] turns = space.ints();
        for (int first = 0; first < space.size; first += WindowWorkArea.STEP) {
            int count = Math.min(WindowWorkArea.STEP, space.size - first);
            for (int i = 0; i < count; i++) {
                turns[rows[first + i]] = first + i;
                frame.moveTo(rows[first + i]);
                refresh();
                array.copy(1, firstResult + i);
            }
            Selections.ascending(aggregate.states, firstResult, count);
            aggregate.result.copy(array.finish(aggregate.states, count), 0, first, count);
        }
        return space.gather(aggregate.call.output().type(), aggregate.result, turns);
    }

    private void list(int node) {
        if (isListed[node] == 0) {
            isListed[node] = 1;
            changed[changes++] = node;
        }
    }

    private void refresh() {
        for (int i = 0; i < changes; i++) {
            int number = changed[i] - leaves;
            if (frame.contains(number)) {
                array.copy(firstValue + number, changed[i]);
            } else {
                array.clear(changed[i], 1);
            }
        }
        while (changes > 0) {
            moveUp();
        }
    }

    /** Replaces the listed nodes, which are of one level, by their parents, and recomputes those. */
    private void moveUp() {
        int children = changes;
        changes = 0;
        for (int i = 0; i < children; i++) {
            int child = changed[i];
            isListed[child] = 0;
            if (child > 1) {
                list(child / 2);
            }
        }
        for (int first = 0; first < changes; first += WindowWorkArea.STEP) {
            int count = Math.min(WindowWorkArea.STEP, changes - first);
            for (int i = 0; i < count; i++) {
                int node = changed[first + i];
                array.copy(2 * node, node);
                aggregate.rows[i] = 2 * node + 1;
                aggregate.states[i] = node;
            }
            array.merge(aggregate.rows, aggregate.states, count);
        }
    }
}
