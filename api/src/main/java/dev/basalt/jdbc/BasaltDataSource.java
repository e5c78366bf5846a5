package dev.basalt.jdbc;

import java.io.PrintWriter;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections to one URL, which may end in settings. It keeps none: a database file closes with its last connection, so an
 * application that opens many should put a pool on top.
 */
public final class BasaltDataSource implements DataSource, Serializable {
    private static final long serialVersionUID = 1;

    private volatile @Nullable String url;
    private volatile int loginTimeout;
    private transient volatile @Nullable PrintWriter logWriter;

    /** For a container, which then calls {@link #setUrl}. */
    public BasaltDataSource() {}

    public BasaltDataSource(String url) {
        this.url = url;
    }

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    @Override
    public Connection getConnection() throws SQLException {
        String known = url;
        Connection connection = known == null ? null : new BasaltDriver().connect(known, null);
        if (connection == null) {
            throw new SQLNonTransientConnectionException(
                    "the data source needs a URL that starts with " + BasaltDriver.URL_PREFIX, "08001");
        }
        return connection;
    }

    /** Basalt has no users, so both arguments are ignored. */
    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return getConnection();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    /** The driver writes nothing to it. */
    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    /** It has no effect, since there is no server to wait for. */
    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        SqlExceptions.checkNotNegative("the timeout", seconds);
        loginTimeout = seconds;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlExceptions.unsupported("DataSource.getParentLogger");
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw SqlExceptions.misuse("this is not a " + type.getName());
        }
        return type.cast(this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
