package dev.basalt.engine.evaluate;

import dev.basalt.engine.evaluate.dynamic.DynamicFilters;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.And;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expression.DynamicFilter;
import dev.basalt.engine.plan.Expression.InList;
import dev.basalt.engine.plan.Expression.IsNull;
import dev.basalt.engine.plan.Expression.Not;
import dev.basalt.engine.plan.Expression.Or;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which results (true, false or NULL) a condition can have on some rows, judged by their statistics alone. A result that cannot
 * be ruled out counts as possible.
 */
public record StatisticsPruning(boolean canBeTrue, boolean canBeFalse, boolean canBeNull) {
    private static final StatisticsPruning ANY = new StatisticsPruning(true, true, true);
    private static final StatisticsPruning TRUE = new StatisticsPruning(true, false, false);

    public boolean isAlwaysTrue() {
        return !canBeFalse && !canBeNull;
    }

    public static StatisticsPruning of(
            Expression condition, Function<Column, ColumnStatistics> columns, DynamicFilters filters) {
        return switch (condition) {
            case And and ->
                and.operands().stream()
                        .map(operand -> of(operand, columns, filters))
                        .reduce(TRUE, StatisticsPruning::and);
            case Or or ->
                or.operands().stream()
                        .map(operand -> of(operand, columns, filters).negate())
                        .reduce(TRUE, StatisticsPruning::and)
                        .negate();
            case Not not -> of(not.input(), columns, filters).negate();
            case IsNull test -> {
                ColumnStatistics input = statistics(test.input(), columns);
                yield new StatisticsPruning(input.mayHaveNulls(), input.mayHaveValues(), false);
            }
            case Comparison(Relation relation, Expression left, Expression right) ->
                compare(relation, statistics(left, columns), statistics(right, columns));
            case InList list -> {
                ColumnStatistics input = statistics(list.input(), columns);
                boolean found = list.values().stream()
                        .anyMatch(value -> compare(Relation.EQUAL, input, ColumnStatistics.exactly(value)).canBeTrue);
                yield new StatisticsPruning(found, true, true);
            }
            case DynamicFilter dynamic -> {
                KeyFilter filter = filters.get(dynamic.id());
                yield new StatisticsPruning(
                        filter == null || filter.mayPass(statistics(dynamic.input(), columns)), true, false);
            }
            case Expression.Prefilter filter ->
                new StatisticsPruning(of(filter.condition(), columns, filters).canBeTrue, true, false);
            case Expression.Coalesce(List<Expression> operands) ->
                operands.stream()
                        .map(operand -> of(operand, columns, filters))
                        .reduce(StatisticsPruning::orIfNull)
                        .orElseThrow();
            case Expression.Call call
            when (call.function().has(Trait.LIKE) || call.function().has(Trait.STARTS_WITH))
                    && call.arguments().getLast() instanceof Constant(Value pattern)
                    && !pattern.isNull() ->
                new StatisticsPruning(
                        mayStartWith(statistics(call.arguments().getFirst(), columns), prefixOf(call, pattern)),
                        true,
                        true);
            case Column column ->
                compare(Relation.EQUAL, statistics(condition, columns), ColumnStatistics.exactly(Value.TRUE));
            case Constant constant ->
                compare(Relation.EQUAL, statistics(condition, columns), ColumnStatistics.exactly(Value.TRUE));
            default -> ANY;
        };
    }

    private StatisticsPruning orIfNull(StatisticsPruning other) {
        return canBeNull
                ? new StatisticsPruning(canBeTrue || other.canBeTrue, canBeFalse || other.canBeFalse, other.canBeNull)
                : this;
    }

    private StatisticsPruning negate() {
        return new StatisticsPruning(/* canBeTrue= */ canBeFalse, /* canBeFalse= */ canBeTrue, canBeNull);
    }

    private StatisticsPruning and(StatisticsPruning other) {
        return new StatisticsPruning(
                canBeTrue && other.canBeTrue, canBeFalse || other.canBeFalse, canBeNull || other.canBeNull);
    }

    private static StatisticsPruning compare(Relation relation, ColumnStatistics left, ColumnStatistics right) {
        boolean nulls = left.mayHaveNulls() || right.mayHaveNulls();
        if (relation.seesNulls() && nulls) {
            return new StatisticsPruning(true, true, false);
        }
        boolean canBeTrue = false;
        boolean canBeFalse = false;
        if (left.mayHaveValues() && right.mayHaveValues()) {
            int least = order(left.minimum(), right.maximum(), -1);
            int greatest = order(left.maximum(), right.minimum(), 1);
            for (int order = least; order <= greatest; order++) {
                canBeTrue |= relation.holds(order);
                canBeFalse |= !relation.holds(order);
            }
        }
        return new StatisticsPruning(canBeTrue, canBeFalse, nulls);
    }

    /** The bytes with which every match starts. */
    private static byte[] prefixOf(Expression.Call call, Value pattern) {
        byte[] bytes = pattern.bytes();
        return call.function().has(Trait.LIKE)
                ? Arrays.copyOf(bytes, Prefixes.fixedLength(bytes, 0, bytes.length))
                : bytes;
    }

    private static boolean mayStartWith(ColumnStatistics strings, byte[] prefix) {
        Value least = strings.minimum();
        Value greatest = strings.maximum();
        if (prefix.length == 0) {
            return true;
        }
        return strings.mayHaveValues()
                && (least == null
                        || Arrays.compareUnsigned(
                                        least.bytes(),
                                        0,
                                        Math.min(least.bytes().length, prefix.length),
                                        prefix,
                                        0,
                                        prefix.length)
                                <= 0)
                && (greatest == null || Arrays.compareUnsigned(greatest.bytes(), prefix) >= 0);
    }

    private static int order(@Nullable Value left, @Nullable Value right, int unknown) {
        return left == null || right == null ? unknown : Integer.signum(Value.compare(left, right));
    }

    /** As {@link ExpressionBounds#of}, and also for a test for NULL, which a comparison of rows uses as a value. */
    private static ColumnStatistics statistics(Expression expression, Function<Column, ColumnStatistics> columns) {
        if (!(expression instanceof IsNull test)) {
            return ExpressionBounds.of(expression, columns);
        }
        ColumnStatistics input = statistics(test.input(), columns);
        return new ColumnStatistics(
                Value.of(!input.mayHaveValues()),
                Value.of(input.mayHaveNulls()),
                false,
                input.mayHaveNulls() || input.mayHaveValues(),
                0);
    }
}
