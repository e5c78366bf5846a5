package dev.basalt.engine.function.declare;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.type.Type.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A function: its names, the first being the usual one, its entry in the reference, and its overloads.
 *
 * @param example a call in SQL, whose result as text is {@code exampleResult}
 */
public record Declaration<B>(
        List<String> names,
        String description,
        String example,
        String exampleResult,
        List<Overload<B>> overloads,
        Set<Role> roles) {
    public Declaration(
            List<String> names, String description, String example, String exampleResult, List<Overload<B>> overloads) {
        this(names, description, example, exampleResult, overloads, EnumSet.noneOf(Role.class));
    }

    public String name() {
        return names.getFirst();
    }

    /** Binds the overload that is cheapest to convert the arguments to; of equally cheap ones, the first. */
    public Implementation<B> resolve(List<Argument> arguments) {
        List<Overload<B>> best = new ArrayList<>();
        int leastCost = ImplicitCasts.IMPOSSIBLE;
        for (Overload<B> overload : overloads) {
            int cost = overload.cost(arguments);
            if (cost < leastCost) {
                best.clear();
                leastCost = cost;
            }
            if (cost == leastCost && cost != ImplicitCasts.IMPOSSIBLE) {
                best.add(overload);
            }
        }
        if (best.isEmpty()) {
            throw mismatch("does not take", arguments, overloads);
        }
        if (best.size() > 1 && leavesTextOpen(arguments, best)) {
            throw mismatch("has several meanings for", arguments, best);
        }
        return best.getFirst().bind(arguments);
    }

    /** Whether the candidates would read some string literal as different types. */
    private static <B> boolean leavesTextOpen(List<Argument> arguments, List<Overload<B>> candidates) {
        List<Kind> first = candidates.getFirst().parameters();
        for (Overload<B> other : candidates) {
            for (int i = 0; i < Math.min(first.size(), other.parameters().size()); i++) {
                if (ImplicitCasts.isStringLiteral(arguments.get(i))
                        && first.get(i) != other.parameters().get(i)) {
                    return true;
                }
            }
        }
        return false;
    }

    private BasaltException mismatch(String problem, List<Argument> arguments, List<Overload<B>> candidates) {
        String given =
                arguments.stream().map(argument -> argument.type().toString()).collect(Collectors.joining(", "));
        String taken = candidates.stream().map(Overload::describeParameters).collect(Collectors.joining(", "));
        String subject = Character.isLetter(name().charAt(0)) ? name() : "the operator " + name();
        return ErrorCode.BINDING.error(
                "%s %s (%s); a cast may help. It takes %s".formatted(subject, problem, given, taken));
    }
}
