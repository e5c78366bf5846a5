package dev.basalt.engine.optimize.limit;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.vector.Value;
import java.util.EnumSet;
import java.util.Set;

/**
 * Removes the rows that a filter on their rank would reject, before the window is computed. The functions are computed for the
 * rest as before, since each depends on earlier rows only.
 *
 * <pre>{@code Filter(n <= 3, Window(n := row_number() per a by b))   =>   Filter(n <= 3, Window(.., Limit 3 per a by b))}</pre>
 */
public final class RankLimit {
    private static final Set<WindowFunction> LOOKING_BACK =
            EnumSet.of(WindowFunction.ROW_NUMBER, WindowFunction.RANK, WindowFunction.DENSE_RANK);

    private RankLimit() {}

    public static Plan apply(Plan plan) {
        return Plans.rewriteUp(plan, node -> node instanceof Plan.Filter filter ? rewrite(filter) : node);
    }

    private static Plan rewrite(Plan.Filter filter) {
        if (!(filter.input() instanceof Plan.Window window)
                || !window.calls().stream()
                        .allMatch(call -> LOOKING_BACK.contains(call.function())
                                && call.order().isEmpty())) {
            return filter;
        }
        for (WindowCall call : window.calls()) {
            long limit = Expressions.conjuncts(filter.condition()).stream()
                    .mapToLong(condition -> bound(condition, call.output()))
                    .min()
                    .orElse(Plan.NO_LIMIT);
            if (limit != Plan.NO_LIMIT && call.function() != WindowFunction.DENSE_RANK) {
                Plan input = limited(window, Math.max(limit, 1), call.function() == WindowFunction.RANK);
                return new Plan.Filter(Plans.withInput(window, input), filter.condition());
            }
        }
        return filter;
    }

    private static Plan limited(Plan.Window window, long limit, boolean ties) {
        if (ties || !window.partition().isEmpty()) {
            return new Plan.GroupLimit(window.input(), window.partition(), window.order(), limit, 0, ties);
        }
        Plan sorted = window.order().isEmpty() ? window.input() : new Plan.Sort(window.input(), window.order());
        return TopNRewrite.rewrite(new Plan.Limit(sorted, limit, 0));
    }

    private static long bound(Expression condition, Column rank) {
        if (condition
                        instanceof
                        Expression.Comparison(Relation relation, Column column, Expression.Constant(Value value))
                && column.equals(rank)
                && !value.isNull()
                && !relation.holds(1)) {
            return relation.holds(0) ? value.bits() : Math.max(value.bits(), 1) - 1;
        }
        return Plan.NO_LIMIT;
    }
}
