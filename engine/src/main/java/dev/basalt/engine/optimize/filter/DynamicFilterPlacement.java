package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.evaluate.ExpressionBounds;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.DynamicFilter;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinBound;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each operator that can learn a filter at run time an id, and finds the scans that may use it. A filter is optional,
 * so it may go wherever removing <em>any</em> of the rows that it rejects leaves the producer's result the same.
 *
 * <pre>{@code Join(on a = b, Scan(a), right)   =>   Join(produces 1 from b, Scan(a) where dynamic filter 1 on a, right)}</pre>
 */
public final class DynamicFilterPlacement {
    /** A filter passes no more joins than this, since in a longer chain the filters would grow with its square. */
    private static final int MOST_JOINS_PASSED = 20;

    /** Filters on more keys of one join than this would remove hardly any more rows. */
    private static final int MOST_FILTERS_PER_JOIN = 32;

    /** A live filter tightens while its producer's pipeline runs, so it is of use only to the scan of that pipeline. */
    private final boolean live;

    private final boolean mayPassNull;
    private boolean placed;
    private int joinsAbove;

    private DynamicFilterPlacement(boolean live, boolean mayPassNull) {
        this.live = live;
        this.mayPassNull = mayPassNull;
    }

    public static Plan apply(Plan plan, List<Column> columns, Ids ids) {
        return Plans.rewriteUp(plan, node -> switch (node) {
            case Join join
            when !join.kind().keepsUnmatchedLeft() -> SpanJoins.withFilter(fromJoin(join, ids), plan, columns, ids);
            case Plan.TopN top -> fromTopN(top, ids);
            case Plan.Aggregate aggregate when isOnlyExtremes(aggregate) -> fromExtremes(aggregate, ids);
            default -> node;
        });
    }

    private static Join fromJoin(Join join, Ids ids) {
        Plan left = join.left();
        List<Plan.JoinFilter> filters = new ArrayList<>();
        for (Expression.Comparison test : testsOf(join)) {
            // Where the function fails, the row matches nothing.
            boolean isComputed = !isColumnInDisguise(test.left());
            if (filters.size() < MOST_FILTERS_PER_JOIN
                    && (!isComputed || (!test.relation().seesNulls() && ExpressionBounds.isBounded(test.left())))) {
                int id = ids.next();
                DynamicFilterPlacement placement =
                        new DynamicFilterPlacement(false, test.relation().seesNulls());
                left = placement.push(
                        left, new DynamicFilter(id, isComputed ? Expressions.attempt(test.left()) : test.left()));
                if (placement.placed) {
                    filters.add(new Plan.JoinFilter(id, test.right(), test.relation()));
                }
            }
        }
        return new Join(join.kind(), left, join.right(), join.conditions(), join.mark(), List.copyOf(filters));
    }

    /** The plan with a filter that rejects NULL in its scans, or null if it reaches none. */
    static @Nullable Plan place(Plan plan, DynamicFilter filter) {
        DynamicFilterPlacement placement = new DynamicFilterPlacement(false, false);
        Plan result = placement.push(plan, filter);
        return placement.placed ? result : null;
    }

    /** The join's keys and inequalities, each with its left input's side on the left. Beside keys, only an order of times is likely to prune. */
    private static List<Expression.Comparison> testsOf(Join join) {
        List<Expression.Comparison> tests = new ArrayList<>();
        JoinKey.of(join).forEach(key -> tests.add(key.condition()));
        boolean hasKeys = !tests.isEmpty();
        for (Expression condition : join.conditions()) {
            JoinBound.of(condition, join.left().outputSet(), join.right().outputSet())
                    .filter(bound -> bound.passesNull() == JoinBound.Side.NEITHER
                            && !Expressions.mayCall(bound.right(), Trait.USER_CODE))
                    .filter(bound -> hasKeys
                            ? bound.left().type().isTimestamp()
                                    || bound.left().type().equals(Type.DATE)
                            : !bound.left().type().isNested())
                    .ifPresent(bound -> tests.add(new Expression.Comparison(
                            bound.relation(), bound.left(), Expressions.attempt(bound.right()))));
        }
        return tests;
    }

    private static Plan fromTopN(Plan.TopN top, Ids ids) {
        SortKey first = top.keys().getFirst();
        int id = ids.next();
        DynamicFilterPlacement placement = new DynamicFilterPlacement(true, first.nullsFirst());
        Expression filter = new DynamicFilter(id, first.column());
        Plan input = placement.push(top.input(), filter);
        // Without a scan to reach, the filter can still spare a projection the rows that cannot make the cut.
        if (!placement.placed
                && input instanceof Plan.Project project
                && first.column().equals(project.definition(first.column()))) {
            input = Plans.withInput(project, new Plan.Filter(project.input(), filter));
            placement.placed = true;
        }
        return placement.placed ? new Plan.TopN(input, top.keys(), top.limit(), top.offset(), id) : top;
    }

