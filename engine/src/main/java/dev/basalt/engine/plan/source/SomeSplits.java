package dev.basalt.engine.plan.source;

import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Some splits of a table, by their numbers in it. */
public record SomeSplits(TableSource table, int[] splits) implements TableSource {
    @Override
    public String name() {
        return table.name();
    }

    @Override
    public List<Field> fields() {
        return table.fields();
    }

    @Override
    public long rowCount() {
        return Math.round((double) table.rowCount() * splits.length / Math.max(table.splitCount(), 1));
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return table.statistics(field);
    }

    @Override
    public ColumnStatistics statistics(int split, int field) {
        return table.statistics(splits[split], field);
    }

    @Override
    public int splitCount() {
        return splits.length;
    }

    @Override
    public long storedBytes(int field) {
        return Math.round((double) table.storedBytes(field) * splits.length / Math.max(table.splitCount(), 1));
    }

    @Override
    public SplitReader open(List<Integer> fields, ScanOptions options) {
        SplitReader reader = table.open(fields, options);
        return new SplitReader() {
            @Override
            public void start(int split) {
                reader.start(splits[split]);
            }

            @Override
            public @Nullable Dictionary completeDictionary(int column) {
                return reader.completeDictionary(column);
            }

            @Override
            public @Nullable Predicate<Value> mayHave(int column) {
                return reader.mayHave(column);
            }

            @Override
            public List<PageRange> stretches(int column) {
                return reader.stretches(column);
            }

            @Override
            public void skip(long rows) {
                reader.skip(rows);
            }

            @Override
            public int next(int maxRows) {
                return reader.next(maxRows);
            }

            @Override
            public boolean between(int column, long low, long high, boolean negated, long[] bits) {
                return reader.between(column, low, high, negated, bits);
            }

            @Override
            public boolean mayContain(int column, int wanted, byte[] text, long[] bits) {
                return reader.mayContain(column, wanted, text, bits);
            }

            @Override
            public Vector read(int column, int @Nullable [] rows, int count) {
                return reader.read(column, rows, count);
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }
}
