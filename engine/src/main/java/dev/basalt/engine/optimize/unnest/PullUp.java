package dev.basalt.engine.optimize.unnest;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Guards;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.CteScan;
import dev.basalt.engine.plan.Plan.Filter;
import dev.basalt.engine.plan.Plan.GroupLimit;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.Limit;
import dev.basalt.engine.plan.Plan.MaterializedCte;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plan.Scan;
import dev.basalt.engine.plan.Plan.Sort;
import dev.basalt.engine.plan.Plan.TopN;
import dev.basalt.engine.plan.Plan.Union;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Unnests a subquery by lifting its correlated predicates and projections to the join, which needs no domain. They pass
 * filters, projections and the preserved side of joins freely. An aggregate, window or limit lets only equalities pass, whose
 * inner sides become its grouping keys.
 *
 * <pre>
 * mark join(outer, filter k = outer.k and v &lt;&gt; outer.v and p (t))
 * mark join on k = outer.k and v &lt;&gt; outer.v (outer, filter p (t))
 * </pre>
 */
final class PullUp {
    private final Correlation correlation;
    private final Ids ids;

    /**
     * A plan without correlation. For one outer row, the original is its rows that pass the conditions.
     *
     * @param postponed the columns of the original that it lacks, to be computed after the conditions have passed
     */
    record Pulled(Plan plan, List<Expression> conditions, Map<Column, Expression> postponed) {
        Expression resolve(Expression expression) {
            return postponed.isEmpty() ? expression : Expressions.substitute(expression, postponed);
        }

        Pulled over(Plan other) {
            return new Pulled(other, conditions, postponed);
        }

        /** Whether the plan has every column that the node reads. */
        boolean serves(Plan node) {
            return Collections.disjoint(Expressions.columns(Plans.expressions(node)), postponed.keySet());
        }
    }

    /** The input of a grouping node, whose conditions read no columns of it but {@code keys}. */
    private record Keyed(Pulled input, List<Column> keys) {}

    PullUp(Correlation correlation, Ids ids) {
        this.correlation = correlation;
        this.ids = ids;
    }

    /** Null if something stops the correlation on its way up. */
    static @Nullable Plan unnest(Join join, Correlation correlation, Ids ids) {
        Pulled right = new PullUp(correlation, ids).pull(join.right());
        if (right == null) {
            return null;
        }
        Join resolved = (Join) Plans.mapExpressions(join, right::resolve);
        List<Expression> conditions = new ArrayList<>(right.conditions());
        conditions.addAll(resolved.conditions());
        if (!join.kind().outputsRight() || right.postponed().isEmpty()) {
            return resolved.with(join.left(), right.plan(), conditions);
        }
        Plan input = right.plan();
        Expression matched = Expressions.TRUE;
        if (join.kind().padsRight()) {
            Column marker = ids.column("matched", Type.BOOLEAN);
            input = Plans.extend(input, List.of(new Assignment(marker, Expressions.TRUE)));
            matched = marker;
        }
        List<Assignment> computed = new ArrayList<>();
        for (Map.Entry<Column, Expression> entry : right.postponed().entrySet()) {
            Column column = entry.getKey();
            computed.add(
                    new Assignment(column, OneRow.when(matched, entry.getValue(), Expressions.nullOf(column.type()))));
        }
        return Plans.extend(resolved.with(join.left(), input, conditions), computed);
    }

    /**
     * Adds the correlated columns to the aggregate's keys, so that an outer row matches only the groups that the subquery would
     * have given for it.
     */
    @Nullable
    Pulled group(Aggregate aggregate) {
        Keyed keyed = keyed(aggregate, aggregate.keys());
        return keyed == null
                ? null
                : new Pulled(
                        new Aggregate(keyed.input().plan(), keyed.keys(), aggregate.calls()),
                        keyed.input().conditions(),
                        Map.of());
    }

