package dev.basalt.engine.session;

import dev.basalt.engine.bind.Binder;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.BoundStatement.Query;
import dev.basalt.engine.bind.SessionAccess;
import dev.basalt.engine.catalog.MemoryTable;
import dev.basalt.engine.catalog.Namespace;
import dev.basalt.engine.catalog.View;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.execute.pipeline.Parallelism;
import dev.basalt.engine.optimize.Pass;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.plan.source.TableWriter;
import dev.basalt.engine.plan.source.TypeDetectionRetry;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One statement's way from text to result: parse, bind, optimize, execute. One that fails changes nothing. */
final class StatementRun implements SessionAccess {
    private static final Result NOTHING = new Result.Count(0);

    /** About a row group, which lets each thread finish its morsel while an earlier one is being written. */
    private static final long COPY_BACKLOG_BYTES = 24 << 20;

    /** What a value takes in the rows that the binder asks for. */
    private static final long VALUE_BYTES = 200;

    private record Call(Statement statement, List<Value> parameters) {}

    private final Session session;
    private final Database database;
    private final Settings settings;
    private final Cancellation cancellation;
    private final Set<String> misjudged = new HashSet<>();
    private final List<ScanReport> reports = new ArrayList<>();
    private final Lane lane;
    private final Zone zone;
    private final Ids ids = new Ids();
    private final TableWrites writes;
    private final PlanMemory planMemory;

    /** The most threads that an attempt has had, and that the next may have. */
    private int threads;

    private int mostThreads = Integer.MAX_VALUE;

    /** Whether an attempt may have read or written what cannot be taken back. */
    private boolean irrevocable;

    StatementRun(Session session, Database database, Settings settings, Cancellation cancellation, Lane lane) {
        this.lane = lane;
        this.session = session;
        this.database = database;
        this.settings = settings;
        this.zone = settings.zone();
        this.cancellation = cancellation;
        this.planMemory = new PlanMemory(database.memory());
        this.writes = new TableWrites(database, (query, consumer) -> drain(start(query), consumer));
    }

    Zone zone() {
        return zone;
    }

    Result run(String sql, List<Value> parameters) {
        Result result;
        boolean kept = false;
        try {
            result = untilSettled(() -> attempt(sql, parameters));
            kept = result instanceof Rows rows && session.keep(planMemory, rows.execution());
        } finally {
            if (!kept) {
                planMemory.close();
            }
        }
        if (!reports.isEmpty() && result instanceof Rows rows) {
            rows.whenEnded((count, failure) -> {
                if (failure == null) {
                    writeReports();
                }
            });
        } else if (!reports.isEmpty()) {
            writeReports();
        }
        return result;
    }

    private void writeReports() {
        try {
            ReportTables.write(reports, database.catalog(), database.memory());
        } catch (BasaltException error) {
            if (error.code() != ErrorCode.CANCELLED) {
                throw error;
            }
        }
    }

    @Override
    public void report(ScanReport report) {
        report.tables().forEach((name, fields) -> ReportTables.find(database.catalog(), name, fields));
        reports.add(report);
    }

    /** Starts over once for each table whose sample turns out to have been misleading, and once if many threads have used up the memory. */
    private <T> T untilSettled(Supplier<T> attempt) {
        BasaltException earlier = null;
        while (true) {
            try {
                return attempt.get();
            } catch (BasaltException error) {
                TypeDetectionRetry retry = TypeDetectionRetry.behind(error);
                if (retry != null && misjudged.add(retry.file())) {
                    earlier = error;
                } else if (error.code() == ErrorCode.OUT_OF_MEMORY
                        && threads > Parallelism.FEWEST_THREADS
                        && mostThreads > threads
                        && !irrevocable) {
                    mostThreads = Parallelism.FEWEST_THREADS;
                } else if (earlier != null && error.code() == ErrorCode.BINDING) {
                    throw error.code()
                            .error(
                                    error.detail() + "\nThe types were detected anew after this: " + earlier.detail(),
                                    error.position());
                } else {
                    throw error;
                }
            }
        }
    }

