package dev.basalt.engine.vector;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.HeapSizes;
import dev.basalt.engine.memory.Recycler;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.memory.Scribble;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import org.jspecify.annotations.Nullable;

/** A vector with one stored value per row, in a primitive array that may be longer than the batch. */
public abstract sealed class FlatVector extends ValidityHolder implements Vector
        permits ByteVector, ShortVector, IntVector, LongVector, PairVector {
    FlatVector() {}

    /** A vector of a fixed size, whose memory is for the caller to reserve, with that of its strings. */
    public static FlatVector create(Layout layout, int capacity) {
        return switch (layout) {
            case BYTE -> new ByteVector(new byte[capacity]);
            case SHORT -> new ShortVector(new short[capacity]);
            case INT -> new IntVector(new int[capacity]);
            case LONG -> new LongVector(new long[capacity]);
            case WIDE -> new WideVector(new long[2 * capacity]);
            case VIEW -> new ViewVector(new long[2 * capacity], new StringHeap(new BufferList(), byte[]::new));
        };
    }

    /** As {@link #create(Layout, int)}, in an array that a reservation lends, and that holds leftovers. */
    public static FlatVector lentBy(Reservation arrays, Layout layout, int capacity) {
        return switch (layout) {
            case BYTE -> new ByteVector(arrays.bytes(capacity));
            case SHORT -> new ShortVector(arrays.shorts(capacity));
            case INT -> new IntVector(arrays.ints(capacity));
            case LONG -> new LongVector(arrays.longs(capacity));
            case WIDE -> new WideVector(arrays.longs(2L * capacity));
            case VIEW -> new ViewVector(arrays.longs(2L * capacity), new StringHeap(new BufferList(), byte[]::new));
        };
    }

    /** An empty vector, which {@link #reset} sizes. Its memory is counted as {@link Scratch}. */
    public static FlatVector create(Layout layout) {
        return layout == Layout.VIEW ? new ViewVector(new long[0]) : create(layout, 0);
    }

    /** As {@link #create(Layout)}. */
    public static FlatVector create(Type type) {
        return create(type.layout());
    }

    /** Readies the vector for a new batch: room for {@code count} rows, all valid, their values undefined. */
    public void reset(int count) {
        shareValidity(null);
        if (capacity() < count) {
            exchange(countGrowth(Recycler.round(larger(count))));
        }
        if (Scribble.ENABLED) {
            scribble();
        }
    }

    /** Makes room for {@code count} rows and keeps the contents. The array may be a new one afterwards. */
    public final void grow(int count) {
        if (capacity() < count) {
            resize(countGrowth(larger(count)));
            if (validity() != null) {
                writableValidity();
            }
        }
    }

    private int larger(int count) {
        return Math.max(count, capacity() + (capacity() >> 1));
    }

    private int countGrowth(int larger) {
        TaskContext.checkpoint();
        Scratch.resize((long) capacity() * layout().width(), (long) larger * layout().width());
        return larger;
    }

    @Override
    public final FlatVector flat(int count) {
        return this;
    }

    /** Sets a row that has not been made NULL since the last reset. */
    public final void set(int row, Value value) {
        if (value.isNull()) {
            setNull(row);
        } else {
            store(row, value);
        }
    }

    @Override
    public final Value get(Type type, int row) {
        return isNull(row) ? Value.nullOf(type) : load(type, row);
    }

    /** Refills this vector with the given rows of one of the same layout. Views borrow the source's buffers. */
    public final void gather(FlatVector source, int[] rows, int count) {
        reset(count);
        gatherValues(source, rows, count);
        gatherValidity(source.validity(), rows, count);
    }

    /** As {@link #gather}, but only the stored values, and into a vector that has been reset. */
    public abstract void gatherValues(FlatVector source, int[] rows, int count);

    /** Sets row {@code rows[i]} to a copy of the source's row {@code i}. Those rows must not be NULL yet. */
    public final void scatter(FlatVector source, int[] rows, int count) {
        scatterValues(source, rows, count);
        long[] valid = source.validity();
        if (valid != null) {
            long[] words = writableValidity();
            for (int i = 0; i < count; i++) {
                words[rows[i] >>> 6] &= ~((long) (Validity.bit(valid, i) ^ 1) << rows[i]);
            }
        }
    }

    /** As {@link #scatter}, but only the stored values. */
    public abstract void scatterValues(FlatVector source, int[] rows, int count);

    /** Copies {@code count} rows, string bytes too, to rows from {@code at} on that are not NULL yet. */
    public final void copy(FlatVector source, int from, int at, int count) {
        grow(at + count);
        copyValues(source, from, at, count);
        copyValidity(source.validity(), from, at, count);
    }

    final void copyValidity(long @Nullable [] valid, int from, int at, int count) {
        if (valid == null) {
            return;
        }
        long[] words = writableValidity();
        int whole = (from | at) % Long.SIZE == 0 ? count / Long.SIZE : 0;
        for (int word = 0; word < whole; word++) {
            words[at / Long.SIZE + word] &= valid[from / Long.SIZE + word];
        }
        for (int i = whole * Long.SIZE; i < count; i++) {
            words[(at + i) >>> 6] &= ~((long) (Validity.bit(valid, from + i) ^ 1) << (at + i));
        }
    }

    /** The heap bytes that this vector owns. */
    public long retainedBytes() {
        return HeapSizes.ofArray((long) capacity() * layout().width()) + capacity() / Byte.SIZE;
    }

    /** Repeats row 0's stored value through the first {@code count} rows. */
    abstract void repeatFirst(int count);

    abstract void copyValues(FlatVector source, int from, int at, int count);

    abstract void resize(int capacity);

    /** Takes a {@link Scratch#workArray} in the place of its own. */
    abstract void exchange(int capacity);

    abstract void scribble();

    abstract void store(int row, Value value);

    abstract Value load(Type type, int row);
}
