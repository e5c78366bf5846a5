package dev.basalt.engine.session.backend;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.Execution;
import dev.basalt.engine.execute.RowStream;
import dev.basalt.engine.execute.pipeline.Parallelism;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A query in this process. If its many threads use up the memory before it has given a row, it starts over with few, if nobody can tell. */
final class LocalRun implements RowStream {
    private final OptimizedQuery work;
    private volatile Plan plan;
    private volatile QueryContext context;
    private volatile Execution execution;
    private long backlog;
    private boolean settled;

    LocalRun(OptimizedQuery work) {
        this.work = work;
        this.context = work.contextFor(work.plan());
        // A write keeps its rows, and a profile is read after the query's end.
        if (!Plans.writes(work.plan()) && !work.analyzed()) {
            context.recycleWorkArrays();
        }
        this.plan = optimizedAtStart(work, context);
        this.execution = Execution.start(plan, work.columns(), context, work.workers(), work.tiny());
    }

    /** The plan as it runs. */
    Plan plan() {
        return plan;
    }

    QueryContext context() {
        return context;
    }

    @Override
    public @Nullable Batch next() {
        try {
            Batch batch = execution.next();
            settle();
            return batch;
        } catch (BasaltException failure) {
            startOver(failure);
            return next();
        }
    }

    @Override
    public void awaitBacklog() {
        try {
            execution.awaitBacklog();
        } catch (BasaltException failure) {
            startOver(failure);
            awaitBacklog();
        }
    }

    @Override
    public synchronized void allowBacklog(long bytes) {
        backlog = bytes;
        execution.allowBacklog(bytes);
    }

    @Override
    public double progress() {
        return execution.progress();
    }

    @Override
    public void cancel(BasaltException reason) {
        settle().cancel(reason);
    }

    @Override
    public void close() {
        settle().close();
    }

    private static Plan optimizedAtStart(OptimizedQuery work, QueryContext context) {
        try {
            return Pass.optimizeAtStart(
                    work.plan(),
                    work.allows(),
                    work.ids(),
                    context.options().threads(),
                    bytes -> context.allowsShortcut(bytes) ? context.reserve(MemoryTag.SCAN, "a scan") : null);
        } catch (RuntimeException | Error e) {
            context.releaseMemory();
            throw e;
        }
    }

    /** Rules out a new start. */
    private synchronized Execution settle() {
        settled = true;
        return execution;
    }

    private synchronized void startOver(BasaltException failure) {
        if (settled
                || failure.code() != ErrorCode.OUT_OF_MEMORY
                || context.options().threads() <= Parallelism.FEWEST_THREADS
                || Plans.writes(work.plan())
                || !Plans.isRepeatable(work.plan())) {
            throw failure;
        }
        execution.close();
        // Memory is short, so this run holds no arrays for recycling, and no codes.
        plan = work.plan();
        context = work.contextFor(work.plan(), Parallelism.FEWEST_THREADS);
        execution = Execution.start(work.plan(), work.columns(), context, work.workers());
        if (backlog > 0) {
            execution.allowBacklog(backlog);
        }
    }
}
