package dev.basalt.engine.function.declare;

import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.type.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An overload with all its types known.
 *
 * @param <B> the body: a scalar's loop, or the maker of an aggregate's accumulators
 */
public record Implementation<B>(List<Type> parameters, Type result, B body, Set<Trait> traits)
        implements Overload.Binder<B> {
    public static <B> Implementation<B> of(List<Type> parameters, Type result, B body, Trait... traits) {
        return new Implementation<>(parameters, result, body, Set.of(traits));
    }

    @Override
    public Implementation<B> bind(List<Argument> arguments) {
        return this;
    }

    public Implementation<B> with(Trait trait) {
        return new Implementation<>(
                parameters,
                result,
                body,
                Stream.concat(traits.stream(), Stream.of(trait)).collect(Collectors.toUnmodifiableSet()));
    }
}
