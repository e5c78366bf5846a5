package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.evaluate.Evaluator;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.RowFlags;

/** A BOOLEAN value as a condition. */
public final class BooleanPredicate implements Predicate {
    private final Evaluator input;
    private final Truth truth = new Truth();

    public BooleanPredicate(Evaluator input) {
        this.input = input;
    }

    @Override
    public Truth test(Batch batch) {
        int count = batch.size();
        ByteVector flags = (ByteVector) input.evaluate(batch).flat(count);
        RowFlags.pack(flags.values(), count, truth.begin(count));
        return truth.finish(flags.validity(), count);
    }
}
