package dev.basalt.engine.bind;

import dev.basalt.engine.connector.TableFunction;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.BoundScalar;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.OverloadRecipe;
import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Overload;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The functions that an application has added to one database, by lower-case name. Safe for any thread. Another overload
 * for the same parameters replaces the old one. Whoever adds a function makes sure that no built-in one has taken its name.
 */
public final class UserFunctions {

    private final Map<String, Own<Body>> scalars = new ConcurrentHashMap<>();
    private final Map<String, Own<Supplier<Accumulator>>> aggregates = new ConcurrentHashMap<>();
    private final Map<String, TableFunction> tables = new ConcurrentHashMap<>();

    /** For each table function, its form as a scalar function that gives a list of structs. */
    private final Map<String, OverloadRecipe<Body>> rowLists = new ConcurrentHashMap<>();

    private final AtomicLong version = new AtomicLong();

    /** A function, with the recipe of each of its overloads. */
    private record Own<B>(Declaration<B> declaration, List<OverloadRecipe<B>> recipes) {}

    public synchronized void addScalar(String name, OverloadRecipe<Body> overload) {
        add(name, overload, scalars, aggregates);
        version.incrementAndGet();
    }

    public synchronized void addAggregate(String name, OverloadRecipe<Supplier<Accumulator>> overload) {
        add(name, overload, aggregates, scalars);
        version.incrementAndGet();
    }

    /**
     * It comes before a built-in table function of the same name.
     *
     * @param conversion gives the type that an argument is converted to, from its parameter's type and its own
     * @param body serves a call with constants
     * @param rowList serves a call that reads columns
     */
    public synchronized void addTable(
            String name,
            List<Type> parameters,
            BinaryOperator<Type> conversion,
            Function<List<Value>, TableSource> body,
            OverloadRecipe<Body> rowList) {
        rowLists.put(name.toLowerCase(Locale.ROOT), rowList);
        tables.put(name.toLowerCase(Locale.ROOT), new TableFunction() {
            @Override
            public List<Type> parameters() {
                return parameters;
            }

            @Override
            public Type parameter(int index, Type given) {
                return conversion.apply(parameters.get(index), given);
            }

            @Override
            public TableSource call(Call call) {
                return body.apply(call.arguments());
            }
        });
        version.incrementAndGet();
    }

    /** Changes whenever a function is added. */
    public long version() {
        return version.get();
    }

    public Optional<TableFunction> table(String name) {
        return Optional.ofNullable(tables.get(name));
    }

    /** Whether the application has added a scalar or aggregate function with this name. */
    public boolean isOwn(String name) {
        return scalars.containsKey(name) || aggregates.containsKey(name);
    }

    public boolean isAggregate(String name) {
        return aggregates.containsKey(name) || Functions.isAggregate(name);
    }

    /** Resolves a call of one of these functions, or else of a built-in one. */
    public BoundScalar scalar(String name, List<Argument> arguments) {
        Own<Body> own = scalars.get(name);
        return own == null
                ? Functions.scalar(name, arguments)
                : Functions.scalar(own.declaration, own.recipes, arguments, TaskContext.planningZone());
    }

    /** Resolves a table function as a scalar one. Calls are equal when their signatures are, so it gets a name that no other has. */
    public BoundScalar rowList(String name, List<Argument> arguments) {
        List<OverloadRecipe<Body>> recipes = List.of(Objects.requireNonNull(rowLists.get(name)));
        return Functions.scalar(
                OverloadRecipe.declare(name + " in FROM", recipes), recipes, arguments, TaskContext.planningZone());
    }

    /** As {@link #scalar}. */
    public BoundAggregate aggregate(String name, List<Argument> arguments) {
        Own<Supplier<Accumulator>> own = aggregates.get(name);
        return own == null
                ? Functions.aggregate(name, arguments)
                : Functions.aggregate(own.declaration, own.recipes, arguments);
    }

    /** The names of the scalar and aggregate functions. */
    public List<String> names() {
        return Stream.concat(scalars.keySet().stream(), aggregates.keySet().stream())
                .toList();
    }

    /** The scalar and aggregate functions. */
    public List<Declaration<?>> declarations() {
        List<Declaration<?>> all = new ArrayList<>();
        scalars.values().forEach(own -> all.add(own.declaration));
        aggregates.values().forEach(own -> all.add(own.declaration));
        return all;
    }

    public List<String> tableNames() {
        return List.copyOf(tables.keySet());
    }

    /** Lets go of the application's code. */
    public synchronized void clear() {
        scalars.clear();
        aggregates.clear();
        tables.clear();
        rowLists.clear();
    }

    private static <B> void add(
            String name, OverloadRecipe<B> recipe, Map<String, Own<B>> functions, Map<String, ?> others) {
        String key = name.toLowerCase(Locale.ROOT);
        // Calls are equal when their signatures are, so one name cannot stand for two functions.
        if (others.containsKey(key)) {
            throw ErrorCode.NAME.error("the name " + name + " is taken by another function");
        }
        Overload<B> overload = recipe.make();
        Own<B> known = functions.get(key);
        List<Overload<B>> overloads = new ArrayList<>(known == null ? List.of() : known.declaration.overloads());
        List<OverloadRecipe<B>> recipes = new ArrayList<>(known == null ? List.of() : known.recipes);
        int replaced = overloads.stream().map(Overload::parameters).toList().indexOf(overload.parameters());
        if (replaced >= 0) {
            overloads.remove(replaced);
            recipes.remove(replaced);
        }
        overloads.add(overload);
        recipes.add(recipe);
        functions.put(
                key,
                new Own<>(new Declaration<>(List.of(key), "", "", "", List.copyOf(overloads)), List.copyOf(recipes)));
    }
}
