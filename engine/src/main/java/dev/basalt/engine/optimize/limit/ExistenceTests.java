package dev.basalt.engine.optimize.limit;

import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.Collections;
import java.util.List;

/**
 * Stops at the first row of a subquery of which only matters whether it has any, and drops the operators that cannot change that.
 *
 * <pre>{@code Mark(left, Sort(Aggregate(by k, X)))   =>   Mark(left, Limit(1, X))}</pre>
 */
public final class ExistenceTests {
    private ExistenceTests() {}

    public static Plan apply(Plan plan) {
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Join join && asksForAnyRow(join)
                        ? join.with(join.left(), anyRow(join.right()), join.conditions())
                        : node);
    }

    private static boolean asksForAnyRow(Plan.Join join) {
        List<Expression> tests = Plans.expressions(join);
        return !join.kind().outputsRight()
                && tests.stream().noneMatch(Expressions::isVolatile)
                && Collections.disjoint(Expressions.columns(tests), join.right().outputSet());
    }

    /** Has one row if the plan has any, and other columns. */
    private static Plan anyRow(Plan plan) {
        if (Plans.expressions(plan).stream().anyMatch(Expressions::isVolatile)) {
            return new Plan.Limit(plan, 1, 0);
        }
        return switch (plan) {
            case Plan.Project project -> anyRow(project.input());
            case Plan.Sort sort -> anyRow(sort.input());
            case Plan.Window window -> anyRow(window.input());
            case Plan.Aggregate aggregate when !aggregate.keys().isEmpty() -> anyRow(aggregate.input());
            case Plan.Limit limit when limit.limit() > 0 && limit.offset() == 0 -> anyRow(limit.input());
            case Plan.GroupLimit limit when limit.limit() > 0 && limit.offset() == 0 -> anyRow(limit.input());
            case Plan.Union union ->
                new Plan.Limit(
                        new Plan.Union(
                                List.of(),
                                union.branches().stream()
                                        .map(branch -> new Plan.Branch(anyRow(branch.plan()), List.of()))
                                        .toList()),
                        1,
                        0);
            default -> new Plan.Limit(plan, 1, 0);
        };
    }
}
