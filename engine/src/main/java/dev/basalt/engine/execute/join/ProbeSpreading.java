package dev.basalt.engine.execute.join;

import dev.basalt.engine.execute.collect.CollectedRows;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;

/** Spreads a few probe rows over all threads, where each meets so many build rows that the join is most of the work. They would otherwise be one morsel. */
final class ProbeSpreading {
    private static final double LEAST_PAIRS = 1 << 22;
    private static final double LEAST_PAIRS_PER_ROW = 64;
    private static final int MOST_ROWS_PER_THREAD = 1 << 18;

    /** Rows differ in their work, so each thread should get several morsels. */
    private static final int MORSELS_PER_THREAD = 8;

    private ProbeSpreading() {}

    /** The same rows in the same order. */
    static Flow apply(Flow probe, Plan.Join join, boolean hasKeys, Profile profile) {
        QueryContext context = probe.context();
        if (context.options().threads() == 1 || !pays(join, hasKeys, context)) {
            return probe;
        }
        Reservation memory = context.reserve(MemoryTag.COLUMN_DATA, "a join");
        CollectedRows rows = CollectedRows.spilling(probe, memory, profile);
        probe.into(profile, rows);
        return Flow.from(
                        context,
                        profile.timeOnly(),
                        rows.source(MORSELS_PER_THREAD * context.options().threads()),
                        probe.layout())
                .holding(memory);
    }

    /** The rows are kept, which a limit above would not stop. So nothing may make many more of them than the estimate says. */
    private static boolean pays(Plan.Join join, boolean hasKeys, QueryContext context) {
        double rows = context.estimatedRows(join.left());
        double pairs = hasKeys ? context.estimatedRows(join) : rows * context.estimatedRows(join.right());
        long most = (long) MOST_ROWS_PER_THREAD * context.options().threads();
        return pairs >= Math.max(LEAST_PAIRS, LEAST_PAIRS_PER_ROW * rows)
                && rows <= most
                && !Plans.contains(
                        join.left(),
                        node -> node instanceof Plan.Join
                                || node instanceof Plan.Unnest
                                || node instanceof Plan.Recursion)
                && Plans.scannedRows(join.left()) <= most;
    }
}
