package dev.basalt.jdbcsource;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.CatalogTransaction;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.jdbcsource.connection.ConnectionPool;
import dev.basalt.jdbcsource.connection.Lease;
import dev.basalt.jdbcsource.connection.Server;
import dev.basalt.jdbcsource.dialect.Dialect;
import dev.basalt.jdbcsource.dialect.StandardDialect;
import dev.basalt.jdbcsource.postgres.PostgresDialect;
import java.util.Optional;

/**
 * An attached JDBC database.
 *
 * @param defaultSchema the server's name for what is {@code main} here
 * @param hasOneSchema whether the others are hidden
 */
record RemoteCatalog(ConnectionPool pool, Dialect dialect, String defaultSchema, boolean hasOneSchema, boolean readOnly)
        implements Catalog {
    /** Connects once, so that a wrong address or password fails the ATTACH. */
    static RemoteCatalog open(String url, AttachOptions options, boolean readOnly) {
        ConnectionPool pool = new ConnectionPool(new Server(url, options.properties()));
        try (Lease lease = pool.lease(connection -> {
            connection.setAutoCommit(false);
            return null;
        })) {
            return lease.call(false, link -> {
                Optional<Dialect> postgres = PostgresDialect.of(link.connection(), options.numericAs());
                Dialect dialect = postgres.isPresent()
                        ? postgres.get()
                        : new StandardDialect(link.connection().getMetaData(), options.numericAs());
                String only = options.schema();
                String schema = only == null
                        ? dialect.defaultSchema(link).orElse(MAIN_SCHEMA)
                        : Spellings.match(only, dialect.schemas(link))
                                .orElseThrow(
                                        () -> ErrorCode.NAME.error("the JDBC database has no schema \"" + only + "\""));
                return new RemoteCatalog(pool, dialect, schema, only != null, readOnly);
            });
        } catch (RuntimeException | Error e) {
            pool.close();
            throw e;
        }
    }

    static void requireUnconfined(FileAccess access) {
        if (access.confined()) {
            throw ErrorCode.PERMISSION.error("a JDBC database cannot be used, because enable_external_access is off");
        }
    }

    @Override
    public CatalogTransaction begin(boolean autoCommit) {
        return new RemoteTransaction(this, autoCommit);
    }

    @Override
    public boolean isReadOnly() {
        return readOnly;
    }

    @Override
    public void close() {
        pool.close();
    }

    @Override
    public Optional<String> type() {
        return Optional.of("jdbc");
    }
}
