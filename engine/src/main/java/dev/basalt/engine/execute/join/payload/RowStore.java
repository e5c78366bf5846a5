package dev.basalt.engine.execute.join.payload;

import dev.basalt.engine.execute.store.NullFlags;
import dev.basalt.engine.execute.store.WordPacker;
import dev.basalt.engine.execute.store.WordPacker.Field;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Prefetch;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Payload columns as rows of longs, with NULL flags inside the row and a string's view but not its bytes. Rows are filled
 * and read a few columns at a time in tight loops, but only a few rows at a time, so that they stay in the cache from loop to loop.
 */
final class RowStore implements Payload.Store {
    /** What one array of longs can hold. */
    static final long MAX_BYTES = 15L << 30;

    /** A multiple of 64, for the validity words. Set by JoinPayloadBenchmark. */
    private static final int ROWS_AT_ONCE = 256;

    private static final int MOST_TOGETHER = 4;

    /** The rows of a larger payload are loaded ahead. Set by JoinPayloadBenchmark. */
    private static final int CACHED_WORDS = 1 << 20;

    private final Shape shape;
    private final BufferList buffers;
    private final long[] rows;

    /** Where a column lies in the row. */
    record Slot(Column column, Field value, @Nullable Field nullFlag) {}

    record Shape(List<Slot> slots, int stride) {
        static Shape of(List<Column> columns, Set<Column> nullable) {
            // The widest come first and the flags last, so that columns of one width lie side by side.
            WordPacker packer = new WordPacker();
            List<Column> sorted = columns.stream()
                    .sorted(Comparator.comparingInt(
                            column -> -column.type().layout().width()))
                    .toList();
            List<Field> values = new ArrayList<>();
            for (Column column : sorted) {
                Layout layout = column.type().layout();
                values.add(layout.isNarrow() ? packer.add(layout.width() * Byte.SIZE) : packer.addPair());
            }
            List<Slot> slots = new ArrayList<>();
            for (Column column : sorted) {
                slots.add(new Slot(column, values.get(slots.size()), nullable.contains(column) ? packer.add(1) : null));
            }
            return new Shape(slots, packer.words());
        }
    }

    RowStore(Shape shape, int rowCount, BufferList buffers, Reservation memory) {
        this.shape = shape;
        this.buffers = buffers;
        this.rows = memory.longs((long) rowCount * shape.stride);
    }

    @Override
    public List<Column> columns() {
        return shape.slots.stream().map(Slot::column).toList();
    }

    @Override
    public Payload.Filler filler(List<Column> layout) {
        return new RowFiller(columns().stream().mapToInt(layout::indexOf).toArray());
    }

    @Override
    public Payload.Reader reader(List<Column> layout) {
        return new RowReader(layout);
    }

    @Override
    public String describe() {
        return "row-major payload of %d columns in %d bytes".formatted(shape.slots.size(), shape.stride * Long.BYTES);
    }

    /** Builds some rows side by side in a small buffer, and then moves each to its position whole. */
    private final class RowFiller implements Payload.Filler {
        private final int[] indexes;
        private final long[] staged = new long[ROWS_AT_ONCE * shape.stride];

        RowFiller(int[] indexes) {
            this.indexes = indexes;
        }

        @Override
        public void fill(Batch batch, int[] positions) {
            int stride = shape.stride;
            for (int from = 0; from < batch.size(); from += ROWS_AT_ONCE) {
                int to = Math.min(batch.size(), from + ROWS_AT_ONCE);
                Arrays.fill(staged, 0);
                for (int column = 0; column < indexes.length; column++) {
                    stage(batch.flat(indexes[column]), shape.slots.get(column), from, to);
                }
                for (int row = from; row < to; row++) {
                    Words.copyRow(staged, (row - from) * stride, rows, positions[row] * stride, stride);
                }
            }
        }

        private void stage(FlatVector vector, Slot slot, int from, int to) {
            Words.deposit(vector, from, to, staged, shape.stride, slot.value.word(), slot.value.shift());
            long[] validity = vector.validity();
            if (validity != null && slot.nullFlag != null) {
                NullFlags.deposit(validity, from, to, staged, shape.stride, slot.nullFlag);
            }
        }
    }

    private final class RowReader implements Payload.Reader {
        private final Slot[] slots;
        private final int[] indexes;
        private final FlatVector[] vectors;
        /** For each column, how many are read in one loop from it on. */
        private final int[] together;

        private int[] addresses = {};

        RowReader(List<Column> layout) {
            slots = shape.slots.stream()
                    .filter(slot -> layout.contains(slot.column))
                    .toArray(Slot[]::new);
            indexes = Arrays.stream(slots)
                    .mapToInt(slot -> layout.indexOf(slot.column))
                    .toArray();
            vectors = Arrays.stream(slots)
                    .map(slot -> FlatVector.create(slot.column.type()))
                    .toArray(FlatVector[]::new);
            together = IntStream.range(0, slots.length).map(this::countTogether).toArray();
        }

        @Override
        public void read(int[] positions, int count, long @Nullable [] present, Vector[] into) {
            addresses = Selections.ensure(addresses, count);
            for (int i = 0; i < count; i++) {
                addresses[i] = positions[i] * shape.stride;
            }
            for (FlatVector vector : vectors) {
                vector.reset(count);
            }
            for (int from = 0; from < count; from += ROWS_AT_ONCE) {
                extract(from, Math.min(count, from + ROWS_AT_ONCE));
            }
            for (int column = 0; column < slots.length; column++) {
                if (vectors[column] instanceof ViewVector views) {
                    views.shareBuffers(buffers);
                }
                vectors[column].intersectValidity(present, count);
                into[indexes[column]] = vectors[column];
            }
        }

        /** Up to four whole words that lie side by side, or the two halves of one. */
        private int countTogether(int first) {
            Field field = slots[first].value;
            int count = 1;
            if (vectors[first] instanceof LongVector) {
                while (count < MOST_TOGETHER && hasField(first + count, Layout.LONG, field.word() + count, 0)) {
                    count++;
                }
            } else if (hasField(first, Layout.INT, field.word(), 0)
                    && hasField(first + 1, Layout.INT, field.word(), Integer.SIZE)) {
                count++;
            }
            return count;
        }

        private boolean hasField(int column, Layout layout, int word, int shift) {
            return column < slots.length
                    && vectors[column].layout() == layout
                    && slots[column].value.word() == word
                    && slots[column].value.shift() == shift;
        }

        private void extract(int from, int to) {
            if (rows.length > CACHED_WORDS) {
                Prefetch.rows(rows, shape.stride, addresses, from, to);
            }
            for (int column = 0; column < slots.length; column += together[column]) {
                Field field = slots[column].value;
                if (together[column] == 1) {
                    Words.extract(rows, addresses, from, to, field.word(), field.shift(), vectors[column]);
                } else if (vectors[column] instanceof IntVector low) {
                    Words.extractHalves(
                            rows,
                            addresses,
                            from,
                            to,
                            field.word(),
                            low.values(),
                            ((IntVector) vectors[column + 1]).values());
                } else {
                    Words.extractWords(rows, addresses, from, to, field.word(), vectors, column, together[column]);
                }
            }
            for (int column = 0; column < slots.length; column++) {
                Slot slot = slots[column];
                if (slot.nullFlag != null) {
                    NullFlags.extract(rows, addresses, from, to, slot.nullFlag, vectors[column].writableValidity());
                }
            }
        }
    }
}
