package dev.basalt.engine.session;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.transfer.ExportScript;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.source.SharedWriter;
import dev.basalt.engine.session.prepare.PreparedPlan;
import dev.basalt.engine.session.prepare.StatementAttempt;
import dev.basalt.engine.transaction.Transaction;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Runs a statement that moves a whole database, as many statements within its one attempt. */
final class TransferRun {
    /** The latest savepoint of a name hides the others, so this can be a user's name too. */
    private static final String SAVEPOINT = "transfer";

    private final Session session;
    private final QueryRunner runner;
    private final StatementAttempt attempt;
    private final List<Value> values;

    TransferRun(Session session, QueryRunner runner, StatementAttempt attempt) {
        this.session = session;
        this.runner = runner;
        this.attempt = attempt;
        this.values = List.of(attempt.transaction().clock());
        runner.expectDeepTrees();
    }

    /** All tables are read from the attempt's snapshot. */
    void export(BoundStatement.Export export) {
        if (session.transactions().isReadOnly()) {
            throw ErrorCode.READ_ONLY.error("the connection is read-only");
        }
        runner.deep(() -> {
            new ExportScript(export, planner(attempt).binder().context().catalogs())
                    .write(runner.fileContext(), this::write);
            return export;
        });
    }

    /** A failure leaves nothing of any step, so that the statement can start over in the same transaction. */
    void run(BoundStatement.Steps statement) {
        Transaction transaction = attempt.transaction();
        attempt.changing(() -> runner.deep(() -> {
            List<BoundStatement.Step> steps =
                    statement.steps().apply(planner(attempt).binder().context());
            transaction.savepoint(SAVEPOINT);
            try {
                steps.forEach(this::run);
            } catch (RuntimeException | Error e) {
                transaction.abandon(SAVEPOINT);
                throw e;
            }
            transaction.release(SAVEPOINT);
            return steps;
        }));
    }

    private void run(BoundStatement.Step step) {
        session.checkOpen();
        long charged = runner.planMemory().bytes();
        try (StatementAttempt part = attempt.part()) {
            Planner planner = planner(part);
            PreparedPlan plan = planner.finish(step.binding().apply(planner.binder()));
            new StatementExecutor(session, runner, part, plan, values).execute();
        } catch (BasaltException error) {
            throw BoundStatement.Step.failure(step.origin(), error);
        } finally {
            runner.planMemory().charge(charged - runner.planMemory().bytes());
        }
    }

    private void write(Function<BindContext, BoundStatement.Query> binding, SharedWriter writer) {
        long charged = runner.planMemory().bytes();
        Planner planner = planner(attempt);
        PreparedPlan plan = planner.finish(binding.apply(planner.binder().context()));
        BoundStatement.Query query = (BoundStatement.Query) plan.statement();
        runner.copy(
                new BoundStatement.Query(
                        PreparedPlan.instantiate(query.plan(), attempt, values, false), query.columns(), query.names()),
                writer,
                new Ids(plan.lastId()),
                false);
        runner.planMemory().charge(charged - runner.planMemory().bytes());
    }

    private Planner planner(StatementAttempt within) {
        return new Planner(session, within, runner, Set.of(), values, false);
    }
}
