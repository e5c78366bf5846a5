package dev.basalt.hibernate;

import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** Gives Hibernate the dialect for a connection to Basalt, so that no setting has to name it. */
public final class BasaltDialectResolver implements DialectResolver {
    /** For {@link java.util.ServiceLoader}. */
    public BasaltDialectResolver() {}

    @Override
    public @Nullable Dialect resolveDialect(DialectResolutionInfo info) {
        return "Basalt".equals(info.getDatabaseName()) ? new BasaltDialect(info) : null;
    }
}
