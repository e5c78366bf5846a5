package dev.basalt.engine.evaluate.value;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.evaluate.predicate.Predicate;
import dev.basalt.engine.evaluate.predicate.Truth;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;

/** A condition's outcome as a BOOLEAN vector. */
public final class TruthEvaluator implements Evaluator {
    private final Predicate predicate;
    private final ByteVector result = new ByteVector(new byte[0]);

    public TruthEvaluator(Predicate predicate) {
        this.predicate = predicate;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int count = batch.size();
        Truth truth = predicate.test(batch);
        result.reset(count);
        RowFlags.unpack(truth.isTrue, count, result.values());
        long[] validity = result.writableValidity();
        for (int word = 0; word < Validity.words(count); word++) {
            validity[word] = truth.isTrue[word] | truth.isFalse[word];
        }
        if (Validity.countValid(validity, count) == count) {
            result.shareValidity(null);
        }
        return result;
    }
}
