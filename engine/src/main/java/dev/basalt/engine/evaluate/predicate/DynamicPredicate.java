package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.ExpressionCompiler;
import dev.basalt.engine.evaluate.dynamic.KeyFilter;
import dev.basalt.engine.evaluate.dynamic.KeySet;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.VectorComparisons;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.plan.Expression.DynamicFilter;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import org.jspecify.annotations.Nullable;

/** Applies the latest published state of a dynamic filter to rows. It is never NULL. */
public final class DynamicPredicate implements Predicate {
    private final int id;
    private final Type type;
    private final Evaluator input;
    private final OrderKeys orderKeys;
    private final EvaluationContext context;
    private final VectorComparisons comparisons;
    private final Words words = new Words();
    private final Truth truth = new Truth();
    private final Bound lower = new Bound();
    private final Bound upper = new Bound();
    private long[] hashes = {};
    private long[] beyond = {};
    private int[] offsets = {};

    public DynamicPredicate(DynamicFilter filter, ExpressionCompiler compiler) {
        id = filter.id();
        type = filter.input().type();
        input = compiler.value(filter.input());
        orderKeys = new OrderKeys(type);
        context = compiler.context();
        comparisons = new VectorComparisons(context.kernels());
    }

    @Override
    public Truth test(Batch batch) {
        int count = batch.size();
        long[] bits = truth.begin(count);
        KeyFilter filter = context.dynamicFilters().get(id);
        if (filter == null) {
            Selections.fill(bits, count, true);
            return truth.finish(null, count);
        }
        FlatVector keys = orderKeys.of(input.evaluate(batch), count);
        switch (filter.keys()) {
            case KeySet.Any any -> testRange(filter, keys, count, bits);
            case KeySet.Listed listed ->
                context.membership(type, listed.values()).test(keys, count, bits);
            case KeySet.Bitmap bitmap -> {
                offsets = Selections.ensure(offsets, count);
                bitmap.test(words.of(keys, count), count, offsets, bits);
            }
            case KeySet.Bloom bloom -> {
                hashes = Words.ensure(hashes, count);
                Hashing.of(keys, count, hashes);
                bloom.test(hashes, count, bits);
            }
        }
        long[] validity = keys.validity();
        for (int word = 0; validity != null && word < Validity.words(count); word++) {
            bits[word] = filter.passesNull() ? bits[word] | ~validity[word] : bits[word] & validity[word];
        }
        return truth.finish(null, count);
    }

    private void testRange(KeyFilter filter, FlatVector keys, int count, long[] bits) {
        Value minimum = filter.minimum();
        Value maximum = filter.maximum();
        if (keys.layout().isNarrow()) {
            long low = minimum == null ? Long.MIN_VALUE : OrderKeys.of(minimum).bits();
            long high = maximum == null ? Long.MAX_VALUE : OrderKeys.of(maximum).bits();
            comparisons.between(keys, low, high, count, bits);
            return;
        }
        Selections.fill(bits, count, true);
        if (minimum != null) {
            clearWhereLess(keys, lower.repeat(minimum, count), count, bits);
        }
        if (maximum != null) {
            clearWhereLess(upper.repeat(maximum, count), keys, count, bits);
        }
    }

    private void clearWhereLess(FlatVector left, FlatVector right, int count, long[] bits) {
        beyond = Selections.ensureBits(beyond, count);
        comparisons.less(left, right, count, beyond);
        for (int word = 0; word < Validity.words(count); word++) {
            bits[word] &= ~beyond[word];
        }
    }

    /** A bound's key in every row, refilled only when the bound moves. */
    private static final class Bound {
        private @Nullable ConstantVector vector;

        FlatVector repeat(Value bound, int count) {
            Value key = OrderKeys.of(bound);
            if (vector == null || !vector.value().equals(key)) {
                if (vector != null) {
                    vector.release();
                }
                vector = new ConstantVector(key, count);
            }
            return vector.flat(count);
        }
    }
}
