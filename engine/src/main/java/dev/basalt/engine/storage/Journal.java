package dev.basalt.engine.storage;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.connector.KeyBinder;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.catalog.EntryKey;
import dev.basalt.engine.storage.catalog.EntrySlot;
import dev.basalt.engine.storage.catalog.Root;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.file.Header;
import dev.basalt.engine.storage.log.LogReader;
import dev.basalt.engine.storage.log.LogWriter;
import dev.basalt.engine.storage.record.RecordWriter;
import dev.basalt.engine.storage.record.Replay;
import dev.basalt.engine.storage.record.SequencePermits;
import dev.basalt.engine.storage.table.RowChanges;
import dev.basalt.engine.storage.table.StoredTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a catalog in its database file, for the process that writes. A small commit goes to the log row by row. A large one has its tables'
 * blocks written, and the log only names them. A checkpoint writes a whole root, and then the log starts anew.
 */
final class Journal {
    /** A crash leaves no more than about this much to be applied again, which takes a second or two. */
    private static final long CHECKPOINT_BYTES = 8 << 20;

    private static final long MOST_LOGGED_BYTES = 4 << 20;

    private final DatabaseFile file;
    private final BlockStore store;
    private final SequencePermits permits;
    private final CommitQueue queue;
    private final LogWriter log;
    private final Object checkpointing = new Object();

    /** The tables that the log names by their blocks. They stay in use until a checkpoint has taken the place of that log. */
    private final List<StoredTable> logged = new ArrayList<>();

    /** What the last checkpoint has in the file, which stays in use until the next one is durable. */
    private Root checkpointed;

    private @Nullable Block catalog;
    private volatile boolean knowsHoles;
    private volatile long nextCheckpointBytes = CHECKPOINT_BYTES;

    /** Recovers what the last checkpoint and the log have. It writes nothing to a file that it finds damaged. */
    Journal(DatabaseFile file, BlockStore store, DefinitionMemory definitions, KeyBinder keys) {
        this.file = file;
        this.store = store;
        this.permits = new SequencePermits(this::logPermit);
        try (Workspace work = store.openWorkspace("the catalog");
                Replay replay = new Replay(store, definitions, keys, table -> logged.add(work.hold(table)));
                LogReader reader = new LogReader(file, file.header())) {
            BlockAddress address = file.header().catalog();
            if (address != null) {
                catalog = work.find(address);
                replay.applyCheckpoint(catalog);
            }
            checkpointed = work.hold(replay.root());
            reader.read(replay::apply);
            replay.handOverTo(permits);
            file.beginWriting();
            log = reader.toWriter();
            queue = new CommitQueue(store, replay.root(), this::append);
            held().forEach(store::retain);
        }
    }

    CommitQueue queue() {
        return queue;
    }

    /**
     * The records of a transaction, with any blocks that they name written and synced.
     *
     * @param changed for the tables that it has not redefined, what it has done to their rows in {@code base}
     */
    RecordWriter record(
            Root base, Root prepared, Collection<EntryKey> redefined, Map<EntryKey, List<RowChanges>> changed) {
        file.requireSound();
        RecordWriter records = new RecordWriter(permits);
        for (EntryKey key : new TreeSet<>(redefined)) {
            EntrySlot slot = prepared.get(key);
            if (slot != null
                    && slot.entry instanceof StoredTable table
                    && table.rows().rowCount() > 0) {
                findHoles();
            }
            records.put(key, slot);
        }
        changed.forEach((key, changes) -> {
            if (areLoggable(changes)) {
                records.rows(key, base.require(key).table(), changes);
            } else {
                findHoles();
                records.contents(key, prepared.require(key).table());
            }
        });
        if (!records.saved().isEmpty()) {
            file.sync();
        }
        return records;
    }

    Catalog.Size size() {
        findHoles();
        long bytes = file.size();
        return new Catalog.Size(
                bytes,
                file.freeBytes() + Math.max(bytes - file.length(), 0),
                log.position().offset());
    }

    boolean hasLog() {
        return file.header().hasLog();
    }

    boolean isLogLong() {
        return log.position().offset() >= nextCheckpointBytes;
    }

