package dev.basalt.engine.execute;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.join.SharedBuilds;
import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Scheduler;
import dev.basalt.engine.execute.pipeline.TimeSlice;
import dev.basalt.engine.execute.pipeline.Workers;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a plan on the caller's thread, a time slice per call, for a host that has threads of its own. */
public final class InlineExecution implements AutoCloseable {
    private final QueryContext context;
    private final Queue<TimeSlice> slices = new ArrayDeque<>();
    private final Scheduler scheduler;
    private @Nullable Throwable failure;

    /** The context must be for one thread. The consumer gets borrowed batches of the given columns, in order. */
    public InlineExecution(
            Plan plan, List<Column> columns, QueryContext context, SharedBuilds shared, Consumer<Batch> consumer) {
        this(
                context,
                () -> new PipelinePlanner(context, shared)
                        .exactly(plan, columns)
                        .into(new Profile(), () -> consumer::accept));
    }

    private InlineExecution(QueryContext context, Runnable planning) {
        this.context = context;
        planning.run();
        this.scheduler = new Scheduler(context, slices::add, cause -> failure = cause);
        scheduler.start();
    }

    /** Builds a join's table to its end. It lasts until the context's memory is released, which after a failure has been done. */
    public static SharedBuilds.Built build(SharedBuilds.Recipe recipe, QueryContext context) {
        return build(recipe, context, PipelinePlanner::new);
    }

    static SharedBuilds.Built build(
            SharedBuilds.Recipe recipe, QueryContext context, Function<QueryContext, PipelinePlanner> planners) {
        QueryContext building = context.nested();
        JoinTable table = recipe.plan(context, building, planners.apply(building)::plan);
        try (InlineExecution execution = new InlineExecution(building, () -> {})) {
            while (execution.advance()) {
                TaskContext.checkpoint();
            }
        } catch (RuntimeException | Error failure) {
            context.releaseMemory();
            throw failure;
        }
        return new SharedBuilds.Built(table, context.evaluation().dynamicFilters());
    }

    /** Works for some milliseconds, and tells whether there is more to do. */
    public boolean advance() {
        runSlice();
        if (failure != null) {
            throw BasaltException.from(failure);
        }
        return !slices.isEmpty();
    }

    @Override
    public void close() {
        scheduler.fail(ErrorCode.CANCELLED.error("the task was stopped"));
        while (!slices.isEmpty()) {
            runSlice();
        }
        context.releaseMemory();
    }

    private void runSlice() {
        TimeSlice slice = slices.poll();
        if (slice != null && slice.run(System.nanoTime() + Workers.SLICE_NANOS)) {
            slices.add(slice);
        }
    }
}
