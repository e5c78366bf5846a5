package dev.basalt.engine.function;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.function.aggregate.Aggregates;
import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The built-in functions whose bodies are kernels, by lower-case name. An operator is a function named by its symbol. */
public final class Functions {
    private static final Map<String, Declaration<Body>> SCALARS = new ConcurrentHashMap<>();
    private static final Map<String, Declaration<Supplier<Accumulator>>> AGGREGATES = new ConcurrentHashMap<>();

    private Functions() {}

    public static boolean isScalar(String name) {
        return findScalar(name) != null;
    }

    public static boolean isAggregate(String name) {
        return findAggregate(name) != null;
    }

    /**
     * Picks the overload that fits best, or fails with near names or the candidates. One that takes or gives instants gets the zone
     * of the statement that is being planned.
     */
    public static BoundScalar scalar(String name, List<Argument> arguments) {
        Declaration<Body> declaration = requireScalar(name);
        Implementation<Body> chosen = declaration.resolve(arguments);
        boolean zoned =
                chosen.result().hasInstants() || chosen.parameters().stream().anyMatch(Type::hasInstants);
        return bind(declaration, arguments, chosen, zoned ? TaskContext.planningZone() : null);
    }

    /** As {@link #scalar(String, List)}, in a given zone, which may be null if the overload has no instants. */
    public static BoundScalar scalar(String name, List<Argument> arguments, @Nullable Zone zone) {
        if (name.equals(Casts.STRICT) || name.equals(Casts.LENIENT)) {
            return Casts.resolve(arguments.get(0).type(), arguments.get(1).type(), name.equals(Casts.LENIENT), zone);
        }
        Declaration<Body> declaration = requireScalar(name);
        return bind(declaration, arguments, declaration.resolve(arguments), zone);
    }

    /** Resolves one of the application's functions, whose overloads the recipes have made. */
    public static BoundScalar scalar(
            Declaration<Body> declaration,
            List<OverloadRecipe<Body>> recipes,
            List<Argument> arguments,
            @Nullable Zone zone) {
        return bind(declaration, arguments, declaration.resolve(arguments), zone)
                .madeBy(recipes);
    }

    /** A function that lives in one run of one query. Its name must be no other's, and it must fail on no input. */
    public static BoundScalar local(Signature signature, ScalarKernel.Factory kernels) {
        Body body = site -> kernels.create(site.constants(), site.kernels());
        return new BoundScalar(
                signature.parameters().stream().map(Argument::of).toList(),
                Set.of(Trait.NEVER_FAILS),
                new BodyFactory(
                        signature,
                        Implementation.of(signature.parameters(), signature.result(), body),
                        FailureMode.OVERFLOW,
                        null));
    }

    private static BoundScalar bind(
            Declaration<Body> declaration, List<Argument> arguments, Implementation<Body> chosen, @Nullable Zone zone) {
        Signature signature = new Signature(declaration.name(), chosen.parameters(), chosen.result());
        return new BoundScalar(
                arguments, chosen.traits(), new BodyFactory(signature, chosen, FailureMode.OVERFLOW, zone));
    }

    private static Declaration<Body> requireScalar(String name) {
        Declaration<Body> declaration = findScalar(name);
        if (declaration == null) {
            throw unknown(name);
        }
        return declaration;
    }

    /** As {@link #scalar}. {@code count} without arguments counts rows. */
    public static BoundAggregate aggregate(String name, List<Argument> arguments) {
        Declaration<Supplier<Accumulator>> declaration = findAggregate(name);
        if (declaration == null) {
            throw unknown(name);
        }
        return aggregate(declaration, List.of(), arguments);
    }

    public static BoundAggregate aggregate(
            Declaration<Supplier<Accumulator>> declaration,
            List<OverloadRecipe<Supplier<Accumulator>>> recipes,
            List<Argument> arguments) {
        Implementation<Supplier<Accumulator>> chosen = declaration.resolve(arguments);
        Signature signature = new Signature(declaration.name(), chosen.parameters(), chosen.result());
        return new BoundAggregate(signature, arguments, chosen.traits(), chosen.body(), recipes);
    }

    private static @Nullable Declaration<Body> findScalar(String name) {
        Declaration<Body> known = SCALARS.get(name);
        if (known != null) {
            return known;
        }
        for (ScalarFamily family : ScalarFamily.values()) {
            List<Declaration<Body>> found = family.declarations(name);
            if (!found.isEmpty()) {
                SCALARS.put(name, found.getFirst());
                return found.getFirst();
            }
        }
        return null;
    }

    private static @Nullable Declaration<Supplier<Accumulator>> findAggregate(String name) {
        if (!AGGREGATES.containsKey(name)) {
            for (Declaration<Supplier<Accumulator>> found : Aggregates.declarations(name)) {
                AGGREGATES.put(name, found);
            }
        }
        return AGGREGATES.get(name);
    }

    private static BasaltException unknown(String name) {
        if (MissingFunctions.contains(name)) {
            return ErrorCode.UNSUPPORTED.error("Basalt does not have the function " + name);
        }
        return ErrorCode.NAME.error("there is no function " + name + "." + NameSuggestions.suggestion(name, names()));
    }

    /** Fails for a function that another process could not resolve by its name. */
    static void requireBuiltIn(String name) {
        if (!isScalar(name) && !isAggregate(name) && !name.equals(Casts.STRICT) && !name.equals(Casts.LENIENT)) {
            throw ErrorCode.UNSUPPORTED.error("the function " + name + " cannot be sent to another process");
        }
    }

    /** Whether the scalar or aggregate function with this name has a role. */
    public static boolean plays(String name, Role role) {
        Declaration<?> function = role.of() == Role.Of.AGGREGATE ? findAggregate(name) : findScalar(name);
        return function != null && function.roles().contains(role);
    }

    /** All the functions, by their headings in the reference. */
    public static SequencedMap<String, List<? extends Declaration<?>>> families() {
        SequencedMap<String, List<? extends Declaration<?>>> families = new LinkedHashMap<>();
        for (ScalarFamily family : ScalarFamily.values()) {
            families.put(family.title(), family.declarations(null));
        }
        families.put("Aggregates", Aggregates.declarations(null));
        return families;
    }

    /** Every name of every function and operator. */
    public static List<String> names() {
        List<String> names = new ArrayList<>();
        Aggregates.declarations(null).forEach(declaration -> names.addAll(declaration.names()));
        for (ScalarFamily family : ScalarFamily.values()) {
            family.declarations(null).forEach(declaration -> names.addAll(declaration.names()));
        }
        return names;
    }
}
