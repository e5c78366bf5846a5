package dev.basalt.engine.storage.table;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Projection;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.storage.index.KeyHasher;
import dev.basalt.engine.storage.index.TableIndex;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes one key of stored rows, on one thread. */
final class StoredKeys {
    private final int[] columns;
    private final KeyHasher hasher;
    private final Batch stored;
    private final Subset subset;

    /** Absent if the key's values are plain columns. */
    private final @Nullable Projection projection;

    private final boolean isStoredAsCompared;
    private final int[] one = new int[1];

    StoredKeys(TableKey key) {
        List<Column> read = key.columns();
        boolean isPlain = key.values().equals(read);
        boolean areOwnKeys = true;
        columns = new int[read.size()];
        int[] all = new int[read.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = TableKey.positionOf(read.get(index));
            all[index] = index;
            areOwnKeys &= read.get(index).type().isOwnKey();
        }
        hasher = new KeyHasher(key);
        stored = new Batch(columns.length);
        subset = new Subset(all);
        projection = isPlain ? null : new Projection(key.values(), read, new EvaluationContext(Kernels.scalar()));
        isStoredAsCompared = isPlain && areOwnKeys;
    }

    /** The keys of the rows at some ascending positions. They hold until the next call. */
    KeyHasher of(RowChunk chunk, int[] positions, int count) {
        for (int index = 0; index < columns.length; index++) {
            stored.setColumn(index, chunk.column(columns[index]).values());
        }
        Batch rows = subset.of(stored.setSize(chunk.rows()), positions, count);
        return hasher.open(projection == null ? rows : projection.apply(rows));
    }

    /** The index entries of some rows, apart from those whose key has a NULL, or had the same hash in {@code before}. */
    TableIndex.Entries entries(RowChunk chunk, int[] positions, int count, @Nullable KeyHasher before) {
        KeyHasher keys = of(chunk, positions, count);
        int[] hashes = new int[count];
        long[] ids = new long[count];
        int size = 0;
        for (int row = 0; row < count; row++) {
            if (!keys.hasNull(row) && (before == null || before.hasNull(row) || before.hash(row) != keys.hash(row))) {
                hashes[size] = keys.hash(row);
                ids[size++] = chunk.idAt(positions[row]);
            }
        }
        return new TableIndex.Entries(hashes, ids, size);
    }

    /** Whether a stored row has one of the keys that are sought. */
    boolean matches(RowChunk chunk, int position, KeyHasher sought, int row, int width) {
        one[0] = position;
        KeyHasher computed = isStoredAsCompared ? null : of(chunk, one, 1);
        for (int index = 0; index < width; index++) {
            boolean equal = computed == null
                    ? sought.matches(index, row, chunk.column(columns[index]).values(), position)
                    : sought.matches(index, row, computed.keys(index), 0);
            if (!equal) {
                return false;
            }
        }
        return true;
    }
}
