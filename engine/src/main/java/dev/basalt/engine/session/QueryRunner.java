package dev.basalt.engine.session;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.connector.FileFormat;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.RowStream;
import dev.basalt.engine.execute.pipeline.ExecutionOptions;
import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.execute.pipeline.Parallelism;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.plan.source.TableWriter;
import dev.basalt.engine.session.backend.Backend;
import dev.basalt.engine.session.backend.OptimizedQuery;
import dev.basalt.engine.session.prepare.PlanMemory;
import dev.basalt.engine.session.settings.SettingValues;
import dev.basalt.engine.session.settings.Settings;
import dev.basalt.engine.transaction.Transaction;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts the plans of one statement on the database's backend, with the statement's settings, threads and cancellation. */
final class QueryRunner {
    /** About a row group, which lets each thread finish its morsel while an earlier one is being written. */
    private static final long COPY_BACKLOG_BYTES = 24 << 20;

    /** A longer statement may be nested more deeply than the caller's stack allows, and is planned on a larger one. */
    private static final int SHALLOW_LENGTH = 300;

    private final Session session;
    private final Database database;
    private final SettingValues settings;
    private final Zone zone;
    private final Cancellation cancellation;
    private final Lane lane;
    private final PlanMemory planMemory;
    private final TaskContext taskContext;
    private boolean isLong;
    private boolean isOnLargeStack;

    private boolean hasLentToCatalog;

    /** The most threads that an attempt has had, and that the next may have. */
    private int threads;

    private int mostThreads = Integer.MAX_VALUE;

    /** Whether an attempt may have read or written what cannot be taken back. */
    private boolean irrevocable;

    QueryRunner(Session session, Cancellation cancellation, int textLength) {
        this.session = session;
        this.database = session.database();
        this.settings = session.state().settings().values();
        this.zone = settings.zone();
        this.cancellation = cancellation;
        this.lane = new Lane(database.workers(), cancellation::check);
        this.planMemory = new PlanMemory(database.memory());
        this.taskContext = lane.planningContext(database.memory(), zone, planMemory::charge);
        this.isLong = textLength > SHALLOW_LENGTH;
    }

    SettingValues settings() {
        return settings;
    }

    /** A setting's value as {@code current_setting} gives it. */
    Value shownSetting(String name) {
        return settings.shown(name, database.memory());
    }

    Zone zone() {
        return zone;
    }

    Lane lane() {
        return lane;
    }

    PlanMemory planMemory() {
        return planMemory;
    }

    /** Runs a part of the statement on the calling thread. */
    <T> T within(Supplier<T> work) {
        return taskContext.over(() -> lane.over(() -> FileContext.lending(this::lendToCatalog, work)));
    }

    /** Notes that the statement deals with trees that its own text does not show. Returns false if that was known. */
    boolean expectDeepTrees() {
        boolean isNew = !isLong;
        isLong = true;
        return isNew;
    }

    /** Runs a part of the statement that recurses over its tree or its plan. */
    <T> T deep(Supplier<T> work) {
        if (!isLong || isOnLargeStack) {
            return work.get();
        }
        isOnLargeStack = true;
        try {
            return database.planners().call(() -> within(work), cancellation);
        } finally {
            isOnLargeStack = false;
        }
    }

    /** Has the next attempt use few threads, and tells whether that may help after the memory has run out. */
    boolean retriesWithFewThreads() {
        if (threads <= Parallelism.FEWEST_THREADS || mostThreads <= threads || irrevocable) {
            return false;
        }
        mostThreads = Parallelism.FEWEST_THREADS;
        return true;
    }

    void useOneThread() {
        mostThreads = 1;
    }

    /** Whether a catalog has asked for {@link FileContext#ofStatement}, and so may have shown definitions that its version does not cover. */
    boolean hasLentToCatalog() {
        return hasLentToCatalog;
    }

    private FileContext lendToCatalog() {
        hasLentToCatalog = true;
        return fileContext();
    }

