package dev.basalt.engine.storage.column;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.encoding.VectorDecoder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one {@link StoredColumn} after another, on one thread. */
public final class ColumnReader {
    /** Longer vectors would leave the processor's cache. */
    public static final int ROWS_PER_COPY = 4096;

    private final Type type;
    private final Unpacking work;
    private final @Nullable Reservation memory;
    private @Nullable StoredColumn column;

    /** The current segment, which has the rows from {@code start} up to {@code end}. */
    private int index;

    private int start;
    private int end;
    private @Nullable VectorDecoder decoder;

    /** The segment that the decoder has open. */
    private @Nullable Decodable decoded;

    private long heldBytes;
    private @Nullable FlatVector gathered;
    private @Nullable PatchOverlay overlay;
    private int[] shifted = {};

    /** {@code memory} counts the block that it holds, which the pool may have let go. */
    public ColumnReader(Type type, Unpacking work, @Nullable Reservation memory) {
        this.type = type;
        this.work = work;
        this.memory = memory;
    }

    public ColumnReader open(StoredColumn next) {
        if (next != column) {
            column = next;
            rewind();
        }
        return this;
    }

    /** Where the segment ends that has this position. One read cannot reach into the next. */
    public int segmentEnd(int position) {
        seek(position);
        return end;
    }

    /** About how many bytes a row takes, in the segment that has this position. */
    public long rowBytes(int position) {
        Segment segment = seek(position);
        return Math.ceilDiv(segment.rawBytes() + column().patchedBytes(), segment.rows);
    }

    /**
     * Reads rows of one segment, at least one. They hold until the next call.
     *
     * @param rows the wanted ones in ascending order, counted from {@code from}; or null for those from {@code from} on
     */
    public Vector read(int from, int @Nullable [] rows, int count) {
        Vector stored = switch (seek(rows == null ? from : from + rows[0])) {
            case RawSegment raw -> readRaw(raw, from - start, rows, count);
            case Decodable encoded -> decoder(encoded).read(from - start, rows, count);
        };
        Patch[] patches = column().patches;
        if (patches.length == 0) {
            return stored;
        }
        if (overlay == null) {
            overlay = new PatchOverlay(type);
        }
        return overlay.apply(stored, patches, from, rows, count);
    }

    /** Gives the rows at some ascending positions, or without them the first {@code count}, to an action, a few thousand at a time. */
    public void forEach(int @Nullable [] positions, int count, ObjIntConsumer<FlatVector> action) {
        for (int done = 0, size; done < count; done += size) {
            TaskContext.checkpoint();
            int first = positions == null ? done : positions[done];
            size = Math.clamp(Scratch.batchBytes() / rowBytes(first), 1, Math.min(ROWS_PER_COPY, count - done));
            size = positions == null ? Math.min(size, end - first) : countBefore(end, positions, done, size);
            Vector part = positions == null || positions[done + size - 1] - first == size - 1
                    ? read(first, null, size)
                    : read(0, Arrays.copyOfRange(positions, done, done + size), size);
            action.accept(part.flat(size), size);
        }
    }

    /** A copy of the rows that {@link #forEach} would give, which owns its memory. */
    public FlatVector copy(int @Nullable [] positions, int count) {
        FlatVector copy = FlatVector.create(type.layout(), count);
        int[] done = {0};
        forEach(positions, count, (part, size) -> {
            copy.copy(part, 0, done[0], size);
            done[0] += size;
        });
        return copy;
    }

    /** As {@link VectorDecoder#between}. */
    public boolean between(int from, int count, long low, long high, boolean negated, long[] bits) {
        return column().patches.length == 0
                && seek(from) instanceof Decodable encoded
                && decoder(encoded).between(from - start, count, low, high, negated, bits);
    }

    /** As {@link VectorDecoder#mayContain}. */
    public boolean mayContain(int from, int count, int wanted, byte[] text, long[] bits) {
        return column().patches.length == 0
                && seek(from) instanceof Decodable encoded
                && decoder(encoded).mayContain(from - start, count, wanted, text, bits);
    }

    /** Every value of the column, if it is stored as one dictionary. */
    public @Nullable Dictionary dictionary() {
        return column().patches.length == 0 && column().segments.length == 1 && seek(0) instanceof Decodable encoded
                ? decoder(encoded).dictionary()
                : null;
    }

    /** How many of the {@code count} ascending positions from index {@code from} on are less than {@code end}. */
    public static int countBefore(int end, int[] positions, int from, int count) {
        int found = Arrays.binarySearch(positions, from, from + count, end);
        return (found >= 0 ? found : ~found) - from;
    }

    private Vector readRaw(RawSegment raw, int from, int @Nullable [] rows, int count) {
        if (from == 0 && rows == null && count == raw.rows) {
            return raw.values;
        }
        shifted = Selections.ensure(shifted, count);
        for (int i = 0; i < count; i++) {
            shifted[i] = from + (rows == null ? i : rows[i]);
        }
        if (gathered == null) {
            gathered = FlatVector.create(type);
        }
        gathered.gather(raw.values, shifted, count);
        return gathered;
    }

    private VectorDecoder decoder(Decodable segment) {
        if (decoder == null) {
            decoder = new VectorDecoder(type, work);
        }
        if (segment != decoded) {
            decoded = null;
            if (memory != null) {
                memory.shrink(heldBytes);
                heldBytes = 0;
                // A full database must still be read.
                long bytes = segment.heldBytes();
                if (bytes > 0) {
                    memory.grow(bytes);
                }
                heldBytes = bytes;
            }
            segment.openValues(decoder);
            decoded = segment;
        }
        return decoder;
    }

    private Segment seek(int position) {
        if (position < start) {
            rewind();
        }
        Segment[] segments = column().segments;
        while (position >= end) {
            start = end;
            end += segments[++index].rows;
        }
        return segments[index];
    }

    private void rewind() {
        index = 0;
        start = 0;
        end = column().segments[0].rows;
    }

    private StoredColumn column() {
        return Objects.requireNonNull(column);
    }
}
