package dev.basalt.engine.evaluate;

import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.SharedExpression;
import dev.basalt.engine.type.Layout;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a {@link SharedExpression} of each expensive call that an expression has more than once. Unlike {@link CommonSubexpressions}, this
 * also reaches into the branches of a {@code CASE}, since a shared part is computed only for the rows that come to one of its uses.
 */
final class RepeatedCalls {
    private final Set<Expression> seen = new HashSet<>();
    private final Set<Expression> repeated = new HashSet<>();

    private RepeatedCalls() {}

    /** Empty if there is no such call. The expression must be deterministic, and have no shared part yet. */
    static Optional<Expression> share(Expression expression) {
        RepeatedCalls calls = new RepeatedCalls();
        calls.find(expression);
        return calls.repeated.isEmpty() ? Optional.empty() : Optional.of(calls.rewrite(expression));
    }

    private void find(Expression expression) {
        if (isExpensive(expression) && !seen.add(expression)) {
            repeated.add(expression);
        } else {
            Expressions.children(expression).forEach(this::find);
        }
    }

    private Expression rewrite(Expression expression) {
        Expression rewritten = Expressions.mapChildren(expression, this::rewrite);
        return isExpensive(expression) && repeated.contains(expression) ? new SharedExpression(rewritten) : rewritten;
    }

    /** Keeping a value costs about as much as arithmetic, and less than anything that reads a string or a list. */
    private static boolean isExpensive(Expression expression) {
        BoundScalar function = switch (expression) {
            case Expression.Call call -> call.function();
            case Expression.Cast cast -> Expressions.function(cast);
            default -> null;
        };
        return function != null
                && !function.has(Trait.KEEPS_STORAGE)
                && (function.has(Trait.COSTLY)
                        || Expressions.children(expression).stream()
                                .anyMatch(input -> input.type().layout() == Layout.VIEW));
    }
}