    FileContext fileContext() {

        ExecutionOptions options = executionOptions();
        lane.ensure(options.threads());
        return new FileContext(
                database.memory(),
                lane,
                options.threads(),
                lane.jobContext(database.memory()),
                zone,
                settings.fileAccess(),
                options.tempDirectory());
    }

    /** The query is optimized, and has its rows and values in place. */
    OptimizedQuery work(
            BoundStatement.Query query,
            Ids ids,
            @Nullable Transaction transaction,
            boolean tiny,
            boolean analyzed,
            @Nullable SharedWriter writer) {
        ExecutionOptions options = executionOptions();
        irrevocable |= options.threads() > Parallelism.FEWEST_THREADS && !Plans.isRepeatable(query.plan());
        return new OptimizedQuery(
                query.plan(),
                query.columns(),
                ids,
                options,
                settings.get(Settings.SIMD),
                settings::allows,
                settings,
                zone,
                transaction,
                tiny,
                analyzed,
                writer,
                database.memory(),
                lane);
    }

    Rows start(BoundStatement.Query query, Ids ids) {
        return rowsOf(
                query, session.start(work(query, ids, null, false, false, null)).rows());
    }

    Rows rowsOf(BoundStatement.Query query, RowStream stream) {
        cancellation.watch(stream);
        List<Type> types = new ArrayList<>(query.columns().size());
        query.columns().forEach(column -> types.add(column.type()));
        return new Rows(query.names(), Collections.unmodifiableList(types), zone, stream, session::untrack);
    }

    /** A result that has the given rows. */
    Rows list(List<Field> fields, List<List<Value>> values) {
        Ids ids = new Ids();
        List<Column> columns = fields.stream()
                .map(field -> ids.column(field.name(), field.type()))
                .toList();
        List<List<Expression>> rows = values.stream()
                .map(row ->
                        row.stream().<Expression>map(Expression.Constant::new).toList())
                .toList();
        return start(
                new BoundStatement.Query(
                        new Plan.Values(columns, rows),
                        columns,
                        fields.stream().map(Field::name).toList()),
                ids);
    }

    /** Reads a result to its end, and counts its rows. */
    long drain(Rows rows, Consumer<Batch> consumer) {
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

    /** What a COPY has written, and the run of the query that gave those rows. */
    record Copied(long rows, Backend.Run run) {}

    /** Runs a {@link Change.CopyTo}. Its sink is the format's writer, which encodes in parallel, or has the tasks of a cluster write. */
    Copied copy(Plan.Write write, FileFormat format, Ids ids, boolean analyzed) {
        Change.CopyTo copy = (Change.CopyTo) write.change();
        BoundStatement.Query query = new BoundStatement.Query(write.input(), copy.columns(), copy.names());
        FileContext fileContext = fileContext();
        irrevocable |= copy.path().startsWith("/dev/");
        try (SharedWriter writer = format.write(copy.path(), query.fields(), copy.options(), fileContext)) {
            return copy(query, writer, ids, analyzed);
        }
    }

    /** Runs a query into a writer, and commits that. */
    Copied copy(BoundStatement.Query query, SharedWriter writer, Ids ids, boolean analyzed) {
        Backend.Run run = session.start(work(query, ids, null, false, analyzed, writer));
        Rows result = rowsOf(query, run.rows());
        result.allowBacklog(COPY_BACKLOG_BYTES * executionOptions().threads());
        AtomicLong rows = new AtomicLong();
        drain(
                result,
                batch ->
                        rows.addAndGet(run.delegated().getAsBoolean() ? deliver(batch, writer) : write(batch, writer)));
        writer.commit();
        return new Copied(rows.get(), run);
    }

    private ExecutionOptions executionOptions() {
        ExecutionOptions options = settings.executionOptions();
        int count = Parallelism.threads(Math.min(options.threads(), mostThreads), database.memory());
        threads = Math.max(threads, count);
        return options.withThreads(count);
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
}
