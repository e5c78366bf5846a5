package dev.basalt.engine.session;

import dev.basalt.engine.bind.Binder;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.change.InsertBinder;
import dev.basalt.engine.bind.define.CreateBinder;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.Found;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Schema;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.RowStream;
import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.plan.SchemaName;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.session.backend.Backend;
import dev.basalt.engine.session.backend.OptimizedQuery;
import dev.basalt.engine.session.settings.Settings;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.transaction.AttachedCatalogs;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A connection to a database. Several statements may run on it at once, and then share its transaction. */
public final class Session implements AutoCloseable {
    private final Database database;
    private final ConnectionState state;
    private final TransactionControl transactions;

    /** The session that this one was {@linkplain #fork forked} from, and whose state it shares. */
    private final @Nullable Session parent;

    private final Set<Session> forks = ConcurrentHashMap.newKeySet();

    /** The results that are open, each with what is to be released when it ends. */
    private final Map<RowStream, List<Runnable>> running = new HashMap<>();

    /** The statements that have not returned yet. */
    private final AtomicInteger starting = new AtomicInteger();

    private volatile boolean closed;

    Session(Database database, ConnectionState state, @Nullable Session parent) {
        this.database = database;
        this.state = state;
        this.parent = parent;
        this.transactions = new TransactionControl(database.catalogs(), state.temp());
    }

    /** A session with this one's settings and temporary objects, but with transactions of its own. It closes with this one at the latest. */
    public synchronized Session fork() {
        checkOpen();
        if (transactions.isOpen()) {
            throw ErrorCode.TRANSACTION.error("a transaction is open already");
        }
        Session fork = new Session(database, state, this);
        fork.transactions.setReadOnly(transactions.isReadOnly());
        fork.transactions.setSerializable(transactions.isSerializable());
        forks.add(fork);
        return fork;
    }

    public Result execute(String sql, List<Value> parameters, Cancellation cancellation) {
        return execute(SqlStatement.of(sql), parameters, cancellation);
    }

    /** Runs one statement. A query has been started when this returns; any other statement is done. */
    public Result execute(SqlStatement sql, List<Value> parameters, Cancellation cancellation) {
        return recorded(sql.text(), cancellation, run -> {
            Result result = run.run(sql, parameters);
            List<ScanReport> reports = run.reports();
            if (!reports.isEmpty() && result instanceof Rows rows) {
                rows.whenEnded((count, failure) -> writeReports(failure == null ? reports : List.of()));
            } else {
                writeReports(reports);
            }
            return result;
        });
    }

    /** Binds a statement without running it, and gives the columns of its result. Most statements but queries have none. */
    public List<Field> describe(String sql, List<Value> parameters) {
        return with(sql.length(), run -> {
            Statement statement = run.parse(SqlStatement.of(sql));
            if (statement instanceof Statement.Control) {
                return List.of();
            }
            StatementRun.Request request = run.request(statement, parameters, null, transactions.current());
            return switch (run.look(request.binding(), request.parameters(), transactions.current())) {
                case BoundStatement.Query query -> query.fields();
                case BoundStatement.Write write
                when write.gives() == BoundStatement.Gives.ROWS ->
                    Objects.requireNonNull(write.query()).fields();
                default -> List.of();
            };
        });
    }

    /** The way to run an INSERT for many rows of parameters at once, if it is plain enough for that. */
    public Optional<BulkInsert> bulkInsert(SqlStatement sql) {
        return with(sql.text().length(), run -> {
            Statement statement = run.parse(sql);
            return statement instanceof Statement.Insert insert
                    ? look(run, binder -> InsertBinder.bulkColumns(insert, Environment.of(binder.context())))
                            .map(columns -> new BulkInsert(this, sql.text(), insert, columns))
                    : Optional.empty();
        });
    }

