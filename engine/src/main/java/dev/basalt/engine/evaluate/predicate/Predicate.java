package dev.basalt.engine.evaluate.predicate;

import dev.basalt.engine.vector.Batch;

/** A condition compiled for one thread. */
public interface Predicate {
    /** Tests every row of a batch that is not empty. The caller may change the result, which holds until the next call. */
    Truth test(Batch batch);
}
