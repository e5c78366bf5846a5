package dev.basalt.engine.storage;

import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.table.RowChanges;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongBiFunction;

/** Collects a statement's changes from many threads, and has its transaction apply them together. */
final class CollectingWriter implements ChangeWriter {
    private final List<Integer> assigned;
    private final Reservation memory;
    private final ToLongBiFunction<RowChanges, Reservation> apply;
    private final NavigableMap<Integer, List<Batch>> inserts = new TreeMap<>();
    private final NavigableMap<Integer, List<Batch>> updates = new TreeMap<>();
    private final RowIdSet deletes = new RowIdSet();

    CollectingWriter(List<Integer> assigned, Reservation memory, ToLongBiFunction<RowChanges, Reservation> apply) {
        this.assigned = assigned;
        this.memory = memory;
        this.apply = apply;
    }

    @Override
    public void insert(int order, Batch rows) {
        add(inserts, order, rows);
    }

    @Override
    public void update(int order, Batch rows) {
        add(updates, order, rows);
    }

    /** Its bit per row is never refused, so that a full database still takes a DELETE. */
    @Override
    public synchronized void delete(Batch rows) {
        long before = deletes.bytes();
        long[] ids = ((LongVector) rows.column(0)).values();
        for (int row = 0; row < rows.size(); row++) {
            deletes.add(ids[row]);
        }
        memory.growRegardless(deletes.bytes() - before);
    }

    @Override
    public long finish() {
        if (inserts.isEmpty() && updates.isEmpty() && deletes.size() == 0) {
            return 0;
        }
        return apply.applyAsLong(
                new RowChanges(drain(inserts), assigned, drain(updates), deletes, memory::grow), memory);
    }

    @Override
    public synchronized void close() {
        inserts.clear();
        updates.clear();
        memory.close();
    }

    private void add(Map<Integer, List<Batch>> morsels, int order, Batch rows) {
        memory.grow(rows.retainedBytes());
        synchronized (this) {
            morsels.computeIfAbsent(order, unused -> new ArrayList<>()).add(rows);
        }
    }

    private synchronized List<Batch> drain(Map<Integer, List<Batch>> morsels) {
        List<Batch> batches = new ArrayList<>();
        morsels.values().forEach(batches::addAll);
        morsels.clear();
        return batches;
    }
}
