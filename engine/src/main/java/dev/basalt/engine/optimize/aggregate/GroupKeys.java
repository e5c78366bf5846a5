package dev.basalt.engine.optimize.aggregate;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Groups by no more than is needed: a key that other keys determine is computed once per group, and DISTINCT is dropped
 * where it changes nothing.
 *
 * <pre>{@code Aggregate(by a, b, Project(a, b := a + 1))   =>   Project(a, b := a + 1, Aggregate(by a))}</pre>
 */
public final class GroupKeys {
    private GroupKeys() {}

    public static Plan apply(Plan plan) {
        return Plans.rewriteUp(plan, node -> node instanceof Aggregate aggregate ? rewrite(aggregate) : node);
    }

    private static Plan rewrite(Aggregate aggregate) {
        List<AggregateCall> calls = aggregate.calls().stream()
                .map(call -> call.function().has(Trait.IGNORES_DUPLICATES)
                        ? new AggregateCall(call.output(), call.function(), call.arguments(), false, call.filter())
                        : call)
                .toList();
        if (!(aggregate.input() instanceof Project project)) {
            return new Aggregate(aggregate.input(), aggregate.keys(), calls);
        }
        List<Assignment> assignments = project.assignments();
        Set<Column> plainKeys = new HashSet<>();
        assignments.stream()
                .filter(assignment ->
                        assignment.isIdentity() && assignment.column().type().isOwnKey())
                .map(Assignment::column)
                .filter(aggregate.keys()::contains)
                .forEach(plainKeys::add);
        Set<Column> keys = new LinkedHashSet<>(aggregate.keys());
        Set<Column> inputs = new HashSet<>();
        calls.forEach(call -> inputs.addAll(call.inputs()));
        List<Assignment> below = new ArrayList<>();
        List<Assignment> above = new ArrayList<>();
        for (Assignment assignment : assignments) {
            // The last key stays, since without keys even no rows would make a group.
            boolean determined = keys.size() > 1
                    && !assignment.isIdentity()
                    && plainKeys.containsAll(Expressions.columns(assignment.expression()))
                    && !Expressions.isVolatile(assignment.expression())
                    && !inputs.contains(assignment.column());
            (determined && keys.remove(assignment.column()) ? above : below).add(assignment);
        }
        return Plans.extend(
                new Aggregate(new Project(project.input(), List.copyOf(below)), List.copyOf(keys), calls), above);
    }
}
