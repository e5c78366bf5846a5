package dev.basalt.engine.optimize.join;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.optimize.estimate.RowBounds;
import dev.basalt.engine.optimize.filter.FilterPushdown;
import dev.basalt.engine.optimize.projection.ProjectionPushdown;
import dev.basalt.engine.optimize.share.Rereads;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.PlanCopy;
import dev.basalt.engine.plan.Plans;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Sends the keys of a join's small left input to its large right one, where the sides cannot be exchanged: in a scalar subquery, and in an IN or
 * EXISTS whose result is a value. The table is then built from only the rows that match, and the semi join's dynamic filters run against the usual direction.
 *
 * <pre>{@code Single(a = b, small, large)   =>   Single(a = b, small, Semi(b = a2, large, small2))}</pre>
 */
public final class SemiJoinReduction {
    /** A smaller table is built in less time than another join takes to start. */
    private static final int LEAST_RIGHT_ROWS = 1 << 15;

    private static final int LEAST_RIGHT_ROWS_PER_LEFT = 8;

    private final Ids ids;
    private final Estimator estimator;
    private boolean hasReduced;

    private SemiJoinReduction(Ids ids, Estimator estimator) {
        this.ids = ids;
        this.estimator = estimator;
    }

    /** A second reading of an input needs only its keys, so this also removes unused columns. */
    public static Plan apply(Plan plan, List<Column> columns, Ids ids) {
        if (!Plans.contains(
                plan, node -> node instanceof Join join && !join.kind().canMirror())) {
            return plan;
        }
        SemiJoinReduction pass = new SemiJoinReduction(ids, new Estimator().knowing(plan));
        Plan result = pass.rewrite(plan);
        return pass.hasReduced ? ProjectionPushdown.apply(result, columns) : plan;
    }

    /** A recursion keeps a table that is the same in every round, and so is left alone. */
    private Plan rewrite(Plan plan) {
        if (plan instanceof Plan.Recursion) {
            return plan;
        }
        boolean pays = plan instanceof Join join && !join.kind().canMirror() && pays(join);
        Plan node = Plans.mapInputs(plan, this::rewrite);
        return pays ? reduce((Join) node) : node;
    }

    /**
     * All of the left input is read before the first row comes out, and is kept unless it can be scanned again. However wrong its estimate, that
     * must not take much longer than the table that the join would build anyway.
     */
    private boolean pays(Join join) {
        double right = estimator.rows(join.right());
        return right >= Math.max(LEAST_RIGHT_ROWS, LEAST_RIGHT_ROWS_PER_LEFT * estimator.rows(join.left()))
                && right
                        >= RowBounds.mostRows(join.left())
                                * (Rereads.isCheap(join.left()) ? 1 : LEAST_RIGHT_ROWS_PER_LEFT);
    }

    private Plan reduce(Join join) {
        Plan.Mark mark = join.mark();
        Optional<JoinKey> tested = mark == null || !join.conditions().isEmpty()
                ? Optional.empty()
                : JoinKey.of(mark.test(), join.left().outputSet(), join.right().outputSet());
        List<JoinKey> keys = tested.map(List::of).orElseGet(() -> JoinKey.of(join)).stream()
                .filter(SemiJoinReduction::isSafeToRepeat)
                .toList();
        if (keys.isEmpty()) {
            return join;
        }
        JoinKey first = keys.getFirst();
        boolean needsWitnesses = tested.isPresent()
                && !(ColumnBounds.isNeverNull(join.left(), first.left())
                        && ColumnBounds.isNeverNull(join.right(), first.right()));
        if (needsWitnesses && !Rereads.isCheap(join.right())) {
            return join;
        }

        hasReduced = true;
        Rereads left = new Rereads(join.left(), ids);
        Rereads.Reading wanted = left.another();
        List<Expression> same = keys.stream()
                .map(key -> Expressions.substitute(
                        new JoinKey(/* left= */ key.right(), /* right= */ key.left(), key.nullMatches()).condition(),
                        wanted.columns()))
                .toList();
        Plan matching = new Join(JoinKind.SEMI, join.right(), wanted.plan(), same);
        return left.around(join.with(
                left.original(),
                needsWitnesses ? withWitnesses(matching, join.right(), first.right()) : matching,
                join.conditions()));
    }

    private static boolean isSafeToRepeat(JoinKey key) {
        Expression both = key.condition();
        return !Expressions.canFail(both)
                && !Expressions.isVolatile(both)
                && !Expressions.mayCall(both, Trait.USER_CODE);
    }

    /** Where no row matches, the result of IN still depends on whether there is any row, and whether there is a NULL. One of each is enough. */
    private Plan withWitnesses(Plan matching, Plan all, Expression key) {
        List<Column> columns = List.copyOf(Expressions.columns(key));
        Plan nulls = FilterPushdown.push(all, List.of(new Expression.IsNull(key)));
        return new Plan.Union(
                columns,
                Stream.of(matching, new Plan.Limit(all, 1, 0), new Plan.Limit(nulls, 1, 0))
                        .map(rows -> {
                            PlanCopy copy = new PlanCopy(rows, ids);
                            return new Plan.Branch(copy.plan(), copy.renamed(columns));
                        })
                        .toList());
    }
}
