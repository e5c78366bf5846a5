package dev.basalt.engine.storage.table;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * What one statement does to the rows of a table. A transaction keeps it until it commits, in case it has to be applied again to a
 * newer version of the table.
 */
public final class RowChanges extends RefCounted {
    private static final int UPDATE_BYTES = Long.BYTES + Integer.BYTES;

    final List<Integer> assigned;
    final ColumnChunk[][] inserted;
    final RowIdSet deleted;

    /** The ids of the updated rows, in ascending order. */
    final long[] updated;

    /** For each of those, the position of its new values among the rows of all of {@link #values}. */
    final int[] sources;

    final ColumnChunk[][] values;

    /** The position of the first row of each of {@link #values}, and then the end. */
    final int[] starts;

    private final RowIdSet changed = new RowIdSet();

    /**
     * Takes over flat batches, which are as a {@code ChangeWriter} gets them.
     *
     * @param reserve is told the bytes of what is about to be allocated
     */
    public RowChanges(
            List<Batch> inserts, List<Integer> assigned, List<Batch> updates, RowIdSet deleted, LongConsumer reserve) {
        this.assigned = assigned;
        this.deleted = deleted;
        this.inserted = new ColumnChunk[inserts.size()][];
        this.values = new ColumnChunk[updates.size()][];
        this.starts = new int[updates.size() + 1];
        Arrays.setAll(inserted, batch -> ColumnChunk.of(inserts.get(batch), 0));
        Arrays.setAll(values, batch -> ColumnChunk.of(updates.get(batch), 1));
        for (int batch = 0; batch < values.length; batch++) {
            long[] ids = idsOf(updates.get(batch));
            int count = updates.get(batch).size();
            if (count > Integer.MAX_VALUE / 2 - starts[batch]) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "one statement can update at most " + Integer.MAX_VALUE / 2 + " rows");
            }
            starts[batch + 1] = starts[batch] + count;
            for (int row = 0; row < count; row++) {
                changed.add(ids[row]);
            }
        }
        if (changed.size() > 0) {
            reserve.accept(UPDATE_BYTES * changed.size());
        }
        this.updated = changed.toArray();
        this.sources = new int[updated.length];
        // Backwards, so that the first of several changes to a row counts.
        int at = updated.length;
        for (int batch = values.length - 1; batch >= 0; batch--) {
            TaskContext.checkpoint();
            long[] ids = idsOf(updates.get(batch));
            for (int row = updates.get(batch).size() - 1; row >= 0; row--) {
                at = at > 0 && updated[at - 1] == ids[row] ? at - 1 : Arrays.binarySearch(updated, ids[row]);
                sources[at] = starts[batch] + row;
            }
        }
        changed.addAll(deleted);
    }

    /** The rows that are updated or deleted. */
    public RowIdSet changed() {
        return changed;
    }

    /** The one of {@link #values} that has the row at this position. */
    int batchOf(int source) {
        int found = Arrays.binarySearch(starts, source);
        return found >= 0 ? found : -found - 2;
    }

    private static long[] idsOf(Batch batch) {
        return ((LongVector) batch.column(0)).values();
    }

    @Override
    protected long countParts(int change) {
        long bytes = (long) UPDATE_BYTES * updated.length + changed.bytes() + deleted.bytes();
        for (ColumnChunk[] columns : inserted) {
            bytes += countAll(columns, change);
        }
        for (ColumnChunk[] columns : values) {
            bytes += countAll(columns, change);
        }
        return bytes;
    }
}
