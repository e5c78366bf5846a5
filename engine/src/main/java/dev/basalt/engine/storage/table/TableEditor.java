package dev.basalt.engine.storage.table;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.index.TableIndex;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the next version of a table, which shares all that has not changed. Its workspace must stay open until that version is retained. */
public final class TableEditor implements AutoCloseable {
    /** An index is built anew when it has this many entries more than twice the table's rows. */
    private static final int SPARE_ENTRIES = 1024;

    /** A piece of the tail with this many rows or bytes is worth scanning on its own, and is not joined with others. */
    private static final int LARGE_ROWS = 2048;

    private static final int LARGE_BYTES = 1 << 20;
    private static final int LEAST_JOINED = 4;

    /** What a table's tail, or a column's patches, may take of the heap, and what they may once all of these take much of the limit. */
    private static final long MOST_RAW_BYTES = 32 << 20;

    private static final long FEW_RAW_BYTES = 32 << 10;

    private final StoredTable table;
    private final TableShape shape;
    private final Workspace work;
    private final Unpacking unpacking = new Unpacking(Kernels.scalar());
    private final @Nullable IndexEditor[] indexes;
    private final long mostRawBytes;
    private TableData data;
    private long changedRows;

    // The ids from this one on are moved up by so much in the changes that are applied.
    private long firstMoved = Long.MAX_VALUE;
    private long shift;

    public TableEditor(StoredTable table, Workspace work) {
        this.table = table;
        this.shape = table.shape();
        this.work = work;
        this.data = table.data();
        this.indexes = new IndexEditor[shape.keys().size()];
        long limit = work.store().budget().limit();
        this.mostRawBytes =
                work.store().isCrowded() ? FEW_RAW_BYTES : Math.clamp(limit / 16, FEW_RAW_BYTES, MOST_RAW_BYTES);
    }

    /** Readies the editor for changes that were made on a version with this next id. The rows that they inserted get later ids now. */
    public TableEditor rebasedFrom(long olderNextId) {
        firstMoved = olderNextId;
        shift = data.nextId - firstMoved;
        return this;
    }

    public TableEditor apply(RowChanges changes) {
        long rowsBefore = data.groups.liveRows;
        if (outgrowsTail(changes)) {
            data = data.withoutTail(shape, work);
        }
        for (RowGroup piece : changes.updated.groups()) {
            update(piece, changes.assigned, changes.ahead.getOrDefault(piece, List.of()));
            if (!piece.isRaw()) {
                dropIntermediates();
            }
        }
        DistinctSketch[] updated = changes.updated.sketches();
        if (updated != null) {
            setSketches(data.sketches.plus(
                    changes.assigned,
                    Arrays.copyOfRange(updated, 1, updated.length),
                    changes.updated.rows() == rowsBefore));
        }
        if (changes.deleted.size() > 0) {
            delete(changes.deleted);
        }
        for (RowGroup piece : changes.inserted.groups()) {
            append(piece.withFirstId(data.nextId));
        }
        DistinctSketch[] inserted = changes.inserted.sketches();
        if (inserted != null) {
            setSketches(data.sketches.plus(inserted));
        }
        return this;
    }

    /** Frees what earlier changes have made and later ones have replaced. */
    public void dropIntermediates() {
        work.holdOnly(List.of(data));
    }

    /** How many rows have been inserted, updated or deleted. */
    public long changedRows() {
        return changedRows;
    }

    /** Fails with a {@link DuplicateKey} if two rows have a key that must be unique. */
    public StoredTable build() {
        TableIndex[] built = data.indexes.clone();
        for (int index = 0; index < built.length; index++) {
            IndexEditor editor = indexes[index];
            built[index] = editor == null ? built[index] : editor.build(data.groups);
        }
        Sketches sketches =
                data.groups.liveRows == 0 ? new Sketches(shape.types().size()) : data.sketches;
        data = new TableData(data.groups, built.clone(), sketches, data.nextId);
        forEachEdited(editor -> editor.requireUnique(data));
        for (int index = 0; index < built.length; index++) {
            if (built[index].size() > (data.groups.liveRows == 0 ? 0 : 2 * data.groups.liveRows + SPARE_ENTRIES)) {
                built[index] = withoutStaleEntries(index);
            }
        }
        return table.with(new TableData(data.groups, built, sketches, data.nextId));
    }

    /** After {@link #build}, fails with a conflict if others have given one of its new unique keys to a row between two versions of the table. */
    public void requireUntaken(StoredTable older, StoredTable newer) {
        forEachEdited(editor -> editor.requireUntaken(data, older.data(), newer.data()));
    }

    @Override
    public void close() {
        for (IndexEditor editor : indexes) {
            if (editor != null) {
                editor.close();
            }
        }
    }

    /** Has an empty index built from all rows. */
    void reindex(int index) {
        IndexEditor editor = new IndexEditor(shape, index, new TableIndex(), unpacking, work);
        indexes[index] = editor;
        data.groups.all().forEach(editor::add);
    }

    /** The index built anew, or as it is if there is no room for that, so that a full database still takes a DELETE. */
    private TableIndex withoutStaleEntries(int index) {
        try (IndexEditor editor = new IndexEditor(shape, index, new TableIndex(), unpacking, work)) {
            data.groups.all().forEach(editor::add);
            return editor.build(data.groups);
        } catch (BasaltException error) {
            if (error.code() != ErrorCode.OUT_OF_MEMORY && error.code() != ErrorCode.IO) {
                throw error;
            }
            return data.indexes[index];
        }
    }

