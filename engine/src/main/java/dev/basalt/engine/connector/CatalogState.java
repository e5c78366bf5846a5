package dev.basalt.engine.connector;

/** What a transaction saw of a catalog at one moment. It stays readable until it is closed, even after the transaction has ended. */
public interface CatalogState extends CatalogView, AutoCloseable {
    /** Undoes what the transaction has changed since that moment. */
    void restore();

    @Override
    default void close() {}
}
