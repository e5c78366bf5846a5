package dev.basalt.engine.session;

import dev.basalt.engine.bind.Binder;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.connector.Conflicts;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.direct.DirectPlan;
import dev.basalt.engine.memory.Cache;
import dev.basalt.engine.plan.source.ScanReport;
import dev.basalt.engine.plan.source.TypeDetectionRetry;
import dev.basalt.engine.session.prepare.PreparedPlan;
import dev.basalt.engine.session.prepare.StatementAttempt;
import dev.basalt.engine.session.prepare.WriteTargets;
import dev.basalt.engine.session.settings.SettingValues;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.transaction.Transaction;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One statement's way from text to result: parse, plan, wait for its turn if it writes, execute. One that fails changes nothing. It
 * starts over where that can help, as when it has met another statement in auto-commit.
 */
final class StatementRun {
    /** The least that a kept plan counts for. */
    private static final long PLAN_BYTES = 2048;

    /** So often a statement that a function has started runs again after a conflict, which may be one with its own caller. */
    private static final int NESTED_RETRIES = 3;

    private static final long MOST_PAUSE_NANOS = 20_000_000;

    private static final int LONGEST_ROLLBACK = 256;

    private final Session session;
    private final QueryRunner runner;
    private final Set<String> misjudged = new HashSet<>();
    private @Nullable PreparedPlan plan;
    private WriteQueue.@Nullable Ticket ticket;
    private int conflicts;
    private int attemptsPlanned;

    private @Nullable String text;

    /** Whether it needs a larger stack than its text shows. Its plan is then not kept, since the next run would not know. */
    private boolean isDeep;

    /**
     * What is to be planned.
     *
     * @param sql the statement that remembers its last plan, if it is run again and again
     * @param key equal for requests whose plans can be shared, and absent if the plan is not to be kept
     */
    record Request(
            Function<Binder, BoundStatement> binding,
            List<Value> parameters,
            @Nullable Object key,
            @Nullable SqlStatement sql) {
        static Request once(Function<Binder, BoundStatement> binding) {
            return new Request(binding, List.of(), null, null);
        }
    }

    private record PlanKey(
            Object request, List<Type> types, SettingValues.ForPlanning settings, long functions, Object definitions) {}

    StatementRun(Session session, QueryRunner runner) {
        this.session = session;
        this.runner = runner;
    }

    /** Only a statement that does not parse leaves its transaction as it was. */
    Result run(SqlStatement sql, List<Value> parameters) {
        // An interrupt cancels a statement, and must not cancel the ROLLBACK that follows.
        if (sql.text().length() <= LONGEST_ROLLBACK && Thread.interrupted()) {
            try {
                if (parse(sql) instanceof Statement.Rollback) {
                    return run(sql, parameters);
                }
            } finally {
                Thread.currentThread().interrupt();
            }
        }
        session.checkOpen();
        TaskContext.checkpoint();
        text = sql.text();
        Statement statement = parse(sql);
        if (statement instanceof Statement.Control control) {
            return control(control, false);
        }
        Transaction joined = session.transactions().join();
        try {
            Result result = run(
                    request(statement, parameters, keepsPlan(sql, statement, parameters) ? sql : null, joined), joined);
            if (joined != null && result instanceof Rows rows) {
                rows.whenEnded((count, failure) -> {
                    if (failure != null && !rows.wasClosed()) {
                        session.transactions().abort(joined);
                    }
                });
            }
            return result;
        } catch (RuntimeException | Error e) {
            if (joined != null) {
                session.transactions().abort(joined);
            }
            throw e;
        }
    }

    private boolean keepsPlan(SqlStatement sql, Statement statement, List<Value> parameters) {
        return sql.isPrepared()
                || !parameters.isEmpty()
                || (statement instanceof Statement.Select
                        && session.database().recentQueries().repeats(sql.text()));
    }

    /** It waits for a change that another thread is making in the same transaction. */
    Result control(Statement.Control control, boolean strict) {
        Transaction open = session.transactions().current();
        try (WriteQueue.Ticket turn = open == null
                ? null
                : session.database().writeQueue().enter(Map.of(open, true), runner.lane(), session::checkOpen)) {
            session.transactions().run(control, strict);
            return Result.Count.NONE;
        }
    }

    /** {@code joined} is null in auto-commit. */
    Result run(Request request, @Nullable Transaction joined) {
        try {
            return untilSettled(() -> attempt(request, joined), joined == null);
        } finally {
            if (ticket != null) {
                ticket.close();
            }
        }
    }

