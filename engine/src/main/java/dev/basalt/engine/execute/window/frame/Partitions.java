package dev.basalt.engine.execute.window.frame;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Validity;
import java.util.List;

/** Sorted rows, at least one, that make up whole partitions. Threads may read them together. */
public record Partitions(Batch rows, List<Column> layout, List<SortKey> order, RowRuns partitions, RowRuns peers) {
    /** A tree over the rows has twice as many nodes, whose numbers are doubled in turn. */
    static final int MAX_ROWS = 1 << 29;

    public static Partitions find(
            Batch rows,
            List<Column> layout,
            List<SortKey> order,
            RunBoundaries partitionKeys,
            RunBoundaries orderKeys,
            Reservation memory) {
        requireFew(rows.size());
        long[] bits = memory.longs(Validity.words(rows.size()));
        Selections.fill(bits, rows.size(), false);
        bits[0] = 1;
        partitionKeys.mark(rows, bits);
        RowRuns partitions = RowRuns.of(bits, rows.size(), memory);
        orderKeys.mark(rows, bits);
        return new Partitions(
                rows, layout, order, partitions, order.isEmpty() ? partitions : RowRuns.of(bits, rows.size(), memory));
    }

    public static int requireFew(long rows) {
        if (rows > MAX_ROWS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "a window's partition cannot have " + rows + " rows; the limit is 2^29");
        }
        return (int) rows;
    }
}
