package dev.basalt.engine.session.prepare;

import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.context.DaemonThreads;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.pipeline.Workers;
import dev.basalt.engine.session.Cancellation;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A database's threads with large stacks, on which long statements are planned. They start on demand, and end when idle. */
public final class Planners implements AutoCloseable {
    private static final long IDLE_SECONDS = 30;

    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            new DaemonThreads("basalt-planner", Workers.STACK_BYTES));

    /** Runs work on one of them, and waits for it. An interrupt of the caller cancels the statement. */
    public <T> T call(Supplier<T> work, Cancellation cancellation) {
        Future<T> task;
        try {
            task = threads.submit(work::get);
        } catch (RejectedExecutionException e) {
            throw ErrorCode.INVALID_INPUT.error("the connection is closed", e);
        }
        boolean interrupted = false;
        Blocking.begin();
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                    cancellation.cancel("the thread was interrupted");
                } catch (ExecutionException e) {
                    throw BasaltException.from(e.getCause() == null ? e : e.getCause());
                }
            }
        } finally {
            Blocking.end();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
