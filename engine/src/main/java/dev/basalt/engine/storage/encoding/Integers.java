package dev.basalt.engine.storage.encoding;

import dev.basalt.engine.kernel.Selections;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stored integers, read on one thread. The methods that fill an {@code int[]} are for values that fit one. A list of rows is strictly ascending, and counts from {@code from}.
 */
public abstract sealed class Integers permits Integers.Constant, PackedIntegers, IntegerRuns {
    static final int CONSTANT = 0;
    static final int PACKED = 1;
    static final int RUNS = 2;

    Integers() {}

    /** Opens the {@code count} integers that follow, and passes over them. It decodes none. */
    public static Integers open(ByteReader in, int count, Unpacking work) {
        int kind = in.getByte();
        return kind == RUNS ? new IntegerRuns(in, count, work) : openPlain(kind, in, count, work);
    }

    static Integers openPlain(int kind, ByteReader in, int count, Unpacking work) {
        return switch (kind) {
            case CONSTANT -> new Constant(in.getLong());
            case PACKED -> new PackedIntegers(in, count, work);
            default -> throw ByteReader.malformed("integers have the unknown encoding " + kind);
        };
    }

    public abstract long get(int index);

    public abstract void read(int from, int count, long[] into);

    public abstract void read(int from, int count, int[] into);

    abstract void gather(int from, int[] rows, int count, long[] into);

    abstract void gather(int from, int[] rows, int count, int[] into);

    /**
     * Sets a bit for each of {@code count} values that says whether it lies from {@code low} to {@code high}, without decoding them.
     * Returns false if it cannot.
     */
    abstract boolean between(int from, int count, long low, long high, long[] bits);

    /** The listed rows, or without a list the next {@code count}. */
    final void read(int from, int @Nullable [] rows, int count, long[] into) {
        if (rows == null) {
            read(from, count, into);
        } else {
            gather(from, rows, count, into);
        }
    }

    final void read(int from, int @Nullable [] rows, int count, int[] into) {
        if (rows == null) {
            read(from, count, into);
        } else {
            gather(from, rows, count, into);
        }
    }

    /** The first index whose value is not less than the given one, among the ascending values from {@code from} up to {@code to}. */
    public final int firstFrom(long value, int from, int to) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (get(middle) < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static final class Constant extends Integers {
        private final long value;

        Constant(long value) {
            this.value = value;
        }

        @Override
        public long get(int index) {
            return value;
        }

        @Override
        public void read(int from, int count, long[] into) {
            Arrays.fill(into, 0, count, value);
        }

        @Override
        public void read(int from, int count, int[] into) {
            Arrays.fill(into, 0, count, (int) value);
        }

        @Override
        void gather(int from, int[] rows, int count, long[] into) {
            read(from, count, into);
        }

        @Override
        void gather(int from, int[] rows, int count, int[] into) {
            read(from, count, into);
        }

        @Override
        boolean between(int from, int count, long low, long high, long[] bits) {
            Selections.fill(bits, count, low <= value && value <= high);
            return true;
        }
    }
}
