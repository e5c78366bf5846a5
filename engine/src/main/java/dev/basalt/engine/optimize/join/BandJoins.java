package dev.basalt.engine.optimize.join;

import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Call;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a key or bounds to a join that compares the difference of two numbers, dates or timestamps with a constant, so that it need not test every pair. The
 * new conditions stand beside the old one, in a type so wide that they cannot overflow.
 *
 * <pre>{@code
 * abs(a - b) < 5   =>   a <= b + 5 AND a >= b - 5
 * a - b = 1        =>   a = b + 1
 * }</pre>
 */
public final class BandJoins {
    /** Where the keys leave fewer, testing them all is quicker than a search. */
    private static final int MANY_PAIRS_PER_ROW = 64;

    /** Whole weeks are counted from the start, and not between the boundaries that a count from 1970 finds. */
    private static final int PERIODS_ERROR = 2;

    /** A longer interval has more microseconds than a long. */
    private static final int MOST_DAYS = 100_000_000;

    private BandJoins() {}

    public static Plan apply(Plan plan) {
        Estimator estimator = new Estimator().knowing(plan);
        return Plans.rewriteUp(plan, node -> node instanceof Plan.Join join ? rewrite(join, estimator) : node);
    }

    /** One bound alone mostly passes many of the pairs. */
    private static Plan rewrite(Plan.Join join, Estimator estimator) {
        List<Expression> implied = join.conditions().stream()
                .flatMap(condition -> impliedBy(condition, join).stream())
                .toList();
        boolean narrows = implied.size() > 1
                || implied.stream().anyMatch(condition -> ((Comparison) condition).relation() == Relation.EQUAL);
        return narrows && hasManyPairsPerRow(join, estimator)
                ? join.with(
                        join.left(),
                        join.right(),
                        Stream.concat(join.conditions().stream(), implied.stream())
                                .toList())
                : join;
    }

    private static boolean hasManyPairsPerRow(Plan.Join join, Estimator estimator) {
        List<Expression> keys =
                JoinKey.of(join).stream().<Expression>map(JoinKey::condition).toList();
        return keys.isEmpty()
                || estimator.rows(new Plan.Join(JoinKind.INNER, join.left(), join.right(), keys))
                        >= MANY_PAIRS_PER_ROW * estimator.rows(join.left());
    }

    private static List<Expression> impliedBy(Expression condition, Plan.Join join) {
        if (!(condition instanceof Comparison(Relation relation, Expression compared, Constant(Value limit)))
                || relation.seesNulls()
                || relation == Relation.NOT_EQUAL
                || limit.isNull()) {
            return List.of();
        }
        Call absolute = callOf(compared, Role.DROPS_SIGN, 1);
        Difference difference =
                differenceOf(absolute == null ? compared : absolute.arguments().getFirst(), limit, absolute != null);
        if (difference == null
                || (absolute != null && relation.holds(1))
                || JoinKey.of(
                                Expressions.equal(difference.from, difference.less),
                                join.left().outputSet(),
                                join.right().outputSet())
                        .isEmpty()) {
            return List.of();
        }
        if (absolute != null) {
            return List.of(
                    difference.bound(Relation.LESS_OR_EQUAL, "+", 1),
                    difference.bound(Relation.GREATER_OR_EQUAL, "-", -1));
        }
        if (relation == Relation.EQUAL && difference.error == 0) {
            return List.of(difference.bound(relation, "+", 0));
        }
        List<Expression> bounds = new ArrayList<>();
        if (!relation.holds(1)) {
            bounds.add(difference.bound(Relation.LESS_OR_EQUAL, "+", 1));
        }
        if (!relation.holds(-1)) {
            bounds.add(difference.bound(Relation.GREATER_OR_EQUAL, "+", -1));
        }
        return bounds;
    }

    /** Two numbers and a limit, all of one type. What the condition compares is at most {@code error} away from their difference. */
    private record Difference(Expression from, Expression less, Expression limit, int error) {
        /** {@code from <relation> less <operator> limit}, with the error added or taken away. */
        Expression bound(Relation relation, String operator, int direction) {
            Expression margin = Expressions.cast(new Constant(Value.of((long) direction * error)), limit.type());
            Expression moved = Expressions.call(
                    "+", less, new Constant(Constants.evaluate(Expressions.call(operator, margin, limit))));
            return new Comparison(relation, Expressions.cast(from, moved.type()), moved);
        }
    }

    private static @Nullable Difference differenceOf(Expression compared, Value limit, boolean isAbsolute) {
        Call periods = callOf(compared, Role.COUNTS_PERIODS, 3);
        if (periods != null) {
            return periods.arguments().getFirst() instanceof Constant
                    ? exact(periodsUntil(periods, 2), periodsUntil(periods, 1), new Constant(limit), PERIODS_ERROR)
                    : null;
        }
        Call call = callOf(compared, Role.SUBTRACTS, 2);
        if (call == null || call.arguments().stream().anyMatch(Expressions::canFail)) {
            return null;
        }
        Expression from = call.arguments().getFirst();
        Expression less = call.arguments().getLast();
        if (!from.type().equals(less.type()) && !call.type().isExact()) {
            return null;
        }
        if (from.type().equals(Type.DATE)) {
            Constant epoch = new Constant(Value.ofBits(Type.DATE, 0));
            return exact(
                    Expressions.call("-", from, epoch), Expressions.call("-", less, epoch), new Constant(limit), 0);
        }
        if (from.type().equals(Type.TIMESTAMP) && limit.type().equals(Type.INTERVAL)) {
            long days = Intervals.wholeDays(limit.bits(), limit.high());
            return Math.abs(days) > MOST_DAYS
                    ? null
                    : exact(
                            Expressions.call("epoch_us", from),
                            Expressions.call("epoch_us", less),
                            new Constant(Value.of(days * Intervals.MICROS_PER_DAY + Intervals.restOfDay(limit.high()))),
                            0);
        }
        if (from.type().equals(Type.DOUBLE)) {
            // The difference is rounded, so the true one may be a little larger. NaN passes no upper limit.
            double widened = Math.nextUp(Double.longBitsToDouble(limit.bits()));
            return isAbsolute && Double.isFinite(widened)
                    ? new Difference(
                            from, less, new Constant(Value.ofBits(Type.DOUBLE, Double.doubleToLongBits(widened))), 0)
                    : null;
        }
        return exact(from, less, new Constant(limit), 0);
    }

    /** The periods from 1970 to one of the call's arguments. */
    private static Expression periodsUntil(Call call, int argument) {
        Expression end = call.arguments().get(argument);
        return new Call(
                call.function(), List.of(call.arguments().getFirst(), new Constant(Value.ofBits(end.type(), 0)), end));
    }

    private static @Nullable Difference exact(Expression from, Expression less, Constant limit, int error) {
        Type wide = widerThan(List.of(from.type(), less.type(), limit.type()));
        return wide == null
                ? null
                : new Difference(from, Expressions.cast(less, wide), Expressions.cast(limit, wide), error);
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
