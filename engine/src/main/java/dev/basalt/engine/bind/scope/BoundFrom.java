package dev.basalt.engine.bind.scope;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SchemaName;
import org.jspecify.annotations.Nullable;

/** A bound FROM clause, or an item of one. */
public record BoundFrom(Plan plan, Scope scope) {
    public BoundFrom inSchema(SchemaName schema) {
        return new BoundFrom(plan, scope.inSchema(schema));
    }

    public static BoundFrom of(@Nullable String table, BoundStatement.Query query) {
        return new BoundFrom(query.plan(), Scope.of(table, query));
    }
}
