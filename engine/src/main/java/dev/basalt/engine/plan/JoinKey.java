package dev.basalt.engine.plan;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression.Comparison;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A join condition that equates something of the left input with something of the right, and so can be hashed. */
public record JoinKey(Expression left, Expression right, boolean nullMatches) {
    public static List<JoinKey> of(Plan.Join join) {
        Set<Column> left = join.left().outputSet();
        Set<Column> right = join.right().outputSet();
        return join.conditions().stream()
                .flatMap(condition -> of(condition, left, right).stream())
                .toList();
    }

    public static Optional<JoinKey> of(Expression condition, Set<Column> left, Set<Column> right) {
        return of(condition, left::contains, right::contains);
    }

    /** The predicates tell the columns of each input. */
    public static Optional<JoinKey> of(Expression condition, Predicate<Column> left, Predicate<Column> right) {
        if (!(condition instanceof Comparison(Relation relation, Expression first, Expression second))
                || (relation != Relation.EQUAL && relation != Relation.NOT_DISTINCT)
                || Expressions.isVolatile(condition)) {
            return Optional.empty();
        }
        if (readsOnly(first, left) && readsOnly(second, right)) {
            return Optional.of(new JoinKey(first, second, relation.seesNulls()));
        }
        if (readsOnly(second, left) && readsOnly(first, right)) {
            return Optional.of(new JoinKey(second, first, relation.seesNulls()));
        }
        return Optional.empty();
    }

    public Comparison condition() {
        return new Comparison(nullMatches ? Relation.NOT_DISTINCT : Relation.EQUAL, left, right);
    }

    private static boolean readsOnly(Expression expression, Predicate<Column> side) {
        if (expression instanceof Column column) {
            return side.test(column);
        }
        Set<Column> columns = Expressions.columns(expression);
        return !columns.isEmpty() && columns.stream().allMatch(side);
    }
}
