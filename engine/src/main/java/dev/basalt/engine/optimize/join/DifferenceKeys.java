package dev.basalt.engine.optimize.join;

import dev.basalt.engine.evaluate.Differences;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives a key to a join on the difference of its sides, so that it need not test every pair.
 *
 * <pre>{@code a - b = 1   =>   a - b = 1 AND a = b + 1}</pre>
 */
public final class DifferenceKeys {
    private DifferenceKeys() {}

    public static Plan apply(Plan plan) {
        return Plans.rewriteUp(plan, node -> node instanceof Plan.Join join ? rewrite(join) : node);
    }

    private static Plan rewrite(Plan.Join join) {
        List<Expression> keys = Differences.impliedBy(join.conditions()).stream()
                .filter(implied -> JoinKey.of(
                                implied, join.left().outputSet(), join.right().outputSet())
                        .isPresent())
                // A key is computed for all rows, also for those that other conditions guard against.
                .map(key -> Expressions.mapChildren(key, Expressions::attempt))
                .toList();
        return keys.isEmpty()
                ? join
                : join.with(
                        join.left(),
                        join.right(),
                        Stream.concat(join.conditions().stream(), keys.stream()).toList());
    }
}
