package dev.basalt.engine.storage.table;

import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.storage.index.TableIndex;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the next version of a table. It copies only the chunks that change, and of those only the assigned columns. */
public final class TableEditor {
    /** An index is built anew when it has this many entries more than twice the table's rows. */
    private static final int SPARE_ENTRIES = 64;

    private final Reservation memory;
    private StoredTable.Shape shape;
    private List<RowGroup> groups;
    private List<TableIndex> indexes;
    private long nextId;
    private long changedRows;

    // The ids from this one on are moved up by so much in the changes that are applied.
    private long firstMoved = Long.MAX_VALUE;
    private long shift;

    /** {@code memory} counts what the editor allocates. */
    public TableEditor(StoredTable table, Reservation memory) {
        this.memory = memory;
        this.shape = table.shape();
        this.groups = new ArrayList<>(table.groups());
        this.indexes = new ArrayList<>(table.indexes());
        this.nextId = table.nextId();
    }

    /** Readies the editor for changes that were made on an older version. The rows that they inserted get later ids now. */
    public TableEditor rebasedFrom(StoredTable older) {
        firstMoved = older.nextId();
        shift = nextId - firstMoved;
        return this;
    }

    public TableEditor apply(RowChanges changes) {
        Scratch.runBriefly(() -> {
            if (changes.updated.length > 0) {
                update(changes);
            }
            if (changes.deleted.size() > 0) {
                delete(changes.deleted);
            }
            if (changes.inserted.length > 0) {
                append(changes.inserted);
            }
            dropStaleEntries();
        });
        return this;
    }

    /** As {@code CatalogTransaction.alterTable}. */
    public TableEditor alter(TableDefinition definition, List<Integer> sources) {
        StoredTable.Shape old = shape;
        shape = StoredTable.Shape.of(definition);
        if (!sources.equals(
                IntStream.range(0, old.definition().columns().size()).boxed().toList())) {
            rewrite(from -> from, chunk -> chunk.withColumns(rearranged(chunk, sources)));
        }
        List<TableIndex> before = indexes;
        indexes = new ArrayList<>();
        for (TableKey key : shape.keys()) {
            boolean stays = old.keys().contains(key)
                    && key.columns().stream()
                            .map(TableKey::positionOf)
                            .allMatch(column -> sources.get(column).equals(column));
            indexes.add(stays ? before.get(old.keys().indexOf(key)) : Scratch.briefly(() -> indexOfAll(key)));
        }
        return this;
    }

    /** How many rows have been inserted, updated or deleted. */
    public long changedRows() {
        return changedRows;
    }

    public StoredTable build() {
        return new StoredTable(shape, groups.toArray(RowGroup[]::new), indexes.toArray(TableIndex[]::new), nextId);
    }

    private void append(ColumnChunk[][] batches) {
        List<RowChunk> added = new ArrayList<>();
        List<RowChunk> tail = new ArrayList<>();
        int tailRows = 0;
        if (!groups.isEmpty() && groups.getLast().liveRows() < RowGroup.FULL_ROWS) {
            tailRows = groups.getLast().liveRows();
            tail.addAll(groups.removeLast().chunks());
        }
        for (ColumnChunk[] columns : batches) {
            RowChunk chunk = new RowChunk(nextId, columns);
            added.add(chunk);
            nextId += chunk.rows();
            changedRows += chunk.rows();
            tailRows += chunk.rows();
            while (!tail.isEmpty() && tail.getLast().shouldJoin(chunk)) {
                chunk = RowChunk.compact(tail.removeLast(), chunk);
            }
            tail.add(chunk);
            if (tailRows >= RowGroup.FULL_ROWS) {
                groups.add(group(tail));
                tail.clear();
                tailRows = 0;
            }
        }
        if (tailRows > 0) {
            groups.add(group(tail));
        }
        for (int index = 0; index < indexes.size(); index++) {
            indexes.set(index, plus(indexes.get(index), shape.keys().get(index), added));
        }
    }

