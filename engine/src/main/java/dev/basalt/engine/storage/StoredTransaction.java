package dev.basalt.engine.storage;

import dev.basalt.engine.connector.CatalogEntry;
import dev.basalt.engine.connector.CatalogState;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.engine.connector.CatalogView;
import dev.basalt.engine.connector.ChangeWriter;
import dev.basalt.engine.connector.Conflicts;
import dev.basalt.engine.connector.ExternalTable;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.RowIdSet;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.catalog.EntryKey;
import dev.basalt.engine.storage.catalog.EntrySlot;
import dev.basalt.engine.storage.catalog.Root;
import dev.basalt.engine.storage.record.RecordWriter;
import dev.basalt.engine.storage.table.ChangeCollector;
import dev.basalt.engine.storage.table.RowChanges;
import dev.basalt.engine.storage.table.StoredTable;
import dev.basalt.engine.storage.table.TableAlteration;
import dev.basalt.engine.storage.table.TableEditor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A transaction on a {@link StoredCatalog}. It changes a root of its own, and logs each change. At the commit, its version of a table replaces
 * the committed one. If others have committed to that table meanwhile, its logged changes are applied to their version.
 */
final class StoredTransaction implements CatalogTransaction {
    /** A large commit that changes one row in so many of a table leaves enough old blocks to be worth a wait for their space. */
    private static final int ROWS_PER_REPLACED = 4;

    private final StoredCatalog catalog;
    private final BlockStore store;
    private final CommitQueue queue;
    private final Claims claims;
    private final OvertakenRows overtaken = new OvertakenRows();
    private final List<Logged> log = new ArrayList<>();
    private final Set<EntryKey> mustBeUnchanged = new HashSet<>();

    /** The keys whose definitions it has claimed. Its slots for those are committed as they are. */
    private final Set<EntryKey> redefined = new HashSet<>();

    /** Lets a writer in another process have the space of what this one reads. It runs when the transaction and all of its states are closed. */
    private final @Nullable Runnable unpin;

    private final AtomicInteger users = new AtomicInteger(1);

    /** Why the catalog cannot be read now, if it cannot. */
    private final @Nullable BasaltException unreadable;

    private final Root base;
    private Root root;
    private Set<EntryKey> latched = Set.of();

    /** The head that it has been prepared on. */
    private CommitQueue.@Nullable Pinned prepared;

    /** What it has done to the rows of the tables that it has not redefined, once it is prepared. */
    private Map<EntryKey, List<RowChanges>> changed = Map.of();

    // What its commit has left for the catalog to clean up, once the old versions are released.
    private boolean wantsMaintenance;
    private long deletedRows;

    /** When it first changed something, if it has. */
    private volatile @Nullable Long writesSince;

    private boolean closed;

    /** Whether it is in auto-commit, or has begun to commit. */
    private volatile boolean endsSoon;

    private sealed interface Logged {
        EntryKey key();
    }

    private record Redefined(EntryKey key) implements Logged {}

    /** {@code claimed} are the rows that no earlier change of the transaction had claimed. */
    private record Changed(EntryKey key, RowChanges changes, RowIdSet claimed) implements Logged {}

    StoredTransaction(
            StoredCatalog catalog, boolean autoCommit, @Nullable Runnable unpin, @Nullable BasaltException unreadable) {
        this.catalog = catalog;
        this.store = catalog.store();
        this.queue = catalog.queue();
        this.claims = catalog.claims();
        this.endsSoon = autoCommit;
        this.unpin = unpin;
        this.unreadable = unreadable;
        this.base = queue.begin(this);
        this.root = base;
        store.retain(root);
    }

    /** The error for another transaction that meets one of this one's claims. */
    BasaltException conflict(String message) {
        return endsSoon ? Conflicts.passing(message) : Conflicts.lasting(message);
    }

    boolean hasWrittenFor(long nanos) {
        Long since = writesSince;
        return since != null && System.nanoTime() - since > nanos;
    }

    OvertakenRows overtaken() {
        return overtaken;
    }

    @Override
    public synchronized CatalogState state() {
        requireOpen();
        return new State();
    }

    @Override
    public boolean isOutdated() {
        return queue.visible() != base;
    }

    @Override
    public synchronized void createSchema(String name) {
        EntryKey key = claim(EntryKey.ofSchema(name));
        setRoot(root.with(key, EntrySlot.ofSchema(name, catalog.definitions().charge(name))));
    }

    @Override
    public synchronized void dropSchema(String name) {
        setRoot(root.with(claim(EntryKey.ofSchema(name)), null));
    }

