package dev.basalt.engine.storage.table;

import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Collects a statement's changes from many threads, and has its transaction apply them together. */
public final class ChangeCollector implements ChangeWriter {
    private final List<Integer> assigned;
    private final StoredTable table;
    private final Workspace work;
    private final ToLongFunction<RowChanges> apply;
    private final PieceCollector inserts;
    private final PieceCollector updates;
    private final Queue<RowChanges.Ahead> ahead = new ConcurrentLinkedQueue<>();
    private final RowIdSet deleted = new RowIdSet();
    private final RowIdSet changed = new RowIdSet();

    /** It takes over the workspace. {@code apply} returns how many rows have changed. */
    public ChangeCollector(
            StoredTable table, List<Integer> assigned, int threads, Workspace work, ToLongFunction<RowChanges> apply) {
        this.assigned = assigned;
        this.work = work;
        this.apply = apply;
        this.table = work.hold(table);
        this.inserts = new PieceCollector(table.shape().types(), null, threads, work);
        this.updates = new PieceCollector(table.shape().typesOfUpdate(assigned), this::applyAhead, threads, work);
    }

    @Override
    public Batch copyForInsert(Batch rows, int from, int count) {
        return inserts.copy(rows, from, count);
    }

    @Override
    public void insert(int order, Batch rows) {
        inserts.add(order, rows);
    }

    @Override
    public void update(int order, Batch rows) {
        int[] firsts = new int[rows.size()];
        int count = note(rows, changed, firsts);
        if (count == rows.size()) {
            updates.add(order, rows);
        } else if (count > 0) {
            updates.add(
                    order,
                    new Subset(IntStream.range(0, rows.width()).toArray())
                            .of(rows, firsts, count)
                            .copy());
        }
    }

    @Override
    public void delete(Batch rows) {
        note(rows, deleted, new int[rows.size()]);
    }

    @Override
    public void endMorsel(int order) {
        inserts.end(order);
        updates.end(order);
    }

    @Override
    public long finish() {
        changed.addAll(deleted);
        RowChanges changes =
                new RowChanges(assigned, inserts.finish(), updates.finish(), List.copyOf(ahead), deleted, changed);
        work.holdOnly(List.of(changes));
        return changes.inserted.groups().length == 0 && changed.size() == 0 ? 0 : apply.applyAsLong(changes);
    }

    @Override
    public void close() {
        work.close();
    }

    /** Rewrites the groups that a piece changes much of while other threads do the same, and before the changes are applied on one. */
    private void applyAhead(RowGroup piece) {
        GroupUpdate update = new GroupUpdate(
                table.shape().types(), assigned, piece, id -> id, 0, new Unpacking(Kernels.scalar()), work);
        RowGroups groups = table.data().groups;
        for (long id = update.nextId(0); id != RowIdSet.END; ) {
            RowGroup group = groups.find(id);
            if (group != null && update.isLargeFor(group)) {
                ahead.add(new RowChanges.Ahead(piece, group, update.apply(group)));
            }
            id = update.nextId(group == null ? id + 1 : group.endId);
        }
    }

    /** Lists the rows whose ids are new to the set, and returns how many. Their bits are never refused, so that a full database still takes a DELETE. */
    private synchronized int note(Batch rows, RowIdSet set, int[] firsts) {
        long before = set.bytes();
        long[] ids = ((LongVector) rows.column(0)).values();
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            firsts[count] = row;
            count += set.add(ids[row]) ? 1 : 0;
        }
        work.memory().growRegardless(set.bytes() - before);
        return count;
    }
}
