package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.data.ErrorCode;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One statement's way onto the {@link Workers}. The processor time that the statement has had decides how soon it gets more. */
public final class Lane implements Executor {
    /** How many statements may wait for each other through users' functions. */
    private static final int DEEPEST = 16;

    private final Workers workers;
    private final int depth;

    /** Changed only under the workers' lock. */
    private volatile long usedNanos;

    /** {@code caller} is the statement whose function has started this one, if any. */
    Lane(Workers workers, @Nullable Lane caller) {
        this.workers = workers;
        this.depth = caller == null ? 0 : caller.depth + 1;
        if (depth > DEEPEST) {
            throw ErrorCode.LIMIT_EXCEEDED.error("statements that functions start may be nested " + DEEPEST + " deep");
        }
    }

    /** Whether a function of another statement has started this one, and so waits for it. */
    public boolean isNested() {
        return depth > 0;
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

    /** See {@link Workers#giveWay}. */
    public void giveWay() {
        workers.giveWay();
    }

    /** Whoever waits for the statement calls this now and then. See {@link Workers#relieve}. */
    public void relieve() {
        workers.relieve(this);
    }
}