    private Result attempt(String sql, List<Value> parameters) {
        session.checkOpen();
        TaskContext.checkpoint();
        reports.clear();
        planMemory.close();
        Call call = parse(sql, parameters);
        if (!changesNothingShared(call.statement())) {
            database.changeLock().refuseIfNested(lane);
        }
        return readsWhatItChanges(call.statement()) ? locked(() -> carryOut(bind(call))) : carryOut(bind(call));
    }

    private static boolean readsWhatItChanges(Statement statement) {
        return switch (statement) {
            case Statement.With with -> readsWhatItChanges(with.change());
            case Statement.Returning returning -> readsWhatItChanges(returning.change());
            case Statement.Insert insert -> insert.upsert() != null;
            case Statement.Drop drop -> drop.kind() == Statement.ObjectKind.INDEX;
            case Statement.Update update -> true;
            case Statement.Delete delete -> true;
            case Statement.Merge merge -> true;
            case Statement.Alter alter -> true;
            default -> false;
        };
    }

    private static boolean changesNothingShared(Statement statement) {
        return statement instanceof Statement.Select
                || statement instanceof Statement.Explain
                || statement instanceof Statement.Set
                || statement instanceof Statement.Reset
                || statement instanceof Statement.SetVariable
                || statement instanceof Statement.Use
                || statement instanceof Statement.Prepare
                || statement instanceof Statement.Deallocate
                || statement instanceof Statement.CopyTo;
    }

    private <T> T locked(Supplier<T> work) {
        return database.changeLock().hold(lane, session::checkOpen, work);
    }

    private Result carryOut(BoundStatement statement) {
        return switch (statement) {
            case BoundStatement.Update(MemoryTable table, List<Integer> columns, Query query) ->
                new Result.Count(writes.change(query, table, changes -> table.update(columns, changes)));
            case BoundStatement.Delete(MemoryTable table, Query query) ->
                new Result.Count(query == null ? table.clear() : writes.change(query, table, table::delete));
            case BoundStatement.Change change -> change(change);
            case BoundStatement.AlterTable alter -> {
                writes.alter(alter);
                yield NOTHING;
            }
            case BoundStatement.RenameView(Namespace schema, View view, String name) -> {
                schema.replace(view, name, view, () -> new View(name, view.columns(), view.query()));
                yield NOTHING;
            }
            case BoundStatement.Register<?> register -> {
                register.carryOut();
                yield NOTHING;
            }
            case BoundStatement.Unregister drop -> {
                drop.registry().drop(drop.name(), drop.ifExists());
                yield NOTHING;
            }
            case BoundStatement.SetVariable(String name, Value value) -> {
                // The value passes from the plan to the session.
                planMemory.close();
                session.setVariable(name, value);
                yield NOTHING;
            }
            case BoundStatement.CreateSchema(String name, boolean lenient) -> {
                database.catalog().createSchema(name, lenient);
                yield NOTHING;
            }
            case BoundStatement.DropSchema(String name, boolean ifExists, boolean cascade) -> {
                database.catalog().dropSchema(name, ifExists, cascade);
                yield NOTHING;
            }
            case BoundStatement.Use(String schema) -> {
                session.use(schema);
                yield NOTHING;
            }
            case BoundStatement.Idle idle -> NOTHING;
            case BoundStatement.Prepare(Statement.Prepare prepare) -> {
                session.prepared().create(prepare.name(), prepare, Statement.OnConflict.REPLACE);
                yield NOTHING;
            }
            case BoundStatement.Deallocate(String name) -> {
                session.prepared().drop(name, true);
                yield NOTHING;
            }
            case Query query -> startSettled(query);
            case BoundStatement.Explain explain -> explain(explain);
            case BoundStatement.CreateTable create -> new Result.Count(writes.create(create));
            case BoundStatement.Insert insert -> new Result.Count(writes.insert(insert.query(), insert.table()));
            case BoundStatement.CopyTo copy -> copy(copy);
            case BoundStatement.CreateView create -> {
                create.schema().create(create.view(), create.onConflict());
                yield NOTHING;
            }
            case BoundStatement.Drop drop -> {
                drop.schema().drop(drop.name(), drop.kind(), drop.ifExists());
                yield NOTHING;
            }
            case BoundStatement.Set set -> {
                settings.set(set.name(), set.value(), set.position());
                yield NOTHING;
            }
            case BoundStatement.Reset reset -> {
                settings.reset(reset.name(), reset.position());
                yield NOTHING;
            }
        };
    }

