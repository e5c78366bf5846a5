package dev.basalt.engine.optimize.aggregate;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a CASE that only hides rows from an aggregate into a FILTER, so that no column is put together from its branches.
 *
 * <pre>{@code sum(CASE WHEN c THEN x END)   =>   sum(x) FILTER (c)}</pre>
 */
public final class ConditionalAggregates {
    private ConditionalAggregates() {}

    public static Plan apply(Plan plan, Ids ids) {
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Aggregate aggregate && aggregate.input() instanceof Plan.Project project
                        ? rewrite(aggregate, project, ids)
                        : node);
    }

    private static Plan rewrite(Plan.Aggregate aggregate, Plan.Project project, Ids ids) {
        Map<Expression, Column> added = new LinkedHashMap<>();
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            Expression.When branch = onlyBranch(call, project);
            if (branch == null) {
                calls.add(call);
            } else {
                Column value = added.computeIfAbsent(branch.result(), result -> ids.column("argument", result.type()));
                Column filter =
                        added.computeIfAbsent(branch.condition(), condition -> ids.column("filter", condition.type()));
                calls.add(new AggregateCall(call.output(), call.function(), List.of(value), false, filter));
            }
        }
        if (added.isEmpty()) {
            return aggregate;
        }
        List<Plan.Assignment> assignments = new ArrayList<>(project.assignments());
        added.forEach((expression, column) -> assignments.add(new Plan.Assignment(column, expression)));
        return new Plan.Aggregate(new Plan.Project(project.input(), List.copyOf(assignments)), aggregate.keys(), calls);
    }

    /** The result will be computed for every row, so it must be a column or a constant. */
    private static Expression.@Nullable When onlyBranch(AggregateCall call, Plan.Project project) {
        if (call.arguments().size() != 1
                || call.distinct()
                || call.filter() != null
                || call.function().has(Trait.SEES_NULLS)) {
            return null;
        }
        if (project.definition(call.arguments().getFirst())
                        instanceof Expression.Case(List<Expression.When> branches, Expression.Constant otherwise)
                && branches.size() == 1
                && otherwise.value().isNull()) {
            Expression.When branch = branches.getFirst();
            boolean isAtHand = branch.result() instanceof Column || branch.result() instanceof Expression.Constant;
            return isAtHand && !Expressions.isVolatile(branch.condition()) ? branch : null;
        }
        return null;
    }
}
