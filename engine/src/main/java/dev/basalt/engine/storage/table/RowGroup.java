package dev.basalt.engine.storage.table;

import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Consecutive chunks of a table, which a scan takes as one split. It has at least one, and none without live rows. */
final class RowGroup extends RefCounted {
    /** As a Parquet row group of DuckDB's: enough rows to repay a task, few enough to prune and to spread. */
    static final int FULL_ROWS = 122_880;

    private final RowChunk[] chunks;
    private final long endId;
    private final int liveRows;

    // Each is computed when it is first asked for. A race only computes it twice.
    private final @Nullable ColumnStatistics[] bounds;
    private final AtomicReferenceArray<@Nullable DistinctSketch> sketches;

    RowGroup(List<RowChunk> chunks, int columns) {
        this.chunks = chunks.toArray(RowChunk[]::new);
        this.endId = chunks.getLast().endId();
        int live = 0;
        for (RowChunk chunk : this.chunks) {
            live += chunk.liveRows();
        }
        this.liveRows = live;
        this.bounds = new ColumnStatistics[columns];
        this.sketches = new AtomicReferenceArray<>(columns);
    }

    List<RowChunk> chunks() {
        return Arrays.asList(chunks);
    }

    long firstId() {
        return chunks[0].firstId();
    }

    long endId() {
        return endId;
    }

    int liveRows() {
        return liveRows;
    }

    /** The only chunk that can have this row. */
    RowChunk chunkFor(long id) {
        int low = 0;
        for (int high = chunks.length - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (chunks[middle].firstId() <= id) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return chunks[low];
    }

    ColumnStatistics bounds(int column, Type type) {
        ColumnStatistics all = bounds[column];
        if (all == null) {
            all = ColumnStatistics.NO_ROWS;
            for (RowChunk chunk : chunks) {
                all = all.union(chunk.column(column).summary(type).statistics());
            }
            bounds[column] = all;
        }
        return all;
    }

    DistinctSketch sketch(int column, Type type) {
        DistinctSketch all = sketches.get(column);
        if (all == null) {
            all = new DistinctSketch();
            for (RowChunk chunk : chunks) {
                all.addAll(chunk.column(column).summary(type).sketch());
            }
            sketches.set(column, all);
        }
        return all;
    }

    @Override
    protected long countParts(int change) {
        return countAll(chunks, change);
    }
}