    /** Binds without running anything, in the open transaction if there is one. */
    <T> T look(Function<Binder, T> binding, List<Value> parameters, @Nullable Transaction joined) {
        return untilSettled(
                () -> {
                    try (StatementAttempt attempt = begin(joined)) {
                        return runner.deep(() -> binding.apply(
                                new Planner(session, attempt, runner, misjudged, values(attempt, parameters), false)
                                        .binder()));
                    }
                },
                false);
    }

    Statement parse(SqlStatement sql) {
        Supplier<Statement> parse = () -> sql.parse(runner.planMemory()::charge).statement();
        return sql.isParsed() ? parse.get() : runner.deep(parse);
    }

    /** An EXECUTE is replaced by the statement that it names. */
    Request request(
            Statement statement, List<Value> parameters, @Nullable SqlStatement kept, @Nullable Transaction joined) {
        if (!(statement instanceof Statement.Execute execute)) {
            return new Request(binder -> binder.bind(statement), parameters, kept == null ? null : kept.text(), kept);
        }
        Statement.Prepare prepared = session.state()
                .prepared()
                .find(execute.name())
                .orElseThrow(() -> ErrorCode.NAME.error(
                        "prepared statement \"" + execute.name() + "\" does not exist", execute.position()));
        return new Request(
                binder -> binder.bind(Trees.movedTo(prepared.statement(), execute.position())),
                look(binder -> binder.arguments(execute, prepared), parameters, joined),
                prepared,
                null);
    }

