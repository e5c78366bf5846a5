package dev.basalt.engine.bind.scope;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.plan.Ids;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a query sees around itself.
 *
 * @param outer the binder of the expression or join that the query stands in
 *
 */
public record Environment(BindContext context, @Nullable ExpressionBinder outer, CteDefinitions commonTables) {
    public static Environment of(BindContext context) {
        return new Environment(context, null, CteDefinitions.NONE);
    }

    public Ids ids() {
        return context.ids();
    }

    Environment with(CteDefinitions tables) {
        return new Environment(context, outer, tables);
    }

    public Optional<CteDefinition> commonTable(String name) {
        return commonTables.find(name);
    }
}