    /**
     * For an aggregation of only {@code min} and {@code max}. A row matters if it could change any one of them, so their filters
     * are ORed, and must reach a scan together.
     */
    private static Plan fromExtremes(Plan.Aggregate aggregate, Ids ids) {
        List<Integer> filters = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            filters.add(ids.next());
            conditions.add(new DynamicFilter(filters.getLast(), call.arguments().getFirst()));
        }
        DynamicFilterPlacement placement = new DynamicFilterPlacement(true, false);
        Plan input = placement.push(aggregate.input(), Expressions.or(conditions));
        return placement.placed
                ? new Plan.Aggregate(input, List.of(), aggregate.calls(), List.copyOf(filters))
                : aggregate;
    }

    private static boolean isOnlyExtremes(Plan.Aggregate aggregate) {
        return aggregate.keys().isEmpty()
                && !aggregate.calls().isEmpty()
                && aggregate.calls().stream()
                        .allMatch(call -> !call.distinct()
                                && call.filter() == null
                                && (call.function().has(Trait.MINIMUM)
                                        || call.function().has(Trait.MAXIMUM)));
    }

    private Plan push(Plan plan, Expression filter) {
        Set<Column> columns = Expressions.columns(filter);
        return switch (plan) {
            case Plan.Scan scan -> {
                placed = true;
                List<Expression> filters = new ArrayList<>(scan.filters());
                filters.add(filter);
                yield scan.withFilters(filters);
            }
            case Plan.Filter below -> through(below, filter, true);
            case Plan.Unnest unnest -> through(unnest, filter, Collections.disjoint(columns, unnest.added()));
            case Plan.Sort sort -> through(sort, filter, !live);
            case Plan.Aggregate aggregate ->
                through(aggregate, filter, !live && aggregate.keys().containsAll(columns));
            case Plan.GroupLimit limit ->
                through(limit, filter, !live && limit.groups().containsAll(columns));
            case Plan.Window window ->
                through(window, filter, !live && window.partition().containsAll(columns));
            case Plan.Project project -> {
                boolean passes = columns.stream()
                        .map(project::definition)
                        .allMatch(source -> source != null && isColumnInDisguise(source));
                yield passes
                        ? through(
                                project,
                                Expressions.substitution(project::definition).apply(filter),
                                true)
                        : project;
            }
            case Join join -> {
                joinsAbove++;
                Plan result = joinsAbove > MOST_JOINS_PASSED ? join : throughJoin(join, filter, columns);
                joinsAbove--;
                yield result;
            }
            case Plan.Union union ->
                new Plan.Union(
                        union.output(),
                        union.branches().stream()
                                .map(branch -> new Plan.Branch(
                                        push(
                                                branch.plan(),
                                                Expressions.substitute(filter, Plans.renaming(union, branch))),
                                        branch.columns()))
                                .toList());
            case Plan.MaterializedCte share ->
                new Plan.MaterializedCte(share.id(), share.definition(), push(share.body(), filter));
            case Plan.Limit unused -> plan;
            case Plan.Write write -> plan;
            case Plan.TopN topN -> plan;
            case Plan.CteScan sharedScan -> plan;
            case Plan.Values values -> plan;
            case Plan.Recursion recursion -> plan;
        };
    }

    private Plan through(Plan.Unary plan, Expression filter, boolean passes) {
        return passes ? Plans.withInput(plan, push(plan.input(), filter)) : plan;
    }

    /**
     * Pushes a filter through a join. It enters a side that an outer join pads with NULLs only if it rejects NULL, since removing
     * a row there makes NULLs appear in its place. A filter on a join key is also copied to the other side's key, unless the join
     * keeps that side's unmatched rows.
     */
    private Plan throughJoin(Join join, Expression filter, Set<Column> columns) {
        JoinKind kind = join.kind();
        Plan left = join.left();
        Plan right = join.right();
        boolean onLeft = left.output().containsAll(columns);
        boolean onRight = right.output().containsAll(columns) && kind != JoinKind.SINGLE;
        if (onLeft && !(kind.padsLeft() && mayPassNull)) {
            left = push(left, filter);
        } else if (onRight && !live && !(kind.padsRight() && mayPassNull)) {
            right = push(right, filter);
        }
        for (JoinKey key : JoinKey.of(join)) {
            if (!(key.left() instanceof Column leftKey && key.right() instanceof Column rightKey)) {
                continue;
            }
            if (columns.equals(Set.of(leftKey)) && !live && !kind.padsLeft() && kind != JoinKind.SINGLE) {
                right = push(right, Expressions.substitute(filter, Map.of(leftKey, rightKey)));
            } else if (columns.equals(Set.of(rightKey)) && !kind.padsRight()) {
                left = push(left, Expressions.substitute(filter, Map.of(rightKey, leftKey)));
            }
        }
        return join.with(left, right, join.conditions());
    }

    /** A column, perhaps under lossless casts: cheap, unable to fail, NULL just for NULL, and equal for equal values. */
    private static boolean isColumnInDisguise(Expression expression) {
        return expression instanceof Column
                || (expression instanceof Expression.Cast cast
                        && Casts.isLossless(cast.input().type(), cast.type())
                        && isColumnInDisguise(cast.input()));
    }
}
