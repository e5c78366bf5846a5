package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.WideVector;
import java.util.List;

/** Combines values word by word with one operation. The state is 1 once a row was seen, then the value's words. */
final class Fold implements Accumulator {
    enum Operation {
        AND,
        OR,
        XOR,
        /** Of doubles. */
        MULTIPLY;

        long apply(long left, long right) {
            return switch (this) {
                case AND -> left & right;
                case OR -> left | right;
                case XOR -> left ^ right;
                case MULTIPLY ->
                    Double.doubleToRawLongBits(Double.longBitsToDouble(left) * Double.longBitsToDouble(right));
            };
        }
    }

    private final int width;
    private final boolean wide;
    private final Operation operation;

    private final long flipped;

    Fold(Layout layout, Operation operation) {
        this(layout, operation, 0);
    }

    /** @param flipped the bits of the high word that are stored inverted */
    Fold(Layout layout, Operation operation, long flipped) {
        this.flipped = flipped;
        width = layout.width();
        wide = !layout.isNarrow();
        this.operation = operation;
    }

    @Override
    public List<Layout> state() {
        return Words.longs(wide ? 3 : 2);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        Object values = Lanes.array(arguments[0]);
        for (int i = 0; i < count; i++) {
            add(
                    states.rows(),
                    Words.at(states, i),
                    Lanes.get(width, values, i),
                    wide ? ((long[]) values)[2 * i + 1] : 0);
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        long[] source = from.rows();
        for (int i = 0; i < count; i++) {
            int other = Words.at(from, i);
            if (source[other] != 0) {
                add(into.rows(), Words.at(into, i), source[other + 1], wide ? source[other + 2] : 0);
            }
        }
    }

    private void add(long[] rows, int at, long low, long high) {
        boolean seen = rows[at] != 0;
        rows[at] = 1;
        rows[at + 1] = seen ? operation.apply(rows[at + 1], low) : low;
        if (wide) {
            rows[at + 2] = seen ? operation.apply(rows[at + 2] ^ flipped, high ^ flipped) ^ flipped : high;
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        Object values = Lanes.array(result);
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            if (rows[at] == 0) {
                result.setNull(i);
            } else if (wide) {
                ((WideVector) result).set(i, rows[at + 2], rows[at + 1]);
            } else {
                Lanes.set(width, values, i, rows[at + 1]);
            }
        }
    }
}
