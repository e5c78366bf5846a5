package dev.basalt.engine.bind.expression;

import static dev.basalt.engine.function.declare.Overload.ANY;

import dev.basalt.engine.bind.macro.TypeMacros;
import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The forms that a scalar function has for arguments of certain types, and that are short for other calls. */
final class TypedMacros {
    private TypedMacros() {}

    /** Gets the arguments both as written and bound. */
    interface Expansion {
        /** Null if the function's kernel takes these arguments. */
        @Nullable
        Expression bind(List<Expr> written, List<Operand> operands, ExpressionBinder binder);
    }

    /** The forms of the function with a name; with {@code null}, of all functions. */
    static List<Declaration<Expansion>> declarations(@Nullable String name) {
        Declarations<Expansion> macros = new Declarations<>(name);
        if (macros.declares(
                "date_part datepart",
                "The struct of several parts, whose list must be a constant.",
                "date_part(['year', 'day'], DATE '2024-02-10')",
                "{'year': 2024, 'day': 10}")) {
            add(macros, TypedMacros::dateParts, Kind.LIST, ANY);
        }
        if (macros.declares(
                "make_date",
                "The date of a struct's year, month and day.",
                "make_date({'year': 2024, 'month': 2, 'day': 10})",
                "2024-02-10")) {
            add(macros, TypedMacros::dateOfFields, Kind.STRUCT);
        }
        if (macros.declares(
                "list_extract list_element array_extract",
                "A string's character.",
                "array_extract('basalt', 3)",
                "s")) {
            add(macros, TypedMacros::character, Kind.VARCHAR, Kind.BIGINT);
        }
        if (macros.declares(
                "list_slice array_slice",
                "A string's characters from one position to another.",
                "array_slice('basalt', 3, 5)",
                "sal")) {
            add(macros, TypedMacros::characters, Kind.VARCHAR, Kind.BIGINT, Kind.BIGINT);
        }
        if (macros.declares(
                "json_keys",
                "With a wildcard or a list of paths, the keys of each object found.",
                "json_keys('[{\"a\": 1}, {\"b\": 2}]', '$[*]')",
                "[[a], [b]]")) {
            add(macros, TypedMacros::keysOfEach, ANY, ANY);
        }
        return macros.found();
    }

    /** A form is chosen by the number of its parameters and the kind of the first. */
    private static void add(Declarations<Expansion> macros, Expansion form, Kind... parameters) {
        macros.addGeneric(List.of(parameters), ANY, Implementation.of(List.of(), Type.NULL, form));
    }

    private static Expression dateParts(List<Expr> written, List<Operand> operands, ExpressionBinder binder) {
        return TypeMacros.dateParts(operands.getFirst(), operands.getLast());
    }

    private static Expression dateOfFields(List<Expr> written, List<Operand> operands, ExpressionBinder binder) {
        Expression struct = operands.getFirst().expression();
        return CallBinder.scalar(
                "make_date",
                Stream.of("year", "month", "day")
                        .map(part -> Operand.of(StructBinder.field(struct, part)))
                        .toList());
    }

    private static Expression character(List<Expr> written, List<Operand> operands, ExpressionBinder binder) {
        return Subscripts.element(operands.getFirst().expression(), operands.getLast());
    }

    private static Expression characters(List<Expr> written, List<Operand> operands, ExpressionBinder binder) {
        Expr.Slice slice = new Expr.Slice(
                written.get(0),
                written.get(1),
                written.get(2),
                null,
                written.get(0).position());
        return Subscripts.slice(operands.getFirst().expression(), slice, binder);
    }

    private static @Nullable Expression keysOfEach(
            List<Expr> written, List<Operand> operands, ExpressionBinder binder) {
        if (!CallBinder.scalar("json_exists", operands).type().isList()) {
            return null;
        }
        int position = written.getFirst().position();
        Expr keys = Trees.movedTo(Parser.parseExpression("lambda found: json_keys(found)"), position);
        return binder.bind(Expr.FunctionCall.of(
                "list_transform", List.of(Expr.FunctionCall.of("json_extract", written, position), keys), position));
    }
}
