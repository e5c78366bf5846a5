package dev.basalt.engine.connector;

/** An attached database. It has a schema {@code main}, and is safe for any thread. */
public interface Catalog extends AutoCloseable {
    String MAIN_SCHEMA = "main";

    /**
     * Starts a transaction on what has been committed by now. It must be quick, since a statement starts one in every catalog.
     *
     * @param autoCommit whether it ends with its first statement, so that another which meets it may {@linkplain Conflicts wait}
     */
    CatalogTransaction begin(boolean autoCommit);

    /** Transactions that are open may go on reading, but cannot commit. */
    @Override
    void close();
}
