package dev.basalt.engine.storage;

import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.storage.catalog.EntryKey;
import dev.basalt.engine.storage.catalog.EntrySlot;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the open transactions of a catalog have changed. The first to change a row or a definition <em>claims</em> it until it ends,
 * and a second is refused at once. Only a <em>latch</em> is waited for, which a transaction holds on its tables while it commits.
 */
final class Claims {
    private static final long POLL_MILLIS = 20;

    private final Map<EntryKey, StoredTransaction> definitions = new HashMap<>();
    private final Map<EntrySlot.Definition, Map<StoredTransaction, RowIdSet>> rows = new HashMap<>();
    private final Set<EntryKey> latched = new HashSet<>();

    /** Returns false if the transaction has the claim already. It waits for a commit that has found the definition unclaimed. */
    synchronized boolean claimDefinition(EntryKey key, StoredTransaction transaction) {
        awaitUnlatched(List.of(key));
        requireUnclaimed(key, transaction);
        return definitions.put(key, transaction) == null;
    }

    synchronized void releaseDefinition(EntryKey key) {
        definitions.remove(key);
    }

    synchronized void requireUnclaimed(EntryKey key, StoredTransaction transaction) {
        StoredTransaction holder = definitions.get(key);
        if (holder != null && holder != transaction) {
            throw holder.conflict("another transaction is creating, altering or dropping " + key);
        }
    }

    /** Claims the rows with ids below {@code end}, and returns those that the transaction had not claimed before. */
    synchronized RowIdSet claimRows(EntrySlot.Definition table, RowIdSet ids, long end, StoredTransaction transaction) {
        Map<StoredTransaction, RowIdSet> holders = rows.computeIfAbsent(table, unused -> new HashMap<>());
        RowIdSet added = ids.below(end, holders.getOrDefault(transaction, new RowIdSet()));
        holders.forEach((holder, claimed) -> {
            if (claimed.intersects(added)) {
                throw holder.conflict("another transaction is changing the same row of \"" + table.name + "\"");
            }
        });
        holders.computeIfAbsent(transaction, unused -> new RowIdSet()).addAll(added);
        return added;
    }

    synchronized void releaseRows(EntrySlot.Definition table, RowIdSet ids, StoredTransaction transaction) {
        Map<StoredTransaction, RowIdSet> holders = rows.get(table);
        RowIdSet claimed = holders == null ? null : holders.get(transaction);
        if (holders == null || claimed == null) {
            return;
        }
        if (claimed.size() > ids.size()) {
            claimed.removeAll(ids);
        } else if (holders.remove(transaction) != null && holders.isEmpty()) {
            rows.remove(table);
        }
    }

    /** Takes all of the latches at once, so that no two commits wait for each other. */
    synchronized void latch(Collection<EntryKey> keys) {
        awaitUnlatched(keys);
        latched.addAll(keys);
    }

    synchronized void unlatch(Collection<EntryKey> keys) {
        keys.forEach(latched::remove);
        notifyAll();
    }

    private void awaitUnlatched(Collection<EntryKey> keys) {
        while (!Collections.disjoint(latched, keys)) {
            TaskContext.checkpoint();
            Blocking.await(this, POLL_MILLIS);
        }
    }
}
