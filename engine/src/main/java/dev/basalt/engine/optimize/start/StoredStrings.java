package dev.basalt.engine.optimize.start;

import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.Allowance;
import dev.basalt.engine.plan.source.LocalSource;
import dev.basalt.engine.type.Layout;

/** Runs this package's rewrites on a plan that has its tables' rows in place, and is about to run in this process. */
public final class StoredStrings {
    /** Fewer rows do not repay a rewrite. */
    static final int LEAST_ROWS = 1 << 15;

    private StoredStrings() {}

    public static Plan apply(Plan plan, Ids ids, int threads, Allowance allowance) {
        if (!Plans.contains(
                plan,
                node -> node instanceof Plan.Scan scan
                        && scan.source() instanceof LocalSource
                        && scan.source().rowCount() >= LEAST_ROWS
                        && scan.output().stream()
                                .anyMatch(column -> column.type().layout() == Layout.VIEW))) {
            return plan;
        }
        Plan measured = StoredLengths.apply(plan, ids, allowance);
        return DictionaryKeys.apply(measured, ids, new Estimator().knowing(measured), threads, allowance);
    }
}
