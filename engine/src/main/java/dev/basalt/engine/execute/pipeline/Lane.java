package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.context.ThreadScope;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.type.Zone;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement's way onto the {@link Workers}. The processor time that the statement has had decides how soon it gets more. */
public final class Lane implements Executor {
    /** How many statements may wait for each other through users' functions. */
    private static final int DEEPEST = 16;

    private static final ThreadScope<Lane> PLANNING = new ThreadScope<>();

    private final Workers workers;
    private final @Nullable Lane caller;
    private final Runnable cancellation;
    private final AtomicInteger userCalls = new AtomicInteger();
    private volatile long lastUserCallNanos;

    /** When the statement's own thread last went on after {@link Workers#giveWay}. */
    volatile long resumedNanos = System.nanoTime();

    private final int depth;

    /** Changed only under the workers' lock. */
    private volatile long usedNanos;

    /** {@code cancellation} throws once the statement is cancelled. */
    public Lane(Workers workers, Runnable cancellation) {
        this.workers = workers;
        this.cancellation = cancellation;
        this.caller = current();
        this.depth = caller == null ? 0 : caller.depth + 1;
        if (depth > DEEPEST) {
            throw ErrorCode.LIMIT_EXCEEDED.error("statements that functions start may be nested " + DEEPEST + " deep");
        }
    }

    /** The statement that the calling thread works for, if any. */
    public static @Nullable Lane current() {
        Lane planned = PLANNING.get();
        return planned != null ? planned : Workers.callersLane();
    }

    /** Runs a part of the statement, such as its planning, on the calling thread. */
    public <T> T over(Supplier<T> work) {
        return PLANNING.with(this, work);
    }

    /** How many statements wait for this one, each in a function that has started the next. */
    public int depth() {
        return depth;
    }

    /** Whether the other statement has started this one, or one that waits for it, from a function. */
    public boolean isCalledBy(Lane other) {
        return caller != null && (caller == other || caller.isCalledBy(other));
    }

    /** Whether this statement, or one that waits for it, runs on these workers. */
    public boolean holdsUp(Workers others) {
        return workers == others || (caller != null && caller.holdsUp(others));
    }

    /** The context of the statement's own thread. It stops when this statement, or one that waits for it, is cancelled. */
    public TaskContext planningContext(MemoryBudget budget, Zone zone, LongConsumer plan) {
        return new TaskContext(this::failIfCancelled, budget, zone, plan);
    }

    /** The context of the statement's jobs, which are not cut into slices. Its checkpoints also {@linkplain Workers#giveWay give way}. */
    public TaskContext jobContext(MemoryBudget budget) {
        return new TaskContext(
                () -> {
                    failIfCancelled();
                    workers.giveWay(this);
                },
                budget);
    }

    private void failIfCancelled() {
        cancellation.run();
        if (caller != null) {
            caller.failIfCancelled();
        }
    }

    /** Runs a batch of calls of the application's code. */
    public void callUserCode(Runnable calls) {
        lastUserCallNanos = System.nanoTime();
        userCalls.incrementAndGet();
        try {
            calls.run();
        } finally {
            lastUserCallNanos = System.nanoTime();
            userCalls.decrementAndGet();
        }
    }

    /** How long the statement has been in the application's code without a batch of calls starting or ending. */
    public long nanosInUserCode() {
        return userCalls.get() == 0 ? 0 : System.nanoTime() - lastUserCallNanos;
    }

    /** The time that workers have spent on the statement. */
    public long usedNanos() {
        return usedNanos;
    }

    void setUsedNanos(long nanos) {
        usedNanos = nanos;
    }

    /** Makes room for so many threads of this statement. */
    public void ensure(int threads) {
        workers.ensure(threads);
    }

    /** Fails only if there is no thread and none can be started. */
    public void submit(TimeSlice slice) {
        workers.submit(slice, this);
    }

    /** The work must report its own failures. */
    @Override
    public void execute(Runnable work) {
        submit(new TimeSlice() {
            @Override
            public boolean run(long deadlineNanos) {
                work.run();
                return false;
            }
        });
    }

    /** Whoever waits for the statement calls this now and then. See {@link Workers#relieve}. */
    public void relieve() {
        workers.relieve(this);
    }
}
