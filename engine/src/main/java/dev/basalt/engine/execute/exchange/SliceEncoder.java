package dev.basalt.engine.execute.exchange;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Appends rows to a growing array as the slices of a {@link RowBlock}, on one thread. */
final class SliceEncoder {
    private static final int LARGEST_BLOCK = 1 << 30;

    private final Slice slice = new Slice();
    private long[] words = {};
    private long[] codes = {};
    private int[] distinctRows = {};
    private int[] seen = {};
    private byte[] bytes = {};
    private int size;

    /** Continues an array of which {@code used} bytes are taken. */
    void resume(byte[] array, int used) {
        bytes = array;
        size = used;
    }

    byte[] bytes() {
        return bytes;
    }

    int size() {
        return size;
    }

    /** Appends the given rows. */
    void append(Batch batch, int[] rows, int from, int count) {
        words = Words.ensure(words, count);
        putLong(count, Integer.BYTES);
        for (int column = 0; column < batch.width(); column++) {
            FlatVector vector = batch.flat(column);
            long[] validity = putValidity(vector.validity(), rows, from, count);
            if (vector instanceof ViewVector views) {
                putStrings(views, validity, rows, from, count);
                continue;
            }
            for (int lane = 0; lane < (vector.layout().isNarrow() ? 1 : 2); lane++) {
                Words.gather(vector, lane, rows, from, count, words);
                for (int i = 0; validity != null && i < count; i++) {
                    words[i] &= -Validity.bit(validity, rows[from + i]);
                }
                putFrame(words, count);
            }
        }
    }

    /** Returns the bitmap if any of the rows is NULL. */
    private long @Nullable [] putValidity(long @Nullable [] validity, int[] rows, int from, int count) {
        int start = size;
        putLong(1, 1);
        long anyNull = 0;
        for (int first = 0; validity != null && first < count; first += Long.SIZE) {
            long nulls = 0;
            for (int i = first, end = Math.min(count, first + Long.SIZE); i < end; i++) {
                nulls |= (long) (Validity.bit(validity, rows[from + i]) ^ 1) << i;
            }
            putLong(nulls, Long.BYTES);
            anyNull |= nulls;
        }
        if (anyNull != 0) {
            return validity;
        }
        size = start;
        putLong(0, 1);
        return null;
    }

    private void putFrame(long[] values, int count) {
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            low = Math.min(low, values[i]);
            high = Math.max(high, values[i]);
        }
        int width = Long.BYTES - Long.numberOfLeadingZeros(high - low) / Byte.SIZE;
        putLong(width, 1);
        putLong(low, Long.BYTES);
        ensure((long) count * width);
        byte[] into = bytes;
        for (int i = 0, at = size; width > 0 && i < count; i++, at += width) {
            LittleEndian.putLong(into, at, values[i] - low);
        }
        size += count * width;
    }

    private void putStrings(ViewVector views, long @Nullable [] validity, int[] rows, int from, int count) {
        int distinct = assignCodes(views, validity, rows, from, count);
        putLong(distinct, Integer.BYTES);
        long total = 0;
        for (int i = 0; i < distinct; i++) {
            words[i] = Validity.isNull(validity, distinctRows[i]) ? 0 : Views.length(views.head(distinctRows[i]));
            total += words[i];
        }
        putFrame(words, distinct);
        ensure(total);
        for (int i = 0; i < distinct; i++) {
            views.read(distinctRows[i], slice);
            System.arraycopy(slice.array(), slice.offset(), bytes, size, (int) words[i]);
            size += (int) words[i];
        }
        if (distinct < count) {
            putFrame(codes, count);
        }
    }

    /** Numbers the distinct views. Dictionaries, constants and joins repeat the very same view, so no bytes are read. */
    private int assignCodes(ViewVector views, long @Nullable [] validity, int[] rows, int from, int count) {
        int slots = Integer.highestOneBit(4 * count);
        int shift = Long.numberOfLeadingZeros(slots) + 1;
        seen = Selections.ensure(seen, slots);
        Arrays.fill(seen, 0, slots, -1);
        codes = Words.ensure(codes, count);
        distinctRows = Selections.ensure(distinctRows, count);
        int distinct = 0;
        int nullCode = -1;
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            if (Validity.isNull(validity, row)) {
                if (nullCode < 0) {
                    distinctRows[distinct] = row;
                    nullCode = distinct++;
                }
                codes[i] = nullCode;
                continue;
            }
            long head = views.head(row);
            long tail = views.tail(row);
            int slot = (int) (Hashing.combine(head, tail) >>> shift);
            while (seen[slot] >= 0
                    && (views.head(distinctRows[seen[slot]]) != head || views.tail(distinctRows[seen[slot]]) != tail)) {
                slot = (slot + 1) & (slots - 1);
            }
            if (seen[slot] < 0) {
                distinctRows[distinct] = row;
                seen[slot] = distinct++;
            }
            codes[i] = seen[slot];
        }
        return distinct;
    }

    private void putLong(long value, int width) {
        ensure(width);
        LittleEndian.putLong(bytes, size, value);
        size += width;
    }

    /** Makes room for {@code more} bytes and eight beyond them, since every store writes a whole long. */
    private void ensure(long more) {
        long needed = size + more + Long.BYTES;
        if (needed > bytes.length) {
            if (needed > LARGEST_BLOCK) {
                throw ErrorCode.LIMIT_EXCEEDED.error("a row that is to be spilled or sent is larger than 1 GiB");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.max(needed, bytes.length * 3L / 2));
        }
    }
}
