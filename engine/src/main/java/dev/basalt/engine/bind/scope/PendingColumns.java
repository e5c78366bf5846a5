package dev.basalt.engine.bind.scope;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Guards;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Filter;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.Mark;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a block's expressions read and that no plan node gives yet: the results of subqueries, and volatile
 * values that are read twice. Each is attached to the plan just below the first node that needs it.
 */
public final class PendingColumns {
    private final Ids ids;
    private final Map<Column, Definition> pending = new HashMap<>();
    private final Set<Column> attached = new HashSet<>();

    private sealed interface Definition {}

    /** Without a mark, the column is one of the plan's. */
    private record Subquery(Plan plan, @Nullable Mark mark) implements Definition {}

    private record Computed(Expression expression) implements Definition {}

    public PendingColumns(Ids ids) {
        this.ids = ids;
    }

    public Column scalar(Plan plan, Column result) {
        pending.put(result, new Subquery(Plans.keep(plan, List.of(result)), null));
        return result;
    }

    public Column mark(Plan plan, Expression test) {
        Column column = ids.column("match", Type.BOOLEAN);
        pending.put(column, new Subquery(plan, new Mark(column, test)));
        return column;
    }

    /** An expression that may be repeated and gives the same value each time. */
    public Expression once(Expression expression) {
        if (!Expressions.isVolatile(expression)) {
            return expression;
        }
        Column column = ids.column("value", expression.type());
        pending.put(column, new Computed(expression));
        return column;
    }

    public boolean isAttached(Column column) {
        return attached.contains(column);
    }

    public boolean isNeededBy(Expression expression) {
        return !pending.isEmpty()
                && Expressions.contains(
                        expression, part -> part instanceof Column column && pending.containsKey(column));
    }

    public boolean hasSubquery(Expression expression) {
        return Expressions.columns(expression).stream().anyMatch(column -> pending.get(column) instanceof Subquery);
    }

    /** The columns that the expressions read, with each pending one replaced by those that it reads in turn. */
    public Set<Column> sources(Collection<? extends Expression> expressions) {
        Set<Column> sources = new LinkedHashSet<>();
        for (Column column : Expressions.columns(expressions)) {
            Definition definition = pending.get(column);
            sources.addAll(definition == null ? Set.of(column) : sources(reads(definition)));
        }
        return sources;
    }

    /** Rewrites the expressions of everything that is still pending. */
    public void rewrite(UnaryOperator<Expression> map) {
        pending.replaceAll((column, definition) -> switch (definition) {
            case Computed(Expression expression) -> new Computed(map.apply(expression));
            case Subquery(Plan plan, Mark mark) ->
                new Subquery(
                        Plans.rewriteUp(plan, node -> Plans.mapExpressions(node, map)),
                        mark == null ? null : new Mark(mark.column(), map.apply(mark.test())));
        });
    }

    /** The input with all pending columns that the expressions read. */
    public Plan attach(Plan input, Collection<? extends Expression> expressions) {
        return attach(input, expressions, column -> true);
    }

    /** As above, but only the columns that pass the test. */
    public Plan attach(Plan input, Collection<? extends Expression> expressions, Predicate<Column> wanted) {
        if (pending.isEmpty()) {
            return input;
        }
        Plan plan = input;
        for (Column column : Expressions.columns(expressions)) {
            Definition definition = pending.get(column);
            if (definition == null || !wanted.test(column)) {
                continue;
            }
            plan = attach(plan, reads(definition));
            pending.remove(column);
            attached.add(column);
            plan = switch (definition) {
                case Computed(Expression expression) -> Plans.extend(plan, List.of(new Assignment(column, expression)));
                case Subquery(Plan right, Mark mark) ->
                    mark == null
                            ? new Join(JoinKind.SINGLE, plan, right, List.of())
                            : Join.marking(plan, right, List.of(), mark);
            };
        }
        return plan;
    }

    /** Filters the input. Conjuncts without a subquery come first, so that the subqueries meet fewer rows, unless one guards them. */
    public Plan filter(Plan input, Expression condition) {
        List<Expression> first = new ArrayList<>();
        List<Expression> later = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            boolean waits = isNeededBy(conjunct) || (!later.isEmpty() && Guards.mustWait(conjunct, input));
            (waits ? later : first).add(conjunct);
        }
        Plan plan = Plans.filter(input, first);
        for (Expression conjunct : later) {
            plan = new Filter(attach(plan, List.of(conjunct)), conjunct);
        }
        return plan;
    }

    private static Set<Column> reads(Definition definition) {
        return switch (definition) {
            case Computed(Expression expression) -> Expressions.columns(expression);
            case Subquery(Plan plan, Mark mark) -> {
                Set<Column> columns = new LinkedHashSet<>(Plans.outerColumns(plan));
                if (mark != null) {
                    columns.addAll(Expressions.columns(mark.test()));
                    plan.output().forEach(columns::remove);
                }
                yield columns;
            }
        };
    }
}
