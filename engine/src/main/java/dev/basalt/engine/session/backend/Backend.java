package dev.basalt.engine.session.backend;

import dev.basalt.engine.execute.RowStream;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Where a database's queries run: in this process, or on a cluster. */
public interface Backend extends AutoCloseable {
    /** Starts a query, and returns without waiting for it. */
    Run start(OptimizedQuery work);

    /** The lines of EXPLAIN. */
    List<String> explain(OptimizedQuery work);

    /** Whether every query runs in this process, and so gets the passes that run as it starts. */
    default boolean isLocal() {
        return false;
    }

    /** Called when the database closes, after its queries have stopped. */
    @Override
    default void close() {}

    /**
     * @param analysis the lines of EXPLAIN ANALYZE, once all rows are read
     * @param delegated whether the rows are, in one BLOB column, the messages for the work's writer; known with the first batch
     */
    record Run(RowStream rows, Analysis analysis, BooleanSupplier delegated) {}

    /** Words what a finished query did. */
    interface Analysis {
        List<String> lines(long rows, long nanos);
    }
}