    private @Nullable Pulled pull(Plan plan) {
        if (!correlation.isIn(plan)) {
            return new Pulled(plan, List.of(), Map.of());
        }
        return switch (plan) {
            case Filter filter -> pullFilter(filter);
            case Project project -> pullProject(project);
            case Join join -> pullJoin(join);
            case Aggregate aggregate -> aggregate.keys().isEmpty() ? null : group(aggregate);
            case Limit limit -> pullLimit(SortedInput.asGroupLimit((Plan.Unary) plan));
            case TopN topN -> pullLimit(SortedInput.asGroupLimit((Plan.Unary) plan));
            case GroupLimit groupLimit -> pullLimit(SortedInput.asGroupLimit((Plan.Unary) plan));
            case Sort sort -> {
                Pulled input = pull(sort.input());
                yield input == null || !input.serves(sort) ? null : input.over(new Sort(input.plan(), sort.keys()));
            }
            case Plan.Unnest unnest -> {
                Pulled input =
                        correlation.isInNode(unnest) || unnest.lists().stream().anyMatch(Expressions::canFail)
                                ? null
                                : pull(unnest.input());
                yield input == null || !input.serves(unnest) ? null : input.over(Plans.withInput(unnest, input.plan()));
            }
            case MaterializedCte share -> {
                Pulled body = correlation.isIn(share.definition()) ? null : pull(share.body());
                yield body == null ? null : body.over(new MaterializedCte(share.id(), share.definition(), body.plan()));
            }
            case Plan.Window window -> {
                Keyed keyed = keyed(window, window.partition());
                yield keyed == null
                        ? null
                        : keyed.input()
                                .over(new Plan.Window(
                                        keyed.input().plan(), keyed.keys(), window.order(), window.calls()));
            }
            case Scan scan -> null;
            case Values values -> null;
            case Union union -> null;
            case CteScan sharedScan -> null;
            case Plan.Recursion recursion -> null;
            case Plan.Write write -> null;
        };
    }

    private @Nullable Pulled pullFilter(Filter filter) {
        Pulled input = pull(filter.input());
        if (input == null) {
            return null;
        }
        List<Expression> lifted = new ArrayList<>(input.conditions());
        List<Expression> own = split(Expressions.conjuncts(filter.condition()), input, lifted);
        return new Pulled(Plans.filter(input.plan(), own), lifted, input.postponed());
    }

