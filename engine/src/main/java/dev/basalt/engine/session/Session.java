package dev.basalt.engine.session;

import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.catalog.Registry;
import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.RowStream;
import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.execute.pipeline.Workers;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** A connection to a database, with settings of its own. Several statements may run on it at once. */
public final class Session implements AutoCloseable {
    /** A longer statement may be nested more deeply than the caller's stack allows, and is planned on a larger one. */
    private static final int SHALLOW_LENGTH = 300;

    private final Database database;
    private final Settings settings;
    private final Set<RowStream> running = new HashSet<>();
    private final Map<RowStream, PlanMemory> plans = new HashMap<>();
    private final Registry<Statement.Prepare> prepared;
    private final Registry<Value> variables;

    /** The statements that have not returned yet. */
    private final AtomicInteger starting = new AtomicInteger();

    private volatile String schema = Catalog.SCHEMA;
    private boolean closed;

    Session(Database database) {
        this.database = database;
        this.settings = new Settings(database.memory());
        this.prepared =
                new Registry<>("prepared statement", database.catalog().definitionMemory(), Comparator.naturalOrder());
        this.variables = new Registry<>("variable", database.catalog().definitionMemory(), Comparator.naturalOrder());
    }

    /** Runs one statement. A query has been started when this returns; any other statement is done. */
    public Result execute(String sql, List<Value> parameters, Cancellation cancellation) {
        Lane lane = new Lane(database.workers(), cancellation::check);
        StatementRecord event = StatementEvent.Starter.begin(sql, lane);
        Result result;
        try {
            result = with(sql, cancellation, lane, run -> run.run(sql, parameters));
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

    /** Starts the event of a statement that is run, or refused, without {@link #execute}. */
    public StatementRecord record(String sql) {
        StatementRecord event = StatementEvent.Starter.begin(sql, new Lane(database.workers(), () -> {}));
        return event == null ? (sqlState, rows) -> {} : event;
    }

    /** Binds a statement without running it, and gives the columns of a query. Other statements have none. */
    public List<Field> describe(String sql, List<Value> parameters) {
        Cancellation cancellation = new Cancellation();
        return with(
                sql,
                cancellation,
                new Lane(database.workers(), cancellation::check),
                run -> run.describe(sql, parameters));
    }

    private <T> T with(String sql, Cancellation cancellation, Lane lane, Function<StatementRun, T> work) {
        starting.incrementAndGet();
        try {
            StatementRun statement = new StatementRun(this, database, settings, cancellation, lane);
            TaskContext taskContext = lane.planningContext(database.memory(), statement.zone(), statement::charge);
            Supplier<T> run = () -> taskContext.over(() -> lane.over(() -> work.apply(statement)));
            return sql.length() <= SHALLOW_LENGTH ? run.get() : Blocking.call(() -> onLargeStack(run, cancellation));
        } catch (RuntimeException | Error e) {
            throw BasaltException.from(e);
        } finally {
            starting.decrementAndGet();
        }
    }

    /** A result that has the given rows. */
    public Rows list(List<Field> fields, List<List<Value>> rows) {
        Cancellation cancellation = new Cancellation();
        return new StatementRun(
                        this, database, settings, cancellation, new Lane(database.workers(), cancellation::check))
                .list(fields, rows);
    }

    /** The schema that is searched first, and in which tables are made. */
    public String schema() {
        return schema;
    }

    public void use(String name) {
        schema = database.catalog().requireSchema(List.of(name)).name();
    }

    public Zone zone() {
        return settings.zone();
    }

    public Database database() {
        return database;
    }

    public static List<String> settingNames() {
        return Settings.names();
    }

    /** Stops the statements that are still running. */
    @Override
    public void close() {
        List<RowStream> unfinished;
        synchronized (this) {
            if (!running.isEmpty() || starting.get() > 0) {
                database.requireOutsideFunction();
            }
            closed = true;
            unfinished = List.copyOf(running);
            running.clear();
            plans.values().forEach(PlanMemory::close);
            plans.clear();
            prepared.clear();
            variables.clear();
        }
        unfinished.forEach(RowStream::close);
        database.forget(this);
    }

    /** The statements of PREPARE, by name. */
    Registry<Statement.Prepare> prepared() {
        return prepared;
    }

    Optional<Value> variable(String name) {
        return variables.find(name);
    }

    synchronized void setVariable(String name, Value value) {
        checkOpen();
        if (value.isNull()) {
            // A full database must still take a RESET.
            variables.drop(name, true);
        }
        variables.create(name, value, Statement.OnConflict.REPLACE);
    }

    synchronized void checkOpen() {
        if (closed) {
            throw ErrorCode.INVALID_INPUT.error("the connection is closed");
        }
    }

    /** Starts an execution that closing the session will stop. */
    synchronized Backend.Run start(OptimizedQuery work) {
        checkOpen();
        Backend.Run run = database.backend().start(work);
        running.add(run.rows());
        return run;
    }

    synchronized void untrack(RowStream execution) {
        running.remove(execution);
        PlanMemory plan = plans.remove(execution);
        if (plan != null) {
            plan.close();
        }
    }

    /** Keeps a plan charged until its execution ends. Returns false if that has ended already. */
    synchronized boolean keep(PlanMemory plan, RowStream execution) {
        return running.contains(execution) && plans.putIfAbsent(execution, plan) == null;
    }

    private static <T> T onLargeStack(Supplier<T> run, Cancellation cancellation) {
        FutureTask<T> task = new FutureTask<>(run::get);
        Thread.ofPlatform()
                .daemon()
                .stackSize(Workers.STACK_BYTES)
                .name("basalt-planner")
                .start(task);
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                    cancellation.cancel("the thread was interrupted");
                } catch (ExecutionException e) {
                    throw BasaltException.from(e.getCause() == null ? e : e.getCause());
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
