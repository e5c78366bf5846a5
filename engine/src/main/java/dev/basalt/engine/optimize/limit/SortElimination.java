package dev.basalt.engine.optimize.limit;

import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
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
            // Groups tend to come as their first rows do, and queries rely on that.
            case Plan.Aggregate aggregate ->
                withInputs(plan, (showsOrder && !aggregate.keys().isEmpty()) || !takesAnyOrder(aggregate));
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

    private static boolean seesOrder(Expression expression) {
        return Expressions.isVolatile(expression) || Expressions.mayCall(expression, Trait.USER_CODE);
    }

    /** Sketches and floating-point sums depend on the order, and so does which of two equal values that can be told apart is kept. */
    private static boolean takesAnyOrder(Plan.Aggregate aggregate) {
        return aggregate.calls().stream().allMatch(call -> isExact(call.function()))
                && Plans.expressions(aggregate).stream()
                        .allMatch(input -> input.type().isOwnKey());
    }

    private static boolean isExact(BoundAggregate function) {
        return !function.has(Trait.ORDER_SENSITIVE)
                && !function.has(Trait.USER_CODE)
                && (function.has(Trait.COUNT)
                        || function.has(Trait.IGNORES_DUPLICATES)
                        || Functions.plays(function.signature().name(), Role.ADDS_UP));
    }
}
