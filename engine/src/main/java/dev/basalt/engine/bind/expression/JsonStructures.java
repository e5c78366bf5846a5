package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.BindContext;
import dev.basalt.engine.bind.macro.BuiltInMacroCall;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonDocument.Shape;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Binds {@code from_json}, which is a cast to the type that a JSON text describes. */
public final class JsonStructures {
    private JsonStructures() {}

    public static Expression transform(BuiltInMacroCall call, boolean lenient) {
        Value structure = ExpressionBinder.constant(
                call.argument(1), call.binder().block().environment(), Type.VARCHAR, "the structure of " + call.name());
        Type type = type(
                new JsonDocument().require(new Slice().wrap(structure.bytes(), 0, structure.bytes().length)),
                0,
                call.binder().context());
        Expression json = call.binder().bind(call.argument(0), Type.JSON);
        // A cast to VARCHAR would keep the quotes of a string.
        return type.equals(Type.VARCHAR)
                ? Expressions.call("->>", json, new Constant(Value.of("$")))
                : new Expression.Cast(json, type, lenient);
    }

    private static Type type(JsonDocument json, int node, BindContext context) {
        if (json.isString(node)) {
            return context.typeNamed(json.string(node).toString());
        }
        if (json.shape(node) == Shape.ARRAY && json.size(node) == 1) {
            return Type.list(type(json, json.firstChild(node), context));
        }
        if (json.shape(node) != Shape.OBJECT || json.size(node) == 0) {
            throw ErrorCode.BINDING.error(
                    "a structure is a type's name, an array of one structure, or an object of structures, not "
                            + json.source(node));
        }
        List<Type.Member> fields = new ArrayList<>();
        for (int member = json.firstChild(node); member < json.next(node); member = json.next(member)) {
            fields.add(new Type.Member(json.key(member).toString(), type(json, member, context)));
        }
        return StructBinder.type(fields);
    }
}
