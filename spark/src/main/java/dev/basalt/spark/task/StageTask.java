package dev.basalt.spark.task;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.execute.InlineExecution;
import dev.basalt.engine.execute.join.SharedBuilds;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.TableWriter;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.spark.plan.Stage;
import dev.basalt.spark.plan.StageInput;
import dev.basalt.spark.plan.Tasks;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One task's run of a stage, as the blocks that it gives. The work is done while they are asked for, on that thread. */
public final class StageTask implements AutoCloseable {

    private final Order order;
    private final int task;
    private final Tasks binding;
    private final QueryContext context;
    private final StageWriter writer;
    private final FilterParts filters;
    private final InlineExecution execution;
    private final @Nullable TableWriter copy;

    /** The work stops at its next checkpoint once {@code killed} holds. */
    public StageTask(
            Order order,
            int task,
            MemoryBudget memory,
            Tasks.Inputs inputs,
            StageWriter.Target target,
            BooleanSupplier killed) {
        Runnable check = () -> {
            if (killed.getAsBoolean()) {
                throw ErrorCode.CANCELLED.error("the task was stopped");
            }
        };
        Stage stage = order.stage();
        this.order = order;
        this.task = task;
        this.binding = new Tasks(inputs);
        Plan plan = binding.bind(stage.plan(), task);
        TaskContext setUp = new TaskContext(check, memory);
        // The estimates read the footers of the task's files.
        this.context = setUp.over(() -> new QueryContext(
                order.taskOptions(),
                memory,
                Kernels.choose(order.simd(), Plans.scannedRows(plan)),
                new Estimator().knowing(plan)::rows));
        context.onCheck(check);
        this.writer = new StageWriter(
                stage,
                task,
                order.compresses(),
                context.evaluation(),
                context.reserve(MemoryTag.COLUMN_DATA, "an exchange"),
                target);
        this.filters = new FilterParts(
                order.shuffled() ? stage.filters() : List.of(), stage.columns(), stage.tasks(), context.evaluation());
        Stage.Writing writing = stage.writing();
        TableWriter files = writing == null
                ? null
                : writing.taskWriters()
                        .open(
                                task,
                                FileContext.alone(
                                        memory,
                                        writing.taskWriters().zone(),
                                        context.options().tempDirectory(),
                                        check),
                                this::send);
        this.copy = files;
        try {
            this.execution = setUp.over(() -> new InlineExecution(
                    plan,
                    writing == null ? stage.columns() : writing.columns(),
                    context,
                    sharedBuilds(check),
                    files == null ? this::give : batch -> files.write(batch.copy())));
        } catch (RuntimeException | Error failure) {
            try (files) {
                context.releaseMemory();
            }
            throw failure;
        }
    }

    private SharedBuilds sharedBuilds(Runnable check) {
        IdentityHashMap<Plan, Integer> numbers = new IdentityHashMap<>();
        Plans.nodes(order.stage().plan()).forEach(node -> {
            if (node instanceof Plan.Join join
                    && join.right() instanceof Plan.Scan scan
                    && scan.source() instanceof StageInput input
                    && input.reading() == StageInput.Reading.SHARED) {
                numbers.put(binding.boundFormOf(join), input.stage());
            }
        });
        return (join, user, recipe) -> {
            Integer number = order.options().forceSpilling() ? null : numbers.get(join);
            return number == null
                    ? null
                    : BroadcastTables.obtain(new BroadcastTables.Key(order.run(), number), user, recipe, check);
        };
    }

    private void give(Batch batch) {
        filters.accept(batch);
        writer.accept(batch);
    }

    private void send(byte[] message) {
        give(new Batch(new Vector[] {new ConstantVector(Value.ofBytes(Type.BLOB, message), 1)}, 1));
    }

    /** Where the scans look for their filters, and a top-N or an aggregate leaves its bounds. */
    public DynamicFilters dynamicFilters() {
        return context.evaluation().dynamicFilters();
    }

    /** Works for some milliseconds, and tells whether there is more to do. */
    public boolean advance() {
        boolean more = execution.advance();
        if (more && writer.bytes() <= order.maxBytes()) {
            return true;
        }
        if (!more && copy != null) {
            copy.commit();
        }
        writer.finish();
        return false;
    }

    public Report report(String index) {
        return new Report(
                task,
                index,
                writer.rows(),
                writer.bytes(),
                writer.partitionSizes(),
                filters.finish(),
                order.analyzed() ? Report.nodes(order.stage(), binding, context) : List.of());
    }

    @Override
    public void close() {
        try (copy) {
            execution.close();
        }
    }
}
