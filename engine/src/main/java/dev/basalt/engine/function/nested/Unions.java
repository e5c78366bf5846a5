package dev.basalt.engine.function.nested;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.cast.UnionCasts;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Overload;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Value;
import java.util.List;

/** The functions that take a union apart. */
final class Unions {
    private Unions() {}

    static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "union_tag",
                "The name of the member that a union holds, as an ENUM.",
                "union_tag(4::UNION(s VARCHAR, n INTEGER))",
                "n")) {
            functions.addGeneric(List.of(Kind.UNION), Kind.ENUM, arguments -> tag(union(arguments)));
        }
        if (functions.declares(
                "union_extract",
                "A union's member, or NULL if it holds another. Also written union.name.",
                "union_extract(union_value(n := 4), 'n')",
                "4")) {
            functions.addGeneric(
                    List.of(Kind.UNION, Kind.VARCHAR),
                    Overload.ANY,
                    arguments -> member(union(arguments), arguments.get(1).requireConstant("the member's name")));
        }
    }

    private static Type union(List<Argument> arguments) {
        Type type = arguments.getFirst().type();
        if (type.kind() != Kind.UNION) {
            throw ErrorCode.BINDING.error("a bare NULL is of no UNION type");
        }
        return type;
    }

    private static Implementation<Body> tag(Type union) {
        Type labels =
                Type.enumOf(union.alternatives().stream().map(Type.Member::name).toList());
        Body body = site -> {
            Unpacker unpacker = new Unpacker(union);
            IntVector codes = new IntVector(new int[0]);
            return (ColumnarKernel) (arguments, count) -> {
                StructVector unions = unpacker.struct(arguments[0], count);
                short[] tags = UnionCasts.tags(unions, count);
                codes.reset(count);
                for (int row = 0; row < count; row++) {
                    codes.values()[row] = unions.isNull(row) ? 0 : tags[row];
                }
                codes.shareValidity(unions.validity());
                return codes;
            };
        };
        return Implementation.of(List.of(union), labels, body, NEVER_FAILS);
    }

    private static Implementation<Body> member(Type union, Value name) {
        int member = name.isNull() ? -1 : union.indexOf(name.asString());
        if (member < 1) {
            throw ErrorCode.NAME.error(union + " has no member " + name);
        }
        Body body = site -> {
            Unpacker unpacker = new Unpacker(union);
            return (ColumnarKernel)
                    (arguments, count) -> unpacker.struct(arguments[0], count).field(member);
        };
        return Implementation.of(List.of(union, Type.VARCHAR), union.member(member), body, NEVER_FAILS);
    }
}
