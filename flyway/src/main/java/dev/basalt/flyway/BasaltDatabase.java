package dev.basalt.flyway;

import java.sql.Connection;
import java.sql.SQLException;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;

/** What Flyway needs to know of Basalt's SQL, and the table of applied migrations. */
final class BasaltDatabase extends Database<MigrationConnection> {
    private final String catalog;

    BasaltDatabase(Configuration configuration, JdbcConnectionFactory connections, StatementInterceptor interceptor) {
        super(configuration, connections, interceptor);
        try {
            catalog = rawMainJdbcConnection.getCatalog();
        } catch (SQLException e) {
            throw new FlywaySqlException("Unable to determine the current database", e);
        }
    }

    /** It is the one that was current at first, whatever a migration has chosen with USE since. */
    @Override
    protected String doGetCatalog() {
        return catalog;
    }

    @Override
    protected MigrationConnection doGetConnection(Connection connection) {
        return new MigrationConnection(this, connection);
    }

    /** The plug-in is released with the database, so every version that it meets is supported. */
    @Override
    public void ensureSupported(Configuration configuration) {}

    @Override
    protected String doGetCurrentUser() throws SQLException {
        return jdbcTemplate.queryForString("SELECT current_user");
    }

    @Override
    public boolean supportsDdlTransactions() {
        return true;
    }

    /** A migration and its row in the history then commit together. */
    @Override
    public boolean useSingleConnection() {
        return true;
    }

    @Override
    public boolean catalogIsSchema() {
        return false;
    }

    @Override
    public String getBooleanTrue() {
        return "true";
    }

    @Override
    public String getBooleanFalse() {
        return "false";
    }

    @Override
    public String doQuote(String identifier) {
        return super.doQuote(identifier.replace("\"", getEscapedQuote()));
    }

    @Override
    protected String getEscapedQuote() {
        return "\"\"";
    }

    @Override
    @SuppressWarnings("rawtypes") // Flyway's signature has the raw type.
    public String getRawCreateScript(Table table, boolean baseline) {
        return """
        CREATE TABLE %s (
            installed_rank INTEGER PRIMARY KEY,
            version VARCHAR,
            description VARCHAR NOT NULL,
            type VARCHAR NOT NULL,
            script VARCHAR NOT NULL,
            checksum INTEGER,
            installed_by VARCHAR NOT NULL,
            installed_on TIMESTAMPTZ NOT NULL DEFAULT now(),
            execution_time INTEGER NOT NULL,
            success BOOLEAN NOT NULL);
        %s""".formatted(table, baseline ? getBaselineStatement(table) + ";" : "");
    }
}
