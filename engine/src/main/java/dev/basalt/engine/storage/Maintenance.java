package dev.basalt.engine.storage;

import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.context.DaemonThreads;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.BlockStore;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.catalog.EntryKey;
import dev.basalt.engine.storage.catalog.EntrySlot;
import dev.basalt.engine.storage.catalog.Root;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.table.Compaction;
import dev.basalt.engine.storage.table.DictionaryUpkeep;
import dev.basalt.engine.storage.table.StoredTable;
import dev.basalt.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives space back while transactions go on: it encodes tails, compacts row groups, extends dictionaries, makes checkpoints, and moves blocks from the end of the file into its
 * holes. It has a thread only while there is work. The tables that it makes have the same rows, so no transaction conflicts with it.
 */
final class Maintenance {
    private static final DaemonThreads THREADS = new DaemonThreads("basalt-checkpoint", 16 << 20);

    /** Blocks are moved only after so long without a large commit, since the next one would fill the holes by itself. */
    private static final long QUIET_MILLIS = 300;

    /** The file is shortened once one byte in so many is free: in the background, and for a CHECKPOINT or at the close. */
    private static final int BYTES_PER_FREE = 3;

    private static final int BYTES_PER_FREE_WHEN_ASKED = 10;
    private static final long FEW_FREE_BYTES = 256 << 10;

    /** A transaction that has been writing for so long may be a large one. It keeps the blocks that are moved, and needs the holes. */
    private static final long LONG_WRITE_NANOS = 20_000_000;

    /** A block that fits no hole may fit the one that the others leave. */
    private static final int MOST_PASSES = 4;

    private static final int GROWTHS_PER_LIMIT = 16;

    private final BlockStore store;
    private final CommitQueue queue;
    private final Claims claims;
    private final @Nullable Journal journal;
    private final @Nullable DatabaseFile file;
    private final ReentrantLock working = new ReentrantLock();
    private @Nullable Thread thread;
    private volatile boolean isWanted;
    private boolean isShorteningWanted;

    /** What {@link DatabaseFile#releasedBytes} must reach before it is worth another look at the holes. */
    private volatile long nextReleasedBytes = FEW_FREE_BYTES;

    /** What {@link BlockStore#heapBytes} must reach before it is worth another look at the tails. */
    private volatile long nextHeapBytes;

    private volatile boolean closed;

    private volatile @Nullable InHand inHand;

    /** The table that a round is rewriting. */
    private record InHand(EntryKey key, EntrySlot.Definition definition) {
        boolean isGoneFrom(Root root) {
            return root.definitionAt(key) != definition;
        }
    }

    Maintenance(
            BlockStore store,
            CommitQueue queue,
            Claims claims,
            @Nullable Journal journal,
            @Nullable DatabaseFile file) {
        this.store = store;
        this.queue = queue;
        this.claims = claims;
        this.journal = journal;
        this.file = file;
    }

    /** Has a round run in the background soon. It never fails, since the commit that asks has happened. */
    synchronized void request() {
        isWanted = true;
        notifyAll();
        start();
    }

    /** Whether the tails of tables may take much memory, and have grown since the last round. */
    boolean hasTailsToEncode() {
        return store.isCrowded() && store.heapBytes() >= nextHeapBytes;
    }

    /** Has the file shortened if much has come free, as it may when a transaction rolls back or has been the last to read old blocks. */
    void noteFreeSpace() {
        if (file != null && file.releasedBytes() >= nextReleasedBytes) {
            start();
        }
    }

    private synchronized void start() {
        isShorteningWanted = true;
        try {
            if (thread == null && !closed) {
                Thread started = THREADS.newThread(this::runInBackground);
                started.start();
                thread = started;
            }
        } catch (OutOfMemoryError noThread) {
            // The next commit asks again.
        }
    }

