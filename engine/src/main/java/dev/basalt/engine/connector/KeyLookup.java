package dev.basalt.engine.connector;

import dev.basalt.engine.vector.Batch;
import java.util.function.Consumer;

/** Finds keys in a {@link Table}, for the checks of foreign keys. Keys are equal as in SQL: -0.0 is 0.0, for instance. */
public interface KeyLookup {
    /**
     * Sets {@code found[i]} to whether a row has key {@code i}.
     *
     * @param keys without NULLs
     */
    void find(Batch keys, boolean[] found);

    /** Lends the keys of all rows to an action, apart from those with a NULL. */
    void forEachKey(Consumer<Batch> action);
}
