package dev.basalt.engine.function.nested;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;
import java.util.stream.Collectors;

/** The types that generic parameters take. A bare NULL stands for a list or map of NULLs. */
final class GenericParameters {
    private GenericParameters() {}

    static Type list(Argument argument) {
        if (argument.type().equals(Type.NULL)) {
            return Type.list(Type.NULL);
        }
        if (argument.type().kind() != Kind.LIST) {
            throw ErrorCode.BINDING.error("a list is needed here, not " + argument.type());
        }
        return argument.type().plain();
    }

    static Type map(Argument argument) {
        return argument.type().equals(Type.NULL) ? Type.map(Type.NULL, Type.NULL) : argument.type();
    }

    static Type common(List<Argument> arguments) {
        return Coercion.common(arguments)
                .orElseThrow(() -> ErrorCode.BINDING.error("cannot mix values of type "
                        + arguments.stream()
                                .map(argument -> argument.type().toString())
                                .distinct()
                                .collect(Collectors.joining(" and "))
                        + " without a cast"));
    }

    /** The type in which elements meet another value. */
    static Type meeting(Type element, Argument other) {
        return common(List.of(Argument.of(element), other));
    }

    static Type commonList(List<Argument> arguments) {
        return common(
                arguments.stream().map(argument -> Argument.of(list(argument))).toList());
    }
}
