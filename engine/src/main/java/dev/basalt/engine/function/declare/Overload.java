package dev.basalt.engine.function.declare;

import dev.basalt.engine.function.Argument;
import dev.basalt.engine.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * One form of a function.
 *
 * @param variadic whether the last parameter may be repeated
 * @param result the kind that the reference shows; {@link #ANY} where it follows from the arguments
 */
public record Overload<B>(List<Kind> parameters, boolean variadic, Kind result, Binder<B> binder) {
    /** Stands for a parameter that takes every type. */
    public static final Kind ANY = Kind.NULL;

    /** Works out the types that kinds leave open, such as a decimal's precision, and the body for them. */
    public interface Binder<B> {
        Implementation<B> bind(List<Argument> arguments);
    }

    public boolean takes(int arity) {
        return variadic ? arity >= parameters.size() : arity == parameters.size();
    }

    /** Only a parameter that takes every type sees an argument's refinement. */
    Implementation<B> bind(List<Argument> arguments) {
        List<Argument> seen = new ArrayList<>();
        for (Argument argument : arguments) {
            seen.add(parameters.get(Math.min(seen.size(), parameters.size() - 1)) == ANY ? argument : argument.plain());
        }
        return binder.bind(seen);
    }

    /** What it costs to convert the arguments to the parameters, or {@link ImplicitCasts#IMPOSSIBLE}. */
    int cost(List<Argument> arguments) {
        if (!takes(arguments.size())) {
            return ImplicitCasts.IMPOSSIBLE;
        }
        int total = 0;
        for (int i = 0; i < arguments.size(); i++) {
            int cost = ImplicitCasts.cost(arguments.get(i), parameters.get(Math.min(i, parameters.size() - 1)));
            if (cost == ImplicitCasts.IMPOSSIBLE) {
                return cost;
            }
            total += cost;
        }
        return total;
    }

    /** The parameters as messages and the reference show them. */
    public String describeParameters() {
        StringJoiner text = new StringJoiner(", ", "(", variadic ? ", ...)" : ")");
        parameters.forEach(kind -> text.add(describe(kind)));
        return text.toString();
    }

    public static String describe(Kind kind) {
        return kind == ANY ? "ANY" : kind.name();
    }
}
