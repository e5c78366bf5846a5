package dev.basalt.engine.evaluate;

import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Call;
import dev.basalt.engine.plan.Expression.Cast;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Derives the statistics of an expression from those of its columns. A function that keeps or reverses the order of its argument is applied to that one's bounds. */
public final class ExpressionBounds {
    /** Local time can run backwards, but never as far as this from the instant. */
    private static final int ZONE_DAYS = 2;

    private ExpressionBounds() {}

    public static ColumnStatistics of(Expression expression, Function<Column, ColumnStatistics> columns) {
        return switch (expression) {
            case Column column -> columns.apply(column);
            case Constant(Value value) -> ColumnStatistics.exactly(value);
            case Cast cast
            when Casts.isLossless(cast.input().type(), cast.type()) -> {
                ColumnStatistics input = of(cast.input(), columns);
                yield with(
                        input,
                        valueAt(input.minimum(), cast, cast.input()),
                        valueAt(input.maximum(), cast, cast.input()));
            }
            case Expression.Try(Expression input) when isBounded(input) -> of(input, columns);
            case Expression.Coalesce(List<Expression> operands) -> firstOf(operands, columns);
            default -> {
                Expression argument = monotoneIn(expression);
                yield argument == null ? ColumnStatistics.UNKNOWN : atBounds(expression, argument, columns);
            }
        };
    }

    /** Whether it is a column under functions that keep or reverse its order. It is then NULL for NULL, and equal for equal values. */
    public static boolean isBounded(Expression expression) {
        Expression argument =
                expression instanceof Cast cast && Casts.isLossless(cast.input().type(), cast.type())
                        ? cast.input()
                        : monotoneIn(expression);
        return argument == null ? expression instanceof Column : isBounded(argument);
    }

    /** The argument whose order an expression keeps or reverses, if there is one. */
    private static @Nullable Expression monotoneIn(Expression expression) {
        return switch (expression) {
            case Cast cast when keepsOrder(cast) -> cast.input();
            case Call call when keepsOrder(call) -> call.arguments().getLast();
            case Call call when !call.function().has(Trait.USER_CODE) -> operandOf(call);
            default -> null;
        };
    }

    /** The one operand of some arithmetic that is no constant, if the result is monotone in it. */
    private static @Nullable Expression operandOf(Call call) {
        List<Expression> open = call.arguments().stream()
                .filter(argument -> !(argument instanceof Constant))
                .toList();
        if (open.size() != 1) {
            return null;
        }
        Expression operand = open.getFirst();
        String name = call.function().signature().name();
        boolean isFirst = operand == call.arguments().getFirst();
        boolean isMonotone =
                call.arguments().stream().allMatch(argument -> argument.type().isNumeric())
                        ? Functions.plays(name, Role.MONOTONE) || (isFirst && Functions.plays(name, Role.DIVIDES))
                        : isFirst
                                && isTime(operand.type())
                                && !operand.type().hasInstants()
                                && isFixedTime(call.arguments().getLast())
                                && (Functions.plays(name, Role.ADDS) || Functions.plays(name, Role.SUBTRACTS));
        return isMonotone ? operand : null;
    }

    /** A month later, the last days of a month may fall on one day, and their times then change places. */
    private static boolean isFixedTime(Expression amount) {
        return amount instanceof Constant(Value value)
                && (value.type().isInteger()
                        || (value.type().equals(Type.INTERVAL) && Intervals.months(value.bits()) == 0));
    }

    private static boolean keepsOrder(Cast cast) {
        Type from = cast.input().type();
        return (from.isExact() && from.isOwnKey() && cast.type().isNumeric()) || (isTime(from) && isTime(cast.type()));
    }

    private static boolean keepsOrder(Call call) {
        List<Expression> arguments = call.arguments();
        return !arguments.isEmpty()
                && isTime(arguments.getLast().type())
                && arguments.subList(0, arguments.size() - 1).stream().allMatch(Constant.class::isInstance)
                && !call.function().has(Trait.USER_CODE)
                && (call.function().has(Trait.ASCENDS)
                        || (arguments.size() == 2
                                && Functions.plays(call.function().signature().name(), Role.TRUNCATES_TIME)));
    }

    private static boolean isTime(Type type) {
        return type.equals(Type.DATE) || type.equals(Type.TIMESTAMP) || type.equals(Type.TIMESTAMPTZ);
    }

    /** Where it has a value at both bounds, it has one for everything between them. */
    private static ColumnStatistics atBounds(
            Expression function, Expression argument, Function<Column, ColumnStatistics> columns) {
        ColumnStatistics input = of(argument, columns);
        if (!input.mayHaveValues()) {
            return input;
        }
        int days = argument.type().hasInstants() || function.type().hasInstants() ? ZONE_DAYS : 0;
        Value first = valueAt(shifted(input.minimum(), -days), function, argument);
        Value last = valueAt(shifted(input.maximum(), days), function, argument);
        if (first == null || last == null || !isFinite(first) || !isFinite(last)) {
            return ColumnStatistics.UNKNOWN;
        }
        boolean reverses = Value.compare(first, last) > 0;
        return with(input, reverses ? last : first, reverses ? first : last);
    }

    /** Between infinite results there may be NaN. */
    private static boolean isFinite(Value value) {
        return !value.type().isFloating() || Double.isFinite(value.asDouble());
    }

    private static @Nullable Value shifted(@Nullable Value time, int days) {
        if (time == null || days == 0) {
            return time;
        }
        boolean isDate = time.type().equals(Type.DATE);
        long distance = isDate ? days : days * Intervals.MICROS_PER_DAY;
        long farthest = (isDate ? Integer.MAX_VALUE : Long.MAX_VALUE) / 2;
        return time.bits() > farthest || time.bits() < -farthest
                ? null
                : Value.ofBits(time.type(), time.bits() + distance);
    }

    /** Null where it fails, or gives NULL. */
    private static @Nullable Value valueAt(@Nullable Value bound, Expression function, Expression argument) {
        if (bound == null) {
            return null;
        }
        Value value = Constants.evaluate(new Expression.Try(
                Expressions.mapChildren(function, child -> child.equals(argument) ? new Constant(bound) : child)));
        return value.isNull() ? null : value;
    }

    private static ColumnStatistics firstOf(List<Expression> operands, Function<Column, ColumnStatistics> columns) {
        ColumnStatistics all = ColumnStatistics.NO_ROWS;
        for (Expression operand : operands) {
            ColumnStatistics own = of(operand, columns);
            all = all.union(own);
            if (!own.mayHaveNulls()) {
                return new ColumnStatistics(all.minimum(), all.maximum(), false, all.mayHaveValues(), 0);
            }
        }
        return all;
    }

    private static ColumnStatistics with(ColumnStatistics input, @Nullable Value least, @Nullable Value greatest) {
        return new ColumnStatistics(least, greatest, input.mayHaveNulls(), input.mayHaveValues(), input.distinct());
    }
}
