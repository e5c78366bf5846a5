package dev.basalt.jdbc;

import dev.basalt.Basalt;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.session.Session;
import java.sql.Array;
import java.sql.ClientInfoStatus;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One session, which threads may share. The engine has no transactions, so a write takes effect at once. Tools may still turn
 * auto-commit off; a rollback then fails if there is a write that it would have to undo.
 */
final class BasaltConnection extends UnsupportedConnection {
    static final String CATALOG = "memory";

    private final String url;
    private final Basalt basalt;
    private final Session session;
    private volatile boolean closed;
    private volatile boolean autoCommit = true;
    private volatile boolean readOnly;
    private volatile boolean writtenSinceCommit;

    BasaltConnection(String url, Basalt basalt) {
        this.url = url;
        this.basalt = basalt;
        this.session = basalt.unwrap(Session.class);
    }

    Session session() {
        return session;
    }

    String url() {
        return url;
    }

    @Override
    Object wrapped() {
        return basalt;
    }

    /** Whether {@link #beforeWrite} has anything to do. */
    boolean watchesWrites() {
        return readOnly || !autoCommit;
    }

    void beforeWrite() throws SQLException {
        if (readOnly) {
            throw new SQLException("the connection is read-only", "25006");
        }
        writtenSinceCommit = !autoCommit;
    }

    @Override
    public Array createArrayOf(String elementType, @Nullable Object[] elements) throws SQLException {
        checkOpen();
        return (Array) JdbcObjects.create(this, elementType + "[]", elements);
    }

    @Override
    public Struct createStruct(String type, @Nullable Object[] fields) throws SQLException {
        checkOpen();
        if (!(JdbcObjects.create(this, type, fields) instanceof Struct struct)) {
            throw SqlExceptions.misuse(type + " is not a STRUCT");
        }
        return struct;
    }

    @Override
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        checkOpen();
        return new HashMap<>();
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> types) throws SQLException {
        checkOpen();
        SqlExceptions.checkNoTypeMap(types);
    }

    /** There is no network to wait for. */
    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
        checkOpen();
        SqlExceptions.checkNotNegative("the timeout", milliseconds);
    }

    void checkOpen() throws SQLException {
        if (closed) {
            throw SqlExceptions.connectionClosed();
        }
    }

    @Override
    public Statement createStatement() throws SQLException {
        checkOpen();
        return new BasaltStatement(this);
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        checkCursor(type, concurrency);
        return createStatement();
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        setHoldability(holdability);
        return createStatement(type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        checkOpen();
        return new BasaltPreparedStatement(this, sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        checkCursor(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        setHoldability(holdability);
        return prepareStatement(sql, type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        BasaltStatement.checkNoKeys(generatedKeys);
        return prepareStatement(sql);
    }

    @Override
    public String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return sql;
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        checkOpen();
        return new BasaltDatabaseMetaData(this);
    }

    @Override
    public void close() {
        closed = true;
        basalt.close();
    }

    @Override
    public void abort(Executor executor) {
        closed = true;
        executor.execute(basalt::close);
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public boolean isValid(int seconds) throws SQLException {
        SqlExceptions.checkNotNegative("the timeout", seconds);
        return !closed;
    }

    @Override
    public void setAutoCommit(boolean wanted) throws SQLException {
        checkOpen();
        autoCommit = wanted;
        if (wanted) {
            writtenSinceCommit = false;
        }
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        checkOpen();
        return autoCommit;
    }

    @Override
    public void commit() throws SQLException {
        if (getAutoCommit()) {
            throw SqlExceptions.misuse("there is nothing to commit in auto-commit mode");
        }
        writtenSinceCommit = false;
    }

    @Override
    public void rollback() throws SQLException {
        if (getAutoCommit()) {
            throw SqlExceptions.misuse("there is nothing to roll back in auto-commit mode");
        }
        boolean written = writtenSinceCommit;
        writtenSinceCommit = false;
        require(!written, "rolling back; the writes since the last commit have taken effect");
    }

    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        require(level == TRANSACTION_NONE, "transaction isolation levels");
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        checkOpen();
        return TRANSACTION_NONE;
    }

    @Override
    public void setReadOnly(boolean wanted) throws SQLException {
        checkOpen();
        readOnly = wanted;
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return readOnly;
    }

    @Override
    public void setCatalog(String catalog) throws SQLException {
        require(CATALOG.equalsIgnoreCase(catalog), "catalogs other than " + CATALOG);
    }

    @Override
    public String getCatalog() throws SQLException {
        checkOpen();
        return CATALOG;
    }

    @Override
    public void setSchema(String schema) throws SQLException {
        checkOpen();
        try {
            session().use(schema);
        } catch (BasaltException error) {
            throw SqlExceptions.of(error);
        }
    }

    @Override
    public String getSchema() throws SQLException {
        checkOpen();
        return session().schema();
    }

    @Override
    public void setHoldability(int holdability) throws SQLException {
        require(holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT, "results that close at a commit");
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public int getNetworkTimeout() throws SQLException {
        checkOpen();
        return 0;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public @Nullable String getClientInfo(String name) throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        checkOpen();
        return new Properties();
    }

    @Override
    public void setClientInfo(String name, String value) throws SQLClientInfoException {
        throw new SQLClientInfoException(
                "there are no client properties", Map.of(name, ClientInfoStatus.REASON_UNKNOWN_PROPERTY));
    }

    @Override
    public void setClientInfo(Properties properties) throws SQLClientInfoException {
        for (String name : properties.stringPropertyNames()) {
            setClientInfo(name, properties.getProperty(name));
        }
    }

    private void checkCursor(int type, int concurrency) throws SQLException {
        require(type == ResultSet.TYPE_FORWARD_ONLY, "scrollable results");
        require(concurrency == ResultSet.CONCUR_READ_ONLY, "updatable results");
    }

    private void require(boolean supported, String feature) throws SQLException {
        checkOpen();
        if (!supported) {
            throw SqlExceptions.unsupported(feature);
        }
    }
}
