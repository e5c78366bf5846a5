package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.syntax.lex.Keywords;
import dev.basalt.engine.syntax.lex.Token.Kind;
import dev.basalt.engine.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;

/** Type names. */
final class TypeParser {
    private TypeParser() {}

    static TypeName type(Tokens in) {
        int outer = in.enter();
        int position = in.position();
        TypeName type = element(in);
        while (in.at("[") || in.at("ARRAY")) {
            in.accept("ARRAY");
            Integer size = null;
            if (in.accept("[") && !in.accept("]")) {
                size = in.integer("an array's size or \"]\"");
                in.expect("]");
            }
            type = new TypeName.ListOf(type, size, position);
            in.wrap();
        }
        in.leave(outer);
        return type;
    }

    private static TypeName element(Tokens in) {
        int position = in.position();
        if (in.at("UNION", "(")) {
            in.next();
            return new TypeName.UnionOf(in.parenthesized(TypeParser::field), position);
        }
        if (in.accept("ENUM", "(")) {
            return new TypeName.EnumOf(in.listUntil(")", tokens -> tokens.string("a label in quotes")), position);
        }

        if (in.peek().isLabel() && in.peek(1).is(".")) {
            List<String> qualifier = new ArrayList<>();
            while (in.peek().isLabel() && in.peek(1).is(".")) {
                qualifier.add(in.next().text());
                in.next();
            }
            return new TypeName.Qualified(List.copyOf(qualifier), simple(in), position);
        }
        return simple(in);
    }

    private static TypeName simple(Tokens in) {
        int position = in.position();
        if (!in.peek().isLabel() || !Keywords.mayNameFunction(in.peek().key())) {
            throw in.unexpected("a type");
        }
        String name = upperCase(in.next().text());
        if ((name.equals("STRUCT") || name.equals("ROW")) && in.at("(")) {
            return new TypeName.StructOf(in.parenthesized(TypeParser::field), position);
        }
        if (name.equals("TUPLE") && in.at("(")) {
            return new TypeName.TupleOf(in.parenthesized(TypeParser::type), position);
        }
        if (name.equals("MAP") && in.accept("(")) {
            TypeName key = type(in);
            in.expect(",");
            TypeName value = type(in);
            in.expect(")");
            return new TypeName.MapOf(key, value, position);
        }
        switch (name) {
            case "DOUBLE" -> in.accept("PRECISION");
            case "BIT" -> in.accept("VARYING");
            case "CHARACTER", "CHAR", "NCHAR" -> {
                in.accept("VARYING");
                name = "VARCHAR";
            }
            default -> {}
        }
        List<Integer> modifiers = in.at("(") ? in.parenthesized(tokens -> tokens.integer("a whole number")) : List.of();
        if ((name.equals("TIMESTAMP") || name.equals("TIME"))
                && !in.accept("WITHOUT", "TIME", "ZONE")
                && in.accept("WITH", "TIME", "ZONE")) {
            name += "TZ";
        }
        return new TypeName.Simple(name, modifiers, position);
    }

    /** Other letters than those of ASCII stay, since some, such as the sharp s, would not find their way back. */
    private static String upperCase(String name) {
        StringBuilder upper = new StringBuilder();
        name.chars().forEach(letter -> upper.append((char) (letter < 0x80 ? Character.toUpperCase(letter) : letter)));
        return upper.toString();
    }

    private static TypeName.Field field(Tokens in) {
        return new TypeName.Field(in.label("a field name"), type(in));
    }

    /** Whether a type and a string come next, as in {@code DATE '2020-01-01'}. */
    static boolean atTypedLiteral(Tokens in) {
        int ahead = 1;
        switch (in.peek().key()) {
            case "DOUBLE" -> ahead += in.peek(1).is("PRECISION") ? 1 : 0;
            case "CHARACTER" -> ahead += in.peek(1).is("VARYING") ? 1 : 0;
            case "DECIMAL", "NUMERIC", "VARCHAR", "CHAR" -> ahead = in.peek(1).is("(") ? in.pastGroup(1) : 1;
            case "TIMESTAMP", "TIME" -> {
                ahead = in.peek(1).is("(") ? in.pastGroup(1) : 1;
                ahead += in.peek(ahead + 1).is("TIME") && in.peek(ahead + 2).is("ZONE") ? 3 : 0;
            }
            default -> {
                while (in.peek(ahead).is(".") && in.peek(ahead + 1).isLabel()) {
                    ahead += 2;
                }
            }
        }
        return in.peek().isName() && in.peek(ahead).kind() == Kind.STRING;
    }
}
