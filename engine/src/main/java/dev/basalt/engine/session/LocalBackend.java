package dev.basalt.engine.session;

import dev.basalt.engine.execute.Execution;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.optimize.estimate.Estimator;
import java.util.List;

/** Runs queries on the database's own threads. */
final class LocalBackend implements Backend {
    @Override
    public Run start(Work work) {
        QueryContext context = work.contextFor(work.plan());
        return new Run(
                Execution.start(work.plan(), work.columns(), context, work.workers()),
                (rows, nanos) -> PlanText.analyzed(work.plan(), context, rows, nanos),
                () -> false);
    }

    @Override
    public List<String> explain(Work work) {
        return PlanText.estimated(work.plan(), new Estimator().knowing(work.plan())::rows);
    }
}