    /** Whether an update has more new values than the tail may hold, which stays in memory. */
    private boolean outgrowsTail(RowChanges changes) {
        long bytes = 0;
        for (RowGroup piece : changes.updated.groups()) {
            for (int column = 1; column <= changes.assigned.size(); column++) {
                // Rows that share a string each get a copy.
                bytes += piece.column(column).plainValues() instanceof ViewVector strings
                        ? strings.lengths(0, piece.rows)
                        : piece.column(column).rawBytes();
            }
        }
        return bytes > mostRawBytes;
    }

    private void append(RowGroup piece) {
        changedRows += piece.rows;
        for (int index = 0; index < indexes.length; index++) {
            editorOf(index).add(piece);
        }
        TableData before = piece.isRaw() ? data : data.withoutTail(shape, work);
        RowGroups groups = piece.isRaw()
                ? before.groups.withTail(joined(before.groups.tail, piece))
                : before.groups.withLast(piece);
        data = new TableData(groups, before.indexes, before.sketches, piece.endId);
        if (groups.tail.liveRows >= RowGroup.FULL_ROWS || groups.tail.rawBytes > mostRawBytes) {
            data = data.withoutTail(shape, work);
        }
    }

    /** A piece is joined with later ones once they have as many rows together, so that a row is copied a logarithmic number of times. */
    private GroupPage joined(GroupPage tail, RowGroup piece) {
        int kept = tail.groups.length;
        long rows = piece.liveRows;
        long bytes = piece.rawBytes();
        while (kept > 0 && rows < LARGE_ROWS && bytes < LARGE_BYTES && tail.groups[kept - 1].liveRows <= rows) {
            rows += tail.groups[--kept].liveRows;
            bytes += tail.groups[kept].rawBytes();
        }
        GroupPage all = tail.with(tail.groups.length, piece);
        if (all.groups.length - kept < LEAST_JOINED && !isLong(all)) {
            return all;
        }
        int first = all.groups.length - kept < LEAST_JOINED ? firstSmall(all) : kept;
        return tail.with(
                first,
                new GroupMerger(shape.types(), work)
                        .merge(Arrays.asList(all.groups).subList(first, all.groups.length), null));
    }

    /** Whether it ends in many small pieces all the same, as when each has fewer rows than the one before. */
    private static boolean isLong(GroupPage tail) {
        return tail.groups.length - firstSmall(tail) > GroupPage.FULL_SIZE;
    }

    private static int firstSmall(GroupPage tail) {
        int first = tail.groups.length;
        while (first > 0
                && tail.groups[first - 1].liveRows < LARGE_ROWS
                && tail.groups[first - 1].rawBytes() < LARGE_BYTES) {
            first--;
        }
        return first;
    }

    /** A piece of the tail that is mostly deleted is copied without those rows. {@link Compaction} does that for encoded groups. */
    private void delete(RowIdSet written) {
        RowIdSet ids = shift == 0 || written.next(firstMoved) == RowIdSet.END ? written : moved(written);
        RowIds rowIds = new RowIds(unpacking);
        data = data.with(data.groups.edited(ids::next, group -> {
            int[] positions = new int[(int) Math.min(group.liveRows, ids.size()) + 1];
            int[] count = {0};
            rowIds.open(group);
            ids.forEach(group.firstId, group.endId, id -> {
                positions[count[0]] = rowIds.positionOf(id);
                count[0] += positions[count[0]] < 0 ? 0 : 1;
            });
            changedRows += count[0];
            if (count[0] == 0 || count[0] == group.liveRows) {
                return count[0] == 0 ? group : null;
            }
            RowGroup rest = group.without(positions, count[0]);
            return rest.isRaw()
                            && 2 * rest.liveRows <= rest.rows
                            && !work.store().isNearlyFull()
                    ? new GroupMerger(shape.types(), work).merge(List.of(rest), null)
                    : rest;
        }));
    }

    private void update(RowGroup piece, List<Integer> assigned, List<RowChanges.Ahead> ahead) {
        GroupUpdate update =
                new GroupUpdate(shape.types(), assigned, piece, this::moved, mostRawBytes / 8, unpacking, work);
        data = data.with(data.groups.edited(update::nextId, group -> {
            RowGroup next = update.apply(group, ahead);
            changedRows += update.count();
            for (int index = 0; next != group && index < indexes.length; index++) {
                if (shape.keys().get(index).readsAny(assigned)) {
                    editorOf(index).update(group, next, update.positions(), update.count());
                }
            }
            return next;
        }));
        DistinctSketch[] encoded = update.sketches();
        if (encoded != null) {
            setSketches(data.sketches.plus(assigned, encoded, false));
        }
    }

    private void setSketches(Sketches sketches) {
        data = new TableData(data.groups, data.indexes, sketches, data.nextId);
    }

    private IndexEditor editorOf(int index) {
        IndexEditor editor = indexes[index];
        if (editor == null) {
            editor = new IndexEditor(shape, index, data.indexes[index], unpacking, work);
            indexes[index] = editor;
        }
        return editor;
    }

    private void forEachEdited(Consumer<IndexEditor> action) {
        for (IndexEditor editor : indexes) {
            if (editor != null) {
                Scratch.runBriefly(() -> action.accept(editor));
            }
        }
    }

    private RowIdSet moved(RowIdSet ids) {
        RowIdSet moved = new RowIdSet();
        ids.forEach(0, RowIdSet.END, id -> moved.add(moved(id)));
        return moved;
    }

    private long moved(long id) {
        return id < firstMoved ? id : id + shift;
    }
}
