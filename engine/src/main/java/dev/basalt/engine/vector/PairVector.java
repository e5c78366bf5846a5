package dev.basalt.engine.vector;

import dev.basalt.engine.memory.Scribble;
import java.util.Arrays;

/** A flat vector of 16-byte values: row {@code i} is {@code values[2 * i]} and {@code values[2 * i + 1]}. */
public abstract sealed class PairVector extends FlatVector permits WideVector, ViewVector {
    long[] values;

    PairVector(long[] values) {
        this.values = values;
    }

    public final long[] values() {
        return values;
    }

    @Override
    public final int capacity() {
        return values.length >> 1;
    }

    @Override
    public void gatherValues(FlatVector source, int[] rows, int count) {
        long[] from = ((PairVector) source).values;
        long[] into = values;
        for (int i = 0; i < count; i++) {
            int at = 2 * rows[i];
            into[2 * i] = from[at];
            into[2 * i + 1] = from[at + 1];
        }
    }

    @Override
    final void repeatFirst(int count) {
        for (int filled = 2; filled < 2 * count; filled *= 2) {
            System.arraycopy(values, 0, values, filled, Math.min(filled, 2 * count - filled));
        }
    }

    @Override
    final void resize(int capacity) {
        values = Arrays.copyOf(values, Math.multiplyExact(2, capacity));
    }

    @Override
    final void exchange(int capacity) {
        values = Scratch.workArray(long[].class, Long.BYTES, Math.multiplyExact(2, capacity), long[]::new);
    }

    @Override
    final void scribble() {
        Arrays.fill(values, Scribble.PATTERN);
    }
}
