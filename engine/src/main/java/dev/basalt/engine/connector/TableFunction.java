package dev.basalt.engine.connector;

import dev.basalt.engine.plan.source.FileContext;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A function for use in FROM, whose arguments are constants. */
public interface TableFunction {
    /** @param options the named arguments, by their names in lower case
     * @param table the rows of the table that the first argument names, for a function that {@linkplain #takesTable takes one} */
    record Call(
            String name,
            List<Value> arguments,
            Map<String, Value> options,
            Setting.Values settings,
            FileContext fileContext,
            Optional<TableSource> table) {}

    /** The types that the arguments are converted to. A call must have as many. */
    List<Type> parameters();

    /** The type that an argument of a given type is converted to. */
    default Type parameter(int index, Type given) {
        return parameters().get(index);
    }

    /** The names of the options that it takes. */
    default Set<String> options() {
        return Set.of();
    }

    /** Whether its first argument, a string, may instead be the name of a table, with or without quotes around it. */
    default boolean takesTable() {
        return false;
    }

    TableSource call(Call call);
}
