package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.execute.window.frame.MovingFrame;
import dev.basalt.engine.execute.window.frame.Ranks;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How often each value occurs in a {@link MovingFrame} that numbers its rows by value, in a tree with a leaf for each value. */
final class ValueCounts {
    private final MovingFrame frame;
    private final Ranks ranks;

    /** The order that decides between equally frequent values, if it is not that of the rows. */
    private final @Nullable Ranks turns;

    /** Each position's value, and each value's first position. */
    private final int[] valueAt;

    private final int[] starts;
    private final int[] counts;
    private final int leaves;

    /** A leaf has its value's count above the complement of its first row in the frame, and a node the greater of its children. */
    private final long[] tree;

    /** Whether a leaf instead has the bits of its count times that count's logarithm, and a node those of a sum. */
    private final boolean weighs;

    private int distinct;

    /** {@code ranks} numbers the frame's rows, and differs from {@code byValue} at most in the order of equal values. */
    ValueCounts(
            MovingFrame frame,
            Ranks byValue,
            Ranks ranks,
            @Nullable Ranks turns,
            boolean weighs,
            WindowWorkArea space) {
        this.turns = turns;
        this.frame = frame;
        this.ranks = ranks;
        this.weighs = weighs;
        valueAt = space.ints();
        starts = space.ints();
        int values = 0;
        for (int index = 0; index < space.size; index++) {
            if (byValue.firstTies[byValue.rows[index]] == index) {
                starts[values++] = index;
            }
            valueAt[index] = values - 1;
        }
        leaves = Math.max(1, values);
        counts = space.zeros(leaves);
        tree = space.scratch.longs(2L * leaves);
        Arrays.fill(tree, 0);
        frame.watch(this::change);
    }

    int distinct() {
        return distinct;
    }

    double entropy() {
        int size = frame.size();
        return distinct < 2 ? 0 : (Math.log(size) - Double.longBitsToDouble(tree[1]) / size) / Math.log(2);
    }

    /** Lists the first row and the count of each of the {@code size} most frequent values. */
    void list(int size, int[] rows, int[] occurrences) {
        for (int i = 0; i < size; i++) {
            int turn = Integer.MAX_VALUE - (int) tree[1];
            rows[i] = turns == null ? turn : turns.rows[turn];
            occurrences[i] = (int) (tree[1] >>> Integer.SIZE);
            if (i + 1 < size) {
                set(valueAt[ranks.indexes[rows[i]]], 0);
            }
        }
        for (int i = 0; i + 1 < size; i++) {
            set(valueAt[ranks.indexes[rows[i]]], standing(occurrences[i], rows[i]));
        }
    }

    private void change(int index, int delta) {
        int value = valueAt[index];
        counts[value] += delta;
        int count = counts[value];
        distinct += Integer.signum(count) - Integer.signum(count - delta);
        if (count == 0) {
            set(value, 0);
        } else if (weighs) {
            set(value, Double.doubleToRawLongBits(count * Math.log(count)));
        } else {
            set(value, standing(count, ranks.rows[frame.select(frame.countBelow(starts[value]))]));
        }
    }

    private long standing(int count, int firstRow) {
        return (long) count << Integer.SIZE
                | (Integer.MAX_VALUE - (turns == null ? firstRow : turns.indexes[firstRow]));
    }

    private void set(int value, long leaf) {
        int node = leaves + value;
        tree[node] = leaf;
        for (node /= 2; node > 0; node /= 2) {
            long left = tree[2 * node];
            long right = tree[2 * node + 1];
            tree[node] = weighs
                    ? Double.doubleToRawLongBits(Double.longBitsToDouble(left) + Double.longBitsToDouble(right))
                    : Math.max(left, right);
        }
    }
}