    /** Starts over once for each table whose sample was misleading, once if many threads have used up the memory, and after conflicts. */
    private <T> T untilSettled(Supplier<T> attempt, boolean autoCommit) {
        BasaltException earlier = null;
        while (true) {
            try {
                return attempt.get();
            } catch (StackOverflowError overflow) {
                // A short text may name a view or a table whose definition is deep.
                if (plan != null || !runner.expectDeepTrees()) {
                    throw overflow;
                }
                isDeep = true;
            } catch (BasaltException error) {
                TypeDetectionRetry retry = TypeDetectionRetry.behind(error);
                if (retry != null && misjudged.add(retry.file())) {
                    earlier = error;
                    plan = null;
                } else if (error.code() == ErrorCode.OUT_OF_MEMORY && runner.retriesWithFewThreads()) {
                    plan = null;
                } else if (autoCommit && Conflicts.isPassing(error) && canRunAgain()) {
                    // The scans of a plan add to its reports.
                    plan = plan != null && plan.reports().isEmpty() ? plan : null;
                    // From the third attempt on, the other statement is one that the queue does not know to be in the
                    // way.
                    LockSupport.parkNanos(
                            conflicts++ == 0
                                    ? 0
                                    : Math.min(MOST_PAUSE_NANOS, 50_000L << Math.min(conflicts, Integer.SIZE)));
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

    private boolean canRunAgain() {
        if (plan == null || (runner.lane().depth() > 0 && conflicts >= NESTED_RETRIES)) {
            return false;
        }
        BoundStatement ran = PreparedPlan.ran(plan.statement());
        return ran instanceof BoundStatement.Steps
                || (ran instanceof BoundStatement.Write && !plan.targets().readsOnce());
    }

    private Result attempt(Request request, @Nullable Transaction joined) {
        while (true) {
            session.checkOpen();
            TaskContext.checkpoint();
            StatementAttempt attempt = begin(joined);
            boolean kept = false;
            try {
                List<Value> values = values(attempt, request.parameters());
                PreparedPlan ready = plan(request, attempt, values);
                if (isItsTurn(ready, attempt)) {
                    Result result = new StatementExecutor(session, runner, attempt, ready, values).execute();
                    kept = result instanceof Rows rows
                            && !(rows.execution() instanceof HeldRows)
                            && ready.statement() instanceof BoundStatement.Query
                            && session.keep(rows.execution(), attempt::close);
                    return result;
                }
            } finally {
                if (!kept) {
                    attempt.close();
                }
            }
        }
    }

    /** The rows that tell about the statement's scans, once it has run. A change of tables has stored them with its own. */
    List<ScanReport> reports() {
        return plan == null || PreparedPlan.ran(plan.statement()) instanceof BoundStatement.Write
                ? List.of()
                : plan.reports();
    }

    private StatementAttempt begin(@Nullable Transaction joined) {
        return new StatementAttempt(joined == null ? session.transactions().beginAutoCommit() : joined);
    }

    private PreparedPlan plan(Request request, StatementAttempt attempt, List<Value> values) {
        if (plan != null && isGood(plan, attempt, values)) {
            return plan;
        }
        SqlStatement sql = request.sql();
        long functions = functionsVersion();
        LastPlan last = sql == null ? null : sql.lastPlan;
        PreparedPlan again =
                last == null ? null : last.planFor(session, runner.settings(), runner.zone(), functions, values);
        if (again != null && isGood(again, attempt, values)) {
            plan = again;
            return again;
        }
        PreparedPlan found = findOrMake(request, attempt, values, again);
        if (sql != null && found.reusable() && !isDeep) {
            sql.lastPlan = new LastPlan(found, session, runner.settings(), runner.zone(), functions, values);
        }
        plan = found;
        return found;
    }

    /** {@code outdated} has just been checked, which may have taken a listing of its files. */
    @SuppressWarnings("ReferenceEquality")
    private PreparedPlan findOrMake(
            Request request, StatementAttempt attempt, List<Value> values, @Nullable PreparedPlan outdated) {
        Cache cache = session.database().memory().cache();
        PlanKey key = request.key() == null ? null : keyOf(request.key(), attempt, values);
        PreparedPlan known = key == null
                ? null
                : cache.find(key, PreparedPlan.class)
                        .filter(kept -> kept != outdated && isGood(kept, attempt, values))
                        .orElse(null);
        if (known == null) {
            if (attemptsPlanned++ > 0) {
                runner.planMemory().close();
            }
            known = runner.deep(() -> {
                Planner planner = new Planner(session, attempt, runner, misjudged, values, key != null).of(text);
                return planner.finish(request.binding().apply(planner.binder()));
            });
            if (key != null && known.reusable() && !isDeep) {
                cache.put(
                        key,
                        known,
                        PLAN_BYTES
                                + (known.direct() == null ? 0 : DirectPlan.KEPT_BYTES)
                                + runner.planMemory().bytes()
                                + known.parameters().pinnedBytes());
            }
        }
        return known;
    }

    private boolean isGood(PreparedPlan kept, StatementAttempt attempt, List<Value> values) {
        return kept.isGoodFor(attempt, values)
                && (kept.files().isEmpty()
                        || runner.deep(
                                () -> PlannedFiles.listAgain(kept.files(), attempt, runner, runner::shownSetting)));
    }

    /** Changes with what the names of functions mean. After {@code setseed}, {@code random} is another function. */
    private long functionsVersion() {
        return 2 * session.database().functions().version()
                + (session.state().random().isInUse() ? 1 : 0);
    }

    private @Nullable PlanKey keyOf(Object request, StatementAttempt attempt, List<Value> values) {
        List<Type> types = new ArrayList<>(values.size());
        values.forEach(value -> types.add(value.type()));
        return attempt.snapshot()
                .definitionsVersion()
                .map(definitions ->
                        new PlanKey(request, types, runner.settings().forPlanning(), functionsVersion(), definitions))
                .orElse(null);
    }

    /** Takes the statement's place in the queue. False if its snapshot may be older than the statements before it, and must be taken anew. */
    private boolean isItsTurn(PreparedPlan ready, StatementAttempt attempt) {
        ready.changedByCalls().forEach(session.transactions()::requireWritable);
        if (ready.statement() instanceof BoundStatement.Query) {
            return true;
        }
        WriteTargets targets = ready.targets();
        targets.catalogs().forEach(session.transactions()::requireWritable);
        if (!attempt.isAutoCommit()) {
            session.transactions().requireUsable(attempt.transaction());
        }
        Map<Object, Boolean> wants = targets.wants(attempt, session.state().temp(), conflicts > 0);
        if (wants.isEmpty() || (ticket != null && ticket.wants().equals(wants))) {
            return true;
        }
        if (ticket != null) {
            ticket.close();
        }
        ticket = session.database().writeQueue().enter(wants, runner.lane(), session::checkOpen);
        return !ticket.followsOthers();
    }

    private static List<Value> values(StatementAttempt attempt, List<Value> parameters) {
        List<Value> values = new ArrayList<>(parameters.size() + 1);
        values.add(attempt.transaction().clock());
        values.addAll(parameters);
        return values;
    }
}
