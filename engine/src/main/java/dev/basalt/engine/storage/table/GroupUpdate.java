package dev.basalt.engine.storage.table;

import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.column.ColumnBuilder;
import dev.basalt.engine.storage.column.ColumnReader;
import dev.basalt.engine.storage.column.Patch;
import dev.basalt.engine.storage.column.StoredColumn;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.statistics.DistinctSketch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Scratch;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies one piece of an update to the groups that have its rows. A few new values become a patch, and more have their segments written anew. */
final class GroupUpdate {
    /** A column is written anew once one row in so many is patched, so each update pays for rewriting no more than so many values. */
    private static final int ROWS_PER_PATCHED = 16;

    private static final int FEW_PATCHED_ROWS = 64;

    private final List<Type> types;
    private final List<Integer> assigned;
    private final RowGroup piece;
    private final long[] ids;
    private final long mostPatchedBytes;
    private final Unpacking unpacking;
    private final Workspace work;

    /** The rows of the current group that change: where they are in it, and in the piece. */
    private int[] positions = {};

    private int[] sources = {};
    private int count;
    private DistinctSketch @Nullable [] sketches;

    /** {@code moved} gives the id that a row has now. */
    GroupUpdate(
            List<Type> types,
            List<Integer> assigned,
            RowGroup piece,
            LongUnaryOperator moved,
            long mostPatchedBytes,
            Unpacking unpacking,
            Workspace work) {
        this.types = types;
        this.assigned = assigned;
        this.piece = piece;
        this.mostPatchedBytes = mostPatchedBytes;
        this.unpacking = unpacking;
        this.work = work;
        this.ids = ((LongVector) valuesOf(0, Type.BIGINT, null, piece.rows, false)).values();
        for (int row = 0; row < piece.rows; row++) {
            ids[row] = moved.applyAsLong(ids[row]);
        }
    }

    /** The least id of one of its rows from this one on. */
    long nextId(long from) {
        int index = firstFrom(from);
        return index < piece.rows ? ids[index] : RowIdSet.END;
    }

    /** Whether it has so many rows of an encoded group that the assigned columns will be written anew. */
    boolean isLargeFor(RowGroup group) {
        return !group.isRaw() && firstFrom(group.endId) - firstFrom(group.firstId) > mostPatchedRows(group);
    }

    /** The group with its new values. {@link #positions} then lists the rows that have changed. */
    RowGroup apply(RowGroup group) {
        return apply(group, List.of());
    }

    /** As {@link #apply(RowGroup)}, but it takes a result that has been made ahead, if there is one. */
    RowGroup apply(RowGroup group, List<RowChanges.Ahead> ahead) {
        int first = firstFrom(group.firstId);
        int end = firstFrom(group.endId);
        positions = new int[end - first];
        sources = new int[end - first];
        count = 0;
        RowIds rowIds = new RowIds(unpacking).open(group);
        for (int row = first; row < end; row++) {
            positions[count] = rowIds.positionOf(ids[row]);
            sources[count] = row;
            count += positions[count] < 0 ? 0 : 1;
        }
        if (count == 0) {
            return group;
        }
        positions = count == positions.length ? positions : Arrays.copyOf(positions, count);
        for (RowChanges.Ahead each : ahead) {
            if (each.before() == group) {
                return each.after();
            }
        }
        StoredColumn[] columns = group.copyOfColumns();
        for (int index = 0; index < assigned.size(); index++) {
            columns[assigned.get(index)] = updated(group, index);
        }
        return group.withColumns(columns);
    }

    int[] positions() {
        return positions;
    }

    int count() {
        return count;
    }

    /** For each assigned column, the values that it has encoded. Null if there are none. */
    DistinctSketch @Nullable [] sketches() {
        return sketches;
    }

    private StoredColumn updated(RowGroup group, int index) {
        if (count == group.rows && count == piece.rows && group.isRaw() == piece.isRaw()) {
            return piece.column(index + 1);
        }
        Type type = types.get(assigned.get(index));
        StoredColumn old = group.column(assigned.get(index));
        Patch patch = new Patch(positions, valuesOf(index + 1, type, sources, count, count == piece.rows));
        work.memory().grow(patch.bytes());
        if (old.patchedRows() + count <= mostPatchedRows(group)
                && old.patchedBytes() + patch.bytes() <= mostPatchedBytes) {
            return old.with(patch);
        }
        // The values of an encoded piece have been sketched with it.
        if (sketches == null && !group.isRaw() && piece.isRaw()) {
            sketches = Sketches.fresh(assigned.size());
        }
        DistinctSketch sketch = sketches == null || group.isRaw() ? null : sketches[index];
        StoredColumn patched = old.withUnmerged(patch);
        StoredColumn rewritten = patched.withoutPatches((from, rows) -> Scratch.briefly(() -> {
            try (ColumnBuilder builder = new ColumnBuilder(type, rows, !group.isRaw(), sketch, work)) {
                return builder.append(
                                patched,
                                from == 0 && rows == group.rows
                                        ? null
                                        : IntStream.range(from, from + rows).toArray(),
                                rows,
                                new ColumnReader(type, unpacking, null))
                        .build();
            }
        }));
        work.memory().shrink(patch.bytes());
        work.memory().grow(group.isRaw() ? rewritten.rawBytes() : 0);
        return rewritten;
    }

    /** Some rows of a column of the piece. If they {@code mayBeShared}, they are all of them, and will not be changed. */
    private FlatVector valuesOf(int column, Type type, int @Nullable [] rows, int size, boolean mayBeShared) {
        FlatVector plain = piece.column(column).plainValues();
        return mayBeShared && plain != null
                ? plain
                : Scratch.briefly(() -> new ColumnReader(type, unpacking, null)
                        .open(piece.column(column))
                        .copy(rows, size));
    }

    private static int mostPatchedRows(RowGroup group) {
        return Math.max(FEW_PATCHED_ROWS, group.rows / ROWS_PER_PATCHED);
    }

    private int firstFrom(long id) {
        int found = Arrays.binarySearch(ids, 0, piece.rows, id);
        return found >= 0 ? found : ~found;
    }
}
