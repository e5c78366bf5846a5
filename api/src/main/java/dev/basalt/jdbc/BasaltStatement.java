package dev.basalt.jdbc;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.session.GeneratedKeys;
import dev.basalt.engine.session.Result;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.SqlStatement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs scripts. A script's result is its last statement's; the queries before it run to their end and their rows are
 * dropped. One thread uses a statement at a time, but any may cancel or close it.
 */
class BasaltStatement extends StatementOptions {
    private static final long NO_COUNT = -1;
    private static final List<Field> NO_KEYS = List.of(new Field("GENERATED_KEY", Type.BIGINT));

    /** A script, cut into its statements, with values for their parameters, and the keys that its last is asked for. */
    record Command(
            String script, List<SqlStatement> pieces, List<Value> parameters, GeneratedKeys.@Nullable Request keys) {}

    private final BasaltConnection connection;
    private final List<Command> batch = new ArrayList<>();
    private volatile @Nullable StatementExecution run;
    private volatile @Nullable BasaltResultSet result;
    private volatile @Nullable GeneratedKeys keys;
    private volatile @Nullable BasaltResultSet keyResult;
    private volatile boolean closed;
    private long updateCount = NO_COUNT;
    private boolean closeOnCompletion;

    BasaltStatement(BasaltConnection connection, boolean poolable) {
        super(poolable);
        this.connection = connection;
    }

    /** The SQL of a caller's text. */
    static String sqlOf(@Nullable String text, boolean withEscapes) throws SQLException {
        if (text == null) {
            throw SqlExceptions.misuse("the SQL text is null");
        }
        try {
            return withEscapes ? SqlStatement.withoutEscapes(text) : text;
        } catch (BasaltException e) {
            throw SqlExceptions.of(e, text, 0);
        }
    }

    /** What the methods that take SQL text run. */
    Command command(String text, GeneratedKeys.@Nullable Request wanted) throws SQLException {
        String script = sqlOf(text, processesEscapes());
        return new Command(script, SqlStatement.split(script, false), List.of(), wanted);
    }

    final boolean execute(Command command) throws SQLException {
        return execute(command, start());
    }

    final ResultSet query(Command command) throws SQLException {
        execute(command);
        ResultSet rows = result;
        if (rows == null) {
            throw SqlExceptions.misuse("the statement has run, but it is not a query; use execute or executeUpdate");
        }
        return rows;
    }

    final ResultSet list(List<Field> fields, List<List<Value>> rows) throws SQLException {
        StatementExecution started = start();
        BasaltResultSet listed = new BasaltResultSet(
                this, started, started.await(() -> connection.session().list(fields, rows)), Long.MAX_VALUE);
        result = listed;
        return listed;
    }

    final BasaltConnection connection() {
        return connection;
    }

    /** Records the event of a statement that fails before the engine runs it, and returns the failure. */
    final SQLException refused(SqlStatement piece, SQLException failure) {
        connection.session().record(piece.text()).endedIn(failure.getSQLState(), 0);
        return failure;
    }

    final long update(Command command) throws SQLException {
        return update(command, start());
    }

    /** Adds a row for each of a batch's first commands by a faster way, if there is one, and tells for how many. */
    int append(List<Command> commands, StatementExecution started) throws SQLException {
        return 0;
    }

    final void addBatch(Command command) throws SQLException {
        checkOpen();
        batch.add(command);
    }

    @Override
    final void checkOpen() throws SQLException {
        connection.checkOpen();
        if (closed) {
            throw SqlExceptions.misuse("the statement is closed");
        }
    }

    final void onClosed(BasaltResultSet rows) {
        if (closeOnCompletion && rows == result) {
            close();
        }
    }

    /** JDBC's older methods report a count that is too large for them as unknown. */
    static int narrow(long count) {
        return count > Integer.MAX_VALUE ? SUCCESS_NO_INFO : (int) count;
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return execute(command(sql, null));
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return query(command(sql, null));
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrow(executeLargeUpdate(sql));
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return update(command(sql, null));
    }

    @Override
    public boolean execute(String sql, int wanted) throws SQLException {
        return execute(command(sql, KeyRequests.of(wanted)));
    }

    @Override
    public int executeUpdate(String sql, int wanted) throws SQLException {
        return narrow(executeLargeUpdate(sql, wanted));
    }

    @Override
    public long executeLargeUpdate(String sql, int wanted) throws SQLException {
        return update(command(sql, KeyRequests.of(wanted)));
    }

    @Override
    public boolean execute(String sql, int[] wanted) throws SQLException {
        return execute(command(sql, KeyRequests.of(wanted)));
    }

    @Override
    public int executeUpdate(String sql, int[] wanted) throws SQLException {
        return narrow(executeLargeUpdate(sql, wanted));
    }

    @Override
    public long executeLargeUpdate(String sql, int[] wanted) throws SQLException {
        return update(command(sql, KeyRequests.of(wanted)));
    }

    @Override
    public boolean execute(String sql, String[] wanted) throws SQLException {
        return execute(command(sql, KeyRequests.of(wanted)));
    }

