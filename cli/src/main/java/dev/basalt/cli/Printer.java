package dev.basalt.cli;

import dev.basalt.engine.vector.Batch;
import java.io.IOException;

/** Prints one result as its batches arrive. */
interface Printer {
    /** Whether it writes before {@link #end}. */
    default boolean streams() {
        return true;
    }

    default void begin() throws IOException {}

    /** The printer may keep the batch. */
    void add(Batch batch) throws IOException;

    default void end() throws IOException {}
}
