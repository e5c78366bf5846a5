package dev.basalt.engine.evaluate;

import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Call;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a join's limit on a difference says of its two sides, so that an index can serve it. The results follow from the condition, and
 * cannot overflow.
 *
 * <pre>{@code
 * abs(a - b) < 5   =>   a <= b + 5, a >= b - 5
 * a - b = 1        =>   a = b + 1
 * }</pre>
 */
public final class Differences {
    /** Whole weeks are counted from the start, and not between the boundaries that a count from 1970 finds. */
    private static final int PERIODS_ERROR = 2;

    /** The difference of two instants counts calendar days, which clock changes make longer or shorter. */
    private static final long CALENDAR_ERROR = 2 * Intervals.MICROS_PER_DAY;

    /** A longer interval has more microseconds than a long. */
    private static final int MOST_DAYS = 100_000_000;

    private Differences() {}

    /** Where the compared value equals its limit, {@code from - less} lies from {@code below} to {@code above}. */
    private record Difference(Expression from, Expression less, Expression below, Expression above) {
        Comparison compare(Relation relation, String operator, Expression distance) {
            Expression moved = Expressions.call(operator, less, new Constant(Constants.evaluate(distance)));
            return new Comparison(relation, Expressions.cast(from, moved.type()), moved);
        }
    }

    /** The comparisons that follow from all of a join's conditions. Their sides may read any columns. */
    public static List<Comparison> impliedBy(List<Expression> conditions) {
        List<Comparison> implied = new ArrayList<>();
        for (Expression condition : conditions) {
            if (condition instanceof Comparison(Relation relation, Expression compared, Constant(Value limit))
                    && !relation.seesNulls()
                    && relation != Relation.NOT_EQUAL
                    && !limit.isNull()) {
                add(relation, compared, limit, conditions, implied);
            }
        }
        return implied;
    }

    private static void add(
            Relation relation,
            Expression compared,
            Value limit,
            List<Expression> conditions,
            List<Comparison> implied) {
        Call absolute = callOf(compared, Role.DROPS_SIGN, 1);
        Difference difference =
                differenceOf(absolute == null ? compared : absolute.arguments().getFirst(), limit);
        if (difference == null) {
            return;
        }
        if (absolute == null && relation == Relation.EQUAL && difference.below.equals(difference.above)) {
            implied.add(difference.compare(relation, "+", difference.above));
            return;
        }
        if (!relation.holds(1)) {
            implied.add(difference.compare(Relation.LESS_OR_EQUAL, "+", difference.above));
        }
        if (absolute != null && !relation.holds(1)) {
            implied.add(difference.compare(Relation.GREATER_OR_EQUAL, "-", difference.above));
        } else if (absolute == null && !relation.holds(-1) && !mayBeNaN(compared, conditions)) {
            implied.add(difference.compare(Relation.GREATER_OR_EQUAL, "+", difference.below));
        }
    }

    /** NaN passes every lower limit, but no upper one that is a number. */
    private static boolean mayBeNaN(Expression compared, List<Expression> conditions) {
        return compared.type().isFloating()
                && conditions.stream()
                        .noneMatch(condition -> condition
                                        instanceof Comparison(Relation relation, Expression left, Constant(Value limit))
                                && left.equals(compared)
                                && !relation.holds(1)
                                && !relation.seesNulls()
                                && limit.type().equals(Type.DOUBLE)
                                && Double.isFinite(Double.longBitsToDouble(limit.bits())));
    }

    private static @Nullable Difference differenceOf(Expression compared, Value limit) {
        Call periods = callOf(compared, Role.COUNTS_PERIODS, 3);
        if (periods != null) {
            return periods.arguments().getFirst() instanceof Constant
                    ? exact(periodsUntil(periods, 2), periodsUntil(periods, 1), limit, PERIODS_ERROR)
                    : null;
        }
        Call call = callOf(compared, Role.SUBTRACTS, 2);
        if (call == null || call.arguments().stream().anyMatch(Expressions::canFail)) {
            return null;
        }
        Expression from = call.arguments().getFirst();
        Expression less = call.arguments().getLast();
        return switch (from.type().kind() == less.type().kind() ? from.type().kind() : Type.Kind.NULL) {
            case DATE -> exact(daysUntil(from), daysUntil(less), limit, 0);
            case TIMESTAMP, TIMESTAMPTZ -> ofTimestamps(from, less, limit);
            case DOUBLE -> ofDoubles(from, less, Double.longBitsToDouble(limit.bits()));
            default -> exact(from, less, limit, 0);
        };
    }

