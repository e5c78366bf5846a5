package dev.basalt.engine.bind.expression;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Lambda;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.SharedExpression;
import dev.basalt.engine.vector.Value;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the shared parts of a lambda's body that are the same for all elements. As arguments of the lambda, they are computed once
 * per row, and shared with the positions outside it. A part that can fail is taken only if every run of the body computes it.
 */
final class LambdaInvariants {
    private final List<Column> own;
    private final Set<Expression> found = new LinkedHashSet<>();
    private final Set<Expression> seenSurely = new HashSet<>();
    private final Set<Expression> seenPerhaps = new HashSet<>();

    private LambdaInvariants(List<Column> own) {
        this.own = own;
    }

    /** {@code own} has the lambda's own parameters. */
    static Set<Expression> find(Expression list, List<Column> own, Expression body) {
        LambdaInvariants invariants = new LambdaInvariants(own);
        invariants.search(body, !Expressions.isVolatile(list));
        return invariants.found;
    }

    /** The argument for a part, which cannot fail in a row whose list is too short for the body to run. */
    static Expression guarded(Expression part, Lambda.Mode mode, Expression list) {
        return Expressions.canFail(part)
                ? new Expression.Case(
                        List.of(new Expression.When(runsBody(mode, list), part)), Expressions.nullOf(part.type()))
                : part;
    }

    /** Undoes {@link #guarded}, for an argument that goes back into the body. */
    static Expression unguarded(Expression argument, Lambda.Mode mode, Expression list) {
        return argument instanceof Expression.Case choice
                        && choice.branches().getFirst().condition().equals(runsBody(mode, list))
                ? choice.branches().getFirst().result()
                : argument;
    }

    private static Expression runsBody(Lambda.Mode mode, Expression list) {
        return new Expression.Comparison(
                Relation.GREATER,
                Expressions.call("len", list),
                new Expression.Constant(Value.of(mode == Lambda.Mode.REDUCE ? 1L : 0L)));
    }

    private void search(Expression part, boolean surely) {
        if (part instanceof SharedExpression) {
            if (!(surely ? seenSurely : seenPerhaps).add(part)) {
                return;
            }
            if ((surely || !Expressions.canFail(part))
                    && !Expressions.isVolatile(part)
                    && Collections.disjoint(Expressions.columns(part), own)) {
                found.add(part);
                return;
            }
        }
        List<Expression> children = Expressions.children(part);
        for (int index = 0; index < children.size(); index++) {
            search(children.get(index), surely && alwaysComputes(part, index));
        }
    }

    private static boolean alwaysComputes(Expression parent, int child) {
        return switch (parent) {
            case Expression.Case choice -> child == 0;
            case Expression.Coalesce coalesce -> child == 0;
            case Expression.And and -> false;
            case Expression.Or or -> false;
            case Expression.Try attempt -> false;
            default -> true;
        };
    }
}