    List<Field> describe(String sql, List<Value> parameters) {
        try (planMemory) {
            return switch (untilSettled(() -> bind(parse(sql, parameters)))) {
                case Query query -> fields(query);
                case BoundStatement.Change change ->
                    writes.describe(change).map(StatementRun::fields).orElse(List.of());
                default -> List.of();
            };
        }
    }

    @Override
    public List<List<Value>> rows(Query query) {
        List<List<Value>> rows = new ArrayList<>();
        drain(start(query), batch -> {
            for (int row = 0; row < batch.size(); row++) {
                List<Value> values = new ArrayList<>();
                for (Column column : query.columns()) {
                    values.add(batch.flat(values.size()).get(column.type(), row));
                }
                // A string takes its bytes here, and again as the label or name that it becomes.
                charge(values.stream()
                        .mapToLong(value -> VALUE_BYTES
                                + (value.isNull() || !value.type().equals(Type.VARCHAR)
                                        ? 0
                                        : 3L * value.bytes().length))
                        .sum());
                rows.add(values);
            }
        });
        return rows;
    }

    @Override
    public Optional<Value> variable(String name) {
        return session.variable(name);
    }

    @Override
    public void charge(long bytes) {
        planMemory.charge(bytes);
    }

    @Override
    public String schema() {
        return session.schema();
    }

    @Override
    public Value setting(String name) {
        return settings.value(name);
    }

    /** An EXECUTE is replaced by the statement that it names. */
    private Call parse(String sql, List<Value> parameters) {
        Statement statement = Parser.parseStatement(sql, planMemory::charge);
        if (!(statement instanceof Statement.Execute execute)) {
            return new Call(statement, parameters);
        }
        Statement.Prepare prepared = session.prepared().find(execute.name()).orElse(null);
        if (prepared == null) {
            throw ErrorCode.NAME.error(
                    "prepared statement \"" + execute.name() + "\" does not exist", execute.position());
        }
        return new Call(
                Trees.movedTo(prepared.statement(), execute.position()),
                binder(parameters).arguments(execute, prepared));
    }

    private BoundStatement bind(Call call) {
        return binder(call.parameters()).bind(call.statement());
    }

    private Binder binder(List<Value> parameters) {
        return new Binder(database.catalog(), ids, parameters, fileContext(), misjudged, this);
    }

    private FileContext fileContext() {
        int count = executionOptions().threads();
        lane.ensure(count);
        return new FileContext(
                database.memory(),
                lane,
                count,
                lane.jobContext(database.memory()),
                zone,
                settings.fileAccess(),
                settings.executionOptions().tempDirectory());
    }

    private ExecutionOptions executionOptions() {
        ExecutionOptions options = settings.executionOptions();
        int count = Parallelism.threads(Math.min(options.threads(), mostThreads), database.memory());
        threads = Math.max(threads, count);
        return options.withThreads(count);
    }

    private static List<Field> fields(Query query) {
        return IntStream.range(0, query.names().size())
                .mapToObj(i ->
                        new Field(query.names().get(i), query.columns().get(i).type()))
                .toList();
    }

    private Rows start(Query query) {
        return rowsOf(query, session.start(optimize(query, false)));
    }

    /** Hands out no row of a guessed type while the result can still be held back, since the query can start over until then. */
    private Rows startSettled(Query query) {
        OptimizedQuery work = optimize(query, false);
        Rows rows = rowsOf(query, session.start(work));
        if (Plans.contains(
                work.plan(),
                node -> node instanceof Plan.Scan scan && scan.source().isProvisional())) {
            rows.awaitBacklog();
        }
        return rows;
    }

    private OptimizedQuery optimize(Query query, boolean analyzed) {
        return optimize(query, analyzed, null);
    }

