package dev.basalt.history;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** One connection and its random choices. It reaches each JDBC way to run a statement or a transaction. */
final class Client implements AutoCloseable {
    private static final String CONFLICT = "40001";
    private static final String CONSTRAINT_CLASS = "23";
    private static final int TIMEOUT_SECONDS = 60;

    private final Connection connection;
    private final SplittableRandom random;
    private final boolean usesTransactions;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    private long commits;

    interface Work {
        void run() throws SQLException;
    }

    Client(String url, long seed, boolean usesTransactions) throws SQLException {
        this.connection = DriverManager.getConnection(url);
        this.random = new SplittableRandom(seed);
        this.usesTransactions = usesTransactions;
    }

    /** Gives the other connections a turn in the middle of a transaction, even on one core. */
    static void pause() {
        LockSupport.parkNanos(100_000);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean usesTransactions() {
        return usesTransactions;
    }

    /** Whether the next step is to be an explicit transaction. */
    boolean wantsTransaction() {
        return usesTransactions && below(2) == 0;
    }

    long commits() {
        return commits;
    }

    /** Runs a statement, prepared or with the values in its text, and returns its count. */
    long update(String sql, long... values) throws SQLException {
        if (below(3) > 0) {
            return bind(sql, values).executeLargeUpdate();
        }
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            return statement.executeLargeUpdate(inline(sql, values));
        }
    }

    /** The rows of a query of whole numbers. */
    List<List<Long>> rows(String sql, long... values) throws SQLException {
        List<List<Long>> rows = new ArrayList<>();
        try (ResultSet result = (below(3) > 0 ? bind(sql, values) : bind(inline(sql, values))).executeQuery()) {
            while (result.next()) {
                List<Long> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getLong(column));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    List<Long> column(String sql, long... values) throws SQLException {
        return rows(sql, values).stream().map(List::getFirst).toList();
    }

    long number(String sql, long... values) throws SQLException {
        return rows(sql, values).getFirst().getFirst();
    }

    /** Runs a JDBC batch in auto-commit, and returns the counts of the runs that have taken effect, which come first. */
    long[] batch(String sql, List<long[]> runs) throws SQLException {
        for (long[] values : runs) {
            bind(sql, values).addBatch();
        }
        try {
            return prepared.get(sql).executeLargeBatch();
        } catch (BatchUpdateException e) {
            excuse(e);
            return e.getLargeUpdateCounts();
        }
    }

    /** Runs a JDBC batch in the open transaction. */
    void batchAll(String sql, List<long[]> runs) throws SQLException {
        for (long[] values : runs) {
            bind(sql, values).addBatch();
        }
        prepared.get(sql).executeLargeBatch();
    }

    /** Runs statements in auto-commit, and tells whether they were acknowledged. */
    boolean autoCommit(Work work) throws SQLException {
        try {
            work.run();
            commits++;
            return true;
        } catch (SQLException e) {
            excuse(e);
            return false;
        }
    }

    /** Runs a transaction at either level, and tells whether it has committed. */
    boolean commit(Work work) throws SQLException {
        return transaction(below(4) == 0, true, work);
    }

    boolean commitSerializably(Work work) throws SQLException {
        return transaction(true, true, work);
    }

    void rollBack(Work work) throws SQLException {
        transaction(false, false, work);
    }

    /** Runs work in the open transaction, and undoes it with a savepoint, whether it has failed or not. */
    void undo(Work work) throws SQLException {
        Savepoint savepoint = connection.setSavepoint();
        try {
            work.run();
        } catch (SQLException e) {
            excuse(e);
        }
        connection.rollback(savepoint);
        if (below(2) == 0) {
            connection.releaseSavepoint(savepoint);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private boolean transaction(boolean serializable, boolean commits, Work work) throws SQLException {
        connection.setTransactionIsolation(
                serializable ? Connection.TRANSACTION_SERIALIZABLE : Connection.TRANSACTION_REPEATABLE_READ);
        boolean inSql = below(2) == 0;
        if (inSql) {
            update("BEGIN");
        } else {
            connection.setAutoCommit(false);
        }
        try {
            boolean keeps = false;
            try {
                work.run();
                pause();
                keeps = commits;
            } catch (SQLException e) {
                excuse(e);
            } finally {
                end(inSql, keeps);
            }
            this.commits += keeps ? 1 : 0;
            return keeps;
        } catch (SQLTransactionRollbackException e) {
            return false;
        } finally {
            connection.setAutoCommit(true);
        }
    }

    private void end(boolean inSql, boolean commits) throws SQLException {
        if (inSql) {
            update(commits ? "COMMIT" : "ROLLBACK");
        } else if (commits) {
            connection.commit();
        } else {
            connection.rollback();
        }
    }

    /** A workload finds out by itself whether a constraint was right to refuse. */
    private void excuse(SQLException error) throws SQLException {
        if (CONFLICT.equals(error.getSQLState())) {
            if (!usesTransactions) {
                throw new AssertionError("conflict among statements in auto-commit: " + error.getMessage(), error);
            }
        } else if (!String.valueOf(error.getSQLState()).startsWith(CONSTRAINT_CLASS)) {
            throw error;
        }
    }

    private PreparedStatement bind(String sql, long... values) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            prepared.put(sql, statement);
        }
        for (int index = 0; index < values.length; index++) {
            statement.setLong(index + 1, values[index]);
        }
        return statement;
    }

    private static String inline(String sql, long... values) {
        String text = sql;
        for (int index = 0; index < values.length; index++) {
            text = text.replace("$" + (index + 1), "(" + values[index] + ")");
        }
        return text;
    }
}
