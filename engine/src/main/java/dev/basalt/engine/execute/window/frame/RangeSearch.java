package dev.basalt.engine.execute.window.frame;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.WideVector;

/** Finds the rows at which a RANGE frame's offsets end. Each search gallops from the one before. */
final class RangeSearch {
    private final WindowWorkArea space;
    private final FlatVector keys;
    private final FlatVector targets;
    private final long[] keyWords;
    private final long[] targetWords;
    private final boolean wide;
    private final int direction;

    RangeSearch(Expression key, Expression target, WindowWorkArea space) {
        this.space = space;
        // Order keys and widened values are at most this large.
        space.scratch.grow(2L * Layout.WIDE.width() * space.size);
        keys = new OrderKeys(key.type()).of(space.vector(key), space.size);
        targets = new OrderKeys(key.type()).of(space.vector(target), space.size);
        wide = !keys.layout().isNarrow();
        keyWords = words(keys);
        targetWords = words(targets);
        direction = space.order.getFirst().descending() ? -1 : 1;
    }

    /** Moves each row's edge, which is that of its peers, unless its key or target is NULL. */
    void move(Frame.Side side, int past, int[] edges) {
        int outwards = side == Frame.Side.PRECEDING ? -1 : 1;
        int[] starts = space.partitions.starts();
        for (int partition = 0; partition < space.partitions.count(); partition++) {
            int low = starts[partition];
            int high = starts[partition + 1];
            if (keys.isNull(low)) {
                low = space.peers.end(low);
            } else if (keys.isNull(high - 1)) {
                high = space.peers.start(high - 1);
            }
            for (int row = low, found = low; row < high; row++) {
                if (targets.isNull(row)) {
                    continue;
                }
                if (compare(row, row) * outwards > 0) {
                    throw ErrorCode.INVALID_INPUT.error("the offset of RANGE " + side + " cannot be negative");
                }
                found = search(row, past, low, high, found);
                edges[row] = found;
            }
        }
    }

    /** The first row from {@code low} up to {@code high} whose key compares with the target as at least {@code past}. */
    private int search(int row, int past, int low, int high, int guess) {
        int from = low;
        int to = guess;
        if (guess == low || compare(guess - 1, row) < past) {
            from = guess;
            for (int step = 1; to < high && compare(to, row) < past; step *= 2) {
                from = to + 1;
                to = Math.min(high, to + step);
            }
        }
        while (from < to) {
            int middle = (from + to) >>> 1;
            if (compare(middle, row) < past) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return from;
    }

    /** -1, 0 or 1, as a row's key comes before, with or after another's target in the window's order. */
    private int compare(int key, int target) {
        if (!wide) {
            return direction * Integer.signum(Long.compare(keyWords[key], targetWords[target]));
        }
        int order = Long.compare(keyWords[2 * key + 1], targetWords[2 * target + 1]);
        return direction
                * Integer.signum(order != 0 ? order : Long.compareUnsigned(keyWords[2 * key], targetWords[2 * target]));
    }

    private long[] words(FlatVector vector) {
        return vector instanceof WideVector pairs ? pairs.values() : new Words().of(vector, space.size);
    }
}
