package dev.basalt.engine.connector;

import dev.basalt.engine.vector.Batch;

/** Finds keys in a {@link Table}, for the checks of its constraints. Keys are equal as in SQL: -0.0 is 0.0, for instance. */
public interface KeyLookup {
    /**
     * Sets {@code found[i]} to whether at least so many rows have key {@code i}.
     *
     * @param keys flat, and without NULLs
     * @param rows 1 or 2
     */
    void find(Batch keys, int rows, boolean[] found);
}
