package dev.basalt.engine.plan.source;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@code range} and {@code generate_series}: one column of BIGINT or TIMESTAMP, whose row {@code i} stores
 * {@code start + i * step}. The product may wrap around, since the sum always fits.
 */
public record Series(String name, Type type, long start, long step, long rowCount) implements TableSource {
    /** Longer series get longer splits, so that the work done per split in planning stays small. */
    private static final int MAX_SPLITS = 1 << 14;

    /** Enough rows to repay a task, and few enough to prune and to spread. */
    private static final int SPLIT_ROWS = 122_880;

    /** The values from {@code start} up or down to {@code end}. */
    public static Series between(String name, Type type, long start, long end, long step, boolean inclusive) {
        if (step == 0) {
            throw ErrorCode.INVALID_INPUT.error("the step of " + name + " cannot be 0");
        }
        BigInteger span = BigInteger.valueOf(end)
                .subtract(BigInteger.valueOf(start))
                .multiply(BigInteger.valueOf(Long.signum(step)))
                .subtract(inclusive ? BigInteger.ZERO : BigInteger.ONE);
        BigInteger rows = span.signum() < 0
                ? BigInteger.ZERO
                : span.divide(BigInteger.valueOf(step).abs()).add(BigInteger.ONE);
        if (rows.bitLength() >= Long.SIZE) {
            throw ErrorCode.LIMIT_EXCEEDED.error(name + " would give " + rows + " rows, more than a BIGINT counts");
        }
        return new Series(name, type, start, step, rows.longValue());
    }

    @Override
    public List<Field> fields() {
        return List.of(new Field(name, type));
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return statisticsOf(0, rowCount);
    }

    @Override
    public int splitCount() {
        return (int) Math.ceilDiv(rowCount, splitRows());
    }

    @Override
    public ColumnStatistics statistics(int split, int field) {
        return statisticsOf(split * splitRows(), rowsOf(split));
    }

    @Override
    public SplitReader open(List<Integer> fields, ScanOptions options) {
        return new Reader();
    }

    @Override
    public OptionalLong exactRows(int split) {
        return OptionalLong.of(rowsOf(split));
    }

    private long splitRows() {
        return Math.max(SPLIT_ROWS, Math.ceilDiv(rowCount, MAX_SPLITS));
    }

    private long rowsOf(int split) {
        return Math.min(splitRows(), rowCount - split * splitRows());
    }

    private ColumnStatistics statisticsOf(long firstRow, long rows) {
        if (rows == 0) {
            return ColumnStatistics.NO_ROWS;
        }
        long first = start + firstRow * step;
        long last = first + (rows - 1) * step;
        return new ColumnStatistics(
                Value.ofBits(type, Math.min(first, last)),
                Value.ofBits(type, Math.max(first, last)),
                false,
                true,
                rows);
    }

    private final class Reader implements SplitReader {
        private final LongVector vector = new LongVector(new long[0]);
        private long row;
        private long end;
        private int size;

        @Override
        public void start(int split) {
            row = split * splitRows();
            end = row + rowsOf(split);
            size = 0;
        }

        @Override
        public int next(int maxRows) {
            row += size;
            size = (int) Math.min(maxRows, end - row);
            return size;
        }

        @Override
        public Vector read(int column, int @Nullable [] rows, int count) {
            vector.reset(count);
            long[] values = vector.values();
            long first = start + row * step;
            for (int i = 0; i < count; i++) {
                values[i] = first + (rows == null ? i : rows[i]) * step;
            }
            return vector;
        }

        @Override
        public void close() {}
    }
}
