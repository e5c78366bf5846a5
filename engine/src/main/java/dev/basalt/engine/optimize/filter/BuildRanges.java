package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.evaluate.ExpressionBounds;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Narrows a join's build side to the range that statistics give for the probe side's key. Dynamic filters run only the other way.
 *
 * <pre>{@code Join(a = b, Scan(a from 900 to 999), Scan(b from 0 to 999))   =>   Join(a = b, Scan(a), Scan(b) where b >= 900 AND b <= 999)}</pre>
 */
public final class BuildRanges {
    /** A plan that relies on statistics is made again after each write, which takes longer than building a smaller table. */
    private static final int LEAST_BUILD_ROWS = 50_000;

    /** The range must leave out half of the build side's. */
    private static final double MOST_SHARE = 0.5;

    private BuildRanges() {}

    public static Plan apply(Plan plan) {
        Estimator estimator = new Estimator().knowing(plan);
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Join join && !join.kind().keepsUnmatchedRight()
                        ? narrow(join, estimator)
                        : node);
    }

    private static Plan narrow(Plan.Join join, Estimator estimator) {
        List<Expression> conditions = new ArrayList<>();
        for (JoinKey key : JoinKey.of(join)) {
            Type type = key.left().type();
            if (!key.nullMatches()
                    && (type.isInteger() || type.equals(Type.DATE) || type.isTimestamp())
                    && type.isOwnKey()
                    && type.layout().isNarrow()
                    && estimator.rows(join.right()) >= LEAST_BUILD_ROWS
                    && ExpressionBounds.isBounded(key.left())
                    && ExpressionBounds.isBounded(key.right())
                    && narrows(guess(join.left(), key.left()), guess(join.right(), key.right()))) {
                ColumnStatistics certain =
                        ExpressionBounds.of(key.left(), column -> ColumnBounds.of(join.left(), column));
                if (certain.minimum() != null && certain.maximum() != null) {
                    Expression value = Expressions.attempt(key.right());
                    conditions.add(ConstantFolding.simplify(new Comparison(
                            Relation.GREATER_OR_EQUAL, value, new Expression.Constant(certain.minimum()))));
                    conditions.add(ConstantFolding.simplify(
                            new Comparison(Relation.LESS_OR_EQUAL, value, new Expression.Constant(certain.maximum()))));
                }
            }
        }
        return conditions.isEmpty()
                ? join
                : join.with(join.left(), FilterPushdown.push(join.right(), conditions), join.conditions());
    }

    /** Unlike {@link ColumnBounds#of}, this does not tie the plan to the tables' present rows. */
    private static ColumnStatistics guess(Plan input, Expression key) {
        return ExpressionBounds.of(
                key,
                column -> ColumnBounds.originOf(input, column)
                        .map(origin -> origin.source().statistics(origin.field()))
                        .orElse(ColumnStatistics.UNKNOWN));
    }

    private static boolean narrows(ColumnStatistics probe, ColumnStatistics build) {
        if (probe.minimum() == null || probe.maximum() == null || build.minimum() == null || build.maximum() == null) {
            return false;
        }
        double shared = (double)
                        Math.min(probe.maximum().bits(), build.maximum().bits())
                - (double) Math.max(probe.minimum().bits(), build.minimum().bits());
        return shared
                < MOST_SHARE
                        * ((double) build.maximum().bits()
                                - (double) build.minimum().bits());
    }
}
