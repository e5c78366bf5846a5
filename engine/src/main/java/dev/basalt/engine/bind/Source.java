package dev.basalt.engine.bind;

import dev.basalt.engine.plan.Plan;
import org.jspecify.annotations.Nullable;

/** A bound FROM clause, or an item of one. */
record Source(Plan plan, Scope scope) {
    Source inSchema(String schema) {
        return new Source(plan, scope.inSchema(schema));
    }

    static Source of(@Nullable String table, BoundStatement.Query query) {
        return new Source(query.plan(), Scope.of(table, query));
    }
}
