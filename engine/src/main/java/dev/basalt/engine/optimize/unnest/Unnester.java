package dev.basalt.engine.optimize.unnest;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Guards;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Filter;
import dev.basalt.engine.plan.Plan.GroupLimit;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.Limit;
import dev.basalt.engine.plan.Plan.Mark;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plan.Sort;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns each join whose right input reads the left one's columns into ordinary joins, innermost first; the columns of
 * queries further out are constants meanwhile. The first of these that applies is used:
 *
 * <ol>
 *   <li>{@link OneRow}, for an aggregate without keys or a SELECT without FROM;
 *   <li>{@link Lateral}, for the elements of an outer row's list;
 *   <li>{@link PullUp}, which makes the correlated predicates conditions of the join;
 *   <li>{@link PushDown}, which always applies, but reads the outer rows a second time.
 * </ol>
 *
 * The result has all columns of the original, and may have more.
 */
public final class Unnester {
    private static final int LONG_CHAIN = 16;

    private final Ids ids;

    private Unnester(Ids ids) {
        this.ids = ids;
    }

    /** Takes a plan as it was bound, before any dynamic filter is planned. */
    public static Plan unnest(Plan plan, Ids ids) {
        return new Unnester(ids).rewrite(plan);
    }

    private Plan rewrite(Plan original) {
        List<Join> chain = new ArrayList<>();
        for (Plan node = original;
                node instanceof Join join && (join.kind() == JoinKind.SINGLE || join.kind() == JoinKind.MARK);
                node = join.left()) {
            chain.add(join);
        }
        if (chain.size() > LONG_CHAIN) {
            return rewriteChain(chain.reversed());
        }
        Plan sunk = original instanceof Filter filter ? sink(filter) : original;
        Plan plan = Plans.mapInputs(sunk, this::rewrite);
        return plan instanceof Join join && isDependent(join) ? unnestJoin(join).plan() : plan;
    }

    /**
     * Unnests the subqueries of a long select list, lowest first. Their results are computed together at the end, where a projection
     * after each would list the columns of all before it.
     */
    private Plan rewriteChain(List<Join> chain) {
        Plan plan = rewrite(chain.getFirst().left());
        Map<Column, Plan.Assignment> postponed = new LinkedHashMap<>();
        for (Join link : chain) {
            Plan right = rewrite(link.right());
            if (Stream.concat(Plans.outerColumns(right).stream(), Expressions.columns(Plans.expressions(link)).stream())
                    .anyMatch(postponed::containsKey)) {
                plan = Plans.extend(plan, List.copyOf(postponed.values()));
                postponed.clear();
            }

            Join join = link.with(plan, right, link.conditions());
            OneRow.Extended next = isDependent(join) ? unnestJoin(join) : new OneRow.Extended(join, List.of());
            plan = next.input();
            next.added().forEach(assignment -> postponed.put(assignment.column(), assignment));
        }
        return Plans.extend(plan, List.copyOf(postponed.values()));
    }

    private OneRow.Extended unnestJoin(Join dependent) {
        Join join = asksOnlyForExistence(dependent)
                ? dependent.with(dependent.left(), existence(dependent.right()), List.of())
                : dependent;
        Correlation correlation = Correlation.of(join);
        if (correlation.columns().isEmpty()) {
            return new OneRow.Extended(join, List.of());
        }
        OneRow.Extended oneRow = OneRow.unnest(join, correlation, ids);
        if (oneRow != null) {
            return oneRow;
        }
        Plan plan = Lateral.unnest(join);
        if (plan == null) {
            plan = PullUp.unnest(join, correlation, ids);
        }
        return new OneRow.Extended(plan != null ? plan : PushDown.unnest(join, correlation, ids), List.of());
    }

    private static boolean isDependent(Join join) {
        return !Correlation.of(join).columns().isEmpty();
    }

    /** Moves WHERE's conjuncts below a lateral join, whose left input would otherwise be copied as a cross product. */
    private static Plan sink(Filter filter) {
        if (!(filter.input() instanceof Join join) || !hasDependentOnLeftEdge(join)) {
            return filter;
        }
        Set<Column> added = new HashSet<>(join.right().output());
        if (join.mark() != null) {
            added.add(join.mark().column());
        }
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(filter.condition())) {
            boolean movable =
                    Collections.disjoint(Expressions.columns(conjunct), added) && !Expressions.isVolatile(conjunct);
            if (movable && Guards.mustWait(conjunct, join.left())) {
                below.add(new Expression.Prefilter(conjunct));
                above.add(conjunct);
            } else {
                (movable ? below : above).add(conjunct);
            }
        }
        return Plans.filter(join.with(Plans.filter(join.left(), below), join.right(), join.conditions()), above);
    }

    private static boolean hasDependentOnLeftEdge(Join join) {
        return !join.kind().keepsUnmatchedRight()
                && (isDependent(join) || (join.left() instanceof Join below && hasDependentOnLeftEdge(below)));
    }

    private static boolean asksOnlyForExistence(Join join) {
        Mark mark = join.mark();
        return !join.kind().outputsRight()
                && join.conditions().isEmpty()
                && (mark == null || mark.test().equals(Expressions.TRUE));
    }

    /** The plan without the nodes on top that cannot change whether it has a row. */
    private static Plan existence(Plan plan) {
        return switch (plan) {
            case Project project -> existence(project.input());
            case Sort sort -> existence(sort.input());
            case Plan.Window window -> existence(window.input());
            case Limit limit when limit.limit() > 0 && limit.offset() == 0 -> existence(limit.input());
            case GroupLimit limit when limit.limit() > 0 && limit.offset() == 0 -> existence(limit.input());
            case Aggregate aggregate when !aggregate.keys().isEmpty() -> existence(aggregate.input());
            default -> plan;
        };
    }
}
