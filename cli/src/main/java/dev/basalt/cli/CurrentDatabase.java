package dev.basalt.cli;

import dev.basalt.Basalt;
import dev.basalt.QueryException;
import dev.basalt.engine.session.Session;
import java.util.Map;

/** The database that statements run on, which {@code .open} replaces. A signal may close it from another thread. */
final class CurrentDatabase implements AutoCloseable {
    private final boolean onSpark;
    private volatile Basalt database;

    CurrentDatabase(Basalt database, boolean onSpark) {
        this.database = database;
        this.onSpark = onSpark;
    }

    Session session() {
        return database.unwrap(Session.class);
    }

    /** Opens a file, or without a path a new database in memory. If that fails, the old one stays open. */
    void open(String path, boolean readOnly) throws UsageException {
        if (onSpark) {
            throw new UsageException("on Spark, a database file is opened with ATTACH.");
        }
        Basalt old = database;
        try {
            database = Basalt.open(
                    path.isEmpty() || path.equals(":memory:") ? "" : "file:" + path,
                    readOnly ? Map.of("access_mode", "read_only") : Map.of());
            old.close();
        } catch (QueryException e) {
            throw new UsageException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
