package dev.basalt.engine.bind;

import dev.basalt.engine.plan.Ids;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a query sees around itself.
 *
 * @param outer the binder of the expression or join that the query stands in
 *
 */
record Environment(Context context, @Nullable ExpressionBinder outer, CommonTables commonTables) {
    static Environment of(Context context) {
        return new Environment(context, null, CommonTables.NONE);
    }

    Ids ids() {
        return context.ids();
    }

    Environment with(CommonTables tables) {
        return new Environment(context, outer, tables);
    }

    Optional<CommonTable> commonTable(String name) {
        return commonTables.find(name);
    }
}
