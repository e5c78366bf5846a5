package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.evaluate.value.TryEvaluator;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Validity;

/** Tests a condition, and passes the whole batch if that fails. Finding the rows that fail would cost far more than it saves. */
public final class PrefilterPredicate implements Predicate {
    private final Predicate condition;
    private final Truth truth = new Truth();

    public PrefilterPredicate(Predicate condition) {
        this.condition = condition;
    }

    @Override
    public Truth test(Batch batch) {
        int count = batch.size();
        long[] passed = truth.begin(count);
        try {
            System.arraycopy(condition.test(batch).isTrue, 0, passed, 0, Validity.words(count));
        } catch (BasaltException failure) {
            if (!TryEvaluator.isAboutValues(failure)) {
                throw failure;
            }
            Selections.fill(passed, count, true);
        }
        return truth.finish(null, count);
    }
}
