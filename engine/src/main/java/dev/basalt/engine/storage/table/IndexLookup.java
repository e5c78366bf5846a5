package dev.basalt.engine.storage.table;

import dev.basalt.engine.connector.KeyLookup;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.storage.index.KeyHasher;
import dev.basalt.engine.storage.index.TableIndex;
import dev.basalt.engine.vector.Batch;
import java.util.function.LongPredicate;

/** Looks keys up in a table's index, and checks each row that it finds against the table. */
final class IndexLookup implements KeyLookup, LongPredicate {
    private final StoredTable table;
    private final TableIndex index;
    private final KeyHasher sought;
    private final StoredKeys stored;
    private final int width;
    private int row;

    IndexLookup(StoredTable table, TableKey key, TableIndex index) {
        this.table = table;
        this.index = index;
        this.sought = new KeyHasher(key);
        this.stored = new StoredKeys(key);
        this.width = key.values().size();
    }

    @Override
    public void find(Batch keys, int rows, boolean[] found) {
        sought.open(keys);
        for (row = 0; row < keys.size(); row++) {
            int hash = sought.hash(row);
            found[row] = (rows == 1 || index.hasTwoEntries(hash)) && index.has(hash, rows, this);
        }
    }

    @Override
    public boolean test(long id) {
        RowChunk chunk = table.chunkFor(id);
        int position = chunk == null ? -1 : chunk.positionOf(id);
        return chunk != null && position >= 0 && stored.matches(chunk, position, sought, row, width);
    }
}
