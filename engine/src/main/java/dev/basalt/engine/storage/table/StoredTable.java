package dev.basalt.engine.storage.table;

import dev.basalt.engine.connector.KeyLookup;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.storage.index.TableIndex;
import dev.basalt.engine.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of a stored table. A {@link TableEditor} makes the next. */
public final class StoredTable extends RefCounted implements Table {
    /**
     * What the versions of a table share for as long as its definition stays.
     *
     * @param fields the columns and the row id
     * @param keys the keys that have an index, each once
     */
    record Shape(TableDefinition definition, List<Field> fields, List<TableKey> keys) {
        static Shape of(TableDefinition definition) {
            return new Shape(
                    definition,
                    Stream.concat(definition.fields().stream(), Stream.of(new Field("rowid", Type.BIGINT)))
                            .toList(),
                    definition.keys().values().stream().distinct().toList());
        }
    }

    private final Shape shape;
    private final RowGroup[] groups;
    private final TableIndex[] indexes;
    private final long nextId;
    private final StoredRows rows;

    StoredTable(Shape shape, RowGroup[] groups, TableIndex[] indexes, long nextId) {
        this.shape = shape;
        this.groups = groups;
        this.indexes = indexes;
        this.nextId = nextId;
        long count = 0;
        for (RowGroup group : groups) {
            count += group.liveRows();
        }
        this.rows = new StoredRows(shape.definition.name(), shape.fields, groups, count);
    }

    public static StoredTable empty(TableDefinition definition) {
        Shape shape = Shape.of(definition);
        return new StoredTable(
                shape,
                new RowGroup[0],
                shape.keys.stream().map(key -> new TableIndex()).toArray(TableIndex[]::new),
                0);
    }

    @Override
    public TableDefinition definition() {
        return shape.definition;
    }

    @Override
    public TableSource rows() {
        return rows;
    }

    @Override
    public KeyLookup lookup(TableKey key) {
        return new IndexLookup(this, key, indexes[shape.keys.indexOf(key)]);
    }

    /** The id that the next new row gets. No id is used twice. */
    public long nextId() {
        return nextId;
    }

    /** Whether each of these rows is as it was in an earlier version of the table. */
    public boolean hasUnchanged(RowIdSet ids, StoredTable earlier) {
        boolean[] same = {true};
        ids.forEach(0, RowIdSet.END, id -> same[0] &= versionOf(id) == earlier.versionOf(id));
        return same[0];
    }

    Shape shape() {
        return shape;
    }

    List<RowGroup> groups() {
        return Arrays.asList(groups);
    }

    List<TableIndex> indexes() {
        return Arrays.asList(indexes);
    }

    /** The only chunk that can have this row, if there is any. */
    @Nullable
    RowChunk chunkFor(long id) {
        int low = 0;
        for (int high = groups.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (groups[middle].endId() <= id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == groups.length ? null : groups[low].chunkFor(id);
    }

    /** -1 if there is no such row. */
    private long versionOf(long id) {
        RowChunk chunk = chunkFor(id);
        int position = chunk == null ? -1 : chunk.positionOf(id);
        return chunk == null || position < 0 ? -1 : Integer.toUnsignedLong(chunk.versionAt(position));
    }

    @Override
    protected long countParts(int change) {
        return countAll(groups, change) + countAll(indexes, change);
    }
}
