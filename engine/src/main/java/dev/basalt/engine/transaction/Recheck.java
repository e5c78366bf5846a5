package dev.basalt.engine.transaction;

import dev.basalt.engine.connector.CatalogView;

/** A statement's check of a constraint, kept until the commit, where the rows of other transactions may break it after all. */
public interface Recheck extends AutoCloseable {
    /** The name of the catalog whose tables it checks. */
    String catalog();

    /**
     * Fails with a conflict if the constraint no longer holds.
     *
     * @param own the catalog as the transaction has left it
     * @param merged the same, with what others have committed meanwhile
     */
    void run(CatalogView own, CatalogView merged);

    @Override
    void close();
}