    @Override
    public int executeUpdate(String sql, String[] wanted) throws SQLException {
        return narrow(executeLargeUpdate(sql, wanted));
    }

    @Override
    public long executeLargeUpdate(String sql, String[] wanted) throws SQLException {
        return update(command(sql, KeyRequests.of(wanted)));
    }

    /** The keys of the last statement or batch. Until that result is closed, each call gives the same one. */
    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        checkOpen();
        BasaltResultSet given = keyResult;
        if (given != null && !given.isClosed()) {
            return given;
        }
        GeneratedKeys gathered = keys;
        Optional<Rows> unread = given != null || gathered == null ? Optional.empty() : gathered.rows();
        StatementExecution reading = new StatementExecution(0);
        given = new BasaltResultSet(
                this,
                reading,
                reading.await(() -> unread.orElseGet(() -> connection.session().list(NO_KEYS, List.of()))),
                Long.MAX_VALUE);
        keyResult = given;
        return given;
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        addBatch(command(sql, null));
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(BasaltStatement::narrow)
                .toArray();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        StatementExecution started = start();
        long[] counts = new long[batch.size()];
        int done = 0;
        try {
            done = append(batch, started);
            Arrays.fill(counts, 0, done, 1);
            for (; done < counts.length; done++) {
                counts[done] = update(batch.get(done), started);
            }
            return counts;
        } catch (SQLException e) {
            BatchUpdateException failure =
                    new BatchUpdateException(e.getMessage(), e.getSQLState(), 0, Arrays.copyOf(counts, done), e);
            failure.setNextException(e);
            throw failure;
        } finally {
            batch.clear();
        }
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return result;
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return narrow(getLargeUpdateCount());
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return updateCount;
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        checkOpen();
        dropResult();
        return false;
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        if (current == KEEP_CURRENT_RESULT) {
            throw SqlExceptions.unsupported("several open results of one statement");
        }
        if (current != CLOSE_CURRENT_RESULT && current != CLOSE_ALL_RESULTS) {
            throw SqlExceptions.misuse(current + " does not say what becomes of the current result");
        }
        return getMoreResults();
    }

    @Override
    public void cancel() throws SQLException {
        checkOpen();
        stop();
    }

    @Override
    public void close() {
        closed = true;
        stop();
        dropResult();
        dropKeys();
    }

    @Override
    public boolean isClosed() {
        return closed || connection.isClosed();
    }

    @Override
    public void closeOnCompletion() throws SQLException {
        checkOpen();
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() throws SQLException {
        checkOpen();
        return closeOnCompletion;
    }

    @Override
    public Connection getConnection() throws SQLException {
        checkOpen();
        return connection;
    }

    private StatementExecution start() throws SQLException {
        // Published before the check, so that a close() from another thread is seen by one or the other.
        StatementExecution started = new StatementExecution(getQueryTimeout());
        run = started;
        checkOpen();
        dropResult();
        dropKeys();
        return started;
    }

    private boolean execute(Command command, StatementExecution started) throws SQLException {
        List<SqlStatement> pieces = command.pieces();
        long count = 0;
        for (int index = 0; index < pieces.size(); index++) {
            boolean last = index == pieces.size() - 1;

            List<Value> parameters = last ? command.parameters() : List.of();
            SqlStatement piece = pieces.get(index);
            GeneratedKeys.@Nullable Request wanted = last ? command.keys() : null;
            Optional<SqlStatement> keyed =
                    wanted == null ? Optional.empty() : started.await(() -> keys().returning(piece, wanted));
            switch (started.execute(connection.session(), command.script(), keyed.orElse(piece), parameters)) {
                case Result.Count written -> count = written.rows();
                case Rows rows when keyed.isPresent() -> count = started.await(() -> keys().add(rows));
                case Rows rows
                when last -> {
                    result = new BasaltResultSet(
                            this, started, rows, getLargeMaxRows() == 0 ? Long.MAX_VALUE : getLargeMaxRows());
                    return true;
                }
                case Rows rows -> {
                    try (rows) {
                        while (started.next(rows) != null) {
                            // Only an error would matter.
                        }
                    }
                }
            }
        }
        updateCount = count;
        return false;
    }

    private long update(Command command, StatementExecution started) throws SQLException {
        if (execute(command, started)) {
            dropResult();
            throw SqlExceptions.misuse("the statement is a query; use execute or executeQuery");
        }
        return updateCount;
    }

    private GeneratedKeys keys() {
        GeneratedKeys gathered = keys;
        if (gathered == null) {
            gathered = new GeneratedKeys(connection.session());
            keys = gathered;
        }
        return gathered;
    }

    private void dropKeys() {
        GeneratedKeys gathered = keys;
        BasaltResultSet given = keyResult;
        if (given != null) {
            keyResult = null;
            given.close();
        }
        if (gathered != null) {
            keys = null;
            gathered.close();
        }
    }

    private void stop() {
        StatementExecution current = run;
        if (current != null) {
            current.cancel();
        }
    }

    private void dropResult() {
        BasaltResultSet open = result;
        result = null;
        updateCount = NO_COUNT;
        if (open != null) {
            open.close();
        }
    }
}