    /** The way to add rows to a table. Without names of columns, a row has all that are not generated. */
    public BulkInsert bulkInsert(List<String> table, List<String> columns) {
        return with(
                0,
                run -> look(run, binder -> {
                    Found<Table> found =
                            binder.context().catalogs().writableTable(new Name(table, BasaltException.NO_POSITION));
                    database.catalogs().requireWritable(found.schema().catalog());
                    SqlStatement sql = SqlStatement.insert(
                            List.of(
                                    found.schema().catalog(),
                                    found.schema().schema(),
                                    found.entry().name()),
                            columns.isEmpty()
                                    ? InsertBinder.storedNames(found.entry().definition())
                                    : columns);
                    Statement.Insert insert = (Statement.Insert) run.parse(sql);
                    return new BulkInsert(
                            this,
                            sql.text(),
                            insert,
                            InsertBinder.bulkColumns(insert, Environment.of(binder.context()))
                                    .orElseThrow());
                }));
    }

    /** Makes an application's rows a read-only table, in the place of any table of that name. In a read-only database it is temporary. */
    public void register(String name, TableSource rows) {
        with(
                0,
                run -> run.run(
                        StatementRun.Request.once(binder -> CreateBinder.external(
                                name, rows, database.catalogs().isReadOnly(schema().catalog()), binder.context())),
                        transactions.join()));
    }

    /** A result that has the given rows. */
    public Rows list(List<Field> fields, List<List<Value>> rows) {
        return new QueryRunner(this, new Cancellation(), 0).list(fields, rows);
    }

    public Metadata metadata() {
        return new Metadata(this);
    }

    /** Starts the event of a statement that is refused before {@link #execute}. */
    public StatementRecord record(String sql) {
        StatementRecord event = StatementEvent.Starter.begin(sql, new Lane(database.workers(), () -> {}));
        return event == null ? (sqlState, rows) -> {} : event;
    }

    public TransactionControl transactions() {
        return transactions;
    }

    public void begin() {
        control(new Statement.Begin(false, 0));
    }

    /** Unlike COMMIT, it fails if the transaction can only be rolled back. */
    public void commit() {
        control(new Statement.Commit(0));
    }

    /** Rolls back to a savepoint, or with null the whole transaction. */
    public void rollBack(@Nullable String savepoint) {
        control(new Statement.Rollback(savepoint, 0));
    }

    public void savepoint(String name) {
        control(new Statement.Savepoint(name, 0));
    }

    public void release(String savepoint) {
        control(new Statement.Release(savepoint, 0));
    }

    /** The schema that is searched first, and in which tables are made. */
    public SchemaName schema() {
        return state.settings().values().searchPath().current();
    }

    /** As USE, with a database's name and one of its schemas'. */
    public void use(String catalog, String schema) {
        SchemaName found = look(binder ->
                binder.context().catalogs().requireSchema(List.of(catalog, schema), BasaltException.NO_POSITION));
        state.settings().use(state.settings().values().searchPath().with(List.of(found)));
    }

    public Zone zone() {
        return state.settings().values().zone();
    }

    public Database database() {
        return database;
    }

    /**
     * Whether a new connection to the reopened file would lack more than this one's settings: a transaction, a temporary object, a
     * variable, a prepared statement, a search path, a seed, a secret or an attached database.
     */
    public boolean hasUnstoredState() {
        return transactions.isOpen()
                || !state.variables().isEmpty()
                || !state.prepared().isEmpty()
                || state.random().isInUse()
                || !state.settings().values().searchPath().schemas().isEmpty()
                || database.catalogs().all().size() > 1
                || !database.secrets().all().isEmpty()
                || look(binder -> {
                    Schema temp = binder.context().catalogs().schema(SearchPath.TEMP);
                    return Arrays.stream(Namespace.values())
                            .anyMatch(namespace -> !temp.entries(namespace).isEmpty());
                });
    }

    public static List<String> settingNames() {
        return Settings.names();
    }

    /** Stops the statements that are still running, and rolls back an open transaction. */
    @Override
    public void close() {
        List<RowStream> unfinished;
        synchronized (this) {
            if (!running.isEmpty() || starting.get() > 0 || !forks.isEmpty()) {
                database.requireOutsideFunction();
            }
            closed = true;
            unfinished = List.copyOf(running.keySet());
        }
        forks.forEach(Session::close);
        unfinished.forEach(RowStream::close);
        unfinished.forEach(this::untrack);
        transactions.close();
        if (parent == null) {
            state.close();
            database.forget(this);
        } else {
            parent.forks.remove(this);
        }
    }

