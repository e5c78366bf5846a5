package dev.basalt.engine.storage;

import dev.basalt.engine.connector.Conflicts;
import dev.basalt.engine.connector.DuplicateKey;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.catalog.EntryKey;
import dev.basalt.engine.storage.catalog.EntrySlot;
import dev.basalt.engine.storage.catalog.Root;
import dev.basalt.engine.storage.table.RowChanges;
import dev.basalt.engine.storage.table.StoredTable;
import dev.basalt.engine.storage.table.TableEditor;
import dev.basalt.engine.syntax.tree.Constraint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Puts a transaction's changes on a root that others have committed since it began. The result must be retained before this is closed. */
final class RootMerge implements AutoCloseable {
    private final BlockStore store;
    private final Root base;
    private final Root own;
    private final List<Workspace> workspaces = new ArrayList<>(1);

    RootMerge(BlockStore store, Root base, Root own) {
        this.store = store;
        this.base = base;
        this.own = own;
    }

    static void requireUnchanged(EntryKey key, Root base, Root latest) {
        if (!EntrySlot.areAlike(latest.get(key), base.get(key))) {
            throw Conflicts.passing("another transaction has changed " + key + " since this one began");
        }
    }

    /** {@code changed} has what the transaction has done to the rows of the tables that it has not redefined. */
    Root onto(Root latest, Set<EntryKey> redefined, Map<EntryKey, List<RowChanges>> changed) {
        Root merged = latest;
        for (EntryKey key : redefined) {
            merged = merged.with(key, own.get(key));
        }
        for (EntryKey key : redefined) {
            requireOwnEntries(key, redefined, merged);
            requireOwnIndexNames(key, merged);
        }
        for (Map.Entry<EntryKey, List<RowChanges>> table : changed.entrySet()) {
            EntryKey key = table.getKey();
            EntrySlot newest = latest.require(key);
            merged = merged.with(
                    key,
                    EntrySlot.areAlike(newest, base.get(key))
                            ? own.get(key)
                            : newest.with(rebased(key, newest, table.getValue())));
        }
        return merged;
    }

    @Override
    public void close() {
        workspaces.forEach(Workspace::close);
    }

    /** Fails if the transaction has defined something in a schema that has gone, or dropped one in which another has defined something. */
    private static void requireOwnEntries(EntryKey key, Set<EntryKey> redefined, Root merged) {
        EntryKey schema = EntryKey.ofSchema(key.schema());
        if (key.isSchema()
                ? !redefined.containsAll(merged.keysIn(schema))
                : merged.get(schema) == null && merged.get(key) != null) {
            throw Conflicts.passing(
                    "one transaction has dropped " + schema + ", and another has created something in it");
        }
    }

    private void requireOwnIndexNames(EntryKey key, Root merged) {
        Set<String> added = indexNames(merged.get(key));
        added.removeAll(indexNames(base.get(key)));
        for (EntryKey other : added.isEmpty() ? List.<EntryKey>of() : merged.keysIn(EntryKey.ofSchema(key.schema()))) {
            if (!other.equals(key) && !Collections.disjoint(added, indexNames(merged.get(other)))) {
                throw Conflicts.passing("another transaction has created an index of the same name on " + other);
            }
        }
    }

    private static Set<String> indexNames(@Nullable EntrySlot slot) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        if (slot != null && slot.entry instanceof Table table) {
            table.definition().constraints().stream()
                    .map(Constraint::indexName)
                    .filter(Objects::nonNull)
                    .forEach(names::add);
        }
        return names;
    }

    private StoredTable rebased(EntryKey key, EntrySlot newest, List<RowChanges> changes) {
        Workspace work = store.openWorkspace(newest.definition.name);
        workspaces.add(work);
        try (TableEditor editor = new TableEditor(newest.table(), work)
                .rebasedFrom(base.require(key).table().nextId())) {
            for (RowChanges each : changes) {
                editor.apply(each);
                if (changes.size() > 1) {
                    editor.dropIntermediates();
                }
            }
            return editor.build();
        } catch (DuplicateKey twice) {
            throw twice.asConflict();
        }
    }
}
