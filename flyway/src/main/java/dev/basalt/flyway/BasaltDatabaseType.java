package dev.basalt.flyway;

import dev.basalt.jdbc.BasaltDriver;
import java.sql.Connection;
import java.sql.Types;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/** Tells Flyway which URLs and connections are Basalt's. */
public final class BasaltDatabaseType extends BaseDatabaseType {
    /** For {@link java.util.ServiceLoader}. */
    public BasaltDatabaseType() {}

    @Override
    public String getName() {
        return "Basalt";
    }

    @Override
    public int getNullType() {
        return Types.NULL;
    }

    @Override
    public boolean handlesJDBCUrl(String url) {
        return url.startsWith("jdbc:basalt:");
    }

    @Override
    public String getDriverClass(String url, ClassLoader classLoader) {
        return BasaltDriver.class.getName();
    }

    /** Flyway puts the version after the name. */
    @Override
    public boolean handlesDatabaseProductNameAndVersion(String name, String version, Connection connection) {
        return name.equals(getName()) || name.startsWith(getName() + " ");
    }

    @Override
    public Database<?> createDatabase(
            Configuration configuration, JdbcConnectionFactory connections, StatementInterceptor interceptor) {
        return new BasaltDatabase(configuration, connections, interceptor);
    }

    @Override
    public Parser createParser(Configuration configuration, ResourceProvider resources, ParsingContext context) {
        return new BasaltParser(configuration, context);
    }
}
