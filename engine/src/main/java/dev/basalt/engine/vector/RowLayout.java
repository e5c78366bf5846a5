package dev.basalt.engine.vector;

import java.util.Arrays;

/** Lays out the strings of a vector whose rows are written a part at a time: it sums their lengths, sets their bytes aside, and makes their views. */
public final class RowLayout {
    /** A part may be written as whole words, so each row has this much room after its end. */
    private static final int SLACK = Views.MAX_INLINE;

    private long[] lengths = {};
    private long[] ends = {};

    /** Starts each row with this length, and returns the lengths, for the caller to add to. */
    public long[] start(int count, long length) {
        if (lengths.length < count) {
            lengths = Scratch.replace(lengths, count);
            ends = Scratch.replace(ends, count);
        }
        Arrays.fill(lengths, 0, count, length);
        return lengths;
    }

    /** For each row that has been allocated, the location at which its next part goes. The caller moves it on. */
    public long[] ends() {
        return ends;
    }

    public void allocate(int row, ViewVector into) {
        ends[row] = into.allocate((int) lengths[row] + SLACK);
    }

    /** Makes the view of a row whose parts have all been written. */
    public void point(int row, ViewVector into) {
        int buffer = Views.buffer(ends[row]);
        int length = (int) lengths[row];
        into.point(row, into.buffers()[buffer], buffer, Views.offset(ends[row]) - length, length);
    }
}
