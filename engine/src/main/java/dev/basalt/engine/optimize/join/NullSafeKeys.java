package dev.basalt.engine.optimize.join;

import dev.basalt.engine.function.Casts;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import java.util.List;
import java.util.Set;

/**
 * Gives a key to a join that spells out a comparison in which NULL equals NULL, so that it need not test every pair.
 *
 * <pre>{@code a = b OR (a IS NULL AND b IS NULL)   =>   a IS NOT DISTINCT FROM b}</pre>
 */
public final class NullSafeKeys {
    private NullSafeKeys() {}

    public static Plan apply(Plan plan) {
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Join join
                                && join.conditions().stream().anyMatch(Expression.Or.class::isInstance)
                        ? join.with(
                                join.left(),
                                join.right(),
                                Expressions.mapAll(join.conditions(), NullSafeKeys::nullSafe))
                        : node);
    }

    /** The two differ only where one is NULL and the other false, which is the same to a join. */
    private static Expression nullSafe(Expression condition) {
        if (condition instanceof Expression.Or(List<Expression> operands) && operands.size() == 2) {
            for (int index = 0; index < 2; index++) {
                if (operands.get(index)
                                instanceof Expression.Comparison(Relation relation, Expression left, Expression right)
                        && relation == Relation.EQUAL
                        && Set.copyOf(Expressions.conjuncts(operands.get(1 - index)).stream()
                                        .map(NullSafeKeys::withoutCast)
                                        .toList())
                                .equals(Set.copyOf(List.of(
                                        withoutCast(new Expression.IsNull(left)),
                                        withoutCast(new Expression.IsNull(right)))))
                        && !left.type().isNested()
                        && !Expressions.isVolatile(condition)) {
                    return new Expression.Comparison(Relation.NOT_DISTINCT, left, right);
                }
            }
        }
        return condition;
    }

    /** A value is NULL just where its lossless cast is. */
    private static Expression withoutCast(Expression test) {
        return test instanceof Expression.IsNull(Expression.Cast cast)
                        && Casts.isLossless(cast.input().type(), cast.type())
                ? withoutCast(new Expression.IsNull(cast.input()))
                : test;
    }
}
