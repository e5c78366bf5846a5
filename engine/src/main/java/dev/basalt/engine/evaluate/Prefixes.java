package dev.basalt.engine.evaluate;

import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.Signature;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Call;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the range in which a string lies if it matches a join's pattern, so that an index can serve the join.
 *
 * <pre>{@code a LIKE b   =>   a >= the start of b up to a wildcard, a < that start and then the byte 255}</pre>
 */
final class Prefixes {
    /** No UTF-8 text has it. */
    private static final int AFTER_ALL = 0xFF;

    private Prefixes() {}

    static Stream<Comparison> impliedBy(Expression condition) {
        if (!(condition instanceof Call call
                        && (call.function().has(Trait.LIKE) || call.function().has(Trait.STARTS_WITH)))
                || Expressions.isVolatile(call)
                || Expressions.mayCall(call, Trait.USER_CODE)) {
            return Stream.of();
        }
        Expression text = Expressions.attempt(call.arguments().getFirst());
        Expression pattern = call.arguments().getLast();
        boolean hasWildcards = call.function().has(Trait.LIKE);
        return hasWildcards && startsWithWildcard(pattern)
                ? Stream.of()
                : Stream.of(
                        new Comparison(Relation.GREATER_OR_EQUAL, text, bound(pattern, hasWildcards, false)),
                        new Comparison(Relation.LESS, text, bound(pattern, hasWildcards, true)));
    }

    /** How many of a LIKE pattern's bytes come before its first wildcard. */
    static int fixedLength(byte[] bytes, int offset, int length) {
        int fixed = 0;
        while (fixed < length && bytes[offset + fixed] != '%' && bytes[offset + fixed] != '_') {
            fixed++;
        }
        return fixed;
    }

    private static boolean startsWithWildcard(Expression pattern) {
        return pattern instanceof Call call && call.function().has(Trait.CONCATENATION)
                ? startsWithWildcard(call.arguments().getFirst())
                : pattern instanceof Expression.Constant(Value value)
                        && fixedLength(value.bytes(), 0, value.bytes().length) == 0;
    }

    private static Expression bound(Expression pattern, boolean hasWildcards, boolean isEnd) {
        Signature signature = new Signature(
                (hasWildcards ? "pattern" : "prefix") + (isEnd ? "_end" : "_start"),
                List.of(Type.VARCHAR),
                Type.VARCHAR);
        return new Call(
                Functions.local(signature, (constants, kernels) -> new Bounds(hasWildcards, isEnd)),
                List.of(Expressions.attempt(pattern)));
    }

    private static final class Bounds implements ScalarKernel {
        private final boolean hasWildcards;
        private final boolean isEnd;
        private final Slice pattern = new Slice();
        private final TextBuilder bound = new TextBuilder();

        Bounds(boolean hasWildcards, boolean isEnd) {
            this.hasWildcards = hasWildcards;
            this.isEnd = isEnd;
        }

        @Override
        public void apply(FlatVector[] arguments, int count, FlatVector result) {
            for (int row = 0; row < count; row++) {
                if (!result.isNull(row)) {
                    ((ViewVector) arguments[0]).read(row, pattern);
                    bound.clear()
                            .appendPart(
                                    pattern,
                                    0,
                                    hasWildcards
                                            ? fixedLength(pattern.array(), pattern.offset(), pattern.length())
                                            : pattern.length());
                    if (isEnd) {
                        bound.appendByte(AFTER_ALL);
                    }
                    ((ViewVector) result).set(row, bound.array(), 0, bound.length());
                }
            }
        }
    }
}
