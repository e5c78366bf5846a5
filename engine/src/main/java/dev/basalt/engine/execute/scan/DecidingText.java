package dev.basalt.engine.execute.scan;

import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A text without which a string column settles a scan's filter. A reader may be able to rule the text out without decoding the strings.
 *
 * @param passesWithout what the filter gives for a string that lacks the text
 */
record DecidingText(Value text, boolean passesWithout) {
    /** A single byte is in too many strings. */
    private static final int SHORTEST = 2;

    /** For a condition that reads one column, and cannot fail. */
    static @Nullable DecidingText of(Expression condition) {
        if (condition instanceof Expression.Not not) {
            return of(needed(not.input()), true);
        }
        if (condition instanceof Expression.Comparison(Relation relation, Expression left, Expression right)
                && relation == Relation.NOT_EQUAL) {
            return of(constantBeside(left, right), true);
        }
        return of(longest(Expressions.conjuncts(condition).stream().map(DecidingText::needed)), false);
    }

    private static @Nullable DecidingText of(String text, boolean passesWithout) {
        return text.length() < SHORTEST ? null : new DecidingText(Value.of(text), passesWithout);
    }

    /** A text that is in every string for which the test holds. It may be empty. */
    private static String needed(Expression test) {
        return switch (test) {
            case Expression.Comparison(Relation relation, Expression left, Expression right)
            when relation == Relation.EQUAL -> constantBeside(left, right);
            case Expression.Call(BoundScalar function, List<Expression> arguments)
            when function.has(Trait.FINDS_TEXT) -> constantBeside(arguments.getFirst(), arguments.getLast());
            case Expression.Call(BoundScalar function, List<Expression> arguments)
            when function.has(Trait.LIKE) ->
                longest(Arrays.stream(constantBeside(arguments.getFirst(), arguments.getLast())
                        .split("[%_]")));
            default -> "";
        };
    }

    private static String constantBeside(Expression column, Expression other) {
        return column instanceof Column
                        && column.type().kind() == Type.Kind.VARCHAR
                        && other instanceof Expression.Constant(Value value)
                        && !value.isNull()
                ? value.asString()
                : "";
    }

    private static String longest(Stream<String> texts) {
        return texts.max(Comparator.comparingInt(String::length)).orElse("");
    }
}
