package dev.basalt.engine.session;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.transaction.Snapshot;
import dev.basalt.engine.transaction.Transaction;

/** Lets a test of another package reach an attached catalog. */
public final class Catalogs {
    private Catalogs() {}

    public static Catalog named(String name, Database database) {
        return database.catalogs().all().get(name);
    }

    /** What the session's open transaction sees, or without one a new one. */
    public static Snapshot snapshot(Session session) {
        Transaction open = session.transactions().current();
        if (open != null) {
            return open.snapshot();
        }
        try (Transaction own = session.transactions().beginAutoCommit()) {
            return own.snapshot();
        }
    }
}