    /** A chunk that is mostly deleted is copied without those rows, if there is room for that. */
    private void delete(RowIdSet written) {
        RowIdSet ids = shift == 0 || written.next(firstMoved) == RowIdSet.END ? written : moved(written);
        rewrite(ids::next, chunk -> {
            RowChunk rest = chunk.without(ids);
            changedRows += chunk.liveRows() - rest.liveRows();
            if (rest.liveRows() == 0) {
                return null;
            }
            long bytes = rest.bytes() / rest.rows() * rest.liveRows();
            if (2 * rest.liveRows() > rest.rows() || !hasRoomFor(bytes)) {
                return rest;
            }
            memory.growRegardless(bytes);
            return RowChunk.compact(rest);
        });
    }

    private void update(RowChanges changes) {
        long[] ids = shift == 0
                ? changes.updated
                : Arrays.stream(changes.updated).map(this::moved).toArray();
        List<Reindexing> touched = new ArrayList<>();
        for (int index = 0; index < indexes.size(); index++) {
            TableKey key = shape.keys().get(index);
            if (key.readsAny(changes.assigned)) {
                touched.add(new Reindexing(index, new StoredKeys(key), new StoredKeys(key), new ArrayList<>()));
            }
        }
        rewrite(
                from -> firstFrom(ids, from) < ids.length ? ids[firstFrom(ids, from)] : RowIdSet.END,
                chunk -> update(chunk, changes, ids, touched));
        for (Reindexing each : touched) {
            indexes.set(each.index, indexes.get(each.index).plus(each.entries, memory::grow));
        }
    }

    /** The entries that an update adds to one index. */
    private record Reindexing(int index, StoredKeys before, StoredKeys after, List<TableIndex.Entries> entries) {}

    private RowChunk update(RowChunk chunk, RowChanges changes, long[] ids, List<Reindexing> touched) {
        int first = firstFrom(ids, chunk.firstId());
        int end = firstFrom(ids, chunk.endId());
        int[] positions = new int[end - first];
        int[] sources = new int[end - first];
        int count = 0;
        for (int at = first; at < end; at++) {
            positions[count] = chunk.positionOf(ids[at]);
            sources[count] = changes.sources[at];
            count += positions[count] < 0 ? 0 : 1;
        }
        if (count == 0) {
            return chunk;
        }
        changedRows += count;
        RowChunk next =
                chunk.updated(changes.assigned, newValues(chunk, changes, positions, sources, count), positions, count);
        for (Reindexing each : touched) {
            memory.grow((long) (Integer.BYTES + Long.BYTES) * count);
            each.entries.add(each.after.entries(next, positions, count, each.before.of(chunk, positions, count)));
        }
        return next;
    }

    /** The assigned columns of a chunk. They are copied by runs of rows that are consecutive both here and in the changes. */
    private ColumnChunk[] newValues(RowChunk chunk, RowChanges changes, int[] positions, int[] sources, int count) {
        FlatVector[] vectors = new FlatVector[changes.assigned.size()];
        int done = 0;
        for (int at = 0; at < count; ) {
            int batch = changes.batchOf(sources[at]);
            int length = 1;
            while (at + length < count
                    && positions[at + length] == positions[at] + length
                    && sources[at + length] == sources[at] + length
                    && sources[at] + length < changes.starts[batch + 1]) {
                length++;
            }
            if (length == chunk.rows() && length == changes.starts[batch + 1] - changes.starts[batch]) {
                return changes.values[batch];
            }
            for (int index = 0; index < vectors.length; index++) {
                FlatVector stored = chunk.column(changes.assigned.get(index)).values();
                if (at == 0) {
                    vectors[index] = FlatVector.create(stored.layout(), chunk.rows());
                }
                vectors[index].copy(stored, done, done, positions[at] - done);
                vectors[index].copy(
                        changes.values[batch][index].values(),
                        sources[at] - changes.starts[batch],
                        positions[at],
                        length);
            }
            done = positions[at] + length;
            at += length;
        }
        for (int index = 0; index < vectors.length; index++) {
            vectors[index].copy(chunk.column(changes.assigned.get(index)).values(), done, done, chunk.rows() - done);
            memory.grow(vectors[index].retainedBytes());
        }
        return ColumnChunk.of(new Batch(vectors, chunk.rows()), 0);
    }

