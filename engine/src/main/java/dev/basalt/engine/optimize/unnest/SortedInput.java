package dev.basalt.engine.optimize.unnest;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Filter;
import dev.basalt.engine.plan.Plan.GroupLimit;
import dev.basalt.engine.plan.Plan.Limit;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plan.Sort;
import dev.basalt.engine.plan.Plan.TopN;
import dev.basalt.engine.plan.SortKey;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The input of a limit, with its sort taken out and the columns of that sort kept. Without a sort there are no keys. */
record SortedInput(Plan plan, List<SortKey> keys) {
    static SortedInput of(Plan plan) {
        return switch (plan) {
            case Sort sort -> new SortedInput(sort.input(), sort.keys());
            case Filter filter -> {
                SortedInput input = of(filter.input());
                yield new SortedInput(new Filter(input.plan(), filter.condition()), input.keys());
            }
            case Project project -> {
                SortedInput input = of(project.input());
                yield new SortedInput(passing(input.plan(), project.assignments(), input.columns()), input.keys());
            }
            case Limit limit -> {
                SortedInput input = of(limit.input());
                Plan sorted = input.keys().isEmpty() ? input.plan() : new Sort(input.plan(), input.keys());
                yield new SortedInput(new Limit(sorted, limit.limit(), limit.offset()), input.keys());
            }
            default -> new SortedInput(plan, List.of());
        };
    }

    /** A limit of any kind as a limit per group. */
    static GroupLimit asGroupLimit(Plan.Unary node) {
        return switch (node) {
            case GroupLimit limit -> limit;
            case TopN top -> new GroupLimit(top.input(), List.of(), top.keys(), top.limit(), top.offset());
            case Limit limit -> {
                SortedInput input = of(limit.input());
                yield new GroupLimit(input.plan(), List.of(), input.keys(), limit.limit(), limit.offset());
            }
            default -> throw new IllegalArgumentException("not a limit: " + node.getClass());
        };
    }

    /** A projection that also passes on some columns of its input. */
    static Project passing(Plan input, List<Assignment> assignments, Collection<Column> passed) {
        Set<Assignment> all = new LinkedHashSet<>(assignments);
        passed.forEach(column -> all.add(Assignment.identity(column)));
        return new Project(input, List.copyOf(all));
    }

    private List<Column> columns() {
        return keys.stream().map(SortKey::column).toList();
    }
}
