package dev.basalt.engine.bind.from;

import dev.basalt.engine.bind.query.WindowBinder;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinBound;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Rewrites the joins that depend on an order into windows and ordinary joins. */
final class OrderedJoins {
    private OrderedJoins() {}

    /** A full join on the rows' numbers. */
    static Plan positional(Plan left, Plan right, Ids ids) {
        Column leftIndex = ids.column("position", Type.BIGINT);
        Column rightIndex = ids.copy(leftIndex);
        Column index = ids.copy(leftIndex);
        Plan pairs = new Join(
                JoinKind.FULL,
                WindowBinder.numbered(left, List.of(), leftIndex),
                WindowBinder.numbered(right, List.of(), rightIndex),
                List.of(Expressions.equal(leftIndex, rightIndex)));
        Assignment either = new Assignment(index, new Expression.Coalesce(List.of(leftIndex, rightIndex)));
        return new Plan.Sort(Plans.extend(pairs, List.of(either)), List.of(SortKey.ascending(index)));
    }

    /**
     * Of a left row's matches, keeps the nearest by the join's one inequality. Each right row is given the value of the next with
     * the same keys, and matches only the left rows that the next does not: a range join.
     */
    static Plan asOf(Join join, Ids ids) {
        Set<Column> left = Set.copyOf(join.left().output());
        Set<Column> right = Set.copyOf(join.right().output());
        List<JoinBound> bounds = new ArrayList<>();
        List<Expression> keys = new ArrayList<>();
        boolean pairwise = false;
        for (Expression condition : join.conditions()) {
            Set<Column> columns = Expressions.columns(condition);
            Optional<JoinBound> bound =
                    JoinBound.of(condition, left, right).filter(found -> found.passesNull() == JoinBound.Side.NEITHER);
            Optional<JoinKey> key = JoinKey.of(condition, left, right);
            if (bound.isPresent()) {
                bounds.add(bound.get());
            } else if (key.isPresent()) {
                keys.add(key.get().right());
            } else if (Collections.disjoint(columns, left)) {
                keys.add(condition);
            } else {
                pairwise |= !Collections.disjoint(columns, right);
            }
        }
        if (bounds.size() != 1) {
            throw ErrorCode.BINDING.error(
                    "an ASOF join needs exactly one inequality between its sides, not " + bounds.size());
        }
        if (!join.kind().outputsRight()) {
            return join;
        }
        JoinBound bound = bounds.getFirst();
        ProjectionBuilder projection = new ProjectionBuilder(join.right(), ids);
        join.right().output().forEach(column -> projection.add(column, column.name()));
        Column value = projection.add(bound.right(), "key");
        if (pairwise) {
            return nearestPairs(
                    join.with(join.left(), projection.build(), join.conditions()),
                    new SortKey(value, bound.isUpper(), false),
                    ids);
        }
        List<Column> partition =
                keys.stream().map(key -> projection.add(key, "key")).distinct().toList();
        Column next = ids.column("next", value.type());
        WindowCall lead = WindowCall.ofNext(next, value);
        Plan spans = new Plan.Window(
                projection.build(), partition, List.of(new SortKey(value, !bound.isUpper(), false)), List.of(lead));
        List<Expression> conditions = new ArrayList<>(join.conditions());
        conditions.add(new Expression.Or(List.of(
                new Expression.IsNull(next),
                new Expression.Comparison(bound.relation().negated(), bound.left(), next))));
        return join.with(join.left(), spans, conditions);
    }

    /** Where a further condition reads both sides, the nearest row is known only among a left row's own matches. */
    private static Plan nearestPairs(Join join, SortKey nearestFirst, Ids ids) {
        if (join.kind().keepsUnmatchedRight()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "an ASOF " + join.kind() + " join is not supported with a further condition on both sides");
        }
        Column number = ids.column("position", Type.BIGINT);
        Plan pairs = join.with(WindowBinder.numbered(join.left(), List.of(), number), join.right(), join.conditions());
        return new Plan.GroupLimit(pairs, List.of(number), List.of(nearestFirst), 1, 0);
    }
}
