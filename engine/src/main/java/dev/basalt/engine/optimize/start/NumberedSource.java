package dev.basalt.engine.optimize.start;

import dev.basalt.engine.plan.source.ColumnSize;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.plan.source.NumberedRows;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table with one more field at the end, which numbers its rows from 0 and is their id. */
final class NumberedSource extends LocalSource {
    private static final long serialVersionUID = 1;

    private final transient TableSource table;
    private final int number;

    /** The number of each split's first row, and then the count of all. */
    private final long[] firstRows;

    private NumberedSource(TableSource table, long[] firstRows) {
        super(
                table.name(),
                Stream.concat(table.fields().stream(), Stream.of(new Field("rowid", Type.BIGINT)))
                        .toList(),
                table.rowCount());
        this.table = table;
        this.number = table.fields().size();
        this.firstRows = firstRows;
    }

    /** The table itself if it has row ids. Null if its splits are not the same for each scan, or their sizes are unknown. */
    static @Nullable TableSource of(TableSource table) {
        if (table.rowIdField().isPresent()) {
            return table;
        }
        if (table.narrows() || !table.indexedKeys().isEmpty()) {
            return null;
        }
        long[] firstRows = new long[table.splitCount() + 1];
        for (int split = 0; split < firstRows.length - 1; split++) {
            OptionalLong rows = table.exactRows(split);
            if (rows.isEmpty()) {
                return null;
            }
            firstRows[split + 1] = firstRows[split] + rows.getAsLong();
        }
        return new NumberedSource(table, firstRows);
    }

    @Override
    public OptionalInt rowIdField() {
        return OptionalInt.of(number);
    }

    @Override
    public int splitCount() {
        return firstRows.length - 1;
    }

    @Override
    public OptionalLong exactRows(int split) {
        return OptionalLong.of(firstRows[split + 1] - firstRows[split]);
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return field == number ? numbers(0, firstRows[splitCount()]) : table.statistics(field);
    }

    @Override
    public ColumnStatistics statistics(int split, int field) {
        return field == number ? numbers(firstRows[split], firstRows[split + 1]) : table.statistics(split, field);
    }

    @Override
    public ColumnSize size(int field) {
        return field == number ? ColumnSize.UNKNOWN : table.size(field);
    }

    @Override
    public long storedBytes(int field) {
        return field == number ? 0 : table.storedBytes(field);
    }

    @Override
    public List<Long> cuts(int split, List<Integer> fields, int pieces) {
        return table.cuts(split, stored(fields), pieces);
    }

    @Override
    public Optional<String> report() {
        return table.report();
    }

    @Override
    public SplitReader open(List<Integer> fields, ScanOptions options) {
        List<Integer> stored = stored(fields);
        return new NumberedRows(
                table.open(stored, options),
                fields.stream().mapToInt(stored::indexOf).toArray(),
                firstRows);
    }

    private List<Integer> stored(List<Integer> fields) {
        return fields.stream().filter(field -> field != number).toList();
    }

    private static ColumnStatistics numbers(long first, long end) {
        return first == end
                ? ColumnStatistics.NO_ROWS
                : new ColumnStatistics(Value.of(first), Value.of(end - 1), false, true, end - first);
    }
}
