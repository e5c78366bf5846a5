package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@link Collations} of the strings inside lists and structs. */
final class NestedCollations {
    private static final Expression FIRST = new Expression.Constant(Value.of(1L));
    private static final Expression DESCENDING = new Expression.Constant(Value.of("DESC"));

    private NestedCollations() {}

    /** The list or struct with each string replaced by its key. */
    static Expression key(Expression value) {
        if (value.type().kind() == Type.Kind.LIST) {
            return LambdaBinder.ofEach(value, Collations::key);
        }
        return once(value, struct -> {
            Expression keys = Expressions.call(
                    "row",
                    StructBinder.fieldsOf(struct).stream()
                            .map(field -> Collations.key(field.value()))
                            .toArray(Expression[]::new));
            return CallBinder.choose(new Expression.IsNull(struct), Expressions.nullOf(keys.type()), keys);
        });
    }

    /** A search or sort of a list by the keys of its elements; null for any other function. */
    static @Nullable Expression call(String name, List<Expression> arguments) {
        Expression list = arguments.getFirst();
        List<Expression> options = arguments.subList(1, arguments.size());
        if (FunctionRegistry.plays(name, Role.COMPARES_ELEMENTS)) {
            return Expressions.call(
                    name, arguments.stream().map(Collations::key).toArray(Expression[]::new));
        }
        if (FunctionRegistry.plays(name, Role.SORTS_LIST)) {
            return sorted(list, options);
        }
        if (FunctionRegistry.plays(name, Role.SORTS_LIST_DESCENDING)) {
            return sorted(
                    list, Stream.concat(Stream.of(DESCENDING), options.stream()).toList());
        }
        if (FunctionRegistry.plays(name, Role.AGGREGATES_LIST)
                && options.size() == 1
                && options.getFirst() instanceof Expression.Constant(Value named)
                && !named.isNull()) {
            return extreme(list, Names.key(named.asString()), Role.LEAST, Role.GREATEST);
        }
        return extreme(list, name, Role.LEAST_ELEMENT, Role.GREATEST_ELEMENT);
    }

    /** The least or greatest element, if the function has one of these roles. */
    private static @Nullable Expression extreme(Expression list, String function, Role least, Role greatest) {
        boolean descending = FunctionRegistry.plays(function, greatest);
        return descending || FunctionRegistry.plays(function, least)
                ? Expressions.call("list_extract", sorted(list, descending ? List.of(DESCENDING) : List.of()), FIRST)
                : null;
    }

    private static Expression sorted(Expression value, List<Expression> options) {
        return once(
                value,
                list -> Expressions.call(
                        "list_select",
                        list,
                        Expressions.call(
                                "list_grade_up",
                                Stream.concat(Stream.of(key(list)), options.stream())
                                        .toArray(Expression[]::new))));
    }

    /** An expression that reads a value several times, and computes it once if it is volatile. */
    private static Expression once(Expression value, UnaryOperator<Expression> body) {
        return Expressions.isVolatile(value)
                ? Expressions.call(
                        "list_extract", LambdaBinder.ofEach(Expressions.call("list_value", value), body), FIRST)
                : body.apply(value);
    }
}
