package dev.basalt.engine.optimize.limit;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Limit;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Turns a limit on a sort into a top-N, and computes columns only for the rows that are left.
 *
 * <pre>{@code Limit(Sort(by a, Project(a, f(b))))   =>   Project(a, f(b), TopN(by a))}</pre>
 */
public final class TopNRewrite {
    /** Beyond this many rows, every thread's keeping that many costs more than one shared sort. */
    private static final long MAX_ROWS = 1 << 18;

    private TopNRewrite() {}

    public static Plan apply(Plan plan) {
        return Plans.rewriteUp(plan, node -> node instanceof Limit limit ? rewrite(limit) : node);
    }

    static Plan rewrite(Limit limit) {
        if (limit.limit() == 0) {
            return Plan.Values.empty(limit.output());
        }
        return switch (limit.input()) {
            case Project project ->
                new Project(rewrite(new Limit(project.input(), limit.limit(), limit.offset())), project.assignments());
            case Plan.Sort sort
            when limit.limit() <= MAX_ROWS - limit.offset() -> top(sort.input(), sort.keys(), limit);
            default -> limit;
        };
    }

    private static Plan top(Plan input, List<SortKey> keys, Limit limit) {
        if (!(input instanceof Project project)) {
            return new Plan.TopN(input, keys, limit.limit(), limit.offset(), null);
        }
        Set<Column> sorted = keys.stream().map(SortKey::column).collect(Collectors.toSet());
        List<Plan.Assignment> early = new ArrayList<>();
        List<Plan.Assignment> late = new ArrayList<>();
        for (Plan.Assignment assignment : project.assignments()) {
            boolean isEarly = sorted.contains(assignment.column()) && !assignment.isIdentity();
            if (isEarly) {
                early.add(assignment);
            }
            late.add(isEarly ? Plan.Assignment.identity(assignment.column()) : assignment);
        }
        Plan top = early.isEmpty()
                ? top(project.input(), keys, limit)
                : new Plan.TopN(Plans.extend(project.input(), early), keys, limit.limit(), limit.offset(), null);
        return new Project(top, List.copyOf(late));
    }
}
