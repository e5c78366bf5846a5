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
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a key or bounds to a join that compares the difference of two exact numbers or dates with a constant, so that it need not test every pair. The
 * new conditions stand beside the old one, in a type so wide that they cannot overflow.
 *
 * <pre>{@code
 * abs(a - b) < 5   =>   a < b + 5 AND a > b - 5
 * a - b = 1        =>   a = b + 1
 * }</pre>
 */
public final class BandJoins {
    /** Where the keys leave fewer, testing them all is quicker than a search. */
    private static final int MANY_PAIRS_PER_ROW = 64;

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
                JoinKey.of(join).stream().map(JoinKey::condition).toList();
        return keys.isEmpty()
                || estimator.rows(new Plan.Join(JoinKind.INNER, join.left(), join.right(), keys))
                        >= MANY_PAIRS_PER_ROW * estimator.rows(join.left());
    }

    private static List<Expression> impliedBy(Expression condition, Plan.Join join) {
        if (!(condition instanceof Comparison(Relation relation, Expression compared, Constant limit))
                || relation.seesNulls()
                || relation == Relation.NOT_EQUAL
                || !limit.type().isExact()
                || limit.value().isNull()) {
            return List.of();
        }
        Call absolute = callOf(compared, Role.DROPS_SIGN, 1);
        Call difference =
                callOf(absolute == null ? compared : absolute.arguments().getFirst(), Role.SUBTRACTS, 2);
        if (difference == null || (absolute != null && relation.holds(1))) {
            return List.of();
        }
        List<Expression> sides = difference.arguments();
        if (sides.stream().anyMatch(Expressions::canFail)
                || JoinKey.of(
                                Expressions.equal(sides.getFirst(), sides.getLast()),
                                join.left().outputSet(),
                                join.right().outputSet())
                        .isEmpty()) {
            return List.of();
        }
        if (sides.stream().allMatch(side -> side.type().equals(Type.DATE))) {
            sides = Expressions.mapAll(
                    sides, date -> Expressions.call("-", date, new Constant(Value.ofBits(Type.DATE, 0))));
        }
        Type wide = widerThan(List.of(sides.getFirst().type(), sides.getLast().type(), limit.type()));
        if (wide == null) {
            return List.of();
        }
        if (absolute == null) {
            return List.of(compare(relation, sides, "+", limit, wide));
        }
        Relation below = relation == Relation.EQUAL ? Relation.LESS_OR_EQUAL : relation;
        return List.of(compare(below, sides, "+", limit, wide), compare(below.mirrored(), sides, "-", limit, wide));
    }

    private static Expression compare(
            Relation relation, List<Expression> sides, String operator, Constant limit, Type wide) {
        Expression moved = Expressions.call(
                operator,
                Expressions.cast(sides.getLast(), wide),
                new Constant(Constants.evaluate(Expressions.cast(limit, wide))));
        return new Comparison(relation, Expressions.cast(sides.getFirst(), moved.type()), moved);
    }

    /** The built-in call that an expression is, perhaps under lossless casts, if it has this role and so many arguments. */
    private static @Nullable Call callOf(Expression expression, Role role, int arguments) {
        if (expression instanceof Expression.Cast cast
                && Casts.isLossless(cast.input().type(), cast.type())) {
            return callOf(cast.input(), role, arguments);
        }
        return expression instanceof Call call
                        && call.arguments().size() == arguments
                        && call.type().isExact()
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
