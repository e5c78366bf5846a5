package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinBound;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.WindowCall;
import java.util.List;
import java.util.stream.Stream;

/**
 * Takes a dynamic filter below the window of an ASOF join, which gives each row the span up to the next. The rows beyond all of the other side's
 * values match nothing. Without them the last span is open, and still matches the same rows.
 *
 * <pre>{@code Join(a <= x AND (next IS NULL OR next > x), Window(next := lead(a) by a, Scan(a)), right)   =>   ... Scan(a) where dynamic filter 1 on a}</pre>
 */
final class SpanJoins {
    private SpanJoins() {}

    /** The join is part of the {@code whole} plan, of which the query returns some {@code columns}. */
    static Plan.Join withFilter(Plan.Join join, Plan whole, List<Column> columns, Ids ids) {
        if (!(join.left() instanceof Plan.Window window && makesSpans(window))) {
            return join;
        }
        SortKey order = window.order().getFirst();
        Column next = window.calls().getFirst().output();
        List<JoinBound> bounds = join.conditions().stream()
                .flatMap(condition ->
                        JoinBound.of(condition, window.outputSet(), join.right().outputSet()).stream())
                .toList();
        for (JoinBound start : bounds) {
            if (start.left().equals(order.column())
                    && start.isUpper() == order.descending()
                    && start.passesNull() == JoinBound.Side.NEITHER
                    && !Expressions.isVolatile(start.right())
                    && !Expressions.mayCall(start.right(), Trait.USER_CODE)
                    && bounds.contains(
                            new JoinBound(start.relation().negated(), next, start.right(), JoinBound.Side.LEFT))
                    && !columns.contains(next)
                    && readersOf(next, whole) == 1) {
                int id = ids.next();
                Plan input =
                        DynamicFilterPlacement.place(window.input(), new Expression.DynamicFilter(id, order.column()));
                Plan.JoinFilter filter = new Plan.JoinFilter(id, Expressions.attempt(start.right()), start.relation());
                return input == null
                        ? join
                        : new Plan.Join(
                                join.kind(),
                                Plans.withInput(window, input),
                                join.right(),
                                join.conditions(),
                                join.mark(),
                                Stream.concat(join.filters().stream(), Stream.of(filter))
                                        .toList());
            }
        }
        return join;
    }

    private static boolean makesSpans(Plan.Window window) {
        if (window.order().size() != 1 || window.calls().size() != 1) {
            return false;
        }
        Column value = window.order().getFirst().column();
        WindowCall call = window.calls().getFirst();
        return !value.type().isNested() && call.equals(WindowCall.ofNext(call.output(), value));
    }

    private static long readersOf(Column column, Plan plan) {
        return Plans.nodes(plan)
                .flatMap(node ->
                        node instanceof Plan.CteScan scan ? scan.sources().stream() : Plans.expressions(node).stream())
                .filter(expression -> Expressions.columns(expression).contains(column))
                .count();
    }
}
