package dev.basalt.engine.bind.macro;

import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.ENUM;
import static dev.basalt.engine.type.Type.Kind.LIST;

import dev.basalt.engine.bind.expression.CallBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.StructBinder;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.stream.Stream;

/** The functions that make a value of a refined type, or read their arguments' types. */
public final class TypeMacros {
    private TypeMacros() {}

    static void declare(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "enum_range", "The labels of a value's ENUM.", "enum_range(NULL::ENUM('b', 'a'))", "[b, a]")) {
            BuiltInMacros.add(macros, call -> list(enumOf(call, 0).labels()), ENUM);
        }
        if (macros.declares(
                "enum_range_boundary",
                "The labels from one value to another. NULL stands for the first or last.",
                "enum_range_boundary('a'::ENUM('b', 'a', 'c'), NULL)",
                "[a, c]")) {
            BuiltInMacros.add(macros, TypeMacros::labelsBetween, ENUM, ENUM);
        }
        if (macros.declares(
                "enum_first", "The first label of a value's ENUM.", "enum_first(NULL::ENUM('b', 'a'))", "b")) {
            BuiltInMacros.shorthand(macros, f -> f.sql("enum_range($1)[1]"), ENUM);
        }
        if (macros.declares("enum_last", "The last label of a value's ENUM.", "enum_last(NULL::ENUM('b', 'a'))", "a")) {
            BuiltInMacros.shorthand(macros, f -> f.sql("enum_range($1)[-1]"), ENUM);
        }
        if (macros.declares("array_value", "The ARRAY of the arguments.", "typeof(array_value(4, 5))", "INTEGER[2]")) {
            BuiltInMacros.addVariadic(
                    macros,
                    call -> {
                        Expression list =
                                CallBinder.scalar("list_value", call.binder().operands(call.arguments()));
                        return Operand.convert(
                                list,
                                TypeNames.array(
                                        list.type().element(), call.arguments().size()));
                    },
                    ANY);
        }
        if (macros.declares(
                "array_cross_product",
                "The cross product of two arrays of three numbers.",
                "array_cross_product(array_value(1, 0, 0), array_value(0, 1, 0))",
                "[0.0, 0.0, 1.0]")) {
            BuiltInMacros.shorthand(
                    macros,
                    f -> {
                        if (!Stream.of(0, 1)
                                .allMatch(index -> new Refinement.Length(3)
                                        .equals(f.typeOf(index).refinement()))) {
                            throw ErrorCode.BINDING.error("array_cross_product takes two arrays of three numbers");
                        }
                        boolean single = Stream.of(0, 1)
                                .allMatch(index -> f.typeOf(index).element().equals(Type.FLOAT));
                        return f.sql(
                                "CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN array_value($1[2] * $2[3] - $1[3] * $2[2], $1[3] * $2[1] - $1[1] * $2[3], $1[1] * $2[2] - $1[2] * $2[1]) END::"
                                        + (single ? "FLOAT[3]" : "DOUBLE[3]"));
                    },
                    LIST,
                    LIST);
        }
        if (macros.declares(
                "union_value",
                "The union whose only member is the named argument.",
                "typeof(union_value(n := 4))",
                "UNION(n INTEGER)")) {
            BuiltInMacros.add(macros, TypeMacros::unionOf);
        }
        if (macros.declares("date", "A cast to DATE.", "date('2024-02-29 12:00')", "2024-02-29")) {
            BuiltInMacros.shorthand(macros, f -> f.cast(f.argument(0), "DATE"), ANY);
        }
        if (macros.declares("cast_to_type", "A cast to the second argument's type.", "cast_to_type('4', 1.5)", "4.0")) {
            BuiltInMacros.add(macros, call -> call.binder().bind(call.argument(0), call.typeOf(1)), ANY, ANY);
        }
        if (macros.declares("alias", "The name that an expression's column would have.", "alias(1 + 2)", "(1 + 2)")) {
            BuiltInMacros.add(
                    macros,
                    call -> {
                        Type unused = call.typeOf(0);
                        return new Expression.Constant(Value.of(ExprPrinter.columnName(call.argument(0))));
                    },
                    ANY);
        }
    }

    /** {@code date_part} of a list of parts: the struct of them all. */
    public static Expression dateParts(Operand parts, Operand time) {
        return StructBinder.of(parts.argument().requireConstant("the list of parts").parts().stream()
                .map(part -> new StructBinder.Field(
                        part.asString(),
                        CallBinder.scalar("date_part", List.of(Operand.of(new Expression.Constant(part)), time))))
                .toList());
    }

    private static Expression unionOf(BuiltInMacroCall call) {
        if (call.namedArguments().size() != 1) {
            throw ErrorCode.BINDING.error("union_value takes one named argument, as in union_value(a := 1)");
        }
        Expr.NamedArgument named = call.namedArguments().getFirst();
        Expression value = call.binder().bind(named.value());
        return Operand.convert(
                Expressions.call("row", new Expression.Constant(Value.ofBits(Type.UTINYINT, 0)), value),
                Type.union(List.of(new Type.Member(named.name(), value.type()))));
    }

    private static Type enumOf(BuiltInMacroCall call, int index) {
        Type type = call.typeOf(index);
        if (type.kind() != ENUM) {
            throw ErrorCode.BINDING.error(call.name() + " takes an ENUM, not " + type);
        }
        return type;
    }

    private static Expression labelsBetween(BuiltInMacroCall call) {
        Type type = enumOf(call, call.typeOf(0).kind() == ENUM ? 0 : 1);
        return Expressions.call(
                "list_slice",
                list(type.labels()),
                indexOf(call, 0, type, 1),
                indexOf(call, 1, type, type.labels().size()));
    }

    /** The position of an argument among the labels, from 1. */
    private static Expression indexOf(BuiltInMacroCall call, int index, Type type, long ifNull) {
        Expression bound = call.binder().bind(call.argument(index));
        if (bound.type().kind() == ENUM && !bound.type().equals(type)) {
            throw ErrorCode.BINDING.error(call.name() + " takes two values of one ENUM");
        }
        Expression code = Operand.convert(Expressions.call("enum_code", Operand.convert(bound, type)), Type.BIGINT);
        return new Expression.Coalesce(List.of(
                Expressions.call("+", code, new Expression.Constant(Value.of(1L))),
                new Expression.Constant(Value.of(ifNull))));
    }

    private static Expression list(List<String> labels) {
        return new Expression.Constant(Value.ofParts(
                Type.list(Type.VARCHAR), labels.stream().map(Value::of).toList()));
    }
}
