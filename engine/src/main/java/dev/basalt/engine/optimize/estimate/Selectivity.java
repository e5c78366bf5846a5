package dev.basalt.engine.optimize.estimate;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.vector.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fraction of rows that pass conditions, taking values to be uniform and columns independent. */
public final class Selectivity {
    private static final double EQUALITY = 0.05;
    private static final double INEQUALITY = 0.4;

    /**
     * The selectivity of comparing a value of unknown range with a constant. Such a condition, as in HAVING, usually picks out
     * few rows.
     */
    private static final double THRESHOLD = 0.1;

    private static final double FUNCTION = 0.1;
    private static final double LEAST_RANGE = 1e-4;

    private Selectivity() {}

    /** The input after a filter. */
    public static Estimate filter(Estimate input, List<Expression> conditions) {
        if (conditions.isEmpty()) {
            return input;
        }
        Map<Column, Double> shares = new HashMap<>();
        double share = ofAll(conditions, input, shares);
        Map<Column, ColumnEstimate> narrowed = new HashMap<>();
        shares.forEach(
                (column, own) -> narrowed.put(column, input.column(column).narrowed(own)));
        return new Estimate(
                input.rows() * share,
                column -> narrowed.containsKey(column) ? narrowed.get(column) : input.find(column));
    }

    static double ofAll(List<Expression> conditions, Estimate input) {
        return ofAll(conditions, input, new HashMap<>());
    }

    /**
     * The selectivity of all the conditions together. Also stores in {@code shares}, for each column, the selectivity of the
     * conditions on it alone.
     */
    private static double ofAll(List<Expression> conditions, Estimate input, Map<Column, Double> shares) {
        double others = 1;
        Map<Column, Double> cutOff = new HashMap<>();
        for (Expression condition : conditions) {
            Set<Column> columns = Expressions.columns(condition);
            double share = of(condition, input);
            if (columns.size() != 1) {
                others *= share;
            } else if (!Double.isNaN(rangeShare(condition, input))) {
                // The two ends of a range are not independent: what they cut off adds up.
                cutOff.merge(columns.iterator().next(), 1 - share, Double::sum);
            } else {
                shares.merge(columns.iterator().next(), share, (one, other) -> one * other);
            }
        }
        cutOff.forEach((column, cut) -> shares.merge(
                column,
                Math.max(1 - cut, Math.max(LEAST_RANGE, 1 / input.column(column).domain())),
                (one, other) -> one * other));
        return shares.values().stream().reduce(others, (one, other) -> one * other);
    }

    private static double of(Expression condition, Estimate input) {
        return switch (condition) {
            case Constant(Value value) -> value.isTrue() ? 1 : 0;
            case Expression.And and -> ofAll(and.operands(), input);
            case Expression.Or or ->
                1
                        - or.operands().stream()
                                .mapToDouble(operand -> 1 - of(operand, input))
                                .reduce(1, (one, other) -> one * other);
            case Expression.Not not -> Math.max(1 - of(not.input(), input), EQUALITY);
            case Expression.IsNull isNull -> EQUALITY;
            case Expression.InList list -> Math.min(1, list.values().size() * ofOneValue(list.input(), input));
            case Expression.DynamicFilter dynamicFilter -> 1;
            case Expression.Prefilter filter -> of(filter.condition(), input);
            case Comparison comparison -> ofComparison(comparison, input);
            case Column column -> 0.5;
            default -> FUNCTION;
        };
    }

    private static double ofComparison(Comparison comparison, Estimate input) {
        double equal = comparison.right() instanceof Constant
                ? ofOneValue(comparison.left(), input)
                : Math.min(ofOneValue(comparison.left(), input), ofOneValue(comparison.right(), input));
        return switch (comparison.relation()) {
            case EQUAL, NOT_DISTINCT -> equal;
            case NOT_EQUAL, DISTINCT -> Math.max(1 - equal, EQUALITY);
            default -> {
                double unknown = comparison.right() instanceof Constant ? THRESHOLD : INEQUALITY;
                yield Double.isNaN(rangeShare(comparison, input)) ? unknown : rangeShare(comparison, input);
            }
        };
    }

    private static double ofOneValue(Expression expression, Estimate input) {
        return expression instanceof Column column && !input.column(column).guessed()
                ? 1 / input.column(column).domain()
                : EQUALITY;
    }

    /** NaN unless this compares a column of known range with a constant by order. */
    private static double rangeShare(Expression condition, Estimate input) {
        if (!(condition instanceof Comparison(Relation relation, Column column, Constant(Value bound)))
                || relation.holds(-1) == relation.holds(1)) {
            return Double.NaN;
        }
        ColumnEstimate values = input.column(column);
        double below = Math.min(
                1, Math.max(0, (ColumnEstimate.number(bound) - values.low()) / (values.high() - values.low())));
        return relation.holds(-1) ? below : 1 - below;
    }
}