    @Override
    public void createTable(String schema, TableDefinition definition) {
        put(schema, StoredTable.empty(definition, store));
    }

    @Override
    public synchronized void alterTable(
            String schema, String table, TableDefinition definition, List<Integer> sources) {
        EntryKey old = claim(EntryKey.ofTable(schema, table));
        EntryKey key = claim(EntryKey.ofTable(schema, definition.name()));
        try (Workspace work = store.openWorkspace(table)) {
            StoredTable altered = TableAlteration.apply(root.require(old).table(), definition, sources, work);
            work.holdOnly(List.of(altered));
            setRoot(root.with(old, null).with(key, EntrySlot.of(altered, catalog.definitions())));
        }
    }

    @Override
    public synchronized void put(String schema, CatalogEntry entry) {
        EntryKey key = claim(EntryKey.of(schema, entry.namespace(), entry.name()));
        EntrySlot old = root.get(key);
        if (entry instanceof ExternalTable
                && catalog.journal() != null
                && old != null
                && old.entry instanceof StoredTable) {
            throw ErrorCode.NAME.error("table \"" + entry.name()
                    + "\" is stored in the database file; drop it first, or choose another name");
        }
        setRoot(root.with(key, EntrySlot.of(entry, catalog.definitions())));
    }

    @Override
    public synchronized void drop(String schema, Namespace namespace, String name) {
        setRoot(root.with(claim(EntryKey.of(schema, namespace, name)), null));
    }

    @Override
    public synchronized ChangeWriter write(String schema, String table, List<Integer> assigned, int threads) {
        requireWritable();
        EntryKey key = EntryKey.ofTable(schema, table);
        return new ChangeCollector(
                root.require(key).table(),
                assigned,
                threads,
                store.openWorkspace(table),
                changes -> apply(key, changes));
    }

    @Override
    public synchronized void requireUnchanged(String schema, String table) {
        if (!catalog.isReadOnly()) {
            mustBeUnchanged.add(EntryKey.ofTable(schema, table));
        }
    }