    /** Whether it has committed or recovered anything that the last checkpoint lacks. */
    boolean isAhead() {
        synchronized (checkpointing) {
            return !log.position().equals(file.header().log()) || queue.visible() != checkpointed;
        }
    }

    /** Writes the visible root while commits go on. Only one thread at a time may call it, or {@link #endLog}. */
    void checkpoint() {
        nextCheckpointBytes = log.position().offset() + CHECKPOINT_BYTES;
        findHoles();
        log.prepareNext();
        try (Workspace work = store.openWorkspace("the catalog")) {
            record Cut(Header.LogPosition position, Root root, int tables) {}
            Cut cut = queue.withLog(() -> new Cut(log.cut(), retainVisible(work), loggedCount()));
            nextCheckpointBytes = log.position().offset() + CHECKPOINT_BYTES;
            RecordWriter records = new RecordWriter(permits);
            for (EntryKey key : cut.root.keys()) {
                TaskContext.checkpoint();
                records.put(key, cut.root.get(key));
            }
            ByteWriter out = new ByteWriter();
            out.putBytes(records.bytes().toArray());
            Block block = work.add(out);
            file.checkpoint(block.address(), cut.position);
            replace(cut.root, block, cut.tables);
        }
        log.dropPrevious();
    }

    /** Deletes the log if there has been no commit since the checkpoint, so that the file is whole by itself. */
    void endLog() {
        queue.withLog(() -> {
            log.endIfNeedless();
            return log;
        });
    }

    /** Lets the next checkpoint have the exact positions of the sequences. Returns whether those differ from what the file has. */
    boolean settleSequences() {
        permits.revoke();
        return permits.hasGaps();
    }

    void close() {
        log.close();
        file.endWriting();
        synchronized (checkpointing) {
            held().forEach(store::release);
        }
    }

    private static boolean areLoggable(List<RowChanges> changes) {
        long bytes = 0;
        for (RowChanges each : changes) {
            bytes += each.isLoggable() ? each.loggedBytes() : Integer.MAX_VALUE;
        }
        return bytes <= MOST_LOGGED_BYTES;
    }

    private void logPermit(byte[] records) {
        queue.log(records);
    }

    private Root retainVisible(Workspace work) {
        Root root = queue.retainVisible();
        try {
            return work.hold(root);
        } finally {
            store.release(root);
        }
    }

    private void append(List<Commit> commits) {
        List<byte[]> all = new ArrayList<>(commits.size());
        for (Commit commit : commits) {
            if (commit.bytes != null) {
                all.add(commit.bytes);
            }
            for (StoredTable table : commit.records == null ? List.<StoredTable>of() : commit.records.saved()) {
                synchronized (logged) {
                    logged.add(table);
                    store.retain(table);
                }
            }
        }
        if (!all.isEmpty()) {
            log.append(all);
        }
    }

    private int loggedCount() {
        synchronized (logged) {
            return logged.size();
        }
    }

    private void replace(Root root, Block block, int tables) {
        synchronized (checkpointing) {
            List<RefCounted> old = held().subList(0, tables + (catalog == null ? 1 : 2));
            store.retain(root);
            store.retain(block);
            checkpointed = root;
            catalog = block;
            synchronized (logged) {
                logged.subList(0, tables).clear();
            }
            old.forEach(store::release);
        }
    }

    /** All that must stay in the file, with the logged tables last. */
    private List<RefCounted> held() {
        List<RefCounted> all = new ArrayList<>(List.of(checkpointed));
        if (catalog != null) {
            all.add(catalog);
        }
        synchronized (logged) {
            all.addAll(logged);
        }
        return all;
    }

    /** Reads the lists of all tables' blocks, once. While one is damaged, nothing can be known to be free, and the file only grows. */
    void findHoles() {
        if (knowsHoles) {
            return;
        }
        synchronized (checkpointing) {
            try {
                checkpointed
                        .storedTables()
                        .forEach(key -> checkpointed.require(key).table().load());
                held().stream()
                        .filter(StoredTable.class::isInstance)
                        .map(StoredTable.class::cast)
                        .forEach(StoredTable::load);
                store.findHoles();
                knowsHoles = true;
            } catch (BasaltException error) {
                if (error.code() != ErrorCode.CORRUPT_FILE) {
                    throw error;
                }
            }
        }
    }
}
