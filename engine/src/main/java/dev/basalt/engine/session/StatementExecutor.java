package dev.basalt.engine.session;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.SearchPath;
import dev.basalt.engine.connector.DuplicateKey;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.direct.DirectPlan;
import dev.basalt.engine.execute.direct.DirectRun;
import dev.basalt.engine.plan.Change;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.session.backend.Backend;
import dev.basalt.engine.session.backend.PlanText;
import dev.basalt.engine.session.prepare.PreparedPlan;
import dev.basalt.engine.session.prepare.StatementAttempt;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out a planned statement, in one attempt. */
final class StatementExecutor {
    private static final Result NOTHING = Result.Count.NONE;

    private final Session session;
    private final QueryRunner runner;
    private final StatementAttempt attempt;
    private final PreparedPlan plan;
    private final List<Value> values;
    private final Ids ids;

    /** The run of the statement's query, once it has started. */
    private Backend.@Nullable Run run;

    StatementExecutor(
            Session session, QueryRunner runner, StatementAttempt attempt, PreparedPlan plan, List<Value> values) {
        this.session = session;
        this.runner = runner;
        this.attempt = attempt;
        this.plan = plan;
        this.values = values;
        this.ids = new Ids(plan.lastId());
    }

    Result execute() {
        return execute(plan.statement(), false);
    }

    private Result execute(BoundStatement statement, boolean analyzed) {
        ConnectionState state = session.state();
        switch (statement) {
            case BoundStatement.Query query -> {
                return query(query, analyzed);
            }
            case BoundStatement.Write write -> {
                return write(write, analyzed);
            }
            case BoundStatement.CopyTo copy -> {
                return copy(copy, analyzed);
            }
            case BoundStatement.Explain explain -> {
                return explain(explain);
            }
            case BoundStatement.Export export -> new TransferRun(session, runner, attempt).export(export);
            case BoundStatement.Steps steps -> new TransferRun(session, runner, attempt).run(steps);
            case BoundStatement.Attach attach -> new CatalogRun(session, runner, attempt).attach(attach);
            case BoundStatement.Detach(String name) -> new CatalogRun(session, runner, attempt).detach(name);
            case BoundStatement.CreateSecret create ->
                new CatalogRun(session, runner, attempt)
                        .changeSecrets(secrets -> secrets.create(create.secret(), create.onConflict()));
            case BoundStatement.DropSecret drop ->
                new CatalogRun(session, runner, attempt)
                        .changeSecrets(secrets -> secrets.drop(drop.name(), drop.ifExists()));
            case BoundStatement.Checkpoint(String name) -> new CatalogRun(session, runner, attempt).checkpoint(name);
            case BoundStatement.Use(SearchPath path) -> state.settings().use(path);
            case BoundStatement.Set set -> state.settings().set(set.name(), set.value(), set.global(), set.position());
            case BoundStatement.SetVariable(String name, Value value) -> {
                // The value passes from the plan to the session.
                runner.planMemory().close();
                session.setVariable(name, value);
            }
            case BoundStatement.Prepare(Statement.Prepare prepare) ->
                state.prepared().put(prepare.name(), prepare);
            case BoundStatement.Deallocate(String name) -> state.prepared().remove(name);
            case BoundStatement.Idle idle -> {}
        }
        return NOTHING;
    }

    /** Hands out no row of a guessed type while the result can still be held back, since the query can start over until then. */
    private Rows query(BoundStatement.Query query, boolean analyzed) {
        Batch few = runDirectly();
        if (few != null) {
            HeldRows held = new HeldRows(session.database().memory());
            held.add(few);
            return runner.rowsOf(query, session.track(held));
        }
        Rows rows = start(query, analyzed);
        if (!plan.reusable()
                && runner.deep(() -> Plans.contains(
                        query.plan(),
                        node -> node instanceof Plan.Scan scan && scan.source().isProvisional()))) {
            rows.awaitBacklog();
        }
        return rows;
    }

