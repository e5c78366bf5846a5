package dev.basalt.engine.optimize;

import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.Set;

/**
 * Gives a key to a join whose conditions compare values for equality in another way, so that it need not test every pair.
 *
 * <pre>{@code
 * a = b OR (a IS NULL AND b IS NULL)   =>   a IS NOT DISTINCT FROM b
 * Join(list_contains(list, a), l, r)   =>   Join(a = element, l, Unnest(element of list_distinct(list), r))
 * }</pre>
 */
final class HiddenJoinKeys {
    private HiddenJoinKeys() {}

    static Plan apply(Plan plan, Ids ids) {
        return Plans.rewriteUp(plan, node -> node instanceof Join join ? rewrite(join, ids) : node);
    }

    private static Plan rewrite(Join written, Ids ids) {
        List<Expression> conditions = Expressions.mapAll(written.conditions(), HiddenJoinKeys::nullSafe);
        Join join = conditions.equals(written.conditions())
                ? written
                : written.with(written.left(), written.right(), conditions);
        for (Expression condition : conditions) {
            if (condition instanceof Expression.Call call
                    && searchesList(call)
                    && JoinKey.of(join).isEmpty()
                    && (conditions.size() == 1 || !Expressions.canFail(call))) {
                return unnested(join, call, ids);
            }
        }
        return join;
    }

    /** The two differ only where one is NULL and the other false, which is the same to a join. */
    private static Expression nullSafe(Expression condition) {
        if (condition instanceof Expression.Or(List<Expression> operands) && operands.size() == 2) {
            for (int index = 0; index < 2; index++) {
                if (operands.get(index)
                                instanceof Expression.Comparison(Relation relation, Expression left, Expression right)
                        && relation == Relation.EQUAL
                        && Set.copyOf(Expressions.conjuncts(operands.get(1 - index)).stream()
                                        .map(HiddenJoinKeys::withoutCast)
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

    private static boolean searchesList(Expression.Call call) {
        if (call.arguments().size() != 2 || call.function().has(Trait.USER_CODE)) {
            return false;
        }
        Type list = call.arguments().getFirst().type();
        return list.kind() == Type.Kind.LIST
                && list.element().equals(call.arguments().getLast().type())
                && list.element().isOwnKey()
                && Functions.plays(call.function().signature().name(), Role.TESTS_MEMBERSHIP);
    }

    /** A row with the list comes once for each distinct element, so the join must not keep that side's unmatched rows, or count them. */
    private static Plan unnested(Join join, Expression.Call call, Ids ids) {
        Expression list = call.arguments().getFirst();
        JoinKey sides = JoinKey.of(
                        Expressions.equal(list, call.arguments().getLast()),
                        join.left().outputSet(),
                        join.right().outputSet())
                .orElse(null);
        boolean isOnRight = sides != null && sides.right().equals(list);
        JoinKind kind = join.kind();
        if (sides == null
                || (isOnRight
                        ? kind.keepsUnmatchedRight() || !kind.outputsLeft()
                        : kind != JoinKind.INNER && kind != JoinKind.RIGHT)) {
            return join;
        }
        Column element = ids.column("element", list.type().element());
        Plan elements = new Plan.Unnest(
                isOnRight ? join.right() : join.left(),
                List.of(Expressions.call("list_distinct", list)),
                List.of(element),
                null,
                false);
        List<Expression> conditions = Expressions.mapAll(
                join.conditions(),
                condition -> condition.equals(call)
                        ? Expressions.equal(call.arguments().getLast(), element)
                        : condition);
        return Plans.keep(
                join.with(isOnRight ? join.left() : elements, isOnRight ? elements : join.right(), conditions),
                join.output());
    }
}
