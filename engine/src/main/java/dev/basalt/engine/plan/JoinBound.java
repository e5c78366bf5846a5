package dev.basalt.engine.plan;

import dev.basalt.engine.kernel.Relation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A join condition that orders something of the left input against something of the right.
 *
 * @param relation how {@code left} compares with {@code right}
 * @param passesNull the side, if any, whose being NULL also makes the condition hold
 */
public record JoinBound(Relation relation, Expression left, Expression right, Side passesNull) {
    public enum Side {
        NEITHER,
        LEFT,
        RIGHT
    }

    public static Optional<JoinBound> of(Expression condition, Set<Column> left, Set<Column> right) {
        return of(condition, left::contains, right::contains);
    }

    /** The predicates tell the columns of each input. */
    public static Optional<JoinBound> of(Expression condition, Predicate<Column> left, Predicate<Column> right) {
        if (condition instanceof Expression.Or(List<Expression> operands) && operands.size() == 2) {
            int test = operands.getFirst() instanceof Expression.IsNull ? 0 : 1;
            return of(operands.get(1 - test), left, right)
                    .filter(bound -> bound.passesNull == Side.NEITHER)
                    .flatMap(bound -> bound.orNull(operands.get(test)));
        }
        if (!(condition instanceof Expression.Comparison(Relation relation, Expression first, Expression second))
                || relation.holds(-1) == relation.holds(1)) {
            return Optional.empty();
        }
        return JoinKey.of(Expressions.equal(first, second), left, right)
                .map(key -> new JoinBound(
                        key.left().equals(first) ? relation : relation.mirrored(),
                        key.left(),
                        key.right(),
                        Side.NEITHER));
    }

    /** Whether the right value must be the smaller one. */
    public boolean isUpper() {
        return relation.holds(1);
    }

    private Optional<JoinBound> orNull(Expression test) {
        Side side = test.equals(new Expression.IsNull(left))
                ? Side.LEFT
                : test.equals(new Expression.IsNull(right)) ? Side.RIGHT : Side.NEITHER;
        return side == Side.NEITHER ? Optional.empty() : Optional.of(new JoinBound(relation, left, right, side));
    }
}
