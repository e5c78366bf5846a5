package dev.basalt.engine.optimize.join;

import dev.basalt.engine.optimize.projection.ProjectionPushdown;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Removes a left join that adds neither rows nor a column that is read, as the unused parts of views do. Its right input has
 * at most one match for a row if it is grouped by nothing but the join's keys.
 *
 * <pre>{@code Project(a, Join(LEFT, a = b, left, Aggregate(by b)))   =>   Project(a, left)}</pre>
 */
public final class JoinElimination {
    private JoinElimination() {}

    /** Only the removal of unused columns shows which joins are unneeded, so this does that too. */
    public static Plan apply(Plan plan, List<Column> columns) {
        return Plans.contains(plan, node -> node instanceof Plan.Join join && join.kind() == JoinKind.LEFT)
                ? ProjectionPushdown.apply(plan, columns, JoinElimination::isIdle)
                : plan;
    }

    /** Whether the join's left input alone gives the same rows, as far as the needed columns go. */
    private static boolean isIdle(Plan.Join join, Set<Column> needed) {
        if (join.kind() != JoinKind.LEFT || join.right().output().stream().anyMatch(needed::contains)) {
            return false;
        }
        return isUnique(
                join.right(), JoinKey.of(join).stream().map(JoinKey::right).collect(Collectors.toSet()));
    }

    private static boolean isUnique(Plan plan, Set<Expression> keys) {
        return switch (plan) {
            case Plan.Aggregate aggregate -> keys.containsAll(aggregate.keys());
            case Plan.GroupLimit limit -> limit.limit() == 1 && !limit.ties() && keys.containsAll(limit.groups());
            case Plan.Filter filter -> isUnique(filter.input(), keys);
            case Plan.Project project ->
                isUnique(
                        project.input(),
                        project.assignments().stream()
                                .filter(assignment -> keys.contains(assignment.column()))
                                .map(Plan.Assignment::expression)
                                .collect(Collectors.toSet()));
            default -> false;
        };
    }
}
