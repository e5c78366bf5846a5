package dev.basalt.jdbc;

import dev.basalt.Basalt;
import dev.basalt.QueryException;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.session.GeneratedKeys;
import dev.basalt.engine.session.Session;
import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One session, which threads may share, and with it its transaction. */
final class BasaltConnection extends UnsupportedConnection {

    private final String url;
    private final Basalt basalt;
    private final Session session;
    private volatile boolean aborted;
    private volatile @Nullable SQLWarning warning;
    private volatile int isolation = TRANSACTION_REPEATABLE_READ;
    private final AtomicInteger savepoints = new AtomicInteger();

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
        if (isClosed()) {
            throw SqlExceptions.connectionClosed();
        }
    }

    @Override
    public Statement createStatement() throws SQLException {
        checkOpen();
        return new BasaltStatement(this, false);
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
        return prepare(sql, null);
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
        return prepare(sql, KeyRequests.of(generatedKeys));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] keyPositions) throws SQLException {
        return prepare(sql, KeyRequests.of(keyPositions));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String[] keyNames) throws SQLException {
        return prepare(sql, KeyRequests.of(keyNames));
    }

    @Override
    public String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return BasaltStatement.sqlOf(sql, true);
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        checkOpen();
        return new BasaltDatabaseMetaData(this);
    }

    @Override
    public void close() throws SQLException {
        try {
            basalt.close();
        } catch (QueryException e) {
            throw SqlExceptions.of(e);
        } catch (BasaltException e) {
            throw SqlExceptions.of(e);
        }
    }

    @Override
    public void abort(@Nullable Executor executor) throws SQLException {
        if (executor == null) {
            throw SqlExceptions.misuse("the executor is null");
        }
        if (!isClosed()) {
            aborted = true;
            executor.execute(basalt::close);
        }
    }

    /** Closing the {@link Basalt} that it unwraps to closes it too. */
    @Override
    public boolean isClosed() {
        return aborted || session.isClosed();
    }

    @Override
    public boolean isValid(int seconds) throws SQLException {
        SqlExceptions.checkNotNegative("the timeout", seconds);
        return !isClosed();
    }

    @Override
    public void setAutoCommit(boolean wanted) throws SQLException {
        if (wanted != getAutoCommit()) {
            try {
                if (wanted) {
                    run(session::commit);
                }
            } finally {
                session.transactions().setAutoCommit(wanted);
            }
        }
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        checkOpen();
        return session.transactions().isAutoCommit();
    }

    @Override
    public void commit() throws SQLException {
        requireTransaction("commit");
        run(session::commit);
    }

    @Override
    public void rollback() throws SQLException {
        requireTransaction("roll back");
        run(() -> session.rollBack(null));
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        return savepoint(null);
    }

    @Override
    public Savepoint setSavepoint(String name) throws SQLException {
        return savepoint(name);
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        String key = keyOf(savepoint);
        run(() -> session.rollBack(key));
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        String key = keyOf(savepoint);
        run(() -> session.release(key));
    }

    /** Each level below SERIALIZABLE gets snapshot isolation, which prevents all that they do. */
    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        require(getMetaData().supportsTransactionIsolationLevel(level), "the isolation level " + level);
        isolation = level;
        session.transactions().setSerializable(level == TRANSACTION_SERIALIZABLE);
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        checkOpen();
        return isolation;
    }

    /** A file that was opened read-only stays so. Asking otherwise is no error, since pools do it to every connection. */
    @Override
    public void setReadOnly(boolean wanted) throws SQLException {
        checkOpen();
        session.transactions().setReadOnly(wanted);
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return session.transactions().isReadOnly() || session.database().isReadOnly();
    }

    @Override
    public void setCatalog(String catalog) throws SQLException {
        if (!getCatalog().equalsIgnoreCase(catalog)) {
            run(() -> session.use(catalog, "main"));
        }
    }

    @Override
    public String getCatalog() throws SQLException {
        checkOpen();
        return session.schema().catalog();
    }

    @Override
    public void setSchema(String schema) throws SQLException {
        run(() -> session.use(session.schema().catalog(), schema));
    }

    @Override
    public String getSchema() throws SQLException {
        checkOpen();
        return session.schema().schema();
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
        return warning;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        warning = null;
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

    /** JDBC wants a warning for a property that is not known, and none is. Only the last warning is kept. */
    @Override
    public void setClientInfo(String name, String value) throws SQLClientInfoException {
        if (isClosed()) {
            SQLException cause = SqlExceptions.connectionClosed();
            throw new SQLClientInfoException(cause.getMessage(), cause.getSQLState(), Map.of(), cause);
        }
        warning = new SQLWarning("there is no client property \"" + name + "\"", "01000");
    }

    @Override
    public void setClientInfo(Properties properties) throws SQLClientInfoException {
        for (String name : properties.stringPropertyNames()) {
            setClientInfo(name, properties.getProperty(name));
        }
    }

    private PreparedStatement prepare(String sql, GeneratedKeys.@Nullable Request keys) throws SQLException {
        checkOpen();
        return new BasaltPreparedStatement(this, sql, keys);
    }

    private Savepoint savepoint(@Nullable String name) throws SQLException {
        requireTransaction("set a savepoint in");
        BasaltSavepoint savepoint = new BasaltSavepoint(this, savepoints.incrementAndGet(), name);
        run(() -> session.savepoint(savepoint.key()));
        return savepoint;
    }

    private String keyOf(Savepoint savepoint) throws SQLException {
        if (!(savepoint instanceof BasaltSavepoint own) || own.connection() != this) {
            throw SqlExceptions.misuse("the savepoint is not one of this connection's");
        }
        return own.key();
    }

    /** BEGIN opens one in auto-commit mode too. */
    private void requireTransaction(String verb) throws SQLException {
        if (getAutoCommit() && !session.transactions().isOpen()) {
            throw SqlExceptions.misuse("there is nothing to " + verb + " in auto-commit mode");
        }
    }

    private void run(Runnable work) throws SQLException {
        checkOpen();
        try {
            work.run();
        } catch (BasaltException error) {
            throw SqlExceptions.of(error);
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
