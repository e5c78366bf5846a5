package dev.basalt.engine.storage;

import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.CatalogState;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.engine.connector.CatalogView;
import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.connector.Conflicts;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.table.RowChanges;
import dev.basalt.engine.storage.table.StoredTable;
import dev.basalt.engine.storage.table.TableEditor;
import dev.basalt.engine.syntax.tree.Constraint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A transaction on a {@link MemoryCatalog}. It changes a root of its own, and logs each change. At the commit, its version of a table
 * replaces the committed one. If others have committed to that table meanwhile, its logged changes are applied to their version.
 */
final class MemoryTransaction implements CatalogTransaction {
    private final MemoryCatalog catalog;
    private final Claims claims;
    private final Root base;

    private final List<Logged> log = new ArrayList<>();
    private final Set<EntryKey> mustBeUnchanged = new HashSet<>();

    /** The keys whose definitions it has claimed. Its slots for those are committed as they are. */
    private final Set<EntryKey> redefined = new HashSet<>();

    private Root root;
    private Set<EntryKey> latched = Set.of();
    private boolean closed;

    /** Whether it is in auto-commit, or has begun to commit. */
    private volatile boolean endsSoon;

    private sealed interface Logged {
        EntryKey key();
    }

    private record Redefined(EntryKey key) implements Logged {}

    /** {@code claimed} are the rows that no earlier change of the transaction had claimed. */
    private record Changed(EntryKey key, RowChanges changes, RowIdSet claimed) implements Logged {}

    MemoryTransaction(MemoryCatalog catalog, Root base, boolean autoCommit) {
        this.catalog = catalog;
        this.claims = catalog.claims();
        this.base = base;
        this.root = base;
        this.endsSoon = autoCommit;
        catalog.retain(base);
        catalog.retain(root);
    }

    /** The error for another transaction that meets one of this one's claims. */
    BasaltException conflict(String message) {
        return endsSoon ? Conflicts.passing(message) : Conflicts.lasting(message);
    }

    @Override
    public synchronized CatalogState state() {
        requireOpen();
        return new State();
    }

    @Override
    public Optional<CatalogView> newer() {
        return Optional.<CatalogView>of(catalog.root()).filter(latest -> latest != base);
    }

    @Override
    public synchronized void createSchema(String name) {
        EntryKey key = claim(EntryKey.ofSchema(name));
        setRoot(root.with(key, new EntrySlot(catalog.define(name, name), null)));
    }

    @Override
    public synchronized void dropSchema(String name) {
        setRoot(root.with(claim(EntryKey.ofSchema(name)), null));
    }

    @Override
    public void createTable(String schema, TableDefinition definition) {
        put(schema, StoredTable.empty(definition));
    }

    @Override
    public synchronized void alterTable(
            String schema, String table, TableDefinition definition, List<Integer> sources) {
        EntryKey old = claim(EntryKey.ofTable(schema, table));
        EntryKey key = claim(EntryKey.ofTable(schema, definition.name()));
        try (Reservation work = catalog.openWork(table)) {
            StoredTable altered = new TableEditor(root.require(old).table(), work)
                    .alter(definition, sources)
                    .build();
            Root next = root.with(old, null)
                    .with(key, new EntrySlot(catalog.define(definition.name(), definition), altered));
            work.close();
            setRoot(next);
        }
    }

    @Override
    public synchronized void put(String schema, CatalogEntry entry) {
        EntryKey key = claim(EntryKey.of(schema, entry.namespace(), entry.name()));
        setRoot(root.with(
                key,
                new EntrySlot(
                        catalog.define(entry.name(), entry instanceof Table table ? table.definition() : entry),
                        entry)));
    }

    @Override
    public synchronized void drop(String schema, Namespace namespace, String name) {
        setRoot(root.with(claim(EntryKey.of(schema, namespace, name)), null));
    }

    @Override
    public ChangeWriter write(String schema, String table, List<Integer> assigned) {
        EntryKey key = EntryKey.ofTable(schema, table);
        return new CollectingWriter(assigned, catalog.openWork(table), (changes, work) -> apply(key, changes, work));
    }

    @Override
    public synchronized void requireUnchanged(String schema, String table) {
        mustBeUnchanged.add(EntryKey.ofTable(schema, table));
    }

    @Override
    public synchronized void prepare(Consumer<CatalogView> recheck) {
        requireOpen();
        catalog.requireOpen();
        endsSoon = true;
        Map<EntryKey, List<RowChanges>> changed = new HashMap<>();
        Set<EntryKey> needed = new HashSet<>(mustBeUnchanged);
        for (Logged logged : log) {
            if (!redefined.contains(logged.key()) && logged instanceof Changed rows) {
                changed.computeIfAbsent(rows.key, unused -> new ArrayList<>()).add(rows.changes);
            }
            needed.add(logged.key());
        }
        redefined.forEach(key -> needed.add(EntryKey.ofSchema(key.schema())));
        // With its parents latched, a change to a child commits before or after one to a parent, never beside it.
        changed.keySet()
                .forEach(key -> root.require(key)
                        .table()
                        .definition()
                        .parents()
                        .forEach(parent -> needed.add(EntryKey.ofTable(key.schema(), parent))));
        claims.latch(needed);
        latched = needed;
        changed.keySet().forEach(this::requireSameDefinition);
        Root latest = catalog.root();
        if (latest != base) {
            setRoot(merged(latest, changed));
            recheck.accept(root);
        }
    }

