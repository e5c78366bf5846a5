package dev.basalt.engine.session.backend;

import dev.basalt.engine.optimize.estimate.Estimator;
import java.util.List;

/** Runs queries on the database's own threads. */
public final class LocalBackend implements Backend {
    @Override
    public Run start(OptimizedQuery work) {
        LocalRun run = new LocalRun(work);
        return new Run(run, (rows, nanos) -> PlanText.analyzed(run.plan(), run.context(), rows, nanos), () -> false);
    }

    @Override
    public List<String> explain(OptimizedQuery work) {
        return PlanText.estimated(work.plan(), new Estimator().knowing(work.plan())::rows);
    }

    @Override
    public boolean isLocal() {
        return true;
    }
}
