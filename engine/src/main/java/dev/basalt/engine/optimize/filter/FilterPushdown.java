package dev.basalt.engine.optimize.filter;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Guards;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Branch;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves each condition as far down as it can go without changing the result, into a scan if it can. Conditions keep their order,
 * inner ones first. One that can fail stays after its {@link Guards}, and its prefilter goes on down.
 *
 * <pre>{@code Filter(a > 1, Project(a, Scan))   =>   Project(a, Scan where a > 1)}</pre>
 */
public final class FilterPushdown {
    /**
     * Bounds how much a condition may grow when a projection's expressions are substituted into it. It would double at each
     * projection that uses a column twice.
     */
    private static final int MOST_GROWTH = 200;

    /**
     * A chain of this many nodes, as chained CTEs make, counts as long. Large conditions are not pushed down a long chain, and
     * neither are more than {@link #MOST_CARRIED} at once. Taking all of them through every node would take cubic time.
     */
    private static final int LONG_CHAIN = 64;

    private static final int MOST_CARRIED = 16;

    private FilterPushdown() {}

    public static Plan apply(Plan plan) {
        return push(plan, List.of());
    }

    /** The plan's rows that pass the conditions, none of which is volatile. */
    public static Plan push(Plan plan, List<Expression> conditions) {
        if (conditions.stream()
                .anyMatch(condition -> condition instanceof Expression.Constant(Value value) && !value.isTrue())) {
            return Plan.Values.empty(plan.output());
        }
        return switch (plan) {
            case Plan.Scan scan -> {
                Set<Expression> filters = new LinkedHashSet<>(scan.filters());
                filters.addAll(conditions);
                yield scan.withFilters(List.copyOf(filters));
            }
            case Plan.Filter filter -> throughFilter(filter, conditions);
            case Plan.Project project -> throughProject(project, conditions);
            case Plan.Join join -> JoinPushdown.push(join, conditions);
            case Plan.Unnest unnest ->
                through(
                        unnest,
                        conditions,
                        condition -> Collections.disjoint(Expressions.columns(condition), unnest.added()));
            case Plan.Sort sort -> through(sort, conditions, expression -> true);
            case Plan.Aggregate aggregate ->
                through(aggregate, conditions, condition -> readsOnlyKeys(condition, aggregate.keys()));
            case Plan.GroupLimit limit ->
                through(limit, conditions, condition -> readsOnlyKeys(condition, limit.groups()));
            case Plan.Window window ->
                through(window, conditions, condition -> readsOnlyKeys(condition, window.partition()));
            case Plan.Union union ->
                new Plan.Union(
                        union.output(),
                        union.branches().stream()
                                .map(branch -> new Branch(
                                        push(branch.plan(), substitute(conditions, Plans.renaming(union, branch))),
                                        branch.columns()))
                                .toList());
            case Plan.MaterializedCte share ->
                new Plan.MaterializedCte(share.id(), apply(share.definition()), push(share.body(), conditions));
            case Plan.Limit unused -> Plans.filter(Plans.mapInputs(plan, FilterPushdown::apply), conditions);
            case Plan.Write write -> Plans.filter(Plans.mapInputs(plan, FilterPushdown::apply), conditions);
            case Plan.TopN topN -> Plans.filter(Plans.mapInputs(plan, FilterPushdown::apply), conditions);
            case Plan.Values values -> Plans.filter(Plans.mapInputs(plan, FilterPushdown::apply), conditions);
            case Plan.CteScan sharedScan -> Plans.filter(Plans.mapInputs(plan, FilterPushdown::apply), conditions);
            case Plan.Recursion recursion -> Plans.filter(Plans.mapInputs(plan, FilterPushdown::apply), conditions);
        };
    }

    private static Plan throughFilter(Plan.Filter filter, List<Expression> conditions) {
        Split split = new Split(filter.input(), false);
        Stream.concat(Expressions.conjuncts(filter.condition()).stream(), conditions.stream())
                .forEach(condition -> split.add(condition, Expressions.isVolatile(condition) ? null : condition));
        return Plans.filter(split.pushed(), split.above);
    }

    private static Plan throughProject(Plan.Project project, List<Expression> conditions) {
        if (conditions.size() > MOST_CARRIED && startsLongChain(project)) {
            return Plans.filter(push(project, List.of()), conditions);
        }
        UnaryOperator<Expression> substitution = Expressions.substitution(project::definition);
        Split split = new Split(project.input(), false);
        for (Expression condition : conditions) {
            Expression rewritten = substitution.apply(condition);
            // A branch of a union that gives a constant there may then be dropped.
            rewritten =
                    Expressions.firstColumns(rewritten, 1).isEmpty() ? ConstantFolding.simplify(rewritten) : rewritten;
            long growth = (long) Expressions.size(rewritten) - Expressions.size(condition);
            boolean stays = growth > MOST_GROWTH
                    || (growth > 0 && Expressions.isLarge(rewritten) && startsLongChain(project))
                    || Expressions.isVolatile(rewritten);
            split.add(condition, stays ? null : rewritten);
        }
        return Plans.filter(new Plan.Project(split.pushed(), project.assignments()), split.above);
    }

    private static Plan through(Plan.Unary plan, List<Expression> conditions, Predicate<Expression> passes) {
        // A key that goes into a grouping also comes out of it, unless an OFFSET skips all of its rows.
        boolean removesValues = (plan instanceof Plan.Unnest unnest && !unnest.outer())
                || (plan instanceof Plan.GroupLimit limit && (limit.offset() > 0 || limit.limit() == 0));
        Split split = new Split(plan.input(), removesValues);
        conditions.forEach(condition -> split.add(condition, passes.test(condition) ? condition : null));
        return Plans.filter(Plans.withInput(plan, split.pushed()), split.above);
    }

    /** Equal keys of some types can still be told apart, as 0.0 and -0.0 can; a condition on those could split a group. */
    private static boolean readsOnlyKeys(Expression condition, List<Column> keys) {
        return !keys.isEmpty()
                && Expressions.columns(condition).stream()
                        .allMatch(
                                column -> keys.contains(column) && column.type().isOwnKey());
    }

    private static List<Expression> substitute(List<Expression> conditions, Map<Column, Column> renaming) {
        return Expressions.mapAll(conditions, Expressions.substitution(renaming::get));
    }

    private static boolean startsLongChain(Plan plan) {
        Plan node = plan;
        for (int length = 0; length < LONG_CHAIN; length++) {
            if (!(node instanceof Plan.Unary unary)) {
                return false;
            }
            node = unary.input();
        }
        return true;
    }

    /** Sorts conditions, in their order, into those that go to a node's input and those that stay above the node. */
    private static final class Split {
        private final Plan input;
        private final boolean nodeGuards;
        private final List<Expression> below = new ArrayList<>();
        private final List<Expression> above = new ArrayList<>();

        Split(Plan input, boolean nodeGuards) {
            this.input = input;
            this.nodeGuards = nodeGuards;
        }

        /** {@code moved} is the condition in terms of the input, or null if it would be wrong there. */
        void add(Expression condition, @Nullable Expression moved) {
            if (moved == null) {
                above.add(condition);
            } else if ((nodeGuards || !above.isEmpty()) && Guards.mustWait(moved, input)) {
                below.add(new Expression.Prefilter(moved));
                above.add(condition);
            } else {
                below.addAll(Expressions.conjuncts(moved));
            }
        }

        Plan pushed() {
            return push(input, below);
        }
    }
}
