package dev.basalt.engine.execute.window.frame;

import dev.basalt.engine.vector.Validity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of the rows in one frame, as a sorted multiset that follows the frame from row to row. A move costs
 * logarithmic time for each row that enters or leaves.
 */
public final class MovingFrame {
    private final Frames frames;
    private final WindowWorkArea space;
    private final int[] numbers;
    private final long[] wanted;
    private final boolean distinct;
    private final int[] from;
    private final int[] to;
    private final int[] counts;

    /** A Fenwick tree of the counts, if anybody asks for positions. */
    private final int @Nullable [] sums;

    private @Nullable Listener onChange;
    private int size;

    public interface Listener {
        /** {@code delta} is 1 if the number has appeared, and -1 if it has disappeared. */
        void changed(int number, int delta);
    }

    /**
     * @param wanted the rows that count
     * @param distinct whether rows with the same number count once
     * @param ordered whether {@link #countBelow} and {@link #select} are needed
     */
    public MovingFrame(
            Frames frames, int[] numbers, long[] wanted, boolean distinct, boolean ordered, WindowWorkArea space) {
        this.frames = frames;
        this.space = space;
        this.numbers = numbers;
        this.wanted = wanted;
        this.distinct = distinct;
        this.from = new int[frames.ranges()];
        this.to = new int[frames.ranges()];
        this.counts = space.zeros(space.size);
        this.sums = ordered ? space.zeros(space.size + 1) : null;
    }

    /** Has each number reported that appears or disappears. */
    public void watch(Listener listener) {
        onChange = listener;
    }

    public void moveTo(int row) {
        space.poll(row);
        for (int range = 0; range < from.length; range++) {
            int start = frames.from[range][row];
            int end = frames.to[range][row];
            change(start, Math.min(end, from[range]), 1);
            change(Math.max(start, to[range]), end, 1);
            change(from[range], Math.min(to[range], start), -1);
            change(Math.max(from[range], end), to[range], -1);
            from[range] = start;
            to[range] = end;
        }
    }

    public int size() {
        return size;
    }

    public boolean contains(int number) {
        return counts[number] > 0;
    }

    public int countBelow(int number) {
        int[] tree = Objects.requireNonNull(sums);
        int count = 0;
        for (int node = number; node > 0; node &= node - 1) {
            count += tree[node];
        }
        return count;
    }

    /** The number at this position, counted from 0, or -1 if there is no such position. */
    public int select(long index) {
        if (index < 0 || index >= size) {
            return -1;
        }
        int[] tree = Objects.requireNonNull(sums);
        int number = 0;
        int left = (int) index;
        for (int step = Integer.highestOneBit(space.size); step > 0; step >>= 1) {
            if (number + step <= space.size) {
                // No branch could predict which half has the position.
                int below = tree[number + step];
                int passes = (below - left - 1) >> 31;
                number += step & passes;
                left -= below & passes;
            }
        }
        return number;
    }

    private void change(int start, int end, int delta) {
        for (int row = start; row < end; row++) {
            if (Validity.bit(wanted, row) == 0) {
                continue;
            }
            int number = numbers[row];
            counts[number] += delta;
            if (distinct && counts[number] != Math.max(delta, 0)) {
                continue;
            }
            size += delta;
            for (int node = number + 1; sums != null && node <= space.size; node += node & -node) {
                sums[node] += delta;
            }
            if (onChange != null) {
                onChange.changed(number, delta);
            }
        }
    }
}
