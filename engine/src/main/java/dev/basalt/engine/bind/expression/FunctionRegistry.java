package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.macro.BuiltInMacro;
import dev.basalt.engine.bind.macro.BuiltInMacros;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Overload;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.syntax.lex.Keywords;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every built-in function, by lower-case name. Each is a {@link Declaration} with its names, description and example, from which
 * the reference is generated. They differ only in their bodies: a kernel, which {@link Functions} resolves, a {@link BuiltInMacro},
 * one of the {@link TypedMacros}, or a {@link WindowFunction}. A binder that treats some functions apart asks for their {@link Role}.
 */
public final class FunctionRegistry {
    private FunctionRegistry() {}

    /** All declarations, by their headings in the reference. */
    public static SequencedMap<String, List<? extends Declaration<?>>> families() {
        SequencedMap<String, List<? extends Declaration<?>>> families = Functions.families();
        families.put("Window functions", WindowFunctions.declarations(null));
        families.put("Lambdas, named fields and shorthands", BuiltInMacros.declarations(null));
        families.put("Further forms of functions above", TypedMacros.declarations(null));
        return families;
    }

    public static boolean plays(String name, Role role) {
        return role.of() == Role.Of.MACRO
                ? BuiltInMacros.declarations(name).stream()
                        .anyMatch(macro -> macro.roles().contains(role))
                : Functions.plays(name, role);
    }

    /** Whether an application's function cannot have this name. Calls are equal when their signatures are, so no kernel can share it. */
    public static boolean isTaken(String name) {
        return plays(name, Role.RESERVED)
                || hasKernel(name)
                || !WindowFunctions.declarations(name).isEmpty()
                || Keywords.isExpanding(name.toUpperCase(Locale.ROOT));
    }

    /** What a built-in function is, in the words of {@code duckdb_functions()}. */
    public static String kindOf(String name) {
        return Functions.isAggregate(name)
                ? "aggregate"
                : Functions.isScalar(name)
                        ? "scalar"
                        : WindowFunctions.declarations(name).isEmpty() ? "macro" : "window";
    }

    /** Null if no macro has the name, or if a kernel with that name takes this many arguments instead. */
    static @Nullable BuiltInMacro macro(String name, int arity) {
        for (Declaration<BuiltInMacro> declaration : BuiltInMacros.declarations(name)) {
            for (Overload<BuiltInMacro> overload : declaration.overloads()) {
                if (overload.takes(arity)) {
                    return body(overload);
                }
            }
            if (!hasKernel(name)) {
                throw ErrorCode.BINDING.error(name + " takes "
                        + declaration.overloads().stream()
                                .map(Overload::describeParameters)
                                .collect(Collectors.joining(" or ")));
            }
        }
        return null;
    }

    /** The form that a scalar function has for these arguments, if it has one. */
    static TypedMacros.@Nullable Expansion typedMacro(String name, List<Operand> operands) {
        for (Declaration<TypedMacros.Expansion> declaration : TypedMacros.declarations(name)) {
            for (Overload<TypedMacros.Expansion> overload : declaration.overloads()) {
                Kind first = overload.parameters().getFirst();
                if (overload.takes(operands.size())
                        && (first == Overload.ANY
                                || first
                                        == operands.getFirst()
                                                .expression()
                                                .type()
                                                .kind())) {
                    return body(overload);
                }
            }
        }
        return null;
    }

    /** What a call with OVER computes: the window function with this name, or else an aggregate. */
    static WindowFunction window(String name) {
        List<Declaration<WindowFunction>> found = WindowFunctions.declarations(name);
        return found.isEmpty()
                ? WindowFunction.AGGREGATE
                : body(found.getFirst().overloads().getFirst());
    }

    private static boolean hasKernel(String name) {
        return Functions.isScalar(name) || Functions.isAggregate(name);
    }

    private static <B> B body(Overload<B> overload) {
        return overload.binder().bind(List.of()).body();
    }
}
