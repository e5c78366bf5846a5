package dev.basalt.engine.optimize.unnest;

import static java.util.Objects.requireNonNull;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Branch;
import dev.basalt.engine.plan.Plan.Filter;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.Limit;
import dev.basalt.engine.plan.Plan.Mark;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plan.Sort;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Unnests a subquery of projections and filters over exactly one row: an aggregate without keys, or no FROM clause. That
 * row is put beside each outer row, and the rest becomes expressions there, so it also sees the row of an empty group.
 *
 * <pre>
 * single join(outer, project y = c + 1 (aggregate c = count (filter k = outer.k (t))))
 * project y = coalesce(c, 0) + 1 (left join on k = outer.k (outer, aggregate by k, c = count (t)))
 * </pre>
 */
final class OneRow {
    private final Join join;
    private final Correlation correlation;
    private final Ids ids;

    /** The subquery's columns so far, in terms of the outer row and the one beside it. */
    private final Map<Column, Expression> values = new HashMap<>();

    private final List<Expression> conditions = new ArrayList<>();

    /** A plan, and columns that are yet to be computed from its rows. */
    record Extended(Plan input, List<Assignment> added) {
        Plan plan() {
            return Plans.extend(input, added);
        }
    }

    private OneRow(Join join, Correlation correlation, Ids ids) {
        this.join = join;
        this.correlation = correlation;
        this.ids = ids;
    }

    /** Null if the subquery has another shape. */
    static @Nullable Extended unnest(Join join, Correlation correlation, Ids ids) {
        return hasAtMostOneRow(join.right()) ? new OneRow(join, correlation, ids).rewrite() : null;
    }

    /** Volatile expressions are ruled out because a column's expression is repeated wherever the column is read. */
    static boolean hasAtMostOneRow(Plan plan) {
        return switch (plan) {
            case Aggregate aggregate -> aggregate.keys().isEmpty();
            case Values values -> values.rows().size() == 1 && isStable(values);
            case Project project -> isStable(plan) && hasAtMostOneRow(((Plan.Unary) plan).input());
            case Filter filter -> isStable(plan) && hasAtMostOneRow(((Plan.Unary) plan).input());
            case Sort sort -> isStable(plan) && hasAtMostOneRow(((Plan.Unary) plan).input());
            case Limit limit -> limit.limit() > 0 && limit.offset() == 0 && hasAtMostOneRow(limit.input());
            default -> false;
        };
    }

    private static boolean isStable(Plan node) {
        return Plans.expressions(node).stream().noneMatch(Expressions::isVolatile);
    }

    private Extended rewrite() {
        Plan plan = absorb(join.right());
        join.conditions().forEach(condition -> conditions.add(resolve(condition)));
        Expression matched = Expressions.and(conditions);
        return switch (join.kind()) {
            case INNER -> new Extended(Plans.filter(plan, conditions), outputs(Expressions.TRUE));
            case LEFT, SINGLE -> new Extended(plan, outputs(matched));
            case SEMI -> new Extended(Plans.filter(plan, conditions), List.of());
            case ANTI ->
                new Extended(new Filter(plan, new Comparison(Relation.DISTINCT, matched, Expressions.TRUE)), List.of());
            case MARK -> {
                Mark mark = requireNonNull(join.mark());
                Expression result = when(matched, resolve(mark.test()), Expressions.FALSE);
                yield new Extended(plan, List.of(new Assignment(mark.column(), result)));
            }
            case RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI ->
                throw new IllegalArgumentException("a " + join.kind() + " join cannot be correlated");
        };
    }

    private List<Assignment> outputs(Expression matched) {
        return join.right().output().stream()
                .map(column ->
                        new Assignment(column, when(matched, resolve(column), Expressions.nullOf(column.type()))))
                .toList();
    }

    static Expression when(Expression condition, Expression then, Expression otherwise) {
        return condition.equals(Expressions.TRUE)
                ? then
                : new Expression.Case(List.of(new Expression.When(condition, then)), otherwise);
    }

    /** Takes in the nodes from the bottom up, and returns the outer rows with the one row beside each. */
    private Plan absorb(Plan node) {
        if (node instanceof Aggregate aggregate) {
            return joinAggregate(aggregate);
        }
        if (node instanceof Values row) {
            for (int index = 0; index < row.output().size(); index++) {
                values.put(
                        row.output().get(index),
                        Expressions.share(row.rows().getFirst().get(index)));
            }
            return join.left();
        }
        Plan plan = absorb(((Plan.Unary) node).input());
        if (node instanceof Filter filter) {
            conditions.add(resolve(filter.condition()));
        } else if (node instanceof Project project) {
            project.assignments()
                    .forEach(assignment ->
                            values.put(assignment.column(), Expressions.share(resolve(assignment.expression()))));
        }
        return plan;
    }

    private Plan joinAggregate(Aggregate aggregate) {
        if (aggregate.calls().isEmpty()) {
            return join.left();
        }
        EmptyGroups groups = EmptyGroups.of(aggregate.calls(), ids);
        groups.results().forEach(result -> values.put(result.column(), result.expression()));
        Aggregate renamed = new Aggregate(aggregate.input(), List.of(), groups.calls());
        if (!correlation.isIn(aggregate)) {
            return new Join(JoinKind.INNER, join.left(), renamed, List.of());
        }
        PullUp.Pulled pulled = new PullUp(correlation, ids).group(renamed);
        if (pulled != null) {
            return new Join(JoinKind.LEFT, join.left(), pulled.plan(), pulled.conditions());
        }
        Correlation own = Correlation.of(join.with(join.left(), aggregate, List.of()));
        Domain domain = new Domain(join.left(), aggregate, own, ids);
        Branch input = new PushDown(own, domain, ids).push(aggregate.input());
        Plan grouped = new Aggregate(input.plan(), input.columns(), groups.calls());
        return domain.enclose(
                new Join(JoinKind.LEFT, domain.outer(), grouped, Domain.same(domain.columns(), input.columns())));
    }

    private Expression resolve(Expression expression) {
        return Expressions.substitute(expression, values);
    }
}
