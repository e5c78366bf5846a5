package dev.basalt.format.files;

import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.source.FileContext;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work for a statement's workers. Whoever needs the result does the work itself if no worker has begun it, so waiting
 * cannot deadlock, however busy the workers are and however deeply jobs nest. Ending a job allocates nothing, so that it ends
 * in a full heap too.
 */
public final class Job<T> {
    private final TaskContext context;
    private final Supplier<T> work;
    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile boolean done;
    private @Nullable T result;
    private @Nullable Throwable failure;

    private Job(FileContext fileContext, Supplier<T> work) {
        this.context = fileContext.jobs();
        this.work = work;
    }

    public static <T> Job<T> start(FileContext fileContext, Supplier<T> work) {
        Job<T> job = new Job<>(fileContext, work);
        if (fileContext.threads() > 1) {
            fileContext.executor().execute(job::run);
        }
        return job;
    }

    /** Applies a function to each item in parallel. Of several failures, the earliest item's is thrown. */
    public static <I, R> List<R> map(FileContext fileContext, List<I> items, Function<I, R> function) {
        List<Job<R>> jobs = items.stream()
                .map(item -> new Job<>(fileContext, () -> {
                    TaskContext.checkpoint();
                    return function.apply(item);
                }))
                .toList();
        AtomicInteger next = new AtomicInteger();
        Runnable helper = () -> {
            for (int index = next.getAndIncrement(); index < jobs.size(); index = next.getAndIncrement()) {
                Job<R> job = jobs.get(index);
                job.run();
                if (job.done && job.failure != null) {
                    next.set(jobs.size());
                }
            }
        };
        try {
            for (int helpers = 1; helpers < Math.min(fileContext.threads(), jobs.size()); helpers++) {
                fileContext.executor().execute(helper);
            }
            helper.run();
            return jobs.stream().map(Job::join).toList();
        } finally {
            for (int index = 0; index < jobs.size(); index++) {
                jobs.get(index).abandon();
            }
        }
    }

    public boolean isDone() {
        return done;
    }

    /** Does the work here, unless some thread has begun it. */
    void run() {
        if (claimed.compareAndSet(false, true)) {
            try {
                result = context.over(work);
            } catch (Throwable cause) {
                failure = cause;
            }
            end();
        }
    }

    public T join() {
        run();
        awaitEnd();
        if (failure != null) {
            throw BasaltException.from(failure);
        }
        return Objects.requireNonNull(result);
    }

    /** Returns once the work is over or will never begin. */
    public void abandon() {
        if (claimed.compareAndSet(false, true)) {
            end();
        }
        awaitEnd();
    }

    private synchronized void end() {
        done = true;
        notifyAll();
    }

    /** The work itself stops when the statement is cancelled, so an interrupt need not end this wait. */
    private synchronized void awaitEnd() {
        boolean interrupted = false;
        while (!done) {
            Blocking.begin();
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            } finally {
                Blocking.end();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
