package dev.basalt.engine.storage;

import dev.basalt.engine.connector.DefinitionMemory;
import dev.basalt.engine.connector.KeyBinder;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.disk.DiskFile;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.catalog.Root;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.file.Header;
import dev.basalt.engine.storage.log.LogReader;
import dev.basalt.engine.storage.record.Replay;
import dev.basalt.engine.storage.record.SequencePermits;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps a catalog up with a database file that this process only reads, and that another may be writing. Safe for any thread. */
final class Follower {
    private final DatabaseFile file;
    private final BlockStore store;
    private final DefinitionMemory definitions;
    private final KeyBinder keys;
    private final CommitQueue queue;
    private final SequencePermits permits;
    private @Nullable Position position;
    private boolean closed;

    /** What has been read: the checkpoint of a header, and its log so far. */
    private record Position(Header header, Replay replay, LogReader log) {}

    Follower(DatabaseFile file, BlockStore store, DefinitionMemory definitions, KeyBinder keys) {
        this.file = file;
        this.store = store;
        this.definitions = definitions;
        this.keys = keys;
        this.queue = new CommitQueue(store, Root.initial(definitions), null);
        this.permits = new SequencePermits(records -> {
            throw StoredCatalog.readOnly();
        });
    }

    CommitQueue queue() {
        return queue;
    }

    /**
     * Reads what has been committed by now, and begins a transaction on that. It is given a way to unpin the checkpoint, and the writer leaves
     * the space of its tables alone until then.
     */
    synchronized <T> T begin(Function<Runnable, T> transaction) {
        while (!closed) {
            Header seen = file.readHeader();
            DiskFile.Lock pin = file.pin(seen.checkpoint());
            boolean kept = false;
            try {
                if (pin != null && file.readHeader().equals(seen) && catchUp(seen)) {
                    T begun = transaction.apply(() -> unpin(pin));
                    kept = true;
                    return begun;
                }
            } finally {
                if (pin != null && !kept) {
                    unpin(pin);
                }
            }
            TaskContext.checkpoint();
            Thread.onSpinWait();
        }
        return transaction.apply(() -> {});
    }

    synchronized void close() {
        closed = true;
        forget();
    }

    /** Returns false if the writer has moved on meanwhile, and taken the log away. */
    private boolean catchUp(Header header) {
        try {
            Position known = position != null && isSameHistory(position.header, header) ? position : load(header);
            known.log.read(known.replay::apply);
            known.replay.handOverTo(permits);
            queue.replace(known.replay.root());
            return true;
        } catch (RuntimeException | Error e) {
            forget();
            if (file.readHeader().equals(header)) {
                throw e;
            }
            return false;
        }
    }

    private static boolean isSameHistory(Header one, Header other) {
        return one.checkpoint() == other.checkpoint()
                && one.log().equals(other.log())
                && one.logSalt() == other.logSalt();
    }

    private Position load(Header header) {
        forget();
        LogReader log = new LogReader(file, header);
        Position loaded = new Position(header, new Replay(store, definitions, keys, table -> {}), log);
        position = loaded;
        BlockAddress address = header.catalog();
        try (Workspace work = store.openWorkspace("the catalog")) {
            if (address != null) {
                loaded.replay.applyCheckpoint(work.find(address));
            }
        }
        return loaded;
    }

    private void forget() {
        if (position != null) {
            position.log.close();
            position.replay.close();
            position = null;
        }
    }

    private static void unpin(DiskFile.Lock pin) {
        try {
            pin.release();
        } catch (IOException e) {
            // It ends with the file.
        }
    }
}
