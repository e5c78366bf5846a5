package dev.basalt.engine.bind.macro;

import static dev.basalt.engine.function.declare.Overload.ANY;

import dev.basalt.engine.bind.expression.CallBinder;
import dev.basalt.engine.bind.expression.ComparisonBinder;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.TypeNames;
import dev.basalt.engine.bind.query.GroupingSets;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.List;

/** The parts of SQL's syntax that are written as calls. Most do not compute all their arguments. */
final class SyntaxMacros {
    private SyntaxMacros() {}

    static void declare(Declarations<BuiltInMacro> macros) {
        if (macros.declares(
                "coalesce",
                "The first argument that is not NULL. Later ones are not computed.",
                "coalesce(NULL, 4, 5)",
                "4")) {
            macros.plays(Role.RESERVED);
            BuiltInMacros.addVariadic(macros, SyntaxMacros::coalesce, ANY);
        }
        if (macros.declares("ifnull", "As coalesce, of two arguments.", "ifnull(NULL, 4)", "4")) {
            macros.plays(Role.RESERVED);
            BuiltInMacros.add(macros, SyntaxMacros::coalesce, ANY, ANY);
        }
        if (macros.declares("nullif", "The first argument, or NULL if it equals the second.", "nullif(4, 5)", "4")) {
            macros.plays(Role.RESERVED);
            BuiltInMacros.add(macros, SyntaxMacros::nullIf, ANY, ANY);
        }
        if (macros.declares(
                "if",
                "The second argument if the first is true, and otherwise the third. Only that one is computed.",
                "if(NULL, 4, 5)",
                "5")) {
            macros.plays(Role.RESERVED);
            BuiltInMacros.add(macros, SyntaxMacros::choice, Kind.BOOLEAN, ANY, ANY);
        }
        if (macros.declares(
                "typeof",
                "The name of an expression's type, even if its value is NULL.",
                "typeof(4.5)",
                "DECIMAL(2,1)")) {
            macros.plays(Role.RESERVED);
            BuiltInMacros.add(macros, call -> new Expression.Constant(Value.of(TypeNames.nameOf(call.typeOf(0)))), ANY);
        }
        if (macros.declares(
                "grouping grouping_id",
                "A bit for each of the given keys, which is 1 if the row's grouping set lacks it. The last key has the"
                        + " lowest bit.",
                "(SELECT max(g) FROM (SELECT grouping(a) AS g FROM range(2) t(a) GROUP BY ROLLUP (a)))",
                "1")) {
            macros.plays(Role.RESERVED);
            BuiltInMacros.add(macros, SyntaxMacros::grouping);
            BuiltInMacros.addVariadic(macros, SyntaxMacros::grouping, ANY);
        }
    }

    private static Expression coalesce(BuiltInMacroCall call) {
        List<Expression> operands = Operand.unify(call.binder().operands(call.arguments()), "COALESCE");
        return operands.size() == 1 ? operands.getFirst() : new Expression.Coalesce(operands);
    }

    private static Expression nullIf(BuiltInMacroCall call) {
        Operand value = call.binder().repeated(call.argument(0));
        Expression equal =
                ComparisonBinder.compare(Relation.EQUAL, value, call.binder().operand(call.argument(1)));
        return CallBinder.choose(equal, Expressions.nullOf(value.expression().type()), value.expression());
    }

    private static Expression choice(BuiltInMacroCall call) {
        Expression condition = call.binder().condition(call.argument(0));
        List<Expression> results =
                Operand.unify(call.binder().operands(call.arguments().subList(1, 3)), "IF");
        return CallBinder.choose(condition, results.getFirst(), results.getLast());
    }

    private static Expression grouping(BuiltInMacroCall call) {
        return GroupingSets.bindCall(call.arguments(), call.binder());
    }
}
