package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first or last value. The state is a mark (0 for no row, 1 for a value, 2 for NULL), then the value. */
final class Pick implements Accumulator {
    private static final long VALUE = 1;
    private static final long NULL = 2;

    private final Slot slot;
    private final boolean last;

    Pick(Type type, boolean last) {
        slot = new Slot(type);
        this.last = last;
    }

    @Override
    public List<Layout> state() {
        List<Layout> parts = new ArrayList<>(Words.longs(1));
        parts.addAll(slot.parts());
        return parts;
    }

    @Override
    public boolean hasPlainState() {
        return true;
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        slot.open(arguments[0]);
        long[] validity = arguments[0].validity();
        for (int i = 0; i < count; i++) {
            offer(i, validity, states, Words.at(states, i));
        }
    }

    @Override
    public void updateOne(FlatVector[] arguments, int count, States states) {
        if (count > 0) {
            slot.open(arguments[0]);
            offer(last ? count - 1 : 0, arguments[0].validity(), states, Words.at(states, 0));
        }
    }

    private void offer(int row, long @Nullable [] validity, States states, int at) {
        if (last || states.rows()[at] == 0) {
            boolean isNull = Validity.isNull(validity, row);
            states.rows()[at] = isNull ? NULL : VALUE;
            if (!isNull) {
                slot.store(row, states, at + 1);
            }
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        for (int i = 0; i < count; i++) {
            int other = Words.at(from, i);
            int at = Words.at(into, i);
            if (from.rows()[other] != 0 && (last || into.rows()[at] == 0)) {
                System.arraycopy(from.rows(), other, into.rows(), at, 1 + slot.words());
            }
        }
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        slot.openResult(result, states);
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            if (states.rows()[at] == VALUE) {
                slot.write(states, at + 1, i);
            } else {
                result.setNull(i);
            }
        }
    }
}
