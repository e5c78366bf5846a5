package dev.basalt.engine.execute.direct;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The direct form of a prepared plan, if it turns out to have one. Safe for any thread: each run borrows compiled operators, or compiles its own. */
public final class DirectPlan {
    /** What the idle operators of one plan may hold of strings and other vectors. They count for the same with the plan. */
    public static final long KEPT_BYTES = 16 << 10;

    private static final int IDLE_COPIES = 4;

    /** After meeting too many rows so many times more often than not, it stops trying. */
    private static final int PATIENCE = 8;

    private final Plan plan;
    private final List<Column> columns;
    private final Queue<Compiled> idle = new ArrayBlockingQueue<>(IDLE_COPIES);
    private final AtomicInteger patience = new AtomicInteger(PATIENCE);

    private record Compiled(DirectOperator root, EvaluationContext context, Scratch vectors) {}

    /** The plan is optimized, and calls no code of the application. */
    public DirectPlan(Plan plan, List<Column> columns) {
        this.plan = plan;
        this.columns = columns;
    }

    /** The result, which is the caller's own and may be empty. Null if the run has done nothing, and the plan needs pipelines. */
    public @Nullable Batch run(DirectRun run) {
        Compiled compiled = patience.get() <= 0 ? null : take(run);
        if (compiled == null) {
            return null;
        }
        compiled.context.setParameters(run.parameters());
        Batch result;
        try {
            result = compiled.vectors.over(() -> copyOf(compiled.root.run(run)));
            if (patience.get() < PATIENCE) {
                patience.incrementAndGet();
            }
        } catch (DirectOperator.TooManyRows tooMany) {
            patience.decrementAndGet();
            return null;
        }
        long bytes = compiled.vectors.held();
        for (Value parameter : run.parameters()) {
            bytes += parameter.bytes().length;
        }
        compiled.vectors.detach();
        if (bytes <= KEPT_BYTES / IDLE_COPIES) {
            idle.offer(compiled);
        }
        return result;
    }

    private @Nullable Compiled take(DirectRun run) {
        Compiled known = idle.poll();
        if (known != null) {
            return known;
        }
        EvaluationContext context = new EvaluationContext(Kernels.scalar());
        context.setParameters(run.parameters());
        DirectOperator root = DirectCompiler.compile(plan, columns, context, run);
        if (root == null) {
            patience.set(0);
        }
        return root == null ? null : new Compiled(root, context, new Scratch());
    }

    private static Batch copyOf(Batch rows) {
        return rows.size() == 0 ? DirectOperator.NO_ROWS : rows.copy();
    }
}
