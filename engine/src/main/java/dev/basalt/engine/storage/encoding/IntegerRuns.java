package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Selections;
import java.util.Arrays;

/** Runs of equal integers: where each run ends, and its value. */
final class IntegerRuns extends Integers {
    private final int runs;
    private final Integers ends;
    private final Integers values;

    /** The current run, with the rows from {@code start} up to {@code end}. */
    private int run = -1;

    private int start;
    private int end;
    private long value;

    IntegerRuns(ByteReader in, int count, Unpacking work) {
        runs = in.getNumber(count);
        ends = openPlain(in.getByte(), in, runs, work);
        values = openPlain(in.getByte(), in, runs, work);
    }

    @Override
    public long get(int index) {
        if (index < start || index >= end) {
            seek(index);
        }
        return value;
    }

    @Override
    public void read(int from, int count, long[] into) {
        for (int done = 0; done < count; done = end - from) {
            long next = get(from + done);
            Arrays.fill(into, done, Math.min(count, end - from), next);
        }
    }

    @Override
    public void read(int from, int count, int[] into) {
        for (int done = 0; done < count; done = end - from) {
            int next = (int) get(from + done);
            Arrays.fill(into, done, Math.min(count, end - from), next);
        }
    }

    @Override
    void gather(int from, int[] rows, int count, long[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = get(from + rows[i]);
        }
    }

    @Override
    void gather(int from, int[] rows, int count, int[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = (int) get(from + rows[i]);
        }
    }

    @Override
    boolean between(int from, int count, long low, long high, long[] bits) {
        Selections.fill(bits, count, false);
        for (int done = 0; done < count; done = end - from) {
            long next = get(from + done);
            if (low <= next && next <= high) {
                set(bits, done, Math.min(count, end - from));
            }
        }
        return true;
    }

    /** Most rows are in one of the next runs, so it looks there first, with steps that double. */
    private void seek(int index) {
        int low = index < start ? 0 : run + 1;
        int high = low;
        long found = ends.get(high);
        for (int step = 1; found <= index; step *= 2) {
            if (high == runs - 1) {
                throw ByteReader.malformed("runs end before their last row");
            }
            low = high + 1;
            high = Math.min(high + step, runs - 1);
            found = ends.get(high);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            long other = ends.get(middle);
            if (other <= index) {
                low = middle + 1;
            } else {
                high = middle;
                found = other;
            }
        }
        start = high == 0 ? 0 : high == run + 1 ? end : (int) ends.get(high - 1);
        run = high;
        end = (int) found;
        value = values.get(run);
    }

    private static void set(long[] bits, int from, int to) {
        int last = (to - 1) >>> 6;
        for (int word = from >>> 6; word <= last; word++) {
            bits[word] |= (word == from >>> 6 ? -1L << from : -1) & (word == last ? -1L >>> -to : -1);
        }
    }
}
