package dev.basalt.engine.vector;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;

/**
 * A flat vector of strings or blobs, as {@link Views}. Long values lie in buffers of three origins: the vector's own
 * heap ({@link #set}), arrays lent to it ({@link #addBuffer}), and another vector's list ({@link #shareBuffers}).
 */
public final class ViewVector extends PairVector {
    private final StringHeap heap;
    private BufferList buffers;

    public ViewVector(long[] views) {
        this(views, new StringHeap());
    }

    /** A vector that stores into a heap which others use too. It must never be reset. */
    public ViewVector(long[] views, StringHeap heap) {
        super(views);
        this.heap = heap;
        this.buffers = heap.buffers();
    }

    @Override
    public Layout layout() {
        return Layout.VIEW;
    }

    public long head(int row) {
        return values[2 * row];
    }

    public long tail(int row) {
        return values[2 * row + 1];
    }

    /** The sum of the lengths in some rows' views. */
    public long lengths(int from, int count) {
        long[] views = values;
        long sum = 0;
        for (int row = from; row < from + count; row++) {
            sum += Views.length(views[2 * row]);
        }
        return sum;
    }

    public byte[][] buffers() {
        return buffers.array();
    }

    public BufferList bufferList() {
        return buffers;
    }

    public Slice read(int row, Slice into) {
        return into.read(head(row), tail(row), buffers());
    }

    /** Lets views taken from {@code list} be stored here. Comes before any other write after a reset. */
    public void shareBuffers(BufferList list) {
        buffers = list;
    }

    /** Borrows an array for {@link #point}, until the next reset, and returns its index. */
    public int addBuffer(byte[] buffer) {
        return ownHeap().buffers().add(buffer);
    }

    /** Sets bytes of its own heap aside for the caller to write and {@link #point} to, and returns their location. */
    public long allocate(int length) {
        return ownHeap().allocate(length);
    }

    public void setView(int row, long head, long tail) {
        values[2 * row] = head;
        values[2 * row + 1] = tail;
    }

    /** Sets a row to bytes that lie in this vector's buffer number {@code index}, without copying them. */
    public void point(int row, byte[] buffer, int index, int offset, int length) {
        long tail =
                length <= Views.MAX_INLINE ? Views.inlineTail(buffer, offset, length) : Views.location(index, offset);
        setView(row, Views.head(buffer, offset, length), tail);
    }

    /** Sets a row to a copy of the bytes. */
    public void set(int row, byte[] bytes, int offset, int length) {
        long tail = length <= Views.MAX_INLINE
                ? Views.inlineTail(bytes, offset, length)
                : ownHeap().store(bytes, offset, length);
        setView(row, Views.head(bytes, offset, length), tail);
    }

    @Override
    public void setNull(int row) {
        super.setNull(row);
        setView(row, 0, 0);
    }

    /** As {@link #copy} of the source's first rows, but it borrows their strings, so the source must not change while this vector is used. */
    public void borrow(ViewVector source, int at, int count) {
        long shift = ownHeap().buffers().addAll(source.buffers);
        long[] from = source.values;
        for (int row = 0; row < count; row++) {
            setView(at + row, from[2 * row], from[2 * row + 1] + (Views.isInline(from[2 * row]) ? 0 : shift));
        }
        copyValidity(source.validity(), 0, at, count);
    }

    /** Empties the views of NULL rows, which a writer that skips those rows has left undefined. */
    public void clearNulls(int count) {
        long[] valid = validity();
        for (int word = 0; valid != null && word < Validity.words(count); word++) {
            for (long nulls = ~valid[word]; nulls != 0; nulls &= nulls - 1) {
                int row = (word << 6) + Long.numberOfTrailingZeros(nulls);
                if (row < count) {
                    setView(row, 0, 0);
                }
            }
        }
    }

    @Override
    public void reset(int count) {
        super.reset(count);
        heap.clear();
        buffers = heap.buffers();
    }

    @Override
    public void gatherValues(FlatVector source, int[] rows, int count) {
        super.gatherValues(source, rows, count);
        buffers = ((ViewVector) source).buffers;
    }

    @Override
    public void scatterValues(FlatVector source, int[] rows, int count) {
        ViewVector from = (ViewVector) source;
        byte[][] fromBuffers = from.buffers();
        if (from.buffers == buffers) {
            for (int i = 0; i < count; i++) {
                setView(rows[i], from.head(i), from.tail(i));
            }
            return;
        }
        StringHeap into = ownHeap();
        for (int i = 0; i < count; i++) {
            int twin = from.earlierTwin(i, 0, into.recent());
            setView(
                    rows[i],
                    from.head(i),
                    twin < 0 ? into.keep(from.head(i), from.tail(i), fromBuffers) : tail(rows[twin]));
        }
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() + heap.retainedBytes();
    }

    @Override
    void copyValues(FlatVector source, int from, int at, int count) {
        ViewVector views = (ViewVector) source;
        if (views.buffers == buffers) {
            System.arraycopy(views.values, 2 * from, values, 2 * at, 2 * count);
            return;
        }
        byte[][] fromBuffers = views.buffers();
        Prefetch.ifScattered(views.values, from, count, fromBuffers);
        StringHeap into = ownHeap();
        for (int row = from; row < from + count; row++) {
            int twin = views.earlierTwin(row, from, into.recent());
            long tail = twin < 0 ? into.keep(views.head(row), views.tail(row), fromBuffers) : tail(at + twin - from);
            setView(at + row - from, views.head(row), tail);
        }
    }

    /**
     * A row from {@code first} on, and before {@code row}, that names the same long string, or -1 if none is among the recently
     * seen. Constants, dictionaries and joins repeat views, and one value can be large, so a copy takes it once.
     */
    private int earlierTwin(int row, int first, int[] recent) {
        if (Views.isInline(head(row))) {
            return -1;
        }
        int slot = (int) (tail(row) * 0x9E37_79B9_7F4A_7C15L >>> 48) & (recent.length - 1);
        int twin = recent[slot];
        recent[slot] = row;
        return twin >= first && twin < row && tail(twin) == tail(row) && head(twin) == head(row) ? twin : -1;
    }

    @Override
    void store(int row, Value value) {
        set(row, value.bytes(), 0, value.bytes().length);
    }

    @Override
    Value load(Type type, int row) {
        return Value.ofBytes(type, read(row, new Slice()).toBytes());
    }

    private StringHeap ownHeap() {
        if (buffers != heap.buffers()) {
            heap.buffers().addAll(buffers);
            buffers = heap.buffers();
        }
        return heap;
    }
}
