package dev.basalt.engine.connector;

import java.nio.file.Path;
import java.util.Optional;

/** An attached database. It has a schema {@code main}, and is safe for any thread. */
public interface Catalog extends AutoCloseable {
    String MAIN_SCHEMA = "main";

    /** What a catalog takes on disk. {@code freeBytes} are those of the file that hold nothing. */
    record Size(long fileBytes, long freeBytes, long logBytes) {
        public static final Size NONE = new Size(0, 0, 0);
    }

    /**
     * Starts a transaction on what has been committed by now. It must be quick, since a statement starts one in every catalog.
     *
     * @param autoCommit whether it ends with its first statement, so that another which meets it may {@linkplain Conflicts wait}
     */
    CatalogTransaction begin(boolean autoCommit);

    default boolean isReadOnly() {
        return false;
    }

    /** The kind of database, for listings. */
    default Optional<String> type() {
        return Optional.empty();
    }

    /** The database file, if it is kept in one. */
    default Optional<Path> file() {
        return Optional.empty();
    }

    /** Does what CHECKPOINT asks: puts all that is committed in its lasting form, and gives back what space it can. */
    default void checkpoint() {}

    default Size size() {
        return Size.NONE;
    }

    /** Transactions that are open may go on reading, but cannot commit. */
    @Override
    void close();
}
