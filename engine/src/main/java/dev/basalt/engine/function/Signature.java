package dev.basalt.engine.function;

import dev.basalt.engine.type.Type;
import java.io.Serializable;
import java.util.List;

/** A resolved call. The caller casts each argument to its parameter's type. */
public record Signature(String name, List<Type> parameters, Type result) implements Serializable {
    public Signature {
        parameters = List.copyOf(parameters);
    }
}
