package dev.basalt.engine.storage.table;

import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.statistics.ChunkStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One column's values in a {@link RowChunk}. The versions of a chunk share it until an update assigns that column. */
final class ColumnChunk extends RefCounted {
    private final FlatVector values;
    private final int rows;
    private final long bytes;
    private volatile @Nullable ChunkStatistics summary;

    ColumnChunk(FlatVector values, int rows) {
        this.values = values;
        this.rows = rows;
        this.bytes = values.retainedBytes();
    }

    /** Takes over the columns of a flat batch, from {@code first} on. */
    static ColumnChunk[] of(Batch batch, int first) {
        ColumnChunk[] columns = new ColumnChunk[batch.width() - first];
        Arrays.setAll(columns, column -> new ColumnChunk(batch.flat(first + column), batch.size()));
        return columns;
    }

    static ColumnChunk nulls(Type type, int rows) {
        FlatVector values = FlatVector.create(type.layout(), rows);
        Arrays.fill(values.writableValidity(), 0);
        return new ColumnChunk(values, rows);
    }

    FlatVector values() {
        return values;
    }

    int rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }

    /** Computed when it is first asked for. It covers deleted rows too, so its bounds may be wider than they need be. */
    ChunkStatistics summary(Type type) {
        ChunkStatistics known = summary;
        if (known == null) {
            known = new ChunkStatistics(type, values, rows);
            summary = known;
        }
        return known;
    }

    @Override
    protected long countParts(int change) {
        return bytes;
    }
}
