package dev.basalt.engine.optimize.join;

import dev.basalt.engine.evaluate.ImpliedBounds;
import dev.basalt.engine.optimize.estimate.Estimate;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.JoinBound;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import java.util.List;
import java.util.Set;

/**
 * Puts a join's smaller input on the right, where the table is built.
 *
 * <pre>{@code Join(left, small, large)   =>   Join(right, large, small)}</pre>
 */
public final class BuildSide {
    /** With fewer left rows than this per key, testing them all costs about as much as searching a range index. */
    private static final int FEW_DUPLICATES = 32;

    private BuildSide() {}

    public static Plan apply(Plan plan) {
        Estimator estimator = new Estimator().knowing(plan);
        return Plans.rewriteUp(plan, node -> {
            if (node instanceof Join join
                    && join.kind().canMirror()
                    && !searchesForOne(join, estimator)
                    && estimator.rows(join.left()) < estimator.rows(join.right())) {
                return join.mirrored();
            }
            return node;
        });
    }

    /**
     * A semi or anti join on inequalities stops at a row's first match. With its sides swapped, it would visit every matching
     * pair.
     */
    private static boolean searchesForOne(Join join, Estimator estimator) {
        if (join.kind().outputsRight()) {
            return false;
        }
        Set<Column> left = join.left().outputSet();
        Set<Column> right = join.right().outputSet();
        if (ImpliedBounds.with(join.conditions())
                .noneMatch(condition -> JoinBound.of(condition, left, right).isPresent())) {
            return false;
        }
        List<JoinKey> keys = JoinKey.of(join);
        Estimate rows = estimator.of(join.left());
        double values = keys.stream()
                .mapToDouble(key -> Estimator.of(key.left(), rows).distinct())
                .reduce(1, (one, other) -> one * other);
        return keys.isEmpty() || rows.rows() >= FEW_DUPLICATES * values;
    }
}
