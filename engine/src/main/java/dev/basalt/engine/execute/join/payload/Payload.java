package dev.basalt.engine.execute.join.payload;

import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The build side's columns that the probe reads, by position. Each lies in a {@link RowStore}, where one cache miss
 * serves all of a row's columns, or in a {@link ColumnStore}.
 */
public final class Payload {
    /** A lower setting asks for rows wherever they are possible. */
    private static final int USUAL_MIN_COLUMNS = 3;

    private static final int MOST_CACHED_ROWS = 1 << 18;

    /** A column of so few rows fits the nearest cache. Rows were up to 6% slower below this, and quicker from twice as many. */
    private static final int MOST_NEAR_ROWS = 1 << 12;

    private final List<Store> stores = new ArrayList<>();

    /** Some of the payload's columns, in one of the two layouts. */
    sealed interface Store permits RowStore, ColumnStore {
        List<Column> columns();

        /** Writes batches of the given layout. */
        Filler filler(List<Column> layout);

        /** Reads those of the layout's columns that it has. */
        Reader reader(List<Column> layout);

        String describe();
    }

    /** One thread's writer. Threads may write different positions together. */
    public interface Filler {
        /** Puts row {@code i} at {@code positions[i]}. Its strings must lie in the payload's buffers. */
        void fill(Batch rows, int[] positions);
    }

    /** One thread's reader. */
    public interface Reader {
        /**
         * Sets its columns of {@code into} to vectors that hold until the next call.
         *
         * @param present if given, the other rows are made NULL; their positions must exist all the same
         */
        void read(int[] positions, int count, long @Nullable [] present, Vector[] into);
    }

    public Payload(
            List<Column> columns,
            Set<Column> nullable,
            int rows,
            BufferList buffers,
            ExecutionOptions options,
            Reservation memory) {
        // The strings of a small build side come out as dictionaries, which is worth more than any layout.
        List<Column> inRows = columns.stream()
                .filter(column -> column.type().layout() != Layout.VIEW || rows > ColumnStore.MAX_DICTIONARY_ROWS)
                .filter(column -> options.rowStoreMinColumns() < USUAL_MIN_COLUMNS || !isQuickerAlone(column, rows))
                .toList();
        RowStore.Shape shape = RowStore.Shape.of(inRows, nullable);
        long bytes = (long) rows * shape.stride() * Long.BYTES;
        if (options.rowStoreMinColumns() == 0
                || inRows.size() < options.rowStoreMinColumns()
                || bytes > Math.min(options.rowStoreMaxBytes(), RowStore.MAX_BYTES)) {
            inRows = List.of();
        } else {
            stores.add(new RowStore(shape, rows, buffers, memory));
        }
        List<Column> others = new ArrayList<>(columns);
        others.removeAll(inRows);
        if (!others.isEmpty()) {
            stores.add(new ColumnStore(others, nullable, rows, buffers, memory));
        }
    }

    /** The nearest cache holds such a column, or another does and it is gathered with no shift. */
    private static boolean isQuickerAlone(Column column, int rows) {
        return rows <= (column.type().layout().width() < Integer.BYTES ? MOST_CACHED_ROWS : MOST_NEAR_ROWS);
    }

    public Filler filler(List<Column> layout) {
        List<Filler> fillers =
                stores.stream().map(store -> store.filler(layout)).toList();
        return (rows, positions) -> {
            for (Filler filler : fillers) {
                filler.fill(rows, positions);
            }
        };
    }

    /** Reads the payload's columns into their positions in {@code layout}, and leaves the other positions alone. */
    public Reader reader(List<Column> layout) {
        List<Reader> readers = stores.stream()
                .filter(store -> store.columns().stream().anyMatch(layout::contains))
                .map(store -> store.reader(layout))
                .toList();
        return (positions, count, present, into) -> {
            for (Reader reader : readers) {
                reader.read(positions, count, present, into);
            }
        };
    }

    public String describe() {
        return stores.isEmpty()
                ? "no payload"
                : String.join(" and ", stores.stream().map(Store::describe).toList());
    }
}
