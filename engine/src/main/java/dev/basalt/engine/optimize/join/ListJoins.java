package dev.basalt.engine.optimize.join;

import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Type;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a key to a join that searches a list, so that it need not test every pair.
 *
 * <pre>{@code Join(list_contains(list, a), l, r)   =>   Join(a = element, l, Unnest(element of list_distinct(list), r))}</pre>
 */
public final class ListJoins {
    /** Unnesting and hashing an element takes about as long as comparing it with so many values. */
    private static final int LEAST_VALUES = 16;

    private final Ids ids;

    private ListJoins(Ids ids) {
        this.ids = ids;
    }

    public static Plan apply(Plan plan, List<Column> columns, Ids ids) {

        return Plans.contains(plan, node -> node instanceof Join join && listSearch(join) != null)
                ? new ListJoins(ids).unnestLists(plan, lists(columns.stream()))
                : plan;
    }

    /** {@code readAbove} has the columns with lists that the plan's parents read. */
    private Plan unnestLists(Plan plan, Set<Column> readAbove) {
        Stream<Column> own = switch (plan) {
            case Plan.Union union -> union.branches().stream().flatMap(branch -> branch.columns().stream());
            case Plan.Recursion recursion ->
                Stream.concat(recursion.anchor().columns().stream(), recursion.step().columns().stream());
            case Plan.MaterializedCte cte -> Plans.sharedColumns(cte.body(), cte.id()).stream();
            default -> Expressions.columns(Plans.expressions(plan)).stream();
        };
        Set<Column> read = lists(Stream.concat(readAbove.stream(), own));
        Plan rewritten = Plans.mapInputs(plan, input -> unnestLists(input, read));
        Expression.Call search = rewritten instanceof Join join ? listSearch(join) : null;
        return search == null ? rewritten : unnested((Join) rewritten, search, readAbove);
    }

    private static Set<Column> lists(Stream<Column> columns) {
        return columns.filter(column -> column.type().contains(Type::isList)).collect(Collectors.toSet());
    }

    /** Estimates do not count, since one that is too low would leave a loop over all pairs. */
    private static boolean hasFewRows(Plan plan) {
        return switch (plan) {
            case Plan.Values values -> values.rows().size() < LEAST_VALUES;
            case Plan.Scan scan ->
                scan.source().splitCount() == 1 && scan.source().exactRows(0).orElse(LEAST_VALUES) < LEAST_VALUES;
            case Plan.Aggregate aggregate -> aggregate.keys().isEmpty() || hasFewRows(aggregate.input());
            case Plan.Limit limit -> limit.limit() < LEAST_VALUES;
            case Plan.TopN top -> top.limit() < LEAST_VALUES;
            case Plan.Project project -> hasFewRows(project.input());
            case Plan.Filter filter -> hasFewRows(filter.input());
            case Join join -> join.kind() == JoinKind.SINGLE && hasFewRows(join.left());
            default -> false;
        };
    }

    /** A condition that searches a list, if the join has no key. Like a key, it is then computed for all rows, so no other may guard it. */
    private static Expression.@Nullable Call listSearch(Join join) {
        for (Expression condition : join.conditions()) {
            if (condition instanceof Expression.Call call
                    && searchesList(call)
                    && (join.conditions().size() == 1
                            || call.arguments().stream().noneMatch(Expressions::canFail))
                    && JoinKey.of(join).isEmpty()) {
                return call;
            }
        }
        return null;
    }

    private static boolean searchesList(Expression.Call call) {
        if (call.arguments().size() != 2 || call.function().has(Trait.USER_CODE)) {
            return false;
        }
        Type list = call.arguments().getFirst().type();
        return list.kind() == Type.Kind.LIST
                && list.element().equals(call.arguments().getLast().type())
                && list.element().isOwnKey()
                && Functions.plays(call.function().signature().name(), Role.TESTS_MEMBERSHIP);
    }

    /**
     * A row with the list comes once for each distinct element. So the join must not keep that side's unmatched rows, or count them. Nor may
     * the rows take a list along, which a spill would write for each element.
     */
    private Plan unnested(Join join, Expression.Call call, Set<Column> readAbove) {
        Expression list = call.arguments().getFirst();
        JoinKey sides = JoinKey.of(
                        Expressions.equal(list, call.arguments().getLast()),
                        join.left().outputSet(),
                        join.right().outputSet())
                .orElse(null);
        boolean isOnRight = sides != null && sides.right().equals(list);
        JoinKind kind = join.kind();
        if (sides == null
                || (isOnRight
                        ? kind.keepsUnmatchedRight() || !kind.outputsLeft()
                        : kind != JoinKind.INNER && kind != JoinKind.RIGHT)) {
            return join;
        }
        Column element = ids.column("element", list.type().element());
        List<Expression> conditions = Expressions.mapAll(
                join.conditions(),
                condition -> condition.equals(call)
                        ? Expressions.equal(call.arguments().getLast(), element)
                        : condition);
        Plan withList = isOnRight ? join.right() : join.left();
        Plan values = isOnRight ? join.left() : join.right();
        Set<Column> dropped = lists(withList.output().stream());
        Plan.Mark mark = join.mark();
        if (hasFewRows(values)
                || !Collections.disjoint(dropped, readAbove)
                || !Collections.disjoint(dropped, Expressions.columns(conditions))
                || (mark != null && !Collections.disjoint(dropped, Expressions.columns(mark.test())))) {
            return join;
        }
        Plan elements = without(
                new Plan.Unnest(
                        withList, List.of(Expressions.call("list_distinct", list)), List.of(element), null, false),
                dropped);
        return without(
                join.with(isOnRight ? values : elements, isOnRight ? elements : values, conditions), Set.of(element));
    }

    private static Plan without(Plan plan, Set<Column> dropped) {
        return Plans.keep(
                plan,
                plan.output().stream()
                        .filter(column -> !dropped.contains(column))
                        .toList());
    }
}
