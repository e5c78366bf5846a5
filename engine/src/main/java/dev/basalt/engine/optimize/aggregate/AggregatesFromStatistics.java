package dev.basalt.engine.optimize.aggregate;

import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.evaluate.StatisticsPruning;
import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnBounds;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.ColumnFacts;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers aggregates from statistics instead of reading columns. A count of a column without NULLs becomes a count of rows, and
 * the counts, minima and maxima of a whole table are constants where its source knows them exactly.
 *
 * <pre>{@code Aggregate(min(a), sum(b), Scan)   =>   Project(7, s, Aggregate(s := sum(b), Scan))}</pre>
 */
public final class AggregatesFromStatistics {
    private AggregatesFromStatistics() {}

    public static Plan apply(Plan plan) {
        return Plans.rewriteUp(plan, node -> node instanceof Plan.Aggregate aggregate ? rewrite(aggregate) : node);
    }

    private static Plan rewrite(Plan.Aggregate aggregate) {
        List<AggregateCall> calls = new ArrayList<>();
        List<Assignment> constants = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            Value known = aggregate.keys().isEmpty() ? known(call, aggregate.input()) : null;
            if (known == null) {
                calls.add(countingRows(call, aggregate.input()));
            } else {
                constants.add(new Assignment(call.output(), new Expression.Constant(known)));
            }
        }
        return Plans.extend(
                calls.isEmpty() && aggregate.keys().isEmpty()
                        ? Plan.Values.oneRow()
                        : new Plan.Aggregate(aggregate.input(), aggregate.keys(), calls),
                constants);
    }

    private static @Nullable Value known(AggregateCall call, Plan input) {
        Column column = onlyArgument(call);
        Plan below = input;
        while (column != null && below instanceof Plan.Project project) {
            Expression defined = project.definition(column);
            if (defined instanceof Expression.Cast cast
                    && cast.type().isExact()
                    && cast.input().type().isExact()
                    && Casts.isLossless(cast.input().type(), cast.type())) {
                defined = cast.input();
            }
            column = defined instanceof Column source ? source : null;
            below = project.input();
        }
        if (column == null || call.filter() != null || !(below instanceof Plan.Scan scan) || !passesAll(scan)) {
            return null;
        }
        BoundAggregate function = call.function();
        if (function.has(Trait.COUNT)) {
            Long values = scan.source().facts(scan.fieldOf(column)).values();
            return values == null ? null : Value.ofBits(Type.BIGINT, values);
        }
        if (function.has(Trait.MINIMUM) || function.has(Trait.MAXIMUM)) {
            ColumnFacts facts = scan.source().facts(scan.fieldOf(column));
            Value extreme = function.has(Trait.MINIMUM) ? facts.minimum() : facts.maximum();
            return extreme == null
                    ? null
                    : Constants.evaluate(Expressions.cast(
                            new Expression.Constant(extreme), call.output().type()));
        }
        return null;
    }

    /** Taking a column's facts then ties the plan to the table's present rows, and so to these statistics. */
    private static boolean passesAll(Plan.Scan scan) {
        return scan.filters().stream()
                .allMatch(filter -> StatisticsPruning.of(
                                filter, column -> scan.source().statistics(scan.fieldOf(column)), new DynamicFilters())
                        .isAlwaysTrue());
    }

    private static AggregateCall countingRows(AggregateCall call, Plan input) {
        Column column = onlyArgument(call);
        return call.function().has(Trait.COUNT)
                        && column != null
                        && !ColumnBounds.of(input, column).mayHaveNulls()
                ? new AggregateCall(
                        call.output(), Functions.aggregate("count", List.of()), List.of(), false, call.filter())
                : call;
    }

    private static @Nullable Column onlyArgument(AggregateCall call) {
        return call.arguments().size() == 1 && !call.distinct()
                ? call.arguments().getFirst()
                : null;
    }
}
