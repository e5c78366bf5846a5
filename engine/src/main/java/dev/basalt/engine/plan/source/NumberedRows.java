package dev.basalt.engine.plan.source;

import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds to a reader the columns that give each row's number in its table. */
public final class NumberedRows implements SplitReader {
    private static final int NUMBER = -1;

    private final SplitReader stored;
    private final int[] indexes;
    private final long[] firstRows;
    private final LongVector numbers = new LongVector(new long[0]);
    private long batchStart;
    private int batchSize;

    /**
     * @param indexes each column's number in the reader, or -1 if it numbers the rows
     * @param firstRows the number of each split's first row
     */
    public NumberedRows(SplitReader stored, int[] indexes, long[] firstRows) {
        this.stored = stored;
        this.indexes = indexes;
        this.firstRows = firstRows;
    }

    @Override
    public void start(int split) {
        stored.start(split);
        batchStart = firstRows[split];
        batchSize = 0;
    }

    @Override
    public @Nullable Dictionary completeDictionary(int column) {
        return indexes[column] == NUMBER ? null : stored.completeDictionary(indexes[column]);
    }

    @Override
    public @Nullable Predicate<Value> mayHave(int column) {
        return indexes[column] == NUMBER ? null : stored.mayHave(indexes[column]);
    }

    @Override
    public List<PageRange> stretches(int column) {
        return indexes[column] == NUMBER ? List.of() : stored.stretches(indexes[column]);
    }

    @Override
    public void skip(long rows) {
        stored.skip(rows);
        batchStart += rows;
    }

    @Override
    public int next(int maxRows) {
        batchStart += batchSize;
        batchSize = stored.next(maxRows);
        return batchSize;
    }

    @Override
    public boolean between(int column, long low, long high, boolean negated, long[] bits) {
        return indexes[column] != NUMBER && stored.between(indexes[column], low, high, negated, bits);
    }

    @Override
    public boolean mayContain(int column, int wanted, byte[] text, long[] bits) {
        return stored.mayContain(indexes[column], wanted, text, bits);
    }

    @Override
    public Vector read(int column, int @Nullable [] rows, int count) {
        if (indexes[column] != NUMBER) {
            return stored.read(indexes[column], rows, count);
        }
        numbers.reset(count);
        long[] values = numbers.values();
        for (int i = 0; i < count; i++) {
            values[i] = batchStart + (rows == null ? i : rows[i]);
        }
        return numbers;
    }

    @Override
    public void close() {
        stored.close();
    }
}
