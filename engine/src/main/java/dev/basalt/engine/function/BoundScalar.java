package dev.basalt.engine.function;

import dev.basalt.engine.type.Zone;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function or cast, resolved for its arguments. Two are equal when their signatures are. A function is
 * serialized as its name, arguments and time zone, and resolved again where it arrives.
 */
public final class BoundScalar implements Serializable {
    private static final long serialVersionUID = 1;

    private final transient Signature signature;
    private final transient List<Argument> arguments;
    private final transient Set<Trait> traits;
    private final transient BodyFactory factory;
    private transient int hash;

    private record Serialized(
            String name, List<Argument> arguments, @Nullable Zone zone) implements Serializable {
        private Object readResolve() {
            return Functions.scalar(name, arguments, zone);
        }
    }

    BoundScalar(List<Argument> arguments, Set<Trait> traits, BodyFactory factory) {
        this.signature = factory.signature();
        this.arguments = List.copyOf(arguments);
        this.traits = Set.copyOf(traits);
        this.factory = factory;
    }

    public Signature signature() {
        return signature;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public ScalarKernel.Factory factory() {
        return factory;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoundScalar scalar && signature.equals(scalar.signature);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = signature.hashCode();
        }
        return hash;
    }

    private Object writeReplace() {
        Functions.requireBuiltIn(signature.name());
        return new Serialized(signature.name(), arguments, factory.zone());
    }
}
