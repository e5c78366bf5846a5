package dev.basalt.engine.execute;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A running query's result, which one thread reads as it comes. */
public interface RowStream extends AutoCloseable {
    /** Waits for the next batch, which is flat, not empty and the caller's own; null after the last. */
    @Nullable
    Batch next();

    /** An estimate of the work done, from 0 to 1. */
    double progress();

    /** Stops the work without waiting; the reader gets this error. Any thread may call it. */
    void cancel(BasaltException reason);

    /** Stops the work, and waits until its memory is back. Any thread may call it. */
    @Override
    void close();

    /**
     * Waits until the query has ended or has as much unread as it may have, and throws its failure if there is one. Only a
     * failure that shows here lets a query start over with wider types.
     */
    default void awaitBacklog() {}

    /** Lets so many bytes of the result be unread, as far as the memory limit allows. */
    default void allowBacklog(long bytes) {}
}
