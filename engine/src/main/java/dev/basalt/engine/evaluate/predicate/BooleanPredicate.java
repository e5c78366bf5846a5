package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.vector.Batch;

/** A BOOLEAN value as a condition. */
public final class BooleanPredicate implements Predicate {
    private final Evaluator input;
    private final Truth truth = new Truth();

    public BooleanPredicate(Evaluator input) {
        this.input = input;
    }

    @Override
    public Truth test(Batch batch) {
        return truth.set(input.evaluate(batch), batch.size());
    }
}
