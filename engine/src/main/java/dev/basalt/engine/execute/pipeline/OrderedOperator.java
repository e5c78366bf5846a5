package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * An operator that must see all rows in their order, such as a limit. There is one for all tasks, which take turns at it and
 * run the rest of their pipeline in parallel.
 */
public interface OrderedOperator {
    /** The output for the next rows, or null for none. It may be or borrow from the input, but must outlast later calls. */
    @Nullable
    Batch apply(Batch input);

    /** Whether no further row can change the output. */
    default boolean isSatisfied() {
        return false;
    }
}
