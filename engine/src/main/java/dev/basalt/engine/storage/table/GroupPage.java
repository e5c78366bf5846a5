package dev.basalt.engine.storage.table;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.LatePart;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Consecutive row groups, each with live rows. A change to a table copies only its page, and a checkpoint writes only that page again. */
final class GroupPage extends RefCounted {
    static final int FULL_SIZE = 64;

    final RowGroup[] groups;
    final long liveRows;
    final long rawBytes;

    /** The page as it is in the database file. */
    private final LatePart<Block> saved;

    /** Each column's, once they have been asked for. A race only computes them twice. */
    private volatile @Nullable ColumnStatistics @Nullable [] bounds;

    GroupPage(RowGroup... groups) {
        this(groups, null);
    }

    private GroupPage(RowGroup[] groups, @Nullable Block saved) {
        this.groups = groups;
        this.saved = new LatePart<>(saved);
        long rows = 0;
        long bytes = 0;
        for (RowGroup group : groups) {
            rows += group.liveRows;
            bytes += group.rawBytes();
        }
        this.liveRows = rows;
        this.rawBytes = bytes;
    }

    static GroupPage load(List<Type> types, Block block, Workspace work) {
        ByteReader in = new ByteReader(block.bytes());
        return new GroupPage(in.getAll(() -> RowGroup.read(types, in, work)).toArray(RowGroup[]::new), block);
    }

    Block save(List<Type> types, Workspace work) {
        return work.once(saved, () -> {
            ByteWriter out = new ByteWriter();
            out.putAll(Arrays.asList(groups), group -> group.write(types, out));
            return work.add(out);
        });
    }

    /** 0 if it is empty. */
    long endId() {
        return groups.length == 0 ? 0 : groups[groups.length - 1].endId;
    }

    /** The index of the first group that ends after this id. */
    int indexOf(long id) {
        int low = 0;
        for (int high = groups.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (groups[middle].endId <= id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    ColumnStatistics bounds(int column, List<Type> types) {
        // An empty page outlasts a change of the table's columns.
        if (groups.length == 0) {
            return ColumnStatistics.NO_ROWS;
        }
        @Nullable ColumnStatistics[] known = bounds;
        if (known == null) {
            known = new ColumnStatistics[types.size()];
            bounds = known;
        }
        ColumnStatistics all = known[column];
        if (all == null) {
            all = ColumnStatistics.NO_ROWS;
            for (RowGroup group : groups) {
                all = all.union(group.column(column).bounds(types.get(column)));
            }
            known[column] = all;
        }
        return all;
    }

    /** The first {@code kept} groups, and then another. */
    GroupPage with(int kept, RowGroup group) {
        RowGroup[] all = Arrays.copyOf(groups, kept + 1);
        all[kept] = group;
        return new GroupPage(all);
    }

    /** As {@link RowGroups#edited}. */
    GroupPage edited(LongUnaryOperator nextId, Function<RowGroup, @Nullable RowGroup> edit) {
        RowGroup[] result = new RowGroup[groups.length];
        int count = 0;
        long next = groups.length == 0 ? RowIdSet.END : nextId.applyAsLong(groups[0].firstId);
        for (RowGroup group : groups) {
            RowGroup edited = group;
            if (next < group.endId) {
                TaskContext.checkpoint();
                edited = edit.apply(group);
                next = nextId.applyAsLong(group.endId);
            }
            if (edited != null) {
                result[count++] = edited;
            }
        }
        return count == groups.length && Arrays.equals(result, groups)
                ? this
                : new GroupPage(Arrays.copyOf(result, count));
    }

    /** This page if all of its blocks stay. */
    GroupPage moved(UnaryOperator<Block> move) {
        GroupPage moved = edited(id -> id, group -> group.moved(move));
        return moved != this || saved.staysUnder(move) ? moved : new GroupPage(groups);
    }

    @Override
    protected long countParts(int change) {
        return (long) Integer.BYTES * groups.length + countAll(groups, change) + saved.count(change);
    }
}
