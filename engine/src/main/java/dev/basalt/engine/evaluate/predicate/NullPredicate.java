package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.Batch;

/** IS NULL. */
public final class NullPredicate implements Predicate {
    private final Evaluator input;
    private final Truth truth = new Truth();

    public NullPredicate(Evaluator input) {
        this.input = input;
    }

    @Override
    public Truth test(Batch batch) {
        int count = batch.size();
        long[] validity = input.evaluate(batch).validity();
        if (validity == null) {
            Selections.fill(truth.begin(count), count, false);
        } else {
            Selections.invert(validity, count, truth.begin(count));
        }
        return truth.finish(null, count);
    }
}
