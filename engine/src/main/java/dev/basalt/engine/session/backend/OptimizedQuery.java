package dev.basalt.engine.session.backend;

import dev.basalt.engine.connector.Setting;
import dev.basalt.engine.execute.pipeline.CriticalPath;
import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.execute.pipeline.Parallelism;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.transaction.Transaction;
import dev.basalt.engine.type.Zone;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An optimized query, with the settings and the resources of the process that it was given to.
 *
 * @param allows tells which passes may still rewrite it
 * @param transaction the one that it writes in, if it writes
 * @param tiny whether its reader's thread should start on it
 * @param analyzed whether it runs for EXPLAIN ANALYZE
 * @param writer where the rows go, for COPY
 */
public record OptimizedQuery(
        Plan plan,
        List<Column> columns,
        Ids ids,
        ExecutionOptions options,
        boolean simd,
        Predicate<Pass> allows,
        Setting.Values settings,
        Zone zone,
        @Nullable Transaction transaction,
        boolean tiny,
        boolean analyzed,
        @Nullable SharedWriter writer,
        MemoryBudget memory,
        Lane workers) {

    /** A context for running the plan, or a part of it, in this process. */
    public QueryContext contextFor(Plan part) {
        return contextFor(part, Parallelism.threads(options.threads(), memory, part));
    }

    QueryContext contextFor(Plan part, int threads) {
        QueryContext context = new QueryContext(
                options.withThreads(threads),
                memory,
                Kernels.choose(simd, Plans.scannedRows(part)),
                new Estimator().knowing(part)::rows);
        if (analyzed) {
            context.measureIn(CriticalPath.measured());
        }
        return context.writingIn(transaction, zone);
    }
}
