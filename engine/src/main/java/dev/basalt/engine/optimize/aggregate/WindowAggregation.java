package dev.basalt.engine.optimize.aggregate;

import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.optimize.share.Rereads;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Computes aggregates over whole partitions by a grouping and a join, which need no sort.
 *
 * <pre>{@code Window(sum(x) per k, t)   =>   Join(k IS NOT DISTINCT FROM k2, t, Aggregate(sum(x2) by k2, t))}</pre>
 */
public final class WindowAggregation {
    /** Fewer rows are sorted in the cache, as quickly as they are joined. */
    private static final int LEAST_ROWS = 50_000;

    /** With smaller partitions, the two tables cost more than the sort. Set by {@code share_of_group} of {@code bench assorted}, with other keys. */
    private static final int LEAST_ROWS_PER_PARTITION = 8;

    private WindowAggregation() {}

    public static Plan apply(Plan plan, Ids ids) {
        Estimator estimator = new Estimator().knowing(plan);
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Window window
                                && !window.partition().isEmpty()
                                && window.order().isEmpty()
                                && window.calls().stream().allMatch(WindowAggregation::seesWholePartition)
                                && pays(window, estimator)
                        ? rewrite(window, ids)
                        : node);
    }

    private static boolean pays(Plan.Window window, Estimator estimator) {
        double rows = estimator.rows(window.input());
        return rows >= LEAST_ROWS
                && rows
                        >= LEAST_ROWS_PER_PARTITION
                                * estimator.rows(new Plan.Aggregate(window.input(), keys(window), List.of()));
    }

    private static List<Column> keys(Plan.Window window) {
        return window.partition().stream().distinct().toList();
    }

    /** Without an order all rows are peers, so only a frame of ROWS can end before its partition does. */
    private static boolean seesWholePartition(WindowCall call) {
        BoundAggregate function = call.aggregate();
        Frame frame = call.frame();
        return function != null
                && !function.has(Trait.ORDER_SENSITIVE)
                && call.order().isEmpty()
                && !call.ignoreNulls()
                && frame.exclusion() == Frame.Exclusion.NO_OTHERS
                && Stream.of(frame.start(), frame.end())
                        .allMatch(edge -> edge.side() == Frame.Side.UNBOUNDED
                                || (edge.side() == Frame.Side.CURRENT_ROW && frame.unit() != Frame.Unit.ROWS));
    }

    private static Plan rewrite(Plan.Window window, Ids ids) {
        Rereads input = new Rereads(window.input(), ids);
        Rereads.Reading grouped = input.another();
        List<Plan.Assignment> constants = new ArrayList<>();
        Function<Expression, Column> asColumn = expression -> {
            if (expression instanceof Column column) {
                return grouped.of(column);
            }
            constants.add(new Plan.Assignment(ids.column("argument", expression.type()), expression));
            return constants.getLast().column();
        };
        List<AggregateCall> calls = new ArrayList<>();
        for (WindowCall call : window.calls()) {
            Expression filter = call.filter();
            calls.add(new AggregateCall(
                    call.output(),
                    Objects.requireNonNull(call.aggregate()),
                    call.arguments().stream().map(asColumn).toList(),
                    call.distinct(),
                    filter == null ? null : asColumn.apply(filter)));
        }
        List<Column> keys = keys(window);
        Plan groups = new Plan.Aggregate(
                Plans.extend(grouped.plan(), constants),
                keys.stream().map(grouped::of).toList(),
                calls);
        List<Expression> conditions = keys.stream()
                .<Expression>map(key -> new Expression.Comparison(Relation.NOT_DISTINCT, key, grouped.of(key)))
                .toList();
        return input.around(
                Plans.keep(new Plan.Join(JoinKind.INNER, input.original(), groups, conditions), window.output()));
    }
}
