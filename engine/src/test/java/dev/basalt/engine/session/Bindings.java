package dev.basalt.engine.session;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.Binder;
import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.ParameterValues;
import dev.basalt.engine.session.prepare.StatementAttempt;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Set;

/** Binds statements on the calling thread, for tests that look at plans. */
public final class Bindings {
    private Bindings() {}

    /** A session of a new database in which these statements have run. */
    public static Session after(String... statements) {
        Session session = new Database().connect();
        for (String sql : statements) {
            session.execute(sql, List.of(), new Cancellation());
        }
        return session;
    }

    public static BoundStatement bind(Session session, String sql, Ids ids) {
        try (StatementAttempt attempt =
                new StatementAttempt(session.transactions().beginAutoCommit())) {
            List<Value> values = List.of(attempt.transaction().clock());
            Planner host = new Planner(
                    session, attempt, new QueryRunner(session, new Cancellation(), 0), Set.of(), values, false);
            return new Binder(new BindContext(
                            host.binder().context().catalogs(), ids, new ParameterValues(values), false, host))
                    .bind(Parser.parseStatement(sql));
        }
    }

    /** Binds a query that reads no table. */
    public static BoundStatement.Query query(String sql, Ids ids) {
        try (Database database = new Database()) {
            return (BoundStatement.Query) bind(database.connect(), sql, ids);
        }
    }
}
