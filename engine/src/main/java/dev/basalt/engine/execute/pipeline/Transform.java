package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * One task's operator in the middle of a pipeline. An input batch may give any number of output batches, one per call,
 * so a task can be suspended between any two.
 */
public interface Transform {
    /** Takes a batch that is not empty. It holds until {@link #next} has returned null. */
    void accept(Batch input);

    /** The next output, which may be empty, or null when the input is used up. */
    @Nullable
    Batch next();
}
