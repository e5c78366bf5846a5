package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;

/** Runs of equal integers: where each run ends, and its value. */
final class IntegerRuns extends Integers {
    /** The runs that are decoded at a time start at the least, and double for as long as the reader goes on to the next. */
    private static final int LEAST_WINDOW = 4;

    private static final int LARGEST_WINDOW = 256;

    private final int runs;
    private final Integers storedEnds;
    private final Integers storedValues;

    /** The window has {@code size} decoded runs, from number {@code first} on. They have the rows from {@code start} up to {@code end}. */
    private int first;

    private int size;
    private int start;
    private int end;
    private int[] ends = {};
    private long[] values = {};

    /** The run of the window that was read last. */
    private int current;

    IntegerRuns(ByteReader in, int count, Unpacking work) {
        runs = in.getNumber(count);
        storedEnds = openPlain(in.getByte(), in, runs, work);
        storedValues = openPlain(in.getByte(), in, runs, work);
    }

    @Override
    public long get(int index) {
        int run = seek(index);
        return values[run];
    }

    @Override
    public void read(int from, int count, long[] into) {
        for (int done = 0; done < count; ) {
            for (int run = seek(from + done); run < size && done < count; current = run++) {
                int stop = Math.min(count, ends[run] - from);
                Arrays.fill(into, done, stop, values[run]);
                done = stop;
            }
        }
    }

    @Override
    public void read(int from, int count, int[] into) {
        for (int done = 0; done < count; ) {
            for (int run = seek(from + done); run < size && done < count; current = run++) {
                int stop = Math.min(count, ends[run] - from);
                Arrays.fill(into, done, stop, (int) values[run]);
                done = stop;
            }
        }
    }

    @Override
    void gather(int from, int[] rows, int count, long[] into) {
        for (int i = 0; i < count; ) {
            int run = seek(from + rows[i]);
            for (; i < count && from + rows[i] < end; i++) {
                while (ends[run] <= from + rows[i]) {
                    run++;
                }
                into[i] = values[run];
            }
            current = run;
        }
    }

    @Override
    void gather(int from, int[] rows, int count, int[] into) {
        for (int i = 0; i < count; ) {
            int run = seek(from + rows[i]);
            for (; i < count && from + rows[i] < end; i++) {
                while (ends[run] <= from + rows[i]) {
                    run++;
                }
                into[i] = (int) values[run];
            }
            current = run;
        }
    }

    /** It marks the rows at which the outcome changes, without a branch, and then fills in the rows between the marks. */
    @Override
    boolean between(int from, int count, long low, long high, long[] bits) {
        Selections.fill(bits, count, false);
        long before = 0;
        for (int done = 0; done < count; ) {
            int run = seek(from + done);
            for (; run < size && done < count; done = ends[run++] - from) {
                long passes = (Branchless.less(values[run], low) | Branchless.less(high, values[run])) ^ 1;
                bits[done >>> 6] |= (passes ^ before) << done;
                before = passes;
            }
            current = run - 1;
        }
        long carried = 0;
        for (int word = 0; word < Validity.words(count); word++) {
            long parities = bits[word];
            for (int shift = 1; shift < Long.SIZE; shift *= 2) {
                parities ^= parities << shift;
            }
            bits[word] = parities ^ carried;
            carried = bits[word] >> 63;
        }
        return true;
    }

    /** Moves the window over a row, and returns the index of its run there. */
    private int seek(int row) {
        if (row < start || row >= end) {
            moveWindow(row);
        }
        int run = current > 0 && row < ends[current - 1] ? 0 : current;
        while (ends[run] <= row) {
            run++;
        }
        current = run;
        return run;
    }

    private void moveWindow(int row) {
        int next = first + size;
        first = row == end ? next : storedEnds.firstFrom(row + 1L, row < start ? 0 : next, runs);
        boolean goesOn = first >= next && first <= next + size;
        size = Math.min(Math.clamp(goesOn ? 2L * size : 0, LEAST_WINDOW, LARGEST_WINDOW), runs - first);
        if (ends.length < size) {
            ends = new int[size == LEAST_WINDOW ? size : Math.min(LARGEST_WINDOW, runs)];
            values = new long[ends.length];
        }
        storedEnds.read(first, size, ends);
        storedValues.read(first, size, values);
        if (size == 0 || ends[size - 1] <= row) {
            throw ByteReader.malformed("runs end before their last row");
        }
        start = first == 0 ? 0 : (int) storedEnds.get(first - 1);
        end = ends[size - 1];
        current = 0;
    }
}
