package dev.basalt.engine.optimize.start;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.Allowance;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the stored lengths of strings where only those matter: for their bytes, and to tell whether they are empty.
 *
 * <pre>{@code Project(strlen(s), Scan(s; s <> ''))   =>   Project(n, Scan(n; n <> 0))}</pre>
 */
final class StoredLengths {
    private final Ids ids;
    private final Estimator estimator;
    private final Allowance allowance;

    private StoredLengths(Ids ids, Estimator estimator, Allowance allowance) {
        this.estimator = estimator;
        this.ids = ids;
        this.allowance = allowance;
    }

    static Plan apply(Plan plan, Ids ids, Allowance allowance) {
        StoredLengths rule = new StoredLengths(ids, new Estimator().knowing(plan), allowance);
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Plan.Scan || node instanceof Plan.Project || node instanceof Plan.Filter
                        ? rule.rewrite(node)
                        : node);
    }

    private Plan rewrite(Plan node) {
        Set<Column> measured = new LinkedHashSet<>();
        Expressions.forEachPart(Plans.expressions(node), part -> {
            Column column = measuredBy(part);
            if (column != null) {
                measured.add(column);
            }
        });
        if (measured.isEmpty() || rowsSeenBy(node) < StoredStrings.LEAST_ROWS) {
            return node;
        }
        Plan provider = node instanceof Plan.Unary unary ? unary.input() : node;
        Map<Column, Column> lengths = new HashMap<>();
        for (Column column : measured) {
            DerivedColumn<TableSource> derived = DerivedColumn.of(
                    provider, column, (source, field) -> source.withLengths(field, allowance), source -> source, ids);
            if (derived != null) {
                provider = derived.plan();
                lengths.put(column, derived.column());
            }
        }
        if (lengths.isEmpty()) {
            return node;
        }
        return Plans.mapExpressions(
                node instanceof Plan.Unary unary ? Plans.withInput(unary, provider) : provider,
                Expressions.rewriter((expression, parts) -> {
                    Column length = lengths.get(measuredBy(expression));
                    if (length == null) {
                        return Expressions.mapChildren(expression, parts);
                    }
                    return expression instanceof Expression.Comparison comparison
                            ? new Expression.Comparison(
                                    comparison.relation(),
                                    length,
                                    new Expression.Constant(Value.ofBits(Type.INTEGER, 0)))
                            : Expressions.cast(length, expression.type());
                }));
    }

    private double rowsSeenBy(Plan node) {
        return estimator.rows(
                node instanceof Plan.Scan scan
                        ? scan.withFilters(scan.filters().stream()
                                .filter(filter -> !Expressions.contains(filter, part -> measuredBy(part) != null))
                                .toList())
                        : Plans.inputs(node).getFirst());
    }

    /** The column of strings whose length alone decides an expression, if there is one. */
    private static @Nullable Column measuredBy(Expression expression) {
        return switch (expression) {
            case Expression.Call call
            when call.function().has(Trait.BYTE_LENGTH) && call.arguments().getFirst() instanceof Column column ->
                column;
            case Expression.Comparison(Relation relation, Column column, Expression.Constant(Value value))
            when (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL)
                    && value.type().layout() == Layout.VIEW
                    && !value.isNull()
                    && value.bytes().length == 0 -> column;
            default -> null;
        };
    }
}