    private static @Nullable Difference ofTimestamps(Expression from, Expression less, Value limit) {
        long days = Intervals.wholeDays(limit.bits(), limit.high());
        if (!limit.type().equals(Type.INTERVAL) || Math.abs(days) > MOST_DAYS) {
            return null;
        }
        long micros = days * Intervals.MICROS_PER_DAY + Intervals.restOfDay(limit.high());
        // A difference without whole days is exact, and one with them has the sign of the elapsed time.
        long error = Math.abs(micros) < Intervals.MICROS_PER_DAY ? Math.abs(micros) : CALENDAR_ERROR;
        return exact(
                Expressions.call(Zone.UTC, "epoch_us", from),
                Expressions.call(Zone.UTC, "epoch_us", less),
                Value.of(micros),
                from.type().hasInstants() ? error : 0);
    }

    /** The difference is rounded, so the true one may lie up to the next double. */
    private static @Nullable Difference ofDoubles(Expression from, Expression less, double limit) {
        return Math.abs(limit) < Double.MAX_VALUE
                ? new Difference(from, less, real(Math.nextDown(limit)), real(Math.nextUp(limit)))
                : null;
    }

    private static Constant real(double value) {
        return new Constant(Value.ofBits(Type.DOUBLE, Double.doubleToLongBits(value)));
    }

    private static Expression daysUntil(Expression date) {
        return Expressions.call("-", date, new Constant(Value.ofBits(Type.DATE, 0)));
    }

    /** The periods from 1970 to one of the call's arguments. */
    private static Expression periodsUntil(Call call, int argument) {
        Expression end = call.arguments().get(argument);
        return new Call(
                call.function(), List.of(call.arguments().getFirst(), new Constant(Value.ofBits(end.type(), 0)), end));
    }

    private static @Nullable Difference exact(Expression from, Expression less, Value limit, long error) {
        Type wide = widerThan(List.of(from.type(), less.type(), limit.type()));
        if (wide == null) {
            return null;
        }
        Expression middle = Expressions.cast(new Constant(limit), wide);
        Expression margin = Expressions.cast(new Constant(Value.of(error)), wide);
        return error == 0
                ? new Difference(from, Expressions.cast(less, wide), middle, middle)
                : new Difference(
                        from,
                        Expressions.cast(less, wide),
                        Expressions.call("-", middle, margin),
                        Expressions.call("+", middle, margin));
    }

    /** The built-in call that an expression is, perhaps under lossless casts, if it has this role and so many arguments. */
    private static @Nullable Call callOf(Expression expression, Role role, int arguments) {
        if (expression instanceof Expression.Cast cast
                && Casts.isLossless(cast.input().type(), cast.type())) {
            return callOf(cast.input(), role, arguments);
        }
        return expression instanceof Call call
                        && call.arguments().size() == arguments
                        && !call.function().has(Trait.USER_CODE)
                        && Functions.plays(call.function().signature().name(), role)
                ? call
                : null;
    }

    /** A decimal that holds the sum of any two values of these types, if they are exact and there is one. */
    private static @Nullable Type widerThan(List<Type> types) {
        if (!types.stream()
                .allMatch(type ->
                        type.isDecimal() || (type.isInteger() && type.layout().isNarrow()))) {
            return null;
        }
        int scale = types.stream().mapToInt(Type::scale).max().orElseThrow();
        int digits = types.stream()
                .mapToInt(type -> type.maximum().toString().length() - type.scale())
                .max()
                .orElseThrow();
        return digits + 1 + scale > Type.MAX_PRECISION ? null : Type.decimal(digits + 1 + scale, scale);
    }
}