    @Override
    public synchronized void prepare(Consumer<CatalogView> recheck) {
        requireOpen();
        queue.requireOpen();
        endsSoon = true;
        changed = new HashMap<>();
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
                        .parents()
                        .forEach(parent -> needed.add(EntryKey.ofTable(key.schema(), parent))));
        claims.latch(needed);
        latched = needed;
        changed.keySet().forEach(this::requireSameDefinition);
        prepared = queue.pinHead();
        if (prepared.root != base) {
            mergeWith(prepared.root);
            recheck.accept(root);
        }
    }

    /** It gives up its latches before it waits for the log, so that the next commits to its tables can share the sync. */
    @Override
    public synchronized void commit() {
        requireOpen();
        if (log.isEmpty()) {
            return;
        }
        List<Commit.ChangedRows> rows = new ArrayList<>();
        boolean isLarge = false;
        long replaced = 0;
        long all = 0;
        long deleted = 0;
        for (Logged logged : log) {
            if (logged instanceof Changed(EntryKey key, RowChanges changes, RowIdSet claimed)) {
                if (!changes.isLoggable()) {
                    isLarge = true;
                    replaced += claimed.size();
                    all = Math.max(all, base.require(key).table().rows().rowCount());
                }
                deleted += changes.deletedRows();
                if (claimed.size() > 0) {
                    rows.add(new Commit.ChangedRows(base.require(key).definition, claimed));
                }
            }
        }
        Journal journal = catalog.journal();
        RecordWriter records = journal == null ? null : journal.record(base, root, redefined, changed);
        boolean redefinesRows = records != null && redefined.stream().anyMatch(this::hadRows);
        isLarge |= redefinesRows || (records != null && !records.saved().isEmpty());
        Commit commit = new Commit(records, rows, redefinesRows || ROWS_PER_REPLACED * replaced > all);
        Set<EntryKey> keys = new HashSet<>(redefined);
        keys.addAll(changed.keySet());
        queue.end(this);
        queue.add(commit, Objects.requireNonNull(prepared), root, keys);
        if (journal != null) {
            unlatch();
            queue.await(commit);
        }
        wantsMaintenance = isLarge;
        deletedRows = deleted;
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        // The rows are free before the next commit goes on, so that it meets no claim of a transaction that has ended.
        truncateLog(0);
        unlatch();
        queue.end(this);
        if (prepared != null) {
            prepared.close();
        }
        store.release(root);
        store.release(base);
        leave();
        catalog.afterTransaction(wantsMaintenance, deletedRows, prepared != null);
    }

    private synchronized long apply(EntryKey key, RowChanges changes) {
        requireOpen();
        EntrySlot slot = root.require(key);
        if (!redefined.contains(key)) {
            claimRows(key, changes);
        }
        try (Workspace work = store.openWorkspace(slot.definition.name);
                TableEditor editor = new TableEditor(slot.table(), work)) {
            StoredTable next = editor.apply(changes).build();
            if (!endsSoon && !redefined.contains(key) && isOutdated()) {
                requireUntaken(key, editor);
            }
            work.memory().close();
            setRoot(root.with(key, slot.with(next)));
            return editor.changedRows();
        }
    }

    /** A key that another has committed meanwhile would fail the commit, so it fails the statement. */
    private void requireUntaken(EntryKey key, TableEditor editor) {
        Root visible = queue.retainVisible();
        try {
            EntrySlot first = base.require(key);
            if (visible.definitionAt(key) == first.definition && !EntrySlot.areAlike(visible.get(key), first)) {
                editor.requireUntaken(first.table(), visible.require(key).table());
            }
        } finally {
            store.release(visible);
        }
    }

    /** The claim comes first. Whoever had these rows before has then committed, and this transaction has been told. */
    private void claimRows(EntryKey key, RowChanges changes) {
        EntrySlot first = base.require(key);
        RowIdSet claimed = changes.changed().size() == 0
                ? changes.changed()
                : claims.claimRows(
                        first.definition, changes.changed(), first.table().nextId(), this);
        log.add(new Changed(key, changes, claimed));
        store.retain(changes);
        requireSameDefinition(key);
        if (claimed.size() > 0 && overtaken.hasAny(first.definition, claimed)) {
            throw Conflicts.passing("another transaction has changed the same row of " + key + " since this one began");
        }
    }

    private void requireSameDefinition(EntryKey key) {
        claims.requireUnclaimed(key, this);
        if (queue.head().definitionAt(key) != base.definitionAt(key)) {
            throw Conflicts.passing("another transaction has altered or dropped " + key + " since this one began");
        }
    }

    private EntryKey claim(EntryKey key) {
        requireWritable();
        if (claims.claimDefinition(key, this)) {
            log.add(new Redefined(key));
            redefined.add(key);
            RootMerge.requireUnchanged(key, base, queue.head());
        }
        return key;
    }

    /** Makes its root the newest one with its own changes. */
    private void mergeWith(Root latest) {
        mustBeUnchanged.forEach(key -> RootMerge.requireUnchanged(key, base, latest));
        try (RootMerge merge = new RootMerge(store, base, root)) {
            setRoot(merge.onto(latest, redefined, changed));
        }
    }

    private boolean hadRows(EntryKey key) {
        EntrySlot slot = base.get(key);
        return slot != null
                && slot.entry instanceof StoredTable table
                && table.rows().rowCount() > 0;
    }

    private void setRoot(Root next) {
        store.retain(next);
        store.release(root);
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
                    store.release(changes);
                    if (claimed.size() > 0) {
                        claims.releaseRows(base.require(key).definition, claimed, this);
                    }
                }
            }
        }
    }

    private void unlatch() {
        if (!latched.isEmpty()) {
            claims.unlatch(latched);
            latched = Set.of();
        }
    }

    private void leave() {
        if (unpin != null && users.decrementAndGet() == 0) {
            unpin.run();
        }
    }

    private void requireWritable() {
        requireOpen();
        if (catalog.isReadOnly()) {
            throw StoredCatalog.readOnly();
        }
        if (writesSince == null) {
            writesSince = System.nanoTime();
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
            store.retain(seen);
            users.incrementAndGet();
        }

        @Override
        public List<Schema> schemas() {
            return readable().schemas();
        }

        @Override
        public Optional<Schema> schema(String name) {
            return readable().schema(name);
        }

        @Override
        public Optional<Object> definitionsVersion() {
            return unreadable == null ? seen.definitionsVersion() : Optional.empty();
        }

        @Override
        public void restore() {
            synchronized (StoredTransaction.this) {
                if (!closed) {
                    setRoot(seen);
                    truncateLog(logSize);
                }
            }
        }

        @Override
        public void close() {
            store.release(seen);
            leave();
        }

        private Root readable() {
            if (unreadable != null) {
                throw unreadable.code().error(unreadable.detail(), unreadable);
            }
            return seen;
        }
    }
}
