package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.scope.PendingColumns;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Guards;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Plans a join whose condition holds subqueries. */
public final class SubqueryJoins {
    private SubqueryJoins() {}

    /**
     * A subquery that reads only one side is joined to that side. One that reads both filters the pairs of an inner join;
     * in other joins it filters the side that is not preserved, which thereby becomes correlated.
     */
    public static Plan join(
            JoinKind kind, Plan left, Plan right, Expression condition, PendingColumns deferred, int position) {
        List<Expression> conjuncts = Expressions.conjuncts(condition);
        List<Column> leftColumns = left.output();
        List<Column> rightColumns = right.output();
        Plan newLeft = deferred.attach(left, conjuncts, column -> readsOnly(column, rightColumns, deferred));
        Plan newRight = deferred.attach(right, conjuncts, column -> readsOnly(column, leftColumns, deferred));
        List<Expression> plain = new ArrayList<>();
        List<Expression> later = new ArrayList<>();
        Join product = new Join(JoinKind.INNER, newLeft, newRight, List.of());
        for (Expression conjunct : conjuncts) {
            boolean waits = deferred.isNeededBy(conjunct) || (!later.isEmpty() && Guards.mustWait(conjunct, product));
            (waits ? later : plain).add(conjunct);
        }
        Expression rest = Expressions.and(later);
        if (kind == JoinKind.INNER || plain.size() == conjuncts.size()) {
            return deferred.filter(new Join(kind, newLeft, newRight, plain), rest);
        }
        return switch (kind) {
            case FULL -> throw Unsupported.of("a subquery that reads both sides of a FULL join", position);
            case RIGHT -> new Join(JoinKind.LEFT, newRight, deferred.filter(newLeft, condition), List.of());
            default -> new Join(kind, newLeft, deferred.filter(newRight, condition), List.of());
        };
    }

    /** Whether a deferred column is a subquery that needs nothing of the other side. */
    private static boolean readsOnly(Column column, List<Column> otherSide, PendingColumns deferred) {
        return deferred.hasSubquery(column) && Collections.disjoint(deferred.sources(List.of(column)), otherSide);
    }
}
