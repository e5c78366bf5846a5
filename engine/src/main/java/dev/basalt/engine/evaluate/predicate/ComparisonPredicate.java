package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.kernel.VectorComparisons;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import org.jspecify.annotations.Nullable;

/** Any comparison of two values, by way of {@code =} and {@code <} on their order keys. */
public final class ComparisonPredicate implements Predicate {
    private final Relation relation;
    private final Evaluator left;
    private final Evaluator right;
    private final OrderKeys leftKeys;
    private final OrderKeys rightKeys;
    private final VectorComparisons comparisons;
    private final Truth truth = new Truth();

    public ComparisonPredicate(Comparison comparison, ExpressionCompiler compiler) {
        relation = comparison.relation();
        left = compiler.value(comparison.left());
        right = compiler.value(comparison.right());
        leftKeys = new OrderKeys(comparison.left().type());
        rightKeys = new OrderKeys(comparison.left().type());
        comparisons = new VectorComparisons(compiler.context().kernels());
    }

    @Override
    public Truth test(Batch batch) {
        int count = batch.size();
        FlatVector first = leftKeys.of(left.evaluate(batch), count);
        Vector second = right.evaluate(batch);
        long[] bits = truth.begin(count);
        switch (relation) {
            case LESS, GREATER_OR_EQUAL -> comparisons.less(first, rightKeys.of(second, count), count, bits);
            case GREATER, LESS_OR_EQUAL -> comparisons.less(rightKeys.of(second, count), first, count, bits);
            case EQUAL, NOT_EQUAL, NOT_DISTINCT, DISTINCT -> equal(first, second, count, bits);
        }
        if (relation.seesNulls()) {
            matchNulls(first.validity(), second.validity(), count, bits);
            return truth.finish(null, count).negateIf(relation == Relation.DISTINCT);
        }
        boolean negated = relation == Relation.NOT_EQUAL
                || relation == Relation.GREATER_OR_EQUAL
                || relation == Relation.LESS_OR_EQUAL;
        return truth.finish(first.validity(), count)
                .nullWhereInvalid(second.validity(), count)
                .negateIf(negated);
    }

    private void equal(FlatVector first, Vector second, int count, long[] bits) {
        if (first instanceof PairVector pairs && second instanceof ConstantVector) {
            long[] constant = ((PairVector) rightKeys.of(second, 1)).values();
            if (!(pairs instanceof ViewVector) || Views.isInline(constant[0])) {
                comparisons.equal(pairs, constant[0], constant[1], count, bits);
                return;
            }
        }
        comparisons.equal(first, rightKeys.of(second, count), count, bits);
    }

    private static void matchNulls(long @Nullable [] first, long @Nullable [] second, int count, long[] bits) {
        for (int word = 0; word < Validity.words(count); word++) {
            long firstValid = first == null ? -1L : first[word];
            long secondValid = second == null ? -1L : second[word];
            bits[word] = (bits[word] & firstValid & secondValid) | ~(firstValid | secondValid);
        }
    }
}
