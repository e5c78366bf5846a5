package dev.basalt.engine.storage;

import dev.basalt.engine.connector.Conflicts;
import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.catalog.EntryKey;
import dev.basalt.engine.storage.catalog.Root;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts a catalog's commits in one order, and shows each once it is durable. A commit builds on the <em>head</em>, which has those that still
 * wait for the log, and transactions begin on the <em>visible</em> root, which has not. One of the waiting threads writes and syncs for all.
 */
final class CommitQueue {
    private final BlockStore store;
    private final List<StoredTransaction> open = new ArrayList<>();
    private final List<Commit> waiting = new ArrayList<>();

    /** Makes commits durable. Absent in memory. */
    private final @Nullable Consumer<List<Commit>> log;

    private volatile Root visible;
    private volatile Root head;

    /** Counts the times that the log has failed, and the head has gone back to the visible root. */
    private long setbacks;

    private boolean isLogInUse;
    private boolean closed;

    /** The head at some moment, which is in use until this is closed. */
    final class Pinned implements AutoCloseable {
        final Root root = head;
        private final long knownSetbacks = setbacks;

        private Pinned() {
            store.retain(root);
        }

        @Override
        public void close() {
            store.release(root);
        }
    }

    CommitQueue(BlockStore store, Root first, @Nullable Consumer<List<Commit>> log) {
        this.store = store;
        this.log = log;
        this.visible = first;
        this.head = first;
        store.retain(first);
        store.retain(first);
    }

    /** Only its definitions may be looked at, since it may go out of use at any moment. Likewise {@link #head}. */
    Root visible() {
        return visible;
    }

    Root head() {
        return head;
    }

    /** The visible root, which the caller releases. */
    synchronized Root retainVisible() {
        store.retain(visible);
        return visible;
    }

    synchronized Pinned pinHead() {
        return new Pinned();
    }

    /** As {@link #retainVisible}, and tells the transaction of the rows that later commits change. */
    synchronized Root begin(StoredTransaction transaction) {
        open.add(transaction);
        return retainVisible();
    }

    synchronized void end(StoredTransaction transaction) {
        open.remove(transaction);
    }

    /** Whether a transaction is open that made its first change more than so long ago. */
    synchronized boolean hasWriterFor(long nanos) {
        return open.stream().anyMatch(transaction -> transaction.hasWrittenFor(nanos));
    }

    synchronized void requireOpen() {
        if (closed) {
            throw Conflicts.passing("the database has been detached");
        }
    }

    /** Gives some keys of the head the slots that they have in {@code prepared}, which was built on {@code base}. The caller holds their latches. */
    synchronized void add(Commit commit, Pinned base, Root prepared, Collection<EntryKey> keys) {
        requireOpen();
        if (base.knownSetbacks != setbacks) {
            throw Conflicts.passing("a commit that this one was to follow could not be stored");
        }
        Root next = prepared;
        if (head != base.root) {
            next = head;
            for (EntryKey key : keys) {
                next = next.with(key, prepared.get(key));
            }
        }
        add(commit, next);
    }

    /** Puts something in the log, and returns when it is durable. */
    void log(byte[] records) {
        Commit commit = new Commit(records);
        synchronized (this) {
            requireOpen();
            add(commit, head);
        }
        await(commit);
    }

    /** Returns when the commit shows, or fails if it never will. An interrupt does not end the wait, since the outcome would be unknown. */
    void await(Commit commit) {
        if (log == null) {
            return;
        }
        if (takeLog(commit)) {
            try {
                writeWaiting(log);
            } finally {
                freeLog();
            }
        }
        if (commit.failure != null) {
            BasaltException failure = BasaltException.from(commit.failure);
            throw failure.code().error(failure.detail(), failure);
        }
    }

    /** Runs work while nobody writes to the log, so that the visible root is just what the log has. */
    <T> T withLog(Supplier<T> work) {
        takeLog(null);
        try {
            return work.get();
        } finally {
            freeLog();
        }
    }

    /** Shows what another process has committed. */
    synchronized void replace(Root next) {
        if (!closed && next != head) {
            setHead(next);
            setVisible(next);
        }
    }

    /** Takes no more commits, and sees those through that it has. */
    void close() {
        Commit last;
        synchronized (this) {
            closed = true;
            last = waiting.isEmpty() ? null : waiting.getLast();
        }
        if (last != null && log != null && takeLog(last)) {
            try {
                writeWaiting(log);
            } finally {
                freeLog();
            }
        }
    }

    /** Lets go of all tables, once it is closed. */
    synchronized void clear(Root empty) {
        setHead(empty);
        setVisible(empty);
    }

    private void add(Commit commit, Root next) {
        commit.root = next;
        if (log == null) {
            setHead(next);
            show(commit);
        } else {
            waiting.add(commit);
            store.retain(next);
            setHead(next);
        }
    }

    private void writeWaiting(Consumer<List<Commit>> writer) {
        int count = 0;
        Throwable failure = null;
        try {
            List<Commit> batch;
            synchronized (this) {
                batch = List.copyOf(waiting);
            }
            writer.accept(batch);
            count = batch.size();
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        settle(count, failure);
    }

    /** After a failure, the later commits fail too, since they are built on those that have. */
    private synchronized void settle(int durable, @Nullable Throwable failure) {
        if (failure != null) {
            setbacks++;
            setHead(visible);
        }
        for (int left = failure == null ? durable : waiting.size(); left > 0; left--) {
            Commit commit = waiting.removeFirst();
            commit.failure = failure;
            commit.isDone = true;
            if (failure == null) {
                show(commit);
            }
            store.release(Objects.requireNonNull(commit.root));
        }
    }

    /** It allocates nothing, so a full heap cannot fail a commit that is durable. */
    private void show(Commit commit) {
        setVisible(Objects.requireNonNull(commit.root));
        if (!commit.changed.isEmpty()) {
            for (int index = 0; index < open.size(); index++) {
                open.get(index).overtaken().add(commit.changed);
            }
        }
    }

    /** Waits until the log is free, and takes it. Returns false instead once the commit is done. */
    private synchronized boolean takeLog(@Nullable Commit commit) {
        boolean interrupted = false;
        Blocking.begin();
        try {
            while (isLogInUse && (commit == null || !commit.isDone)) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            Blocking.end();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        boolean takes = commit == null || !commit.isDone;
        isLogInUse |= takes;
        return takes;
    }

    private synchronized void freeLog() {
        isLogInUse = false;
        notifyAll();
    }

    private void setHead(Root next) {
        store.retain(next);
        Root old = head;
        head = next;
        store.release(old);
    }

    private void setVisible(Root next) {
        store.retain(next);
        Root old = visible;
        visible = next;
        store.release(old);
    }
}
