package dev.basalt.engine.function;

import static dev.basalt.engine.function.Trait.KEEPS_STORAGE;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs a resolved function as the evaluator does. */
final class Evaluation {
    private Evaluation() {}

    static Value cast(Value value, Type to, boolean lenient) {
        return run(Casts.resolve(value.type(), to, lenient, Zone.UTC), List.of(value), false);
    }

    static Value call(String name, List<Argument> arguments, boolean constant) {
        BoundScalar function = Functions.scalar(name, arguments, Zone.UTC);
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            values.add(cast(
                    arguments.get(i).constant(),
                    function.signature().parameters().get(i),
                    false));
        }
        return run(function, values, constant);
    }

    /** Computes the row twice, around a NULL one that holds leftovers, and holds the function to its traits. */
    static Value run(BoundScalar function, List<Value> values, boolean constant) {
        Type type = function.signature().result();
        FlatVector result = FlatVector.create(type);
        result.reset(3);
        FlatVector[] arguments = new FlatVector[values.size()];
        for (int i = 0; i < arguments.length; i++) {
            Value value = values.get(i);
            Type parameter = value.type();
            arguments[i] = vector(parameter, List.of(value, constant ? value : Value.nullOf(parameter), value));
            if (!function.has(SEES_NULLS)) {
                result.intersectValidity(arguments[i].validity(), 3);
            }
        }
        List<Optional<Value>> constants = values.stream()
                .map(value -> Optional.of(value).filter(unused -> constant))
                .toList();
        try {
            function.factory().create(constants, Kernels.scalar()).apply(arguments, 3, result);
        } catch (BasaltException e) {
            assertThat(function.has(NEVER_FAILS))
                    .as("%s fails on %s", function.signature(), values)
                    .isFalse();
            throw e;
        }
        Value value = result.get(type, 0);
        assertThat(result.get(type, 2))
                .as("%s of %s", function.signature(), values)
                .isEqualTo(value);
        if (function.has(KEEPS_STORAGE) && !value.isNull()) {
            assertThat(arguments[0].get(type, 0)).isEqualTo(value);
        }
        return value;
    }

    static FlatVector vector(Type type, List<Value> values) {
        FlatVector vector = FlatVector.create(type);
        vector.reset(values.size());
        for (int row = 0; row < values.size(); row++) {
            vector.set(row, values.get(row));
        }
        return vector;
    }
}
