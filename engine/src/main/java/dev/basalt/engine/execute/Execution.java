package dev.basalt.engine.execute;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.collect.ResultQueue;
import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Scheduler;
import dev.basalt.engine.execute.pipeline.TimeSlice;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run of a plan on the workers, whose result one thread reads as it comes. */
public final class Execution implements RowStream, Scheduler.Listener {
    /** The reader works alone for so long, which is about ten times what it takes to wake a worker. */
    private static final long READER_NANOS = 500_000;

    private final QueryContext context;
    private final ResultQueue results;
    private final Scheduler scheduler;

    /** Made beforehand, so that a query can be closed in a full heap. */
    private final BasaltException closed = ErrorCode.CANCELLED.error("the result was closed");

    private final Lane lane;

    /** The first slice, while it waits for the reader to run it. */
    private final AtomicReference<@Nullable TimeSlice> held = new AtomicReference<>();

    private boolean holdsFirst;

    /** The thread that is running the first slice, and the slices that it has yet to run or hand to the workers. */
    private volatile @Nullable Thread reader;

    private final Queue<TimeSlice> deferred = new ArrayDeque<>(0);
    private volatile @Nullable Throwable failure;

    private Execution(Plan plan, List<Column> columns, QueryContext context, Lane lane) {
        this.context = context;
        this.lane = lane;
        this.results = new ResultQueue(
                context.reserve(MemoryTag.COLUMN_DATA, "the unread result"),
                context.budget().limit(),
                () -> relieve(lane));
        new PipelinePlanner(context).exactly(plan, columns).into(new Profile(), results);
        this.scheduler = new Scheduler(context, this::submit, this);
    }

    /** Starts the plan, which must be free of correlation. Result batches have the given columns. */
    public static Execution start(Plan plan, List<Column> columns, QueryContext context, Lane lane) {
        return start(plan, columns, context, lane, false);
    }

    /** With {@code onReader}, the thread that asks for the first rows starts on the work alone. For a tiny plan, no worker wakes. */
    public static Execution start(Plan plan, List<Column> columns, QueryContext context, Lane lane, boolean onReader) {
        Execution execution;
        try {
            lane.ensure(context.options().threads());
            execution = new Execution(plan, columns, context, lane);
        } catch (RuntimeException | Error e) {
            context.releaseMemory();
            throw e;
        }
        execution.holdsFirst = onReader;
        execution.scheduler.start();
        return execution;
    }

    @Override
    public @Nullable Batch next() {
        runHeld();
        try {
            Batch batch = results.take();
            Throwable cause = failure;
            if (batch == null && cause != null) {
                throw BasaltException.from(cause);
            }
            return batch;
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    @Override
    public void awaitBacklog() {
        runHeld();
        try {
            results.awaitFull();
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
        Throwable cause = failure;
        if (cause != null) {
            throw BasaltException.from(cause);
        }
    }

    @Override
    public void allowBacklog(long bytes) {
        results.setCapacity(bytes, context.budget().limit());
    }

    @Override
    public double progress() {
        return context.progress().fraction();
    }

    @Override
    public void cancel(BasaltException reason) {
        scheduler.fail(reason);
        runHeld();
    }

    @Override
    public void close() {
        cancel(closed);
        results.awaitEnd();
        // In a full heap, the workers may not have got all of it back.
        context.releaseMemory();
    }

    @Override
    public void stopping() {
        results.stop();
    }

    @Override
    public void ended(@Nullable Throwable cause) {
        failure = cause;
        results.end(cause != null);
    }

    private void submit(TimeSlice slice) {
        if (holdsFirst) {
            holdsFirst = false;
            held.set(slice);
        } else if (reader == Thread.currentThread()) {
            deferred.add(slice);
        } else {
            lane.submit(slice);
        }
    }

    private void runHeld() {
        TimeSlice slice = held.getAndSet(null);
        if (slice == null) {
            return;
        }
        long deadline = System.nanoTime() + READER_NANOS;
        reader = Thread.currentThread();
        while (slice != null && !slice.run(deadline)) {
            slice = deferred.poll();
        }
        reader = null;
        for (; slice != null; slice = deferred.poll()) {
            try {
                lane.submit(slice);
            } catch (RuntimeException | Error noThread) {
                scheduler.fail(noThread);
                slice.run(0);
            }
        }
    }

    private void relieve(Lane lane) {
        try {
            lane.relieve();
        } catch (BasaltException hopeless) {
            cancel(hopeless);
            throw hopeless;
        }
    }

    private BasaltException interrupted(InterruptedException cause) {
        close();
        Thread.currentThread().interrupt();
        return ErrorCode.CANCELLED.error("the thread was interrupted", cause);
    }
}
