package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pushes morsels through one copy of a pipeline's operators. Level 0 is the source and level {@code i} the {@code i}-th
 * transform; the task always asks the highest level that still has input, so every borrowed batch outlives its readers.
 */
final class PipelineTask implements Task {
    private static final int BETWEEN_MORSELS = -1;

    /** With less than this part of the memory limit free, a pipeline goes on with {@link Parallelism#FEWEST_THREADS}. */
    private static final int TIGHT_SHARE = 8;

    private final Pipeline pipeline;
    private final QueryContext context;
    private final List<Pipeline.Stage> stages;
    private final Transform[] transforms;

    /** By level, the transforms that take turns. */
    private final @Nullable InOrder[] ordered;

    private final int[] orderedLevels;
    private final long[] rows;
    private final long[] nanos;
    private Source.@Nullable Reader reader;
    private Sink.@Nullable Writer writer;
    private int level = BETWEEN_MORSELS;

    /** The levels below this one have given all their rows of the morsel. */
    private int floor;

    private long clock;

    PipelineTask(Pipeline pipeline, QueryContext context) {
        this.pipeline = pipeline;
        this.context = context;
        this.stages = pipeline.stages();
        this.transforms = new Transform[stages.size()];
        this.ordered = new InOrder[stages.size() + 1];
        this.orderedLevels = IntStream.rangeClosed(1, stages.size())
                .filter(at -> stages.get(at - 1).turns() != null)
                .toArray();
        this.rows = new long[stages.size() + 1];
        this.nanos = new long[stages.size() + 2];
    }

    @Override
    public Outcome run(long deadlineNanos, Runnable resume) {
        clock = System.nanoTime();
        if (reader == null || writer == null) {
            if (isSurplus()) {
                return Outcome.FINISHED;
            }
            reader = pipeline.head().source().open();
            charge(0);
            for (int i = 0; i < transforms.length; i++) {
                transforms[i] = stages.get(i).transforms().get();
                ordered[i + 1] = transforms[i] instanceof InOrder inOrder ? inOrder : null;
                charge(i + 1);
            }
            writer = pipeline.sink().open();
        }
        return pump(reader, writer, deadlineNanos, resume);
    }

    @Override
    public void close() {
        for (InOrder inOrder : ordered) {
            if (inOrder != null) {
                inOrder.close();
            }
        }
        if (reader != null) {
            reader.close();
        }
        pipeline.head().profile().add(rows[0], nanos[0]);
        for (int i = 1; i <= stages.size(); i++) {
            stages.get(i - 1).profile().add(rows[i], nanos[i]);
        }
        pipeline.sinkProfile().add(0, nanos[transforms.length + 1]);
    }

    private Outcome pump(Source.Reader source, Sink.Writer sink, long deadlineNanos, Runnable resume) {
        do {
            TaskContext.checkpoint();
            if (level == BETWEEN_MORSELS) {
                context.criticalPath().offerCore();
                int morsel =
                        isSurplus() ? pipeline.morsels() : pipeline.nextMorsel().getAndIncrement();
                if (morsel >= pipeline.morsels()) {
                    sink.finish();
                    charge(transforms.length + 1);
                    return Outcome.FINISHED;
                }
                startMorsel(morsel, source, sink);
            }
            skipBelowSatisfied();
            InOrder inOrder = ordered[level];
            if (inOrder != null && inOrder.suspendIfEarly(resume)) {
                return Outcome.SUSPENDED;
            }
            if (advance(source, sink) && sink.suspendIfFull(resume)) {
                return Outcome.SUSPENDED;
            }
        } while (clock - deadlineNanos < 0);
        return Outcome.YIELDED;
    }

    /** Whether this task is to leave the remaining morsels to the others, and so give its buffers back. */
    private boolean isSurplus() {
        MemoryBudget budget = context.budget();
        return budget.limit() - budget.used() < budget.limit() / TIGHT_SHARE
                && pipeline.tasks().getAndUpdate(tasks -> Math.max(tasks - 1, Parallelism.FEWEST_THREADS))
                        > Parallelism.FEWEST_THREADS;
    }

    /** A morsel that is not wanted any more is not read, but still takes its place in the order. */
    private void startMorsel(int morsel, Source.Reader source, Sink.Writer sink) {
        int order = pipeline.firstOrder() + morsel;
        sink.startMorsel(order);
        for (int at : orderedLevels) {
            inOrderAt(at).startMorsel(order);
        }
        level = 0;
        floor = 0;
        skipBelowSatisfied();
        if (floor == 0 && !pipeline.sink().isSatisfied()) {
            source.start(morsel);
        }
    }

    /** Ends the morsel's input to an operator that wants no more rows. */
    private void skipBelowSatisfied() {
        for (int index = orderedLevels.length - 1; index >= 0 && orderedLevels[index] > floor; index--) {
            if (inOrderAt(orderedLevels[index]).isSatisfied()) {
                for (int lower = 0; lower < index; lower++) {
                    inOrderAt(orderedLevels[lower]).abandon();
                }
                raiseFloor(orderedLevels[index]);
            }
        }
    }

    private void raiseFloor(int to) {
        floor = to;
        level = Math.max(level, to);
        inOrderAt(to).endInput();
    }

    private InOrder inOrderAt(int at) {
        return Objects.requireNonNull(ordered[at]);
    }

    /** Moves one batch up one level, and tells whether it reached the sink. */
    private boolean advance(Source.Reader source, Sink.Writer sink) {
        Batch batch = level > 0 ? transforms[level - 1].next() : pipeline.sink().isSatisfied() ? null : source.next();
        charge(level);
        if (batch == null) {
            if (level > floor) {
                level--;
            } else {
                floorHasEnded(sink);
            }
            return false;
        }
        if (batch.size() == 0) {
            return false;
        }
        rows[level] += batch.size();
        if (level < transforms.length) {
            transforms[level++].accept(batch);
            return false;
        }
        sink.accept(batch);
        charge(level + 1);
        return true;
    }

    /** Goes on to the next operator that may still hold rows of the morsel, or else ends that. */
    private void floorHasEnded(Sink.Writer sink) {
        for (int at : orderedLevels) {
            if (at > floor) {
                raiseFloor(at);
                return;
            }
        }
        level = BETWEEN_MORSELS;
        sink.endMorsel();
    }

    private void charge(int operator) {
        long now = System.nanoTime();
        nanos[operator] += now - clock;
        clock = now;
    }
}
