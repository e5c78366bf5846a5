package dev.basalt.engine.optimize.aggregate;

import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Sums an integer column once, however many constants it is summed with, where its range shows that no addition overflows.
 *
 * <pre>{@code Aggregate(sum(a + 1), sum(a + 2))   =>   Project(s + n, s + 2 * n, Aggregate(s := sum(a), n := count(a)))}</pre>
 */
public final class ShiftedSums {
    private ShiftedSums() {}

    private record Shifted(AggregateCall call, Column column, Value shift) {}

    public static Plan apply(Plan plan, Ids ids) {
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Aggregate aggregate && aggregate.input() instanceof Plan.Project project
                        ? rewrite(aggregate, project, ids)
                        : node);
    }

    private static Plan rewrite(Plan.Aggregate aggregate, Plan.Project project, Ids ids) {
        Map<Column, Expression> definitions = new HashMap<>();
        project.assignments().forEach(assignment -> definitions.put(assignment.column(), assignment.expression()));
        Map<Column, List<Shifted>> families = aggregate.calls().stream()
                .flatMap(call -> shifted(call, definitions, project.input()).stream())
                .collect(Collectors.groupingBy(Shifted::column, LinkedHashMap::new, Collectors.toList()));
        families.values().removeIf(family -> family.size() < 2);
        if (families.isEmpty()) {
            return aggregate;
        }
        List<AggregateCall> calls = new ArrayList<>(aggregate.calls());
        List<Assignment> below = new ArrayList<>(project.assignments());
        List<Assignment> above = new ArrayList<>();
        Set<Column> replaced = new HashSet<>();
        families.forEach((column, family) -> {
            Column argument = ids.column(column.name(), Type.BIGINT);
            below.add(new Assignment(argument, Expressions.cast(column, Type.BIGINT)));
            Column sum = add("sum", argument, calls, ids);
            Expression count = Expressions.cast(add("count", argument, calls, ids), Type.HUGEINT);
            for (Shifted shifted : family) {
                replaced.add(shifted.call.output());
                Expression shifts = Expressions.call(
                        "*", count, new Constant(Value.ofUnscaled(Type.HUGEINT, shifted.shift.unscaled())));
                above.add(new Assignment(shifted.call.output(), Expressions.call("+", sum, shifts)));
            }
        });
        calls.removeIf(call -> replaced.contains(call.output()));
        return Plans.extend(
                new Plan.Aggregate(new Plan.Project(project.input(), List.copyOf(below)), aggregate.keys(), calls),
                above);
    }

    private static Column add(String function, Column argument, List<AggregateCall> calls, Ids ids) {
        BoundAggregate bound = Functions.aggregate(function, List.of(Argument.of(argument.type())));
        calls.add(new AggregateCall(
                ids.column(function, bound.signature().result()), bound, List.of(argument), false, null));
        return calls.getLast().output();
    }

    private static Optional<Shifted> shifted(AggregateCall call, Map<Column, Expression> definitions, Plan input) {
        if (!call.function().has(Trait.SUM)
                || call.distinct()
                || call.filter() != null
                || !call.output().type().equals(Type.HUGEINT)
                || !(uncast(Expressions.substitute(call.arguments().getFirst(), definitions))
                        instanceof Expression.Call addition)
                || !addition.function().has(Trait.ADDITION)) {
            return Optional.empty();
        }
        List<Expression> terms = addition.arguments().getFirst() instanceof Constant
                ? addition.arguments().reversed()
                : addition.arguments();
        return uncast(terms.getFirst()) instanceof Column column
                        && terms.getLast() instanceof Constant(Value shift)
                        && column.type().isInteger()
                        && column.type().layout().isNarrow()
                        && !shift.isNull()
                        && fits(ColumnBounds.of(input, column), column.type(), shift)
                ? Optional.of(new Shifted(call, column, shift))
                : Optional.empty();
    }

    private static boolean fits(ColumnStatistics range, Type type, Value shift) {
        BigInteger least =
                range.minimum() == null ? type.minimum() : range.minimum().unscaled();
        BigInteger greatest =
                range.maximum() == null ? type.maximum() : range.maximum().unscaled();
        return shift.type().isInteger()
                && shift.type().layout().isNarrow()
                && least.add(shift.unscaled()).compareTo(shift.type().minimum()) >= 0
                && greatest.add(shift.unscaled()).compareTo(shift.type().maximum()) <= 0;
    }

    private static Expression uncast(Expression expression) {
        return expression instanceof Expression.Cast cast
                        && cast.type().isInteger()
                        && cast.input().type().isInteger()
                        && Casts.isLossless(cast.input().type(), cast.type())
                ? uncast(cast.input())
                : expression;
    }
}
