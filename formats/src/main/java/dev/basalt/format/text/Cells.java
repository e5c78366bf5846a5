package dev.basalt.format.text;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.format.bytes.Buffers;

/** One column's values in a batch, as ranges of an array that goes on for 8 bytes after each. A length below 0 is NULL. */
public final class Cells {
    public static final int NULL = -1;

    private final Reservation memory;
    public byte[] bytes = {};
    public int[] starts = {};
    public int[] lengths = {};
    public int count;

    public Cells(Reservation memory) {
        this.memory = memory;
    }

    /** Makes room for so many values, which the caller then sets. */
    public Cells reset(byte[] text, int values) {
        bytes = text;
        count = values;
        starts = Buffers.ensure(memory, starts, values);
        lengths = Buffers.ensure(memory, lengths, values);
        return this;
    }

    /** Makes this one value. */
    public Cells of(byte[] text, int from, int to) {
        reset(text, 1);
        starts[0] = from;
        lengths[0] = to - from;
        return this;
    }
}
