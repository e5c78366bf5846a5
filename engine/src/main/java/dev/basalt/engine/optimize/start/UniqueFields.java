package dev.basalt.engine.optimize.start;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.source.Allowance;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.plan.source.ScanOptions;
import dev.basalt.engine.plan.source.SplitReader;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;

/** Proves that a field of a table has no NULL and no value twice: by a key, or because the table is stored in the order of that field. */
final class UniqueFields {
    /** Estimates of the number of distinct values are rough. */
    private static final double LEAST_DISTINCT_SHARE = 0.75;

    private static final int BATCH_ROWS = 4096;

    private UniqueFields() {}

    /** It reads the field only if the statistics promise much, and the table has at most {@code mostRead} rows. */
    static boolean isUnique(TableSource table, int field, long mostRead, Allowance allowance) {
        Type type = table.fields().get(field).type();
        ColumnStatistics whole = table.statistics(field);
        if (whole.mayHaveNulls()) {
            return false;
        }
        if (table.isUniqueKey(field)) {
            return true;
        }
        if (!(type.equals(Type.INTEGER) || type.equals(Type.BIGINT))
                || table.rowCount() > mostRead
                || (whole.distinct() > 0 && whole.distinct() < LEAST_DISTINCT_SHARE * table.rowCount())
                || !splitsAscend(table, field)) {
            return false;
        }
        try (Reservation memory = allowance.reserve(0)) {
            return memory != null && rowsAscend(table, field, memory);
        }
    }

    private static boolean splitsAscend(TableSource table, int field) {
        Value last = null;
        for (int split = 0; split < table.splitCount(); split++) {
            ColumnStatistics own = table.statistics(split, field);
            if (own.minimum() == null
                    || own.maximum() == null
                    || (last != null && Value.compare(last, own.minimum()) >= 0)) {
                return false;
            }
            last = own.maximum();
        }
        return true;
    }

    private static boolean rowsAscend(TableSource table, int field, Reservation memory) {
        long[] values = new long[BATCH_ROWS];
        long last = Long.MIN_VALUE;
        try (SplitReader reader = table.open(List.of(field), new ScanOptions(memory, Kernels.scalar()))) {
            for (int split = 0; split < table.splitCount(); split++) {
                reader.start(split);
                for (int count = reader.next(BATCH_ROWS); count > 0; count = reader.next(BATCH_ROWS)) {
                    TaskContext.checkpoint();
                    Words.widen(reader.read(0, null, count).flat(count), count, values);
                    if (values[0] <= last || !ascend(values, count)) {
                        return false;
                    }
                    last = values[count - 1];
                }
            }
        }
        return true;
    }

    private static boolean ascend(long[] values, int count) {
        for (int row = 1; row < count; row++) {
            if (values[row] <= values[row - 1]) {
                return false;
            }
        }
        return true;
    }
}