    /** The whole result is computed first, so that nothing is handed out of a statement that then fails. */
    private Result write(BoundStatement.Write write, boolean analyzed) {
        BoundStatement.Query query = write.query();
        HeldRows held = new HeldRows(session.database().memory());
        try {
            attempt.snapshot();
            attempt.changing(() -> {
                apply(write.definitions());
                Batch few = runDirectly();
                if (few != null) {
                    held.add(few);
                } else if (query != null) {
                    runner.drain(start(query, analyzed), held::add);
                }
                if (!plan.reports().isEmpty()) {
                    apply(ReportTables.changes(
                            plan.reports(),
                            new CatalogResolver(
                                    attempt::snapshot, runner.settings().searchPath()),
                            runner.planMemory()::charge));
                }
                return held;
            });
            if (query != null && write.gives() == BoundStatement.Gives.ROWS) {
                return runner.rowsOf(query, session.track(held));
            }
            Batch count = write.gives() == BoundStatement.Gives.COUNT ? held.next() : null;
            held.close();
            return count == null
                    ? NOTHING
                    : new Result.Count(count.column(0).get(Type.BIGINT, 0).bits());
        } catch (RuntimeException | Error e) {
            held.close();
            throw e;
        }
    }

    private void apply(List<BoundStatement.Definition> definitions) {
        try {
            for (BoundStatement.Definition definition : definitions) {
                definition
                        .action()
                        .accept(attempt.transaction().changing(definition.name().catalog()));
            }
        } catch (DuplicateKey twice) {
            throw twice.explained(runner.zone());
        }
    }

    private Result copy(BoundStatement.CopyTo copy, boolean analyzed) {
        if (session.transactions().isReadOnly()) {
            throw ErrorCode.READ_ONLY.error("the connection is read-only");
        }
        QueryRunner.Copied copied =
                runner.deep(() -> runner.copy((Plan.Write) ready(copy.query()).plan(), copy.format(), ids, analyzed));
        run = copied.run();
        return new Result.Count(copied.rows());
    }

    private Rows explain(BoundStatement.Explain explain) {
        BoundStatement.Query query = switch (explain.statement()) {
            case BoundStatement.Query plain -> plain;
            case BoundStatement.Write write -> write.query();
            case BoundStatement.CopyTo copy -> copy.query();
            default -> null;
        };
        if (query == null) {
            throw ErrorCode.UNSUPPORTED.error("EXPLAIN of a statement that neither reads nor writes rows");
        }
        List<String> lines =
                explain.analyze() ? analysis(explain.statement(), query) : runner.deep(() -> estimates(ready(query)));
        // Each line is kept as a string, as a value and in the result.
        runner.planMemory()
                .charge(lines.stream()
                        .mapToLong(line -> Planner.VALUE_BYTES + 5L * line.length())
                        .sum());
        return runner.list(
                List.of(new Field("plan", Type.VARCHAR)),
                lines.stream().map(line -> List.of(Value.of(line))).toList());
    }

    private List<String> estimates(BoundStatement.Query query) {
        if (query.plan() instanceof Plan.Write write && write.change() instanceof Change.CopyTo copy) {
            return PlanText.above(
                    copy, estimates(new BoundStatement.Query(write.input(), copy.columns(), copy.names())));
        }
        return session.database().backend().explain(runner.work(query, ids, null, false, false, null));
    }

    private List<String> analysis(BoundStatement statement, BoundStatement.Query query) {
        long start = System.nanoTime();
        long rows = switch (execute(statement, true)) {
            case Rows result -> runner.drain(result, batch -> {});
            case Result.Count(long count) -> count;
        };
        long nanos = System.nanoTime() - start;
        List<String> lines =
                runner.deep(() -> Objects.requireNonNull(run).analysis().lines(rows, nanos));
        return query.plan() instanceof Plan.Write write && write.change() instanceof Change.CopyTo copy
                ? PlanText.above(copy, lines)
                : lines;
    }

    /** Null if the plan needs pipelines. */
    private @Nullable Batch runDirectly() {
        DirectPlan direct = plan.direct();
        return direct == null
                ? null
                : direct.run(new DirectRun(
                        attempt.transaction(),
                        attempt::snapshot,
                        values,
                        session.database().memory(),
                        runner.zone()));
    }

    private Rows start(BoundStatement.Query query, boolean analyzed) {
        Supplier<Backend.Run> start = () ->
                session.start(runner.work(ready(query), ids, attempt.transaction(), plan.isTiny(), analyzed, null));
        run = plan.isSmall() ? start.get() : runner.deep(start);
        return runner.rowsOf(query, run.rows());
    }

    private BoundStatement.Query ready(BoundStatement.Query query) {
        return new BoundStatement.Query(
                PreparedPlan.instantiate(query.plan(), attempt, values, plan.hasParameters()),
                query.columns(),
                query.names());
    }
}
