package dev.basalt.engine.session;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.pipeline.Lane;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Held by a statement that reads what it changes, from before it is bound until it is done, so that none works from rows that
 * another changes. A statement that the holder may be waiting for is refused, and does not wait in turn.
 */
final class ChangeLock {
    private static final long POLL_MILLIS = 20;

    /** A function may have handed its statement to another thread, which only shows in that the function does not return. */
    private static final long LONGEST_CALL_SECONDS = 5;

    private final ReentrantLock lock = new ReentrantLock(true);
    private volatile @Nullable Lane holder;

    /** {@code whileWaiting} runs while the statement waits, and may throw. */
    <T> T hold(Lane lane, Runnable whileWaiting, Supplier<T> work) {
        acquire(lane, whileWaiting);
        Lane before = holder;
        try {
            holder = lane;
            return work.get();
        } finally {
            holder = before;
            lock.unlock();
        }
    }

    /** Fails if a function has started this change while another is running. */
    void refuseIfNested(Lane lane) {
        if (lane.depth() > 0 && lock.isLocked() && holder != lane) {
            throw changeInChange();
        }
    }

    private void acquire(Lane lane, Runnable whileWaiting) {
        long start = System.nanoTime();
        long longest = TimeUnit.SECONDS.toNanos(LONGEST_CALL_SECONDS);
        try {
            while (!lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                whileWaiting.run();
                TaskContext.checkpoint();
                refuseIfNested(lane);
                Lane other = holder;
                if (other != null && Math.min(other.nanosInUserCode(), System.nanoTime() - start) > longest) {
                    throw ErrorCode.INVALID_INPUT.error(
                            "cannot change the database: another change has been inside a Java function for "
                                    + LONGEST_CALL_SECONDS + " seconds, and may be waiting for this one");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("the thread was interrupted", e);
        }
    }

    private static BasaltException changeInChange() {
        return ErrorCode.INVALID_INPUT.error(
                "a function cannot change the database while another change is running, which may be waiting for it");
    }
}