    private OptimizedQuery optimize(Query query, boolean analyzed, @Nullable SharedWriter writer) {
        Set<Pass> passes = new HashSet<>(settings.passes());
        if (lane.depth() > 1) {
            // A call that fails is made when it is folded and again when it runs, which would multiply with each level
            // of nesting.
            passes.remove(Pass.CONSTANT_FOLDING);
        }
        Plan plan = Pass.optimize(query.plan(), query.columns(), passes, ids);
        irrevocable |= !Plans.isRepeatable(plan);
        return new OptimizedQuery(
                plan,
                query.columns(),
                ids,
                executionOptions(),
                settings.simd(),
                settings.clusterOptions(),
                analyzed,
                writer,
                database.memory(),
                lane);
    }

    private Rows rowsOf(Query query, Backend.Run run) {
        cancellation.watch(run.rows());
        return new Rows(
                query.names(), query.columns().stream().map(Column::type).toList(), zone, run.rows(), session::untrack);
    }

    private Rows explain(BoundStatement.Explain explain) {
        if (!(explain.statement() instanceof Query query)) {
            throw ErrorCode.UNSUPPORTED.error("EXPLAIN of a statement that is not a query");
        }
        OptimizedQuery work = optimize(query, explain.analyze());
        List<String> lines;
        if (explain.analyze()) {

            long start = System.nanoTime();
            Backend.Run run = session.start(work);
            long rows = drain(rowsOf(query, run), batch -> {});
            lines = run.analysis().lines(rows, System.nanoTime() - start);
        } else {
            lines = database.backend().explain(work);
        }
        // Each line is kept as a string, as a value and in the result.
        charge(lines.stream()
                .mapToLong(line -> VALUE_BYTES + 5L * line.length())
                .sum());
        return list(
                List.of(new Field("plan", Type.VARCHAR)),
                lines.stream().map(line -> List.of(Value.of(line))).toList());
    }

    Rows list(List<Field> fields, List<List<Value>> values) {
        List<Column> columns = fields.stream()
                .map(field -> ids.column(field.name(), field.type()))
                .toList();
        List<List<Expression>> rows = values.stream()
                .map(row ->
                        row.stream().<Expression>map(Expression.Constant::new).toList())
                .toList();
        return start(new Query(
                new Plan.Values(columns, rows),
                columns,
                fields.stream().map(Field::name).toList()));
    }

    /** The lock keeps others from changing the tables that its constraints are checked against. */
    private Result change(BoundStatement.Change change) {
        TableWrites.Outcome outcome = locked(() -> writes.apply(change));
        return outcome.returned().<Result>map(this::start).orElse(new Result.Count(outcome.rows()));
    }

    private Result copy(BoundStatement.CopyTo copy) {
        Query query = copy.query();
        List<Field> fields = fields(query);
        FileContext fileContext = fileContext();
        irrevocable |= copy.path().startsWith("/dev/");
        try (SharedWriter writer = copy.format().write(copy.path(), fields, copy.options(), fileContext)) {
            Backend.Run run = session.start(optimize(query, false, writer));
            Rows result = rowsOf(query, run);
            result.allowBacklog(COPY_BACKLOG_BYTES * fileContext.threads());
            AtomicLong rows = new AtomicLong();
            drain(
                    result,
                    batch -> rows.addAndGet(
                            run.delegated().getAsBoolean() ? deliver(batch, writer) : write(batch, writer)));
            writer.commit();
            return new Result.Count(rows.get());
        }
    }

    private static long write(Batch rows, TableWriter writer) {
        writer.write(rows);
        return rows.size();
    }

    private static long deliver(Batch messages, SharedWriter writer) {
        long rows = 0;
        for (int message = 0; message < messages.size(); message++) {
            rows += writer.receive(messages.column(0).get(Type.BLOB, message).bytes());
        }
        return rows;
    }

    private long drain(Rows rows, Consumer<Batch> consumer) {
        try (rows) {
            long count = 0;
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                TaskContext.checkpoint();
                count += batch.size();
                consumer.accept(batch);
            }
            return count;
        }
    }
}
