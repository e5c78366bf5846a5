package dev.basalt.engine.storage.column;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ViewVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a {@link StoredColumn} of values that come in parts, on one thread. */
public final class ColumnBuilder implements AutoCloseable {
    /** A segment is encoded, read and held whole. This is enough for one dictionary of a row group's URLs. */
    private static final long LARGEST_SEGMENT = 16 << 20;

    private static final long LEAST_CUT = 64 << 10;
    private static final int SEGMENTS_PER_LIMIT = 64;

    private final Type type;
    private final Workspace work;
    private final @Nullable DistinctSketch sketch;
    private final boolean encodes;
    private final long mostBytes;
    private final List<Segment> segments = new ArrayList<>(1);
    private int left;
    private @Nullable FlatVector values;
    /** Lends the arrays of the segment that is being filled, if that is to be encoded. */
    private @Nullable Reservation arrays;

    private int count;
    private long bytes;

    /** With a sketch, which it adds the values to, it encodes them. Without one, the column is raw. */
    public ColumnBuilder(Type type, int rows, @Nullable DistinctSketch sketch, Workspace work) {
        this(type, rows, sketch != null, sketch, work);
    }

    /** An encoded column's values are added to the sketch, if there is one. */
    public ColumnBuilder(Type type, int rows, boolean encodes, @Nullable DistinctSketch sketch, Workspace work) {
        this.encodes = encodes;
        this.type = type;
        this.left = rows;
        this.sketch = sketch;
        this.work = work;
        this.mostBytes = !encodes
                ? Long.MAX_VALUE
                : Math.clamp(work.store().budget().limit() / SEGMENTS_PER_LIMIT, LEAST_CUT, LARGEST_SEGMENT);
    }

    /** Copies a part. */
    public void append(FlatVector part, int size) {
        append(part, 0, size);
    }

    /** Appends the rows of a column that {@link ColumnReader#forEach} would give. */
    public ColumnBuilder append(StoredColumn column, int @Nullable [] positions, int size, ColumnReader reader) {
        FlatVector plain = positions == null && column.rawBytes() <= mostBytes ? column.plainValues() : null;
        if (plain instanceof ViewVector strings && encodes && bytesOf(plain, 0, size) <= mostBytes) {
            ((ViewVector) makeRoom(bytesOf(plain, 0, size), size)).borrow(strings, count, size);
            count += size;
        } else if (plain != null) {
            append(plain, size);
        } else {
            reader.open(column).forEach(positions, size, this::append);
        }
        return this;
    }

    public StoredColumn build() {
        if (!encodes) {
            return StoredColumn.raw(Objects.requireNonNull(values), count);
        }
        cut();
        return StoredColumn.of(segments);
    }

    @Override
    public void close() {
        if (arrays != null) {
            arrays.close();
        }
    }

    /** Rows that share a long string take little memory, but may be too many for one segment. */
    private void append(FlatVector part, int from, int size) {
        long more = bytesOf(part, from, size);
        if (more > mostBytes && size > 1) {
            append(part, from, size / 2);
            append(part, from + size / 2, size - size / 2);
            return;
        }
        makeRoom(more, size).copy(part, from, count, size);
        count += size;
    }

    private long bytesOf(FlatVector part, int from, int size) {
        return (long) type.layout().width() * size + (part instanceof ViewVector views ? views.lengths(from, size) : 0);
    }

    private FlatVector makeRoom(long more, int size) {
        if (count > 0 && bytes + more > mostBytes) {
            cut();
        }
        if (values == null) {
            int capacity = Math.clamp(mostBytes / type.layout().width(), size, left);
            arrays = encodes ? work.memory().sibling() : null;
            values = arrays == null
                    ? FlatVector.create(type.layout(), capacity)
                    : FlatVector.lentBy(arrays, type.layout(), capacity);
        }
        left -= size;
        bytes += more;
        return values;
    }

    private void cut() {
        FlatVector full = Objects.requireNonNull(values);
        try (Reservation lender = Objects.requireNonNull(arrays)) {
            lender.grow(Math.max(full.retainedBytes() - lender.held(), 0));
            DistinctSketch own = sketch == null ? null : new DistinctSketch();
            segments.add(EncodedSegment.of(type, full, count, own, lender, work));
            if (sketch != null && own != null) {
                sketch.addAll(own);
            }
        }
        values = null;
        count = 0;
        bytes = 0;
    }
}