    /** Does all that there is to do, on the calling thread. No round that was asked for earlier runs after it. */
    void runNow() {
        Blocking.begin();
        try {
            while (!working.tryLock(QUIET_MILLIS / 10, TimeUnit.MILLISECONDS)) {
                TaskContext.checkpoint();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("the thread was interrupted", e);
        } finally {
            Blocking.end();
        }
        boolean wasWanted = takeRequest();
        try {
            queue.requireOpen();
            runAll();
        } catch (RuntimeException | Error e) {
            if (wasWanted) {
                request();
            }
            throw e;
        } finally {
            working.unlock();
        }
    }

    /** Stops the background work, and closes the queue. A last checkpoint then leaves the file whole by itself, or else the log stays. Returns false if it has been closed before. */
    boolean close() {
        synchronized (this) {
            if (closed) {
                return false;
            }
            closed = true;
            notifyAll();
        }
        working.lock();
        try {
            attempt(() -> {}, () -> {
                if (journal != null && isSound() && (journal.isAhead() || journal.hasLog())) {
                    runAll();
                }
            });
            queue.close();
            attempt(() -> {}, () -> {
                if (journal != null && file != null && isSound() && (journal.settleSequences() || journal.hasLog())) {
                    journal.checkpoint();
                    journal.endLog();
                    file.trim();
                }
            });
            return true;
        } finally {
            working.unlock();
        }
    }

    private boolean isSound() {
        return file == null || file.isSound();
    }

    private void runAll() {
        if (journal != null) {
            journal.findHoles();
        }
        compact();
        if (journal != null) {
            shorten(BYTES_PER_FREE_WHEN_ASKED, () -> false);
            journal.endLog();
        }
    }

    private void runInBackground() {
        while (goesOn()) {
            if (isWanted) {
                inBackground(this::takeRequest, this::compact);
            }
            if (file != null && isQuiet()) {
                nextReleasedBytes = file.releasedBytes() + FEW_FREE_BYTES;
                inBackground(() -> true, () -> shorten(BYTES_PER_FREE, this::givesWay));
            }
        }
    }

    /** If it does, the next transaction to end has it look again. */
    private boolean givesWay() {
        boolean givesWay = isWanted || queue.hasWriterFor(LONG_WRITE_NANOS);
        if (givesWay) {
            nextReleasedBytes = 0;
        }
        return givesWay;
    }

    /** It asks only when its turn has come, since a CHECKPOINT may have done the work meanwhile. */
    private void inBackground(BooleanSupplier isStillDue, Runnable work) {
        working.lock();
        try {
            if (isStillDue.getAsBoolean() && !closed && isSound()) {
                attempt(this::failIfUnwanted, work);
            }
        } finally {
            working.unlock();
        }
    }

    /** Nothing is lost where the work fails: the log has all commits, and the next round tries again. */
    private void attempt(Runnable check, Runnable work) {
        try (Reservation vectors = store.budget().open("a checkpoint")) {
            new TaskContext(check, store.budget(), Scratch.ofTask(store.budget(), vectors, 2)).run(work);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            if (!(e instanceof BasaltException error && error.code() == ErrorCode.CANCELLED)) {
                System.getLogger(Maintenance.class.getName())
                        .log(
                                System.Logger.Level.WARNING,
                                "a checkpoint has failed: "
                                        + BasaltException.from(e).getMessage());
            }
        }
    }

    private void failIfUnwanted() {
        if (closed) {
            throw ErrorCode.CANCELLED.error("the database is being closed");
        }
        InHand table = inHand;
        if (table != null && table.isGoneFrom(queue.head())) {
            throw ErrorCode.CANCELLED.error("the table has been dropped or altered");
        }
    }

    private synchronized boolean goesOn() {
        boolean goesOn = (isWanted || isShorteningWanted) && !closed;
        isShorteningWanted = false;
        thread = goesOn ? thread : null;
        return goesOn;
    }

    private synchronized boolean takeRequest() {
        boolean was = isWanted;
        isWanted = false;
        return was;
    }

    private synchronized boolean isQuiet() {
        try {
            for (long end = System.nanoTime() + QUIET_MILLIS * 1_000_000;
                    !isWanted && !closed && end - System.nanoTime() > 0; ) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            return false;
        }
        isShorteningWanted = false;
        return !isWanted && !closed;
    }

    /** The first checkpoint comes before any rewriting, which needs the space that it frees. */
    private void compact() {
        encodeTails();
        checkpoint();
        nextHeapBytes = store.heapBytes() + store.budget().limit() / GROWTHS_PER_LIMIT;
        for (boolean hasMore = true; hasMore; ) {
            List<Boolean> arePartial = new ArrayList<>();
            forEachLoaded((key, table, work) -> {
                Compaction compaction = compactionOf(table, work);
                if (compaction != null && rewrite(key, false, compaction::applyTo)) {
                    arePartial.add(compaction.isPartial());
                }
            });
            if (!arePartial.isEmpty()) {
                checkpoint();
            }
            hasMore = arePartial.contains(true);
        }
        forEachLoaded(this::extendDictionaries);
        checkpoint();
    }

    /** They only save time, so they wait while memory is short. */
    private void extendDictionaries(EntryKey key, StoredTable table, Workspace work) {
        for (int column : DictionaryUpkeep.dueColumns(table)) {
            if (!store.isNearlyFull() && work.memory().hasPlentyFor(0)) {
                UnaryOperator<StoredTable> change = DictionaryUpkeep.extend(table, column, work);
                writeBlocks(change.apply(table));
                rewrite(key, false, change);
            }
        }
    }

    private interface TableWork {
        void on(EntryKey key, StoredTable table, Workspace work);
    }

    /** In the background it lets go of a table that is dropped or altered meanwhile, whose memory the next statement may need. */
    private void forEachLoaded(TableWork action) {
        for (EntryKey key : queue.visible().storedTables()) {
            EntrySlot.Definition definition = queue.head().definitionAt(key);
            if (definition == null) {
                continue;
            }
            InHand taken = new InHand(key, definition);
            inHand = taken;
            try (Workspace work = store.openWorkspace(key.name())) {
                StoredTable table = hold(key, work);
                if (table != null && table.isLoaded()) {
                    action.on(key, table, work);
                }
            } catch (BasaltException e) {
                if (e.code() != ErrorCode.CANCELLED || !taken.isGoneFrom(queue.head())) {
                    throw e;
                }
            } finally {
                inHand = null;
            }
            TaskContext.checkpoint();
        }
    }

    /** Each table bounds its own tail, but those of many may crowd out the queries together. */
    private void encodeTails() {
        nextHeapBytes = store.heapBytes() + store.budget().limit() / GROWTHS_PER_LIMIT;
        if (store.isCrowded() && !store.isNearlyFull()) {
            for (EntryKey key : queue.visible().storedTables()) {
                TaskContext.checkpoint();
                try (Workspace work = store.openWorkspace(key.name())) {
                    rewrite(key, false, table -> table.withoutTail(work));
                }
            }
        }
    }

    private @Nullable Compaction compactionOf(StoredTable table, Workspace work) {
        Compaction compaction = new Compaction(table, work);
        if (compaction.isEmpty()) {
            return null;
        }
        writeBlocks(compaction.applyTo(table));
        return compaction;
    }

    /** New blocks are in the file before the table has them. On a full disk, all later checkpoints would otherwise fail for their sake. */
    private void writeBlocks(StoredTable table) {
        if (journal != null) {
            table.moved(block -> {
                TaskContext.checkpoint();
                block.address();
                return block;
            });
        }
    }

    private void checkpoint() {
        if (journal != null && file != null) {
            if (journal.isAhead()) {
                journal.checkpoint();
            }
            file.trim();
        }
    }

    private void shorten(int bytesPerFree, BooleanSupplier givesWay) {
        DatabaseFile own = Objects.requireNonNull(file);
        boolean hasMoved = true;
        for (int pass = 0; pass < MOST_PASSES && hasMoved; pass++) {
            long free = own.freeBytes();
            if (free < Math.max(FEW_FREE_BYTES, own.length() / (pass == 0 ? bytesPerFree : BYTES_PER_FREE_WHEN_ASKED))
                    || givesWay.getAsBoolean()) {
                break;
            }
            // With a little room to spare, since the blocks do not fill the holes exactly.
            long limit = own.length() - free + free / BYTES_PER_FREE_WHEN_ASKED / 4;
            hasMoved = false;
            for (EntryKey key : queue.visible().storedTables()) {
                hasMoved |= moveBelow(limit, key, givesWay);
            }
            BlockAddress catalog = own.header().catalog();
            if (hasMoved || (catalog != null && catalog.offset() >= limit)) {
                Objects.requireNonNull(journal).checkpoint();
            }
        }
        own.trim();
    }

    private boolean moveBelow(long limit, EntryKey key, BooleanSupplier givesWay) {
        try (Workspace work = store.openWorkspace(key.name())) {
            StoredTable table = hold(key, work);
            Map<Block, Block> copies = new HashMap<>();
            if (table != null) {
                table.moved(block -> block.liesBeyond(limit) && !givesWay.getAsBoolean()
                        ? copies.computeIfAbsent(block, unused -> work.copyLower(block))
                        : block);
            }
            return !copies.isEmpty()
                    && !givesWay.getAsBoolean()
                    && rewrite(key, true, latest -> latest.moved(block -> copies.getOrDefault(block, block)));
        }
    }

    /** The newest version of a table, if it still exists. */
    private @Nullable StoredTable hold(EntryKey key, Workspace work) {
        try (CommitQueue.Pinned head = queue.pinHead()) {
            EntrySlot slot = head.root.get(key);
            return slot != null && slot.entry instanceof StoredTable table ? work.hold(table) : null;
        }
    }

    /** Returns whether the table has changed. */
    private boolean rewrite(EntryKey key, boolean replacesMuch, UnaryOperator<StoredTable> change) {
        Commit commit = new Commit(null, List.of(), replacesMuch);
        claims.latch(List.of(key));
        try (CommitQueue.Pinned head = queue.pinHead()) {
            EntrySlot slot = head.root.get(key);
            StoredTable next = slot != null && slot.entry instanceof StoredTable table ? change.apply(table) : null;
            if (slot == null || next == null || next == slot.entry) {
                return false;
            }
            queue.add(commit, head, head.root.with(key, slot.withRewritten(next)), List.of(key));
        } finally {
            claims.unlatch(List.of(key));
        }
        queue.await(commit);
        return true;
    }
}
