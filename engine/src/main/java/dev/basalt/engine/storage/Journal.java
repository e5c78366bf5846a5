package dev.basalt.engine.storage;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.connector.KeyBinder;
import dev.basalt.engine.context.Blocking;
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
import java.util.concurrent.atomic.AtomicLong;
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
    /** It is held for a whole checkpoint. */
    private final Object turn = new Object();

    private final Object checkpointing = new Object();

    /** The tables that the log names by their blocks. They stay in use until a checkpoint has taken the place of that log. */
    private final List<StoredTable> logged = new ArrayList<>();

    /** What the last checkpoint has in the file, which stays in use until the next one is durable. */
    private Root checkpointed;

    private @Nullable Block catalog;
    private boolean isClosed;
    private volatile boolean knowsHoles;

    /** How many commits have replaced much of a table, and how many of those the last checkpoint has, which has freed the old blocks. */
    private final AtomicLong replacements = new AtomicLong();

    private volatile long checkpointedReplacements;
    private volatile long nextCheckpointBytes = CHECKPOINT_BYTES;

    /** The moment that a checkpoint has. {@code tables} counts the logged ones. */
    private record Cut(Header.LogPosition position, Root root, int tables, long replacements) {}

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
                makeRoom();
            }
            records.put(key, slot);
        }
        changed.forEach((key, changes) -> {
            if (areLoggable(changes)) {
                records.rows(key, base.require(key).table(), changes);
            } else {
                makeRoom();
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

    /** Writes the visible root while commits go on. */
    void checkpoint() {
        synchronized (turn) {
            file.requireSound();
            nextCheckpointBytes = log.position().offset() + CHECKPOINT_BYTES;
            findHoles();
            log.prepareNext();
            try (Workspace work = store.openWorkspace("the catalog")) {
                Cut cut =
                        queue.withLog(() -> new Cut(log.cut(), retainVisible(work), loggedCount(), replacements.get()));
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
                try {
                    replace(cut.root, block, cut.tables);
                } catch (RuntimeException | Error e) {
                    // The blocks that the header names must not be used again.
                    file.stop(e);
                    throw e;
                }
                checkpointedReplacements = cut.replacements;
            }
            log.dropPrevious();
        }
    }

    /** Deletes the log if there has been no commit since the checkpoint, so that the file is whole by itself. */
    void endLog() {
        synchronized (turn) {
            queue.withLog(() -> {
                log.endIfNeedless();
                return log;
            });
        }
    }

    /** Lets the next checkpoint have the exact positions of the sequences. Returns whether those differ from what the file has. */
    boolean settleSequences() {
        permits.revoke();
        return permits.hasGaps();
    }

    void close() {
        synchronized (turn) {
            log.close();
            file.endWriting();
        }
        synchronized (checkpointing) {
            isClosed = true;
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

    /**
     * To be called before a commit writes blocks. Where commits replace tables faster than the background frees the old blocks, the file
     * would hold ever more versions, so the checkpoint that is due comes first.
     */
    private void makeRoom() {
        findHoles();
        long due = replacements.get();
        if (checkpointedReplacements >= due) {
            return;
        }
        Blocking.begin();
        try {
            synchronized (turn) {
                if (checkpointedReplacements < due) {
                    checkpoint();
                }
            }
        } catch (BasaltException error) {
            // This commit may need less room than the checkpoint, and may make some.
            if (error.code() != ErrorCode.IO) {
                throw error;
            }
        } finally {
            Blocking.end();
        }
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

    /** Nothing may fail once the log has the commits. */
    private void append(List<Commit> commits) {
        List<byte[]> all = new ArrayList<>(commits.size());
        int added = 0;
        int replacing = 0;
        try {
            for (Commit commit : commits) {
                if (commit.bytes != null) {
                    all.add(commit.bytes);
                }
                replacing += commit.replacesMuch ? 1 : 0;
                for (StoredTable table : commit.records == null ? List.<StoredTable>of() : commit.records.saved()) {
                    synchronized (logged) {
                        logged.add(table);
                        added++;
                        store.retain(table);
                    }
                }
            }
            if (!all.isEmpty()) {
                appendMakingRoom(all);
            }
        } catch (RuntimeException | Error e) {
            // If the log may have them all the same, the file takes no more changes, and their blocks stay as they are.
            synchronized (logged) {
                for (; added > 0; added--) {
                    store.release(logged.removeLast());
                }
            }
            throw e;
        }
        replacements.addAndGet(replacing);
    }

    private void appendMakingRoom(List<byte[]> commits) {
        try {
            log.append(commits);
        } catch (BasaltException failure) {
            if (failure.code() != ErrorCode.IO || !file.isSound()) {
                throw failure;
            }
            findHoles();
            if (!file.trimForLog()) {
                throw failure;
            }
            log.append(commits);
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
            if (isClosed) {
                return;
            }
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
