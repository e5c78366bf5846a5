package dev.basalt.engine.execute.collect;

import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.execute.pipeline.Workers;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Batch;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hands copies of a query's batches to its reader in morsel order, and suspends the tasks while too much is unread. The
 * task with the earliest morsel is suspended only while some of that morsel is unread, so the reader can always go on.
 */
public final class ResultQueue implements Sink {
    private static final long MOST_UNREAD_BYTES = 8 << 20;

    /** The least that a batch counts for, so that batches without columns fill the queue too. */
    private static final long BATCH_OVERHEAD = 256;

    private final Reservation memory;
    private final Runnable whileWaiting;
    private final Map<Integer, Morsel> morsels = new HashMap<>();
    private long capacity;
    private int head;
    private long unreadBytes;
    private boolean draining;
    private boolean ended;

    private static final class Morsel {
        final ArrayDeque<Batch> batches = new ArrayDeque<>();
        boolean complete;

        @Nullable
        Runnable suspendedTask;
    }

    /** {@code whileWaiting} runs now and then while the reader waits. */
    public ResultQueue(Reservation memory, long memoryLimit, Runnable whileWaiting) {
        this.whileWaiting = whileWaiting;
        this.memory = memory;
        setCapacity(MOST_UNREAD_BYTES, memoryLimit);
    }

    public synchronized void setCapacity(long bytes, long memoryLimit) {
        capacity = Math.min(bytes, memoryLimit / 16);
    }

    /** Waits until the query has ended, or the queue is full and has the next batch. */
    public synchronized void awaitFull() throws InterruptedException {
        while (!ended) {
            Morsel first = morsels.get(head);
            if (!draining && unreadBytes > capacity && first != null && !first.batches.isEmpty()) {
                return;
            }
            await();
        }
    }

    /** The next batch, which the caller then owns, or null once the query has ended and all is read. */
    public synchronized @Nullable Batch take() throws InterruptedException {
        while (true) {
            Morsel morsel = morsels.get(head);
            if (morsel != null && !morsel.batches.isEmpty()) {
                Batch batch = morsel.batches.remove();
                boolean wasHigh = unreadBytes > capacity / 2;
                unreadBytes -= weight(batch);
                memory.shrink(weight(batch));
                if (wasHigh && unreadBytes <= capacity / 2) {
                    resumeAll();
                }
                return batch;
            } else if (morsel != null && morsel.complete) {
                morsels.remove(head++);
            } else if (ended) {
                return null;
            } else {
                resume(morsel);
                await();
            }
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private void await() throws InterruptedException {
        Blocking.begin();
        try {
            wait(Workers.STALL_MILLIS);
        } finally {
            Blocking.end();
        }
        whileWaiting.run();
    }

    /** The query has stopped, so that a full queue is no sign of its success. */
    public synchronized void stop() {
        draining = true;
    }

    /** Tells the reader that no task is left. After a failure, what is unread is dropped. */
    public synchronized void end(boolean failed) {
        ended = true;
        if (failed) {
            morsels.clear();
        }
        notifyAll();
    }

    /** Waits for a query that has been stopped, which is too short a wait to be interrupted. */
    public synchronized void awaitEnd() {
        boolean interrupted = false;
        while (!ended) {
            try {
                await();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public Writer open() {
        return new Writer() {
            private Morsel morsel = new Morsel();

            @Override
            public void startMorsel(int order) {
                morsel = register(order);
            }

            @Override
            public void accept(Batch batch) {
                Batch copy = batch.copy();
                memory.growForResult(weight(copy));
                add(morsel, copy);
            }

            @Override
            public void endMorsel() {
                complete(morsel);
            }

            @Override
            public boolean suspendIfFull(Runnable resume) {
                return suspend(morsel, resume);
            }
        };
    }

    private synchronized Morsel register(int order) {
        return morsels.computeIfAbsent(order, unused -> new Morsel());
    }

    private synchronized void add(Morsel morsel, Batch batch) {
        morsel.batches.add(batch);
        unreadBytes += weight(batch);
        notifyAll();
    }

    private synchronized void complete(Morsel morsel) {
        morsel.complete = true;
        // Morsels without rows are passed here, which spares the reader a wake-up for each.
        Morsel first = morsels.get(head);
        while (first != null && first.complete && first.batches.isEmpty()) {
            morsels.remove(head++);
            first = morsels.get(head);
        }
        if (first != null && !first.batches.isEmpty()) {
            notifyAll();
        }
    }

    private synchronized boolean suspend(Morsel morsel, Runnable resume) {
        if (draining || unreadBytes <= capacity || morsel.batches.isEmpty()) {
            return false;
        }
        morsel.suspendedTask = resume;
        return true;
    }

    private void resumeAll() {
        morsels.values().forEach(ResultQueue::resume);
    }

    private static void resume(@Nullable Morsel morsel) {
        if (morsel != null && morsel.suspendedTask != null) {
            Runnable task = morsel.suspendedTask;
            morsel.suspendedTask = null;
            task.run();
        }
    }

    private static long weight(Batch batch) {
        return batch.retainedBytes() + BATCH_OVERHEAD;
    }
}
