package dev.basalt.engine.execute.exchange;

import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns blocks back into batches, on one thread. Small slices are joined; in a large one, repeated strings are a dictionary. */
public final class BlockReader {
    /** A slice with this many rows is worth a batch of its own. */
    private static final int LARGE_SLICE = 512;

    private final FlatVector[] columns;
    private final ViewVector[] distinctValues;
    private final @Nullable DictionaryVector[] coded;
    private final Batch batch;
    private byte[] bytes = {};
    private long[] words = {};
    private int position;
    private int end;

    public BlockReader(List<Layout> layouts) {
        columns = layouts.stream().map(layout -> FlatVector.create(layout)).toArray(FlatVector[]::new);
        distinctValues =
                layouts.stream().map(unused -> new ViewVector(new long[0])).toArray(ViewVector[]::new);
        coded = new DictionaryVector[columns.length];
        batch = new Batch(columns.length);
    }

    public void start(RowBlock block) {
        if (bytes.length < block.size() + Long.BYTES) {
            bytes = Scratch.replace(bytes, block.size() + (block.size() >> 2) + Long.BYTES);
        }
        block.expand(bytes);
        position = 0;
        end = block.size();
    }

    /** The next rows, at most {@code maxRows} unless one slice has more, or null at the block's end. */
    public @Nullable Batch next(int maxRows) {
        if (position == end) {
            return null;
        }
        int rows = 0;
        for (int column = 0; column < columns.length; column++) {
            columns[column].reset(0);
            if (columns[column] instanceof ViewVector views) {
                views.addBuffer(bytes);
            }
            batch.setColumn(column, columns[column]);
        }
        boolean alone = nextSliceRows() >= LARGE_SLICE;
        do {
            int count = (int) getLong(Integer.BYTES);
            for (int column = 0; column < columns.length; column++) {
                readColumn(column, rows, count, alone);
            }
            rows += count;
        } while (!alone && position < end && rows + nextSliceRows() <= maxRows);
        return batch.setSize(rows);
    }

    private int nextSliceRows() {
        return LittleEndian.getInt(bytes, position);
    }

    private void readColumn(int column, int at, int count, boolean alone) {
        FlatVector vector = columns[column];
        vector.grow(at + count);
        if (getLong(1) != 0) {
            readNulls(vector.writableValidity(), at, count);
        }
        words = Words.ensure(words, count);
        switch (vector) {
            case ViewVector views -> readStrings(column, views, at, count, alone);
            case WideVector wide -> {
                for (int lane = 0; lane < 2; lane++) {
                    readFrame(count);
                    for (int i = 0; i < count; i++) {
                        wide.values()[2 * (at + i) + lane] = words[i];
                    }
                }
            }
            default -> {
                readFrame(count);
                Words.narrow(words, count, vector, at);
            }
        }
    }

    private void readNulls(long[] validity, int at, int count) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long nulls = getLong(Long.BYTES);
            int word = (at + first) >>> 6;
            validity[word] &= ~(nulls << at);
            long carried = nulls >>> 1 >>> ~at;
            if (carried != 0) {
                validity[word + 1] &= ~carried;
            }
        }
    }

    private void readStrings(int column, ViewVector views, int at, int count, boolean alone) {
        int distinct = (int) getLong(Integer.BYTES);
        if (distinct == count) {
            pointAtStrings(views, at, count);
            return;
        }
        ViewVector values = distinctValues[column];
        values.reset(distinct);
        values.addBuffer(bytes);
        pointAtStrings(values, 0, distinct);
        readFrame(count);
        if (alone && 2 * distinct <= count) {
            Dictionary dictionary = new Dictionary(values, distinct);
            DictionaryVector vector =
                    Objects.requireNonNullElseGet(coded[column], () -> new DictionaryVector(dictionary));
            coded[column] = vector;
            int[] codes = vector.reset(dictionary, count);
            for (int i = 0; i < count; i++) {
                codes[i] = (int) words[i];
            }
            vector.shareValidity(views.validity());
            batch.setColumn(column, vector);
        } else {
            for (int i = 0; i < count; i++) {
                views.setView(at + i, values.head((int) words[i]), values.tail((int) words[i]));
            }
        }
    }

    /** The block's array is every vector's buffer 0. */
    private void pointAtStrings(ViewVector views, int at, int count) {
        readFrame(count);
        for (int i = 0; i < count; i++) {
            views.point(at + i, bytes, 0, position, (int) words[i]);
            position += (int) words[i];
        }
    }

    private void readFrame(int count) {
        int width = (int) getLong(1);
        long base = getLong(Long.BYTES);
        long mask = ~(-1L << (width << 2) << (width << 2));
        byte[] from = bytes;
        long[] into = words;
        for (int i = 0, at = position; i < count; i++, at += width) {
            into[i] = base + (LittleEndian.getLong(from, at) & mask);
        }
        position += count * width;
    }

    private long getLong(int width) {
        long value = Views.load(bytes, position, width);
        position += width;
        return value;
    }
}
