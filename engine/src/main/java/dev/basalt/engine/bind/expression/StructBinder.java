package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.macro.BuiltInMacroCall;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Binds the making of structs and the access to their fields. A struct is made as a tuple, which a free cast then gives its names. */
public final class StructBinder {
    public record Field(String name, Expression value) {}

    private StructBinder() {}

    public static Expression of(List<Field> fields) {
        Type type = type(fields.stream()
                .map(field -> new Type.Member(field.name(), field.value().type()))
                .toList());
        return Operand.convert(
                Expressions.call("row", fields.stream().map(Field::value).toArray(Expression[]::new)), type);
    }

    static Type type(List<Type.Member> fields) {
        Set<String> names = new HashSet<>();
        for (Type.Member field : fields) {
            if (field.name().isEmpty() != fields.getFirst().name().isEmpty()) {
                throw ErrorCode.BINDING.error("either all fields of a struct have names, or none has");
            }
            if (!field.name().isEmpty() && !names.add(Names.key(field.name()))) {
                throw ErrorCode.NAME.error("the struct has two fields named \"" + field.name() + "\"");
            }
        }
        return Type.struct(fields);
    }

    /** Whether {@code value.name} can mean anything. */
    public static boolean hasFields(Type type) {
        return EnumSet.of(Kind.STRUCT, Kind.UNION, Kind.MAP, Kind.JSON, Kind.VARIANT)
                .contains(type.kind());
    }

    public static Expression field(Expression value, String name) {
        if (!hasFields(value.type()) && !value.type().equals(Type.NULL)) {
            throw ErrorCode.BINDING.error("a value of type " + value.type() + " has no field \"" + name + "\"");
        }
        return Subscripts.element(value, new Operand(new Constant(Value.of(name)), true));
    }

    public static Expression pack(BuiltInMacroCall call) {
        List<Field> fields = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            if (!(argument instanceof Expr.ColumnRef column)) {
                throw ErrorCode.BINDING.error("a field needs a name, as in struct_pack(a := 1)", argument.position());
            }
            fields.add(new Field(column.parts().getLast(), call.binder().bind(argument)));
        }
        call.namedArguments()
                .forEach(named ->
                        fields.add(new Field(named.name(), call.binder().bind(named.value()))));
        return of(fields);
    }

    /** The fields of all positional arguments, and then the named ones. */
    public static Expression extend(BuiltInMacroCall call, boolean replaces) {
        List<Field> fields = new ArrayList<>();
        call.arguments().forEach(argument -> fields.addAll(fieldsOf(struct(argument, call))));
        for (Expr.NamedArgument named : call.namedArguments()) {
            Field field = new Field(named.name(), call.binder().bind(named.value()));
            int ordinal =
                    replaces ? Names.indexOf(fields.stream().map(Field::name).toList(), named.name()) : -1;
            if (ordinal < 0) {
                fields.add(field);
            } else {
                fields.set(ordinal, field);
            }
        }
        return of(fields);
    }

    public static Expression keys(BuiltInMacroCall call) {
        Expression struct = struct(call.argument(0), call);
        if (struct.type().isTuple()) {
            throw ErrorCode.BINDING.error("the fields of " + struct.type() + " have no names");
        }
        Type type = Type.list(Type.VARCHAR);
        Value names = Value.ofParts(
                type,
                struct.type().members().stream()
                        .map(field -> Value.of(field.name()))
                        .toList());
        return CallBinder.choose(new Expression.IsNull(struct), Expressions.nullOf(type), new Constant(names));
    }

    public static Expression values(BuiltInMacroCall call) {
        Expression struct = struct(call.argument(0), call);
        return Operand.convert(struct, Type.tuple(struct.type().memberTypes()));
    }

    private static Expression struct(Expr argument, BuiltInMacroCall call) {
        Expression struct = call.binder().repeated(argument).expression();
        if (struct.type().kind() != Kind.STRUCT) {
            throw ErrorCode.BINDING.error(call.name() + " takes a struct, not " + struct.type(), argument.position());
        }
        return struct;
    }

    public static List<Field> fieldsOf(Expression struct) {
        return IntStream.range(0, struct.type().members().size())
                .mapToObj(index -> new Field(
                        struct.type().members().get(index).name(),
                        Expressions.call("struct_extract", struct, new Constant(Value.of(index + 1L)))))
                .toList();
    }
}
