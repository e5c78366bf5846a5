package dev.basalt.engine.execute;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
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
import org.jspecify.annotations.Nullable;

/** One run of a plan on the caller's thread, a time slice per call, for a host that has threads of its own. */
public final class InlineExecution implements AutoCloseable {
    private final QueryContext context;
    private final Queue<TimeSlice> slices = new ArrayDeque<>();
    private final Scheduler scheduler;
    private @Nullable Throwable failure;

    /** The context must be for one thread. The consumer gets borrowed batches of the given columns, in order. */
    public InlineExecution(Plan plan, List<Column> columns, QueryContext context, Consumer<Batch> consumer) {
        this.context = context;
        new PipelinePlanner(context).exactly(plan, columns).into(new Profile(), () -> consumer::accept);
        this.scheduler = new Scheduler(context, slices::add, cause -> failure = cause);
        scheduler.start();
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
