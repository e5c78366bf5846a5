package dev.basalt.engine.optimize.unnest;

import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import org.jspecify.annotations.Nullable;

/**
 * Unnests a subquery that only unnests, filters and projects what the outer row holds. Its nodes run on the outer rows, and no
 * join is left.
 *
 * <pre>
 * join(outer, unnest outer.list (one row))
 * unnest list (outer)
 * </pre>
 */
final class Lateral {
    private Lateral() {}

    /** Null if the subquery has another shape. */
    static @Nullable Plan unnest(Plan.Join join) {
        if (join.kind() == JoinKind.INNER) {
            Plan grafted = graft(join.right(), join.left());
            return grafted == null ? null : Plans.filter(grafted, join.conditions());
        }
        if (join.kind() == JoinKind.LEFT && join.conditions().isEmpty()) {
            return padded(join.right(), join.left());
        }
        return null;
    }

    private static @Nullable Plan graft(Plan node, Plan outer) {
        if (!(node instanceof Plan.Unnest || node instanceof Plan.Filter || node instanceof Plan.Project)) {
            return node.equals(Plan.Values.oneRow()) ? outer : null;
        }
        Plan input = graft(((Plan.Unary) node).input(), outer);
        return input == null ? null : over(input, (Plan.Unary) node, outer);
    }

    /**
     * The subquery as an outer unnest, which gives a row of NULLs for an empty list. Null unless it is one unnest under
     * projections that turn NULLs into NULLs.
     */
    private static @Nullable Plan padded(Plan node, Plan outer) {
        if (node instanceof Plan.Unnest unnest && unnest.input().equals(Plan.Values.oneRow())) {
            return new Plan.Unnest(outer, unnest.lists(), unnest.elements(), unnest.ordinal(), true);
        }
        if (node instanceof Plan.Project project
                && project.assignments().stream()
                        .allMatch(assignment -> Expressions.isNullWhen(
                                assignment.expression(), project.input().outputSet()))) {
            Plan input = padded(project.input(), outer);
            return input == null ? null : over(input, project, outer);
        }
        return null;
    }

    private static Plan over(Plan input, Plan.Unary node, Plan outer) {
        return node instanceof Plan.Project project
                ? SortedInput.passing(input, project.assignments(), outer.output())
                : Plans.withInput(node, input);
    }
}
