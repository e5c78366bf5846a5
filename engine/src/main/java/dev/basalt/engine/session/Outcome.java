package dev.basalt.engine.session;

import dev.basalt.engine.error.BasaltException;
import org.jspecify.annotations.Nullable;

/** Hears how a statement has ended. For a query, that is when its result has been read to its end, has failed or is closed. */
interface Outcome {
    void ended(long rows, @Nullable BasaltException failure);
}
