package dev.basalt.flyway;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.flywaydb.core.internal.database.base.Connection;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.PlainExecutionTemplate;

/** Flyway's view of a connection: its current schema, and the lock on the history. */
final class MigrationConnection extends Connection<BasaltDatabase> {
    /** Only one process writes a database, so a lock in the JVM is enough. Databases whose names hash alike share one. */
    private static final List<Lock> LOCKS =
            Stream.<Lock>generate(ReentrantLock::new).limit(64).toList();

    MigrationConnection(BasaltDatabase database, java.sql.Connection connection) {
        super(database, connection);
    }

    @Override
    protected String getCurrentSchemaNameOrSearchPath() throws SQLException {
        return getJdbcConnection().getSchema();
    }

    @Override
    protected void doChangeCurrentSchemaOrSearchPathTo(String schema) throws SQLException {
        jdbcTemplate.execute("USE " + getSchema(schema).qualifiedName());
    }

    @Override
    public BasaltSchema getSchema(String name) {
        return new BasaltSchema(jdbcTemplate, database, name);
    }

    /** It opens no transaction, whose snapshot would hide what the last holder of the lock has committed. */
    @Override
    @SuppressWarnings("rawtypes") // Flyway's signature has the raw type.
    public <T> T lock(Table history, Callable<T> work) {
        Lock lock = LOCKS.get(
                Math.floorMod(database.getCatalog().toLowerCase(Locale.ROOT).hashCode(), LOCKS.size()));
        lock.lock();
        try {
            return new PlainExecutionTemplate(true).execute(work);
        } finally {
            lock.unlock();
        }
    }
}
