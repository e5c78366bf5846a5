package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.kernel.VectorComparisons;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.Optional;

/** Comparisons of a narrow value with constants. All of them, and both ends of a BETWEEN together, are one range test. */
public final class RangePredicate implements Predicate {
    private final Range range;
    private final Evaluator input;
    private final OrderKeys keys;
    private final VectorComparisons comparisons;
    private final Truth truth = new Truth();

    /** The order keys from {@code low} to {@code high}, or if negated all others. */
    public record Range(Expression input, long low, long high, boolean negated) {
        public static Optional<Range> of(Expression condition) {
            if (!(condition instanceof Comparison(Relation relation, Expression input, Constant(Value bound)))
                    || bound.isNull()
                    || !input.type().layout().isNarrow()) {
                return Optional.empty();
            }
            long key = OrderKeys.of(bound).bits();
            return switch (relation) {
                case EQUAL -> Optional.of(new Range(input, key, key, false));
                case NOT_EQUAL -> Optional.of(new Range(input, key, key, true));
                case LESS_OR_EQUAL -> Optional.of(new Range(input, Long.MIN_VALUE, key, false));
                case GREATER_OR_EQUAL -> Optional.of(new Range(input, key, Long.MAX_VALUE, false));
                case LESS ->
                    Optional.of(key == Long.MIN_VALUE ? none(input) : new Range(input, Long.MIN_VALUE, key - 1, false));
                case GREATER ->
                    Optional.of(key == Long.MAX_VALUE ? none(input) : new Range(input, key + 1, Long.MAX_VALUE, false));
                case NOT_DISTINCT, DISTINCT -> Optional.empty();
            };
        }

        /** The values in both ranges, if that is a range. */
        public Optional<Range> intersect(Range other) {
            return negated || other.negated || !input.equals(other.input) || Expressions.isVolatile(input)
                    ? Optional.empty()
                    : Optional.of(new Range(input, Math.max(low, other.low), Math.min(high, other.high), false));
        }

        private static Range none(Expression input) {
            return new Range(input, 1, 0, false);
        }
    }

    public RangePredicate(Range range, ExpressionCompiler compiler) {
        this.range = range;
        this.input = compiler.value(range.input);
        this.keys = new OrderKeys(range.input.type());
        this.comparisons = new VectorComparisons(compiler.context().kernels());
    }

    @Override
    public Truth test(Batch batch) {
        int count = batch.size();
        FlatVector values = keys.of(input.evaluate(batch), count);
        comparisons.between(values, range.low, range.high, count, truth.begin(count));
        return truth.finish(values.validity(), count).negateIf(range.negated);
    }
}
