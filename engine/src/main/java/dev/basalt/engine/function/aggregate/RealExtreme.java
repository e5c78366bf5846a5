package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;

/** The least or greatest FLOAT or DOUBLE: that of integers which are in the same order, with every NaN greatest. */
final class RealExtreme implements Accumulator {
    private final Accumulator ofKeys;
    private final FlatVector[] keys;

    RealExtreme(Type type, Accumulator ofKeys) {
        this.ofKeys = ofKeys;
        keys = new FlatVector[] {FlatVector.create(type)};
    }

    @Override
    public List<Layout> state() {
        return ofKeys.state();
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        ofKeys.update(toKeys(arguments[0], count), count, states);
    }

    @Override
    public void updateOne(FlatVector[] arguments, int count, States states) {
        ofKeys.updateOne(toKeys(arguments[0], count), count, states);
    }

    @Override
    public boolean prefersOneState() {
        return true;
    }

    @Override
    public void merge(States from, int count, States into) {
        ofKeys.merge(from, count, into);
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        ofKeys.finish(states, count, result);
        int width = result.layout().width();
        Object values = Lanes.array(result);
        for (int i = 0; i < count; i++) {
            long key = Lanes.get(width, values, i);
            Lanes.set(
                    width, values, i, key < 0 ? key ^ (width == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE) : key);
        }
    }

    private FlatVector[] toKeys(FlatVector argument, int count) {
        keys[0].reset(count);
        if (argument instanceof LongVector doubles) {
            long[] from = doubles.values();
            long[] into = ((LongVector) keys[0]).values();
            for (int i = 0; i < count; i++) {
                long bits = Double.doubleToLongBits(Double.longBitsToDouble(from[i]));
                into[i] = bits ^ (bits >> 63 >>> 1);
            }
        } else {
            int[] from = ((IntVector) argument).values();
            int[] into = ((IntVector) keys[0]).values();
            for (int i = 0; i < count; i++) {
                int bits = Float.floatToIntBits(Float.intBitsToFloat(from[i]));
                into[i] = bits ^ (bits >> 31 >>> 1);
            }
        }
        return keys;
    }
}
