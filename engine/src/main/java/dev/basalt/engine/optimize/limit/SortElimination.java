package dev.basalt.engine.optimize.limit;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;

/**
 * Removes a subquery's sort where nothing above it can tell the order of the rows.
 *
 * <pre>{@code Aggregate(count, Sort(X))   =>   Aggregate(count, X)}</pre>
 */
public final class SortElimination {
    /** Several threads share an input of this size, and their groups come in any order. */
    private static final int LEAST_SHARED_ROWS = 1 << 19;

    private SortElimination() {}

    public static Plan apply(Plan plan) {
        return Plans.contains(plan, Plan.Sort.class::isInstance) ? rewrite(plan, true) : plan;
    }

    private static Plan rewrite(Plan plan, boolean showsOrder) {
        // A function such as nextval sees the rows in their order.
        if (Plans.expressions(plan).stream().anyMatch(SortElimination::seesOrder)) {
            return withInputs(plan, true);
        }
        return switch (plan) {
            case Plan.Sort sort when !showsOrder -> rewrite(sort.input(), false);
            case Plan.Aggregate aggregate ->
                withInputs(plan, (showsOrder && mayKeepOrder(aggregate)) || !takesAnyOrder(aggregate));
            case Plan.Join join ->
                join.with(
                        rewrite(join.left(), showsOrder && join.kind().outputsLeft()),
                        rewrite(join.right(), showsOrder && join.kind().outputsRight()),
                        join.conditions());
            case Plan.MaterializedCte share ->
                new Plan.MaterializedCte(
                        share.id(), rewrite(share.definition(), true), rewrite(share.body(), showsOrder));
            default ->
                withInputs(
                        plan,
                        showsOrder
                                || !(plan instanceof Plan.Project
                                        || plan instanceof Plan.Filter
                                        || plan instanceof Plan.Unnest
                                        || plan instanceof Plan.Union));
        };
    }

    private static Plan withInputs(Plan plan, boolean showOrder) {
        return Plans.mapInputs(plan, input -> rewrite(input, showOrder));
    }

    /** The order of groups is not promised. Those of a small input tend to come as their first rows do, and queries rely on that. */
    private static boolean mayKeepOrder(Plan.Aggregate aggregate) {
        Plan input = aggregate.input();
        while (input instanceof Plan.Project project) {
            input = project.input();
        }
        return !aggregate.keys().isEmpty()
                && !(input instanceof Plan.Sort && new Estimator().rows(input) >= LEAST_SHARED_ROWS);
    }

    private static boolean seesOrder(Expression expression) {
        return Expressions.isVolatile(expression) || Expressions.mayCall(expression, Trait.USER_CODE);
    }

    /** Floating-point sums depend on the order, and so does which of two equal values that can be told apart is kept. */
    private static boolean takesAnyOrder(Plan.Aggregate aggregate) {
        return aggregate.calls().stream()
                        .noneMatch(call -> call.function().has(Trait.ORDER_SENSITIVE)
                                || call.function().has(Trait.USER_CODE))
                && Plans.expressions(aggregate).stream()
                        .allMatch(input -> input.type().isOwnKey());
    }
}
