package dev.basalt.engine.optimize.limit;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.optimize.projection.ProjectionPushdown;
import dev.basalt.engine.optimize.share.Rereads;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.PlanCopy;
import dev.basalt.engine.plan.Plans;
import java.util.List;

/**
 * Computes only as many groups as a limit without an order wants. Their keys come from the first rows, since a DISTINCT under a limit stops early. The
 * semi join's dynamic filter takes them to the second scan.
 *
 * <pre>{@code Limit(Aggregate(by k, X))   =>   Limit(Aggregate(by k, Semi(k = k2, X, Limit(Aggregate(by k2, X2)))))}</pre>
 */
public final class LimitedGroups {
    /** Fewer groups stay in the cache, and cost little more than the join. */
    private static final int LEAST_GROUPS = 1 << 15;

    private static final int MOST_WANTED = 1 << 11;

    /** Where filters leave fewer rows, the first scan may have to read much of the table. */
    private static final double LEAST_SHARE = 0.25;

    private LimitedGroups() {}

    public static Plan apply(Plan plan, Ids ids) {
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Limit limit
                                && limit.input() instanceof Plan.Aggregate aggregate
                                && pays(limit, aggregate)
                        ? rewrite(limit, aggregate, ids)
                        : node);
    }

    private static boolean pays(Plan.Limit limit, Plan.Aggregate aggregate) {
        Plan input = aggregate.input();
        if (aggregate.calls().isEmpty() || limit.limit() > MOST_WANTED - limit.offset() || !Rereads.isCheap(input)) {
            return false;
        }
        Estimator estimator = new Estimator();
        return estimator.rows(aggregate) >= LEAST_GROUPS
                && estimator.rows(input) >= LEAST_SHARE * Plans.scannedRows(input)
                && aggregate.keys().stream()
                        .flatMap(key -> ColumnBounds.originOf(input, key).stream())
                        .anyMatch(origin ->
                                origin.source().statistics(origin.field()).distinct() >= LEAST_GROUPS);
    }

    private static Plan rewrite(Plan.Limit limit, Plan.Aggregate aggregate, Ids ids) {
        List<Column> keys = aggregate.keys();
        Plan distinct = new Plan.Aggregate(ProjectionPushdown.apply(aggregate.input(), keys), keys, List.of());
        PlanCopy first = new PlanCopy(new Plan.Limit(distinct, limit.limit() + limit.offset(), 0), ids);
        List<Expression> same = keys.stream()
                .<Expression>map(key -> new Expression.Comparison(
                        Relation.NOT_DISTINCT, key, first.renamed(List.of(key)).getFirst()))
                .toList();
        return Plans.withInput(
                limit, Plans.withInput(aggregate, new Plan.Join(JoinKind.SEMI, aggregate.input(), first.plan(), same)));
    }
}
