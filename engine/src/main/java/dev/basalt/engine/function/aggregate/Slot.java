package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.States;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.function.value.StoredOrder;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.List;

/** The one or two words of a state that hold a value of any type. A long string's bytes are copied to the heap. */
final class Slot {
    private static final byte[][] NO_BUFFERS = {};

    private final Type type;
    private final int width;
    private final boolean isView;
    private Object values = new long[0];
    private byte[][] buffers = NO_BUFFERS;

    Slot(Type type) {
        this.type = type;
        width = type.layout().width();
        isView = type.layout() == Layout.VIEW;
    }

    int words() {
        return width > Long.BYTES ? 2 : 1;
    }

    List<Layout> parts() {
        return isView ? List.of(Layout.VIEW) : Words.longs(words());
    }

    /** Makes rows refer to this vector. */
    void open(FlatVector vector) {
        values = Lanes.array(vector);
        buffers = vector instanceof ViewVector views ? views.buffers() : NO_BUFFERS;
    }

    /** As {@link #open}, for a result that {@link #write} fills. */
    void openResult(FlatVector result, States states) {
        if (result instanceof ViewVector views) {
            views.shareBuffers(states.heap().buffers());
        }
        open(result);
    }

    void store(int row, States states, int at) {
        states.rows()[at] = first(row);
        if (words() == 2) {
            states.rows()[at + 1] = isView ? states.heap().keep(first(row), second(row), buffers) : second(row);
        }
    }

    void write(States states, int at, int row) {
        if (words() == 2) {
            System.arraycopy(states.rows(), at, values, 2 * row, 2);
        } else {
            Lanes.set(width, values, row, states.rows()[at]);
        }
    }

    int compareRows(int row, int other) {
        return compare(first(row), second(row), buffers, first(other), second(other), buffers);
    }

    int compareRowToState(int row, States states, int at) {
        long[] rows = states.rows();
        return compare(first(row), second(row), buffers, rows[at], rows[at + words() - 1], heap(states));
    }

    int compareStates(States states, int at, States others, int other) {
        long[] rows = states.rows();
        long[] otherRows = others.rows();
        int last = words() - 1;
        return compare(
                rows[at], rows[at + last], heap(states), otherRows[other], otherRows[other + last], heap(others));
    }

    private byte[][] heap(States states) {
        return isView ? states.heap().buffers().array() : NO_BUFFERS;
    }

    private long first(int row) {
        return Lanes.get(width, values, row);
    }

    private long second(int row) {
        return words() == 2 ? ((long[]) values)[2 * row + 1] : 0;
    }

    private int compare(
            long first, long second, byte[][] bytes, long otherFirst, long otherSecond, byte[][] otherBytes) {
        if (isView) {
            return Views.compare(first, second, bytes, otherFirst, otherSecond, otherBytes);
        }
        return StoredOrder.compare(type, second, first, otherSecond, otherFirst);
    }
}
