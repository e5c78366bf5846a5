package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.error.ErrorCode;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that all of a database's statements share. They start on demand, and end when idle.
 *
 * <p>Waiting slices run in the order of their due times. A slice is due later the more processor time its statement has had, so
 * short statements go first, and at most {@link #LONGEST_DELAY_NANOS} later, so none starves. Normally no more threads run than
 * the statements ask for. A young statement gets spare threads rather than wait for a slice of an older one to end, and a
 * thread that waits for a server or for another statement does not count.
 *
 * <p>Only starting a thread allocates, so a full heap cannot lose a slice.
 */
public final class Workers implements AutoCloseable {
    /** Compiling and evaluating an expression recurses once per level, up to the parser's limit. */
    public static final long STACK_BYTES = 32L << 20;

    public static final long SLICE_NANOS = 4_000_000;

    /** If no slice has started for so long, the threads are taken to be stuck in users' functions. */
    public static final long STALL_MILLIS = 50;

    private static final long YOUNG_NANOS = 40_000_000;
    private static final long LONGEST_DELAY_NANOS = 40_000_000;
    private static final int USED_PER_DELAY = 8;
    private static final long IDLE_NANOS = 30_000_000_000L;
    private static final long HOPELESS_STALL_NANOS = 10_000_000_000L;
    private static final int MOST_SPARE_THREADS = 256;

    private final Set<Worker> threads = new HashSet<>();
    private @Nullable TimeSlice first;
    private volatile int target = 1;

    // Threads that are in a slice and not blocked, those of them in a young statement's, and threads without a slice.
    private volatile int running;
    private volatile int runningYoung;
    private int idle;

    /** The idle threads that have been told to look at the queue. */
    private int waking;

    private int started;
    private long lastStartNanos = System.nanoTime();
    private boolean closed;

    /** The statement whose slice the calling thread runs, if it is a worker. */
    static @Nullable Lane callersLane() {
        return Thread.currentThread() instanceof Worker worker ? worker.lane : null;
    }

    /**
     * Long work that cannot be cut into slices calls this often. Once its slice is over, it waits while young statements have to
     * share the processors with it, though no longer than a slice can be delayed.
     */
    void giveWay(Lane lane) {
        if (runningYoung == 0 || lane.usedNanos() < YOUNG_NANOS) {
            return;
        }
        if (Thread.currentThread() instanceof Worker worker && worker.owner() == this) {
            worker.giveWay();
        } else if (running >= target && System.nanoTime() - lane.resumedNanos >= SLICE_NANOS) {
            // The statement's own thread does such work too.
            awaitYoung();
            lane.resumedNanos = System.nanoTime();
        }
    }

    private void awaitYoung() {
        long start = System.nanoTime();
        while (runningYoung > 0 && running >= target && System.nanoTime() - start < LONGEST_DELAY_NANOS) {
            LockSupport.parkNanos(SLICE_NANOS / 8);
        }
    }

    synchronized void ensure(int wanted) {
        target = Math.max(target, wanted);
    }

    synchronized void submit(TimeSlice slice, Lane lane) {
        if (closed && threads.isEmpty()) {
            throw ErrorCode.CANCELLED.error("the database is closed");
        }
        if (threads.isEmpty()) {
            startThread();
        }
        slice.lane = lane;
        enqueue(slice, System.nanoTime());
        wake();
    }

    /**
     * Gives a statement a thread if all others seem stuck. A user's function can wait in ways that Basalt does not see, even
     * for this very statement. Fails if that has gone on with all the threads that there may be.
     */
    synchronized void relieve(Lane lane) {
        long stalled = System.nanoTime() - lastStartNanos;
        TimeSlice slice = first;
        while (slice != null && slice.lane != lane) {
            slice = slice.next;
        }
        if (slice != null && stalled > STALL_MILLIS * 1_000_000) {
            if (stalled > HOPELESS_STALL_NANOS && idle == 0 && !mayStartThread()) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "all " + threads.size() + " threads are waiting in functions or for servers");
            }
            slice.urgent = true;
            wake();
        }
    }

    /** Waits for the threads to end. The statements must have been cancelled. */
    @Override
    public void close() {
        List<Worker> ending;
        synchronized (this) {
            closed = true;
            notifyAll();
            ending = List.copyOf(threads);
        }
        boolean interrupted = false;
        for (Worker worker : ending) {
            while (worker.isAlive()) {
                try {
                    worker.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void enqueue(TimeSlice slice, long now) {
        slice.dueNanos = now + Math.min(laneOf(slice).usedNanos() / USED_PER_DELAY, LONGEST_DELAY_NANOS);
        TimeSlice before = null;
        for (TimeSlice other = first; other != null && other.dueNanos - slice.dueNanos <= 0; other = other.next) {
            before = other;
        }
        slice.next = before == null ? first : before.next;
        link(before, slice);
    }

    private void link(@Nullable TimeSlice before, @Nullable TimeSlice slice) {
        if (before == null) {
            first = slice;
        } else {
            before.next = slice;
        }
    }

    /** Takes the first slice that may start now. */
    private @Nullable TimeSlice take() {
        TimeSlice before = null;
        for (TimeSlice slice = first; slice != null; slice = slice.next) {
            if (mayStart(slice, running, runningYoung)) {
                link(before, slice.next);
                slice.next = null;
                slice.urgent = false;
                return slice;
            }
            before = slice;
        }
        return null;
    }

    private boolean mayStart(TimeSlice slice, int all, int young) {
        return all < target || slice.urgent || (young < target && isYoung(slice));
    }

    /** Sends a thread to each slice that may start now. */
    private void wake() {
        int wanted = 0;
        int young = runningYoung;
        for (TimeSlice slice = first; slice != null; slice = slice.next) {
            if (mayStart(slice, running + wanted, young)) {
                wanted++;
                young += isYoung(slice) ? 1 : 0;
            }
        }
        try {
            while (waking < wanted && (waking < idle || mayStartThread())) {
                if (waking < idle) {
                    waking++;
                    notify();
                } else {
                    startThread();
                }
            }
        } catch (OutOfMemoryError noThread) {
            // The threads that there are will get to the slices.
            return;
        }
    }

    private boolean mayStartThread() {
        return !closed && threads.size() < target + MOST_SPARE_THREADS;
    }

    private void startThread() {
        Worker worker = new Worker("basalt-worker-" + ++started);
        try {
            threads.add(worker);
            worker.start();
        } catch (OutOfMemoryError noThread) {
            threads.remove(worker);
            throw noThread;
        }
        idle++;
        waking++;
    }

    private static boolean isYoung(TimeSlice slice) {
        return laneOf(slice).usedNanos() < YOUNG_NANOS;
    }

    private static Lane laneOf(TimeSlice slice) {
        return Objects.requireNonNull(slice.lane);
    }

    private final class Worker extends Thread implements Blocking.Listener {
        /** Of the slice at hand. */
        @Nullable
        Lane lane;

        private @Nullable TimeSlice slice;
        private boolean young;
        private long startNanos;
        private int blockings;

        Worker(String name) {
            // Inherited thread locals would keep the objects of whichever caller happened to start the thread.
            super(null, null, name, STACK_BYTES, false);
            setDaemon(true);
        }

        Workers owner() {
            return Workers.this;
        }

        @Override
        public void run() {
            boolean again = false;
            while (exchange(again)) {
                again = work();
            }
        }

        private boolean work() {
            try {
                return Objects.requireNonNull(slice).run(startNanos + SLICE_NANOS);
            } catch (Throwable reportedElsewhere) {
                return false;
            } finally {
                // A user's function may have left the flag set.
                Thread.interrupted();
            }
        }

        /** Hands the slice at hand back, and waits for the next. False if the thread is to end. */
        private boolean exchange(boolean again) {
            synchronized (Workers.this) {
                long now = System.nanoTime();
                if (slice == null) {
                    idle--;
                    waking = Math.max(waking - 1, 0);
                } else {
                    leave(now);
                    if (again) {
                        enqueue(slice, now);
                    }
                }
                lane = null;
                for (slice = take(); slice == null; slice = take()) {
                    if ((closed && first == null) || (System.nanoTime() - now > IDLE_NANOS && first == null)) {
                        threads.remove(this);
                        Workers.this.notifyAll();
                        return false;
                    }
                    sleep();
                }
                lane = laneOf(slice);
                young = isYoung(slice);
                enter();
                lastStartNanos = startNanos;
                wake();
                return true;
            }
        }

        private void sleep() {
            idle++;
            try {
                Workers.this.wait(IDLE_NANOS / 1_000_000 + 1);
            } catch (InterruptedException | OutOfMemoryError lookAgain) {
                // Nobody but the database ends a worker.
            }
            idle--;
            waking = Math.max(waking - 1, 0);
        }

        void giveWay() {
            long now = System.nanoTime();
            if (now - startNanos < SLICE_NANOS || blockings > 0) {
                return;
            }
            synchronized (Workers.this) {
                if (running <= target) {
                    return;
                }
                leave(now);
                young = false;
            }
            awaitYoung();
            synchronized (Workers.this) {
                enter();
                wake();
            }
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // The caller holds the workers' lock.
        private void enter() {
            running++;
            runningYoung += young ? 1 : 0;
            startNanos = System.nanoTime();
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // The caller holds the workers' lock.
        private void leave(long now) {
            running--;
            runningYoung -= young ? 1 : 0;
            Objects.requireNonNull(lane).setUsedNanos(lane.usedNanos() + now - startNanos);
        }

        @Override
        public void blocks() {
            if (blockings++ == 0) {
                synchronized (Workers.this) {
                    leave(System.nanoTime());
                    wake();
                }
            }
        }

        @Override
        public void goesOn() {
            if (--blockings == 0) {
                synchronized (Workers.this) {
                    enter();
                }
            }
        }
    }
}