    private ColumnChunk[] rearranged(RowChunk chunk, List<Integer> sources) {
        ColumnChunk[] columns = new ColumnChunk[sources.size()];
        for (int column = 0; column < columns.length; column++) {
            int source = sources.get(column);
            columns[column] = source < 0
                    ? ColumnChunk.nulls(shape.fields().get(column).type(), chunk.rows())
                    : chunk.column(source);
            memory.grow(source < 0 ? columns[column].bytes() : 0);
        }
        return columns;
    }

    /**
     * Replaces the chunks that may have a row to be changed, and drops those for which the edit gives null.
     *
     * @param nextId gives the least id of such a row from a given one on
     */
    private void rewrite(LongUnaryOperator nextId, Function<RowChunk, @Nullable RowChunk> edit) {
        List<RowGroup> result = new ArrayList<>(groups.size());
        long next = nextId.applyAsLong(0);
        for (RowGroup group : groups) {
            if (next >= group.endId()) {
                result.add(group);
                continue;
            }
            List<RowChunk> chunks = new ArrayList<>();
            for (RowChunk chunk : group.chunks()) {
                RowChunk edited = chunk;
                if (next < chunk.endId()) {
                    TaskContext.checkpoint();
                    edited = edit.apply(chunk);
                    next = nextId.applyAsLong(chunk.endId());
                }
                if (edited != null) {
                    chunks.add(edited);
                }
            }
            if (!chunks.isEmpty()) {
                result.add(group(chunks));
            }
        }
        groups = result;
    }

    private void dropStaleEntries() {
        long rows = 0;
        for (int index = 0; !indexes.isEmpty() && index < groups.size(); index++) {
            rows += groups.get(index).liveRows();
        }
        for (int index = 0; index < indexes.size(); index++) {
            if (rows == 0
                    || (indexes.get(index).size() > 2 * rows + SPARE_ENTRIES && hasRoomFor(rows * Integer.SIZE))) {
                indexes.set(index, indexOfAll(shape.keys().get(index)));
            }
        }
    }

    private TableIndex indexOfAll(TableKey key) {
        return plus(
                new TableIndex(),
                key,
                groups.stream().flatMap(group -> group.chunks().stream()).toList());
    }

    private TableIndex plus(TableIndex index, TableKey key, List<RowChunk> chunks) {
        StoredKeys keys = new StoredKeys(key);
        List<TableIndex.Entries> entries = new ArrayList<>();
        int[] positions = {};
        long bytes = 0;
        for (RowChunk chunk : chunks) {
            TaskContext.checkpoint();
            positions = Selections.ensure(positions, chunk.rows());
            chunk.livePositions(positions);
            long more = (long) (Integer.BYTES + Long.BYTES) * chunk.liveRows();
            memory.grow(more);
            bytes += more;
            entries.add(keys.entries(chunk, positions, chunk.liveRows(), null));
        }
        TableIndex result = index.plus(entries, memory::grow);
        memory.shrink(bytes);
        return result;
    }

    private boolean hasRoomFor(long bytes) {
        return bytes < (memory.budget().limit() - memory.budget().used()) / 2;
    }

    private RowGroup group(List<RowChunk> chunks) {
        return new RowGroup(chunks, shape.definition().columns().size());
    }

    private RowIdSet moved(RowIdSet ids) {
        RowIdSet moved = new RowIdSet();
        ids.forEach(0, RowIdSet.END, id -> moved.add(moved(id)));
        return moved;
    }

    private long moved(long id) {
        return id < firstMoved ? id : id + shift;
    }

    private static int firstFrom(long[] ids, long id) {
        int found = Arrays.binarySearch(ids, id);
        return found >= 0 ? found : -found - 1;
    }
}