    @Override
    public synchronized void commit() {
        requireOpen();
        if (!log.isEmpty()) {
            catalog.commit(base, root, log.stream().map(Logged::key).collect(Collectors.toSet()));
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            // The rows are free before the next commit goes on, so that it meets no claim of a transaction that has
            // ended.
            truncateLog(0);
            if (!latched.isEmpty()) {
                claims.unlatch(latched);
            }
            catalog.release(root);
            catalog.release(base);
        }
    }

    private synchronized long apply(EntryKey key, RowChanges changes, Reservation work) {
        requireOpen();
        EntrySlot slot = root.require(key);
        if (!redefined.contains(key)) {
            claimRows(key, changes, work);
        }
        TableEditor editor = new TableEditor(slot.table(), work).apply(changes);
        Root next = root.with(key, slot.with(editor.build()));
        work.close();
        setRoot(next);
        return editor.changedRows();
    }

    /** The claim comes first. Whoever had these rows before has then committed, and so shows in the newest root. */
    private void claimRows(EntryKey key, RowChanges changes, Reservation work) {
        EntrySlot first = base.require(key);
        RowIdSet claimed = changes.changed().size() == 0
                ? changes.changed()
                : claims.claimRows(
                        first.definition, changes.changed(), first.table().nextId(), this);
        log.add(new Changed(key, changes, claimed));
        // The changes pass from the writer's reservation to the catalog's.
        work.shrink(work.held());
        catalog.retain(changes);
        EntrySlot latest = requireSameDefinition(key);
        if (latest != first && !latest.table().hasUnchanged(claimed, first.table())) {
            throw Conflicts.passing("another transaction has changed the same row of " + key + " since this one began");
        }
    }

    /** Returns the table's newest slot. */
    private EntrySlot requireSameDefinition(EntryKey key) {
        claims.requireUnclaimed(key, this);
        EntrySlot latest = catalog.root().get(key);
        if (latest == null || latest.definition != base.definitionAt(key)) {
            throw Conflicts.passing("another transaction has altered or dropped " + key + " since this one began");
        }
        return latest;
    }

    private EntryKey claim(EntryKey key) {
        requireOpen();
        if (claims.claimDefinition(key, this)) {
            log.add(new Redefined(key));
            redefined.add(key);
            requireUnchanged(key, catalog.root());
        }
        return key;
    }

    private void requireUnchanged(EntryKey key, Root latest) {
        if (latest.get(key) != base.get(key)) {
            throw Conflicts.passing("another transaction has changed " + key + " since this one began");
        }
    }

    /** The newest root with this transaction's changes. */
    private Root merged(Root latest, Map<EntryKey, List<RowChanges>> changed) {
        mustBeUnchanged.forEach(key -> requireUnchanged(key, latest));
        Root merged = latest;
        for (EntryKey key : redefined) {
            merged = merged.with(key, root.get(key));
        }
        for (EntryKey key : redefined) {
            requireOwnEntries(key, merged);
            requireOwnIndexNames(key, merged);
        }
        for (Map.Entry<EntryKey, List<RowChanges>> table : changed.entrySet()) {
            EntryKey key = table.getKey();
            EntrySlot newest = latest.require(key);
            merged = merged.with(
                    key, newest == base.get(key) ? root.get(key) : newest.with(rebased(key, newest, table.getValue())));
        }
        return merged;
    }

    /** Fails if this transaction has defined something in a schema that has gone, or dropped one in which another has defined something. */
    private void requireOwnEntries(EntryKey key, Root merged) {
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
        try (Reservation work = catalog.openWork(newest.definition.name)) {
            TableEditor editor = new TableEditor(newest.table(), work)
                    .rebasedFrom(base.require(key).table());
            for (RowChanges each : changes) {
                editor.apply(each);
                // What one change has copied mostly takes the place of what the one before had.
                work.shrink(work.held());
            }
            return editor.build();
        }
    }

    private void setRoot(Root next) {
        catalog.retain(next);
        catalog.release(root);
        root = next;
    }

    private void truncateLog(int size) {
        while (log.size() > size) {
            switch (log.removeLast()) {
                case Redefined(EntryKey key) -> {
                    redefined.remove(key);
                    claims.releaseDefinition(key);
                }
                case Changed(EntryKey key, RowChanges changes, RowIdSet claimed) -> {
                    catalog.release(changes);
                    claims.releaseRows(base.require(key).definition, claimed, this);
                }
            }
        }
    }

    private void requireOpen() {
        if (closed) {
            throw ErrorCode.CANCELLED.error("the transaction has ended");
        }
    }

    private final class State implements CatalogState {
        private final Root seen = root;
        private final int logSize = log.size();

        State() {
            catalog.retain(seen);
        }

        @Override
        public List<Schema> schemas() {
            return seen.schemas();
        }

        @Override
        public Optional<Schema> schema(String name) {
            return seen.schema(name);
        }

        @Override
        public Optional<Object> definitionsVersion() {
            return seen.definitionsVersion();
        }

        @Override
        public void restore() {
            synchronized (MemoryTransaction.this) {
                if (!closed) {
                    setRoot(seen);
                    truncateLog(logSize);
                }
            }
        }

        @Override
        public void close() {
            catalog.release(seen);
        }
    }
}
