package dev.basalt.engine.optimize;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.filter.ConstantFolding;
import dev.basalt.engine.optimize.filter.FilterPushdown;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Puts constants in the places of the parameters that a prepared plan has left open. */
public final class OpenParameters {
    private OpenParameters() {}

    /** Readies an optimized plan for one run. The values are listed by the parameters' numbers. */
    public static Plan fill(Plan plan, List<Value> values) {
        UnaryOperator<Expression> constants = replacing(parameter -> values.get(parameter.number()));
        UnaryOperator<Expression> fill = expression -> {
            Expression filled = constants.apply(expression);
            return filled == expression ? expression : ConstantFolding.simplify(filled);
        };
        return Plans.rewriteUp(plan, node -> switch (Plans.mapExpressions(
                node, node instanceof Plan.Values ? constants : fill)) {
            case Plan.Scan scan ->
                FilterPushdown.push(
                        scan.withFilters(List.of()),
                        scan.filters().stream()
                                .flatMap(filter -> Expressions.conjuncts(filter).stream())
                                .toList());
            case Plan.Join join ->
                new Plan.Join(
                        join.kind(),
                        join.left(),
                        join.right(),
                        join.conditions(),
                        join.mark(),
                        join.filters().stream()
                                .map(filter ->
                                        new Plan.JoinFilter(filter.id(), fill.apply(filter.key()), filter.relation()))
                                .toList());
            case Plan other -> other;
        });
    }

    /** Pins all parameters of a plan that is not optimized yet. */
    public static Plan pinAll(Plan plan) {
        UnaryOperator<Expression> pin = replacing(OpenParameters::pin);
        return Plans.rewriteUp(plan, node -> Plans.mapExpressions(node, pin));
    }

    /** Pins the parameters that bound a range. How many rows pass depends on them, whereas an equality is estimated alike for any value. */
    public static Plan pinRanges(Plan plan) {
        UnaryOperator<Expression> pin = replacing(OpenParameters::pin);
        UnaryOperator<Expression> ranges =
                Expressions.rewriter((part, parts) -> part instanceof Expression.Comparison comparison
                                && comparison.relation() != Relation.EQUAL
                                && comparison.relation() != Relation.NOT_EQUAL
                                && !comparison.relation().seesNulls()
                        ? pin.apply(part)
                        : Expressions.mapChildren(part, parts));
        return Plans.rewriteUp(plan, node -> Plans.mapExpressions(node, ranges));
    }

    private static Value pin(Expression.Parameter parameter) {
        return parameter.planned().pin(parameter.number());
    }

    /** An expression without parameters comes back as the same object. */
    private static UnaryOperator<Expression> replacing(Function<Expression.Parameter, Value> values) {
        return Expressions.rewriter((part, parts) -> {
            if (part instanceof Expression.Parameter parameter) {
                return new Expression.Constant(values.apply(parameter));
            }
            boolean[] changed = {false};
            UnaryOperator<Expression> noting = child -> {
                Expression replaced = parts.apply(child);
                changed[0] |= replaced != child;
                return replaced;
            };
            Expression mapped = Expressions.mapChildren(part, noting);
            if (mapped instanceof Expression.Lambda lambda) {
                mapped = new Expression.Lambda(
                        lambda.mode(), lambda.arguments(), lambda.parameters(), noting.apply(lambda.body()));
            }
            return changed[0] ? mapped : part;
        });
    }
}