    /** The catalog that has this name now. */
    Optional<Catalog> catalog(String name) {
        return name.equalsIgnoreCase(AttachedCatalogs.TEMP)
                ? Optional.of(state.temp())
                : Optional.ofNullable(database.catalogs().all().get(name));
    }

    ConnectionState state() {
        return state;
    }

    Statement parse(SqlStatement sql) {
        return with(sql.text().length(), run -> run.parse(sql));
    }

    /** Looks at the catalog through a binder, in the open transaction if there is one. */
    <T> T look(Function<Binder, T> binding) {
        return with(0, run -> look(run, binding));
    }

    /** Runs something as a statement, which has an event of the Flight Recorder. */
    Result recorded(String sql, Cancellation cancellation, Function<StatementRun, Result> work) {
        QueryRunner runner = new QueryRunner(this, cancellation, sql.length());
        StatementRecord event = StatementEvent.Starter.begin(sql, runner.lane());
        Result result;
        try {
            result = with(runner, work);
        } catch (BasaltException failure) {
            if (event != null) {
                event.ended(0, failure);
            }
            throw failure;
        }
        if (event != null) {
            switch (result) {
                case Rows rows -> rows.whenEnded(event::ended);
                case Result.Count(long rows) -> event.ended(rows, null);
            }
        }
        return result;
    }

    synchronized void setVariable(String name, Value value) {
        checkOpen();
        if (value.isNull()) {
            // A full database must still take a RESET.
            state.variables().remove(name);
        }
        state.variables().put(name, value);
    }

    public boolean isClosed() {
        return closed;
    }

    public synchronized void checkOpen() {
        if (closed) {
            throw ErrorCode.INVALID_INPUT.error("the connection is closed");
        }
    }

    /** Starts an execution that closing the session will stop. */
    synchronized Backend.Run start(OptimizedQuery work) {
        checkOpen();
        Backend.Run run = database.backend().start(work);
        track(run.rows());
        return run;
    }

    synchronized RowStream track(RowStream execution) {
        if (closed) {
            execution.close();
        } else {
            running.put(execution, new ArrayList<>(2));
        }
        return execution;
    }

    void untrack(RowStream execution) {
        List<Runnable> releases;
        synchronized (this) {
            releases = running.remove(execution);
        }
        for (int index = 0; releases != null && index < releases.size(); index++) {
            releases.get(index).run();
        }
    }

    /** Has something released when an execution ends. Returns false if that has ended already. */
    synchronized boolean keep(RowStream execution, Runnable release) {
        List<Runnable> releases = running.get(execution);
        return releases != null && releases.add(release);
    }

    private void control(Statement.Control control) {
        checkOpen();
        with(0, run -> run.control(control, true));
    }

    private <T> T look(StatementRun run, Function<Binder, T> binding) {
        checkOpen();
        return run.look(binding, List.of(), transactions.current());
    }

    private void writeReports(List<ScanReport> reports) {
        try {
            if (!reports.isEmpty()) {
                with(
                        0,
                        run -> run.run(
                                StatementRun.Request.once(binder -> BoundStatement.Write.of(ReportTables.changes(
                                        reports,
                                        binder.context().catalogs(),
                                        binder.context().session()::charge))),
                                transactions.join()));
            }
        } catch (BasaltException error) {
            if (error.code() != ErrorCode.CANCELLED) {
                throw error;
            }
        }
    }

    private <T> T with(int textLength, Function<StatementRun, T> work) {
        return with(new QueryRunner(this, new Cancellation(), textLength), work);
    }

    /** The statement's plan stays charged for as long as its result is open. */
    private <T> T with(QueryRunner runner, Function<StatementRun, T> work) {
        starting.incrementAndGet();
        boolean kept = false;
        try {
            T result = runner.within(() -> work.apply(new StatementRun(this, runner)));
            kept = result instanceof Rows rows && keep(rows.execution(), runner.planMemory()::close);
            return result;
        } catch (RuntimeException | Error e) {
            throw BasaltException.from(e);
        } finally {
            if (!kept) {
                runner.planMemory().close();
            }
            starting.decrementAndGet();
        }
    }
}
