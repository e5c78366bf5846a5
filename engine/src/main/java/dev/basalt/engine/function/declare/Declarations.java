package dev.basalt.engine.function.declare;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects the declarations of a family of functions, each written as
 *
 * <pre>{@code
 * if (functions.declares("cbrt", "The cube root.", "cbrt(8)", "2.0")) {
 *     functions.add(List.of(DOUBLE), DOUBLE, realUnary(Math::cbrt), NEVER_FAILS);
 * }
 * }</pre>
 *
 * <p>Only the block of the wanted function runs, so a query pays for linking the lambdas that it uses and no others.
 */
public final class Declarations<B> {
    private final @Nullable String wanted;
    private final List<Declaration<B>> found = new ArrayList<>();

    /** Collects the function with the {@code wanted} name, or with {@code null} all of them. */
    public Declarations(@Nullable String wanted) {
        this.wanted = wanted;
    }

    public List<Declaration<B>> found() {
        return found;
    }

    /** Starts a function, if it is wanted. Its {@code names} are separated by spaces. */
    public boolean declares(String names, String description, String example, String exampleResult) {
        if (wanted != null && !names.contains(wanted)) {
            return false;
        }
        List<String> all = List.of(names.split(" ", -1));
        if (wanted != null && !all.contains(wanted)) {
            return false;
        }
        return found.add(new Declaration<>(all, description, example, exampleResult, new ArrayList<>()));
    }

    /** Tells the binder what the function is. */
    public void plays(Role... roles) {
        Collections.addAll(found.getLast().roles(), roles);
    }

    /** Adds an overload whose kinds are whole types. */
    public void add(List<Kind> parameters, Kind result, B body, Trait... traits) {
        List<Type> types = new ArrayList<>();
        for (Kind kind : parameters) {
            types.add(Type.of(kind));
        }
        addGeneric(parameters, result, Implementation.of(types, Type.of(result), body, traits));
    }

    /** As {@link #add}, for a result that is a list of these elements. */
    public void addList(List<Kind> parameters, Type element, B body, Trait... traits) {
        addGeneric(
                parameters,
                Kind.LIST,
                Implementation.of(parameters.stream().map(Type::of).toList(), Type.list(element), body, traits));
    }

    /** Adds an overload whose types or body depend on the arguments. */
    public void addGeneric(List<Kind> parameters, Kind result, Overload.Binder<B> binder) {
        found.getLast().overloads().add(new Overload<>(parameters, false, result, binder));
    }

    /** As {@link #addGeneric}, with a last parameter that may be repeated. */
    public void addVariadic(List<Kind> parameters, Kind result, Overload.Binder<B> binder) {
        found.getLast().overloads().add(new Overload<>(parameters, true, result, binder));
    }
}