    /** Adds to {@code lifted} the conjuncts that have to go up, and those that they guard. Returns the others. */
    private List<Expression> split(List<Expression> conjuncts, Pulled input, List<Expression> lifted) {
        List<Expression> own = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            Expression resolved = input.resolve(conjunct);
            if (correlation.isIn(resolved) || !resolved.equals(conjunct)) {
                lifted.add(resolved);
            } else if (!lifted.isEmpty() && Guards.mustWait(conjunct, input.plan())) {
                lifted.add(conjunct);
            } else {
                own.add(conjunct);
            }
        }
        return own;
    }

    /** What can fail is postponed too, since it must not see the rows that the conditions remove. */
    private @Nullable Pulled pullProject(Project project) {
        Pulled input = pull(project.input());
        if (input == null) {
            return null;
        }
        List<Assignment> own = new ArrayList<>();
        Map<Column, Expression> postponed = new LinkedHashMap<>();
        for (Assignment assignment : project.assignments()) {
            Expression resolved = input.resolve(assignment.expression());
            if (Expressions.isVolatile(resolved)) {
                return null;
            }
            if (correlation.isIn(resolved) || (!input.conditions().isEmpty() && Expressions.canFail(resolved))) {
                postponed.put(assignment.column(), Expressions.share(resolved));
            } else {
                own.add(new Assignment(assignment.column(), resolved));
            }
        }
        Set<Column> needed = new LinkedHashSet<>(Expressions.columns(input.conditions()));
        needed.addAll(Expressions.columns(postponed.values()));
        needed.retainAll(input.plan().outputSet());
        return new Pulled(SortedInput.passing(input.plan(), own, needed), input.conditions(), postponed);
    }

    private @Nullable Pulled pullJoin(Join join) {
        JoinKind kind = join.kind();
        if (kind == JoinKind.INNER) {
            return pullInnerJoin(join);
        }
        boolean leftOnly = kind.outputsLeft() && !kind.padsLeft() && !correlation.isIn(join.right());
        // Rows that the conditions remove must not be the ones to find a second match.
        boolean canFail = kind == JoinKind.SINGLE && !OneRow.hasAtMostOneRow(join.right());
        Pulled left = leftOnly && !canFail && !correlation.isInNode(join) ? pull(join.left()) : null;
        return left == null || !left.serves(join)
                ? null
                : left.over(join.with(left.plan(), join.right(), join.conditions()));
    }

    private @Nullable Pulled pullInnerJoin(Join join) {
        Pulled left = pull(join.left());
        Pulled right = pull(join.right());
        if (left == null || right == null) {
            return null;
        }
        List<Expression> lifted = new ArrayList<>(left.conditions());
        lifted.addAll(right.conditions());
        Map<Column, Expression> postponed = new LinkedHashMap<>(left.postponed());
        postponed.putAll(right.postponed());
        List<Expression> own = split(join.conditions(), new Pulled(join, List.of(), postponed), lifted);
        return new Pulled(join.with(left.plan(), right.plan(), own), lifted, postponed);
    }

    private @Nullable Pulled pullLimit(GroupLimit limit) {
        Keyed keyed = keyed(limit, limit.groups());
        if (keyed == null) {
            return null;
        }
        Plan input = keyed.input().plan();
        Plan limited = keyed.keys().isEmpty()
                ? new Limit(
                        limit.keys().isEmpty() ? input : new Sort(input, limit.keys()), limit.limit(), limit.offset())
                : new GroupLimit(input, keyed.keys(), limit.keys(), limit.limit(), limit.offset());
        return keyed.input().over(limited);
    }

    /**
     * Adds grouping keys, so that the correlated conditions can be applied after the grouping. They then keep or remove whole
     * groups, and no group of the original is split.
     */
    private @Nullable Keyed keyed(Plan.Unary node, List<Column> groups) {
        Pulled input = pull(node.input());
        if (input == null || !input.serves(node)) {
            return null;
        }
        Set<Column> inner = new HashSet<>(input.plan().output());
        Set<Column> keys = new LinkedHashSet<>(groups);
        List<Assignment> computed = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>();
        for (Expression condition : input.conditions()) {
            if (Expressions.isVolatile(condition)) {
                return null;
            }
            if (Expressions.columns(condition).stream().filter(inner::contains).allMatch(groups::contains)) {
                conditions.add(condition);
                continue;
            }
            Comparison equality = innerFirst(condition, inner);
            if (equality == null) {
                return null;
            }
            Column key = equality.left() instanceof Column column
                    ? column
                    : ids.column("key", equality.left().type());
            if (!key.equals(equality.left())) {
                computed.add(new Assignment(key, equality.left()));
            }
            keys.add(key);
            conditions.add(new Comparison(equality.relation(), key, equality.right()));
        }
        return new Keyed(
                new Pulled(Plans.extend(input.plan(), computed), conditions, input.postponed()), List.copyOf(keys));
    }

    /** The condition as an equality of an inner expression with an outer one, if it is one. */
    private @Nullable Comparison innerFirst(Expression condition, Set<Column> inner) {
        if (condition instanceof Comparison(Relation relation, Expression left, Expression right)
                && (relation == Relation.EQUAL || relation == Relation.NOT_DISTINCT)) {
            if (!correlation.isIn(left) && Collections.disjoint(Expressions.columns(right), inner)) {
                return new Comparison(relation, left, right);
            }
            if (!correlation.isIn(right) && Collections.disjoint(Expressions.columns(left), inner)) {
                return new Comparison(relation, right, left);
            }
        }
        return null;
    }
}
