package dev.basalt.engine.kernel;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FixedBinaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.NestedVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts batches into pieces of a limited size, for whoever copies them. Views cost nothing to pass on, so a batch may refer to far
 * more bytes than anybody could copy at once. A piece has at least one row.
 */
public final class BatchCutter {
    private static final int RECENT_VIEWS = 256;

    private final int mostRows;
    private final long mostBytes;
    private final boolean sharesRepeats;
    private long @Nullable [] recent;
    private @Nullable RowRanges ranges;
    private Batch input = new Batch(0);
    private int done;
    private int lastRows;

    private BatchCutter(int mostRows, long mostBytes, boolean sharesRepeats) {
        this.mostRows = mostRows;
        this.mostBytes = mostBytes;
        this.sharesRepeats = sharesRepeats;
    }

    /** For copies of vectors, which take a repeated string once. */
    public static BatchCutter forCopying(long mostBytes) {
        return new BatchCutter(Integer.MAX_VALUE, mostBytes, true);
    }

    /** Looks at the number of rows alone. */
    public static BatchCutter byRows(int mostRows) {
        return new BatchCutter(mostRows, Long.MAX_VALUE, false);
    }

    /** The bytes of some rows if each row's values are written out. */
    public static long bytes(Batch batch, int from, int count) {
        long bytes = 0;
        for (int column = 0; column < batch.width(); column++) {
            bytes += bytes(batch.column(column), from, count);
        }
        return bytes;
    }

    /** How many of some rows can be written out in so many bytes. It is at least 1, and may be fewer than would fit. */
    public static int rowsWithin(Batch batch, int from, int count, long mostBytes) {
        return new BatchCutter(count, mostBytes, false).fit(batch, from, count);
    }

    /** The batch must hold until {@link #next} has given null. */
    public void start(Batch batch) {
        input = batch;
        done = 0;
    }

    /** The next piece, which holds until the next call, or null after the last. */
    public @Nullable Batch next() {
        int count = Math.min(input.size() - done, mostRows);
        if (count <= 0) {
            // The batch's maker may refill it from now on.
            done = Integer.MAX_VALUE;
            return null;
        }
        if (mostBytes != Long.MAX_VALUE) {
            count = fit(input, done, done == 0 ? count : Math.min(count, 2 * lastRows));
        }
        lastRows = count;
        done += count;
        if (count == input.size()) {
            return input;
        }
        if (ranges == null) {
            ranges = RowRanges.ofAll(input.width());
        }
        return ranges.of(input, done - count, count);
    }

    private int fit(Batch batch, int from, int most) {
        int count = most;
        while (count > 1) {
            long bytes = 0;
            for (int column = 0; column < batch.width(); column++) {
                bytes += bound(batch.column(column), from, count, mostBytes / batch.width());
            }
            if (bytes <= mostBytes) {
                break;
            }
            count = Math.clamp((long) ((double) count * mostBytes / bytes), 1, (int) (count * 7L / 8));
        }
        return count;
    }

    /** An upper bound on a column's bytes. A quick, loose bound is returned if it is at most {@code plenty}. */
    private long bound(Vector vector, int from, int count, long plenty) {
        if (vector.layout() != Layout.VIEW) {
            return (long) count * vector.layout().width();
        }
        long bytes = vector instanceof DictionaryVector coded
                ? count * ((long) Layout.VIEW.width() + coded.dictionary().longest())
                : bytes(vector, from, count);
        if (bytes <= plenty || vector instanceof NestedVector || vector instanceof FixedBinaryVector) {
            return bytes;
        }
        return sharesRepeats ? distinctBytes(vector, from, count) : bytes(vector, from, count);
    }

    /** Estimates the bytes of a copy, which stores a recently repeated string only once. */
    private long distinctBytes(Vector vector, int from, int count) {
        int[] codes = vector instanceof DictionaryVector coded ? coded.codes() : null;
        ViewVector views = (ViewVector)
                (vector instanceof DictionaryVector coded ? coded.dictionary().values() : vector.flat(1));
        long bytes = (long) count * Layout.VIEW.width();
        if (vector instanceof ConstantVector) {
            return bytes + views.lengths(0, 1);
        }
        if (recent == null) {
            recent = new long[2 * RECENT_VIEWS];
        }
        long[] seen = recent;
        Arrays.fill(seen, 0);
        for (int row = from; row < from + count; row++) {
            int entry = codes == null ? row : codes[row];
            long head = views.head(entry);
            long tail = views.tail(entry);
            int slot = 2 * ((int) (tail * 0x9E37_79B9_7F4A_7C15L >>> 48) & (RECENT_VIEWS - 1));
            if (!Views.isInline(head)) {
                bytes += seen[slot] == head && seen[slot + 1] == tail ? 0 : Views.length(head);
                seen[slot] = head;
                seen[slot + 1] = tail;
            }
        }
        return bytes;
    }

    /** As {@link #bytes(Batch, int, int)}, of one column. */
    public static long bytes(Vector vector, int from, int count) {
        long bytes = (long) count * vector.layout().width();
        if (vector.layout() != Layout.VIEW || count == 0) {
            return bytes;
        }
        switch (vector) {
            case FlatVector flat -> bytes += ((ViewVector) flat).lengths(from, count);
            case ConstantVector constant -> bytes += count * ((ViewVector) constant.flat(1)).lengths(0, 1);
            case FixedBinaryVector blobs -> bytes += (long) count * blobs.width();
            case DictionaryVector coded -> {
                ViewVector values = (ViewVector) coded.dictionary().values();
                int[] codes = coded.codes();
                for (int row = from; row < from + count; row++) {
                    bytes += Views.length(values.head(codes[row]));
                }
            }
            case ListVector lists -> {
                int[] offsets = lists.offsets();
                bytes += bytes(lists.elements(), offsets[from], offsets[from + count] - offsets[from]);
            }
            case StructVector structs -> {
                for (int field = 0; field < structs.type().members().size(); field++) {
                    bytes += bytes(structs.field(field), from, count);
                }
            }
        }
        return bytes;
    }
}
