package dev.basalt.engine.evaluate;

import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Vector;

/** An expression compiled for one thread. */
public interface Evaluator {
    /** Computes every row of a batch that is not empty. The result holds while the batch does, until the next call. */
    Vector evaluate(Batch batch);
}
