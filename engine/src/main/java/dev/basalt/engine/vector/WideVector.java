package dev.basalt.engine.vector;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;

/** A flat vector of 128-bit values, the low half first. */
public final class WideVector extends PairVector {
    public WideVector(long[] values) {
        super(values);
    }

    @Override
    public Layout layout() {
        return Layout.WIDE;
    }

    public long low(int row) {
        return values[2 * row];
    }

    public long high(int row) {
        return values[2 * row + 1];
    }

    public void set(int row, long high, long low) {
        values[2 * row] = low;
        values[2 * row + 1] = high;
    }

    @Override
    public void scatterValues(FlatVector source, int[] rows, int count) {
        WideVector from = (WideVector) source;
        for (int i = 0; i < count; i++) {
            set(rows[i], from.high(i), from.low(i));
        }
    }

    @Override
    void copyValues(FlatVector source, int from, int at, int count) {
        System.arraycopy(((WideVector) source).values, 2 * from, values, 2 * at, 2 * count);
    }

    @Override
    void store(int row, Value value) {
        set(row, value.high(), value.bits());
    }

    @Override
    Value load(Type type, int row) {
        return Value.ofWide(type, high(row), low(row));
    }
}
