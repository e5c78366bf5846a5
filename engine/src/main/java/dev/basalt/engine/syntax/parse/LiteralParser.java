package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Lexer;
import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.lex.Token.Kind;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Expr.FunctionCall;
import dev.basalt.engine.syntax.tree.Expr.NumberKind;
import dev.basalt.engine.syntax.tree.TypeName;
import java.util.List;
import java.util.Map;

/** Constants, typed literals, intervals, and the literals of lists, structs and maps. */
final class LiteralParser {
    private LiteralParser() {}

    /** The value of a string or number token. */
    static Expr constant(Token token) {
        return switch (token.kind()) {
            case INTEGER -> new Expr.NumberLiteral(token.text(), NumberKind.INTEGER, token.start());
            case DECIMAL -> new Expr.NumberLiteral(token.text(), NumberKind.DECIMAL, token.start());
            case DOUBLE -> new Expr.NumberLiteral(token.text(), NumberKind.DOUBLE, token.start());
            default -> new Expr.StringLiteral(token.text(), token.start());
        };
    }

    static Expr typed(Tokens in) {
        Token first = in.peek();
        if (first.end() == in.peek(1).start()) {
            if (first.is("B")) {
                in.next();
                return new Expr.Cast(
                        constant(in.next()),
                        new TypeName.Simple("BIT", List.of(), first.start()),
                        false,
                        first.start());
            } else if (first.is("N")) {
                in.next();
                return constant(in.next());
            } else if (first.is("X")) {
                in.next();
                return blob(in.next());
            }
        }
        TypeName type = TypeParser.type(in);
        int position = in.position();
        return new Expr.Cast(new Expr.StringLiteral(in.string("a string"), position), type, false, first.start());
    }

    private static Expr blob(Token token) {
        String digits = token.text();
        if (digits.length() % 2 != 0 || !digits.chars().allMatch(digit -> Lexer.isDigit((char) digit, 16))) {
            throw ErrorCode.SYNTAX.error("expected pairs of hexadecimal digits", token.start());
        }
        return cast(new Expr.StringLiteral(digits.replaceAll("..", "\\\\x$0"), token.start()), "BLOB");
    }

    /** Tells an interval from a column named {@code interval}. */
    static boolean atInterval(Tokens in) {
        Token next = in.peek(1);
        return next.kind() == Kind.STRING
                || next.kind() == Kind.PARAMETER
                || next.isNumber()
                || next.is("(")
                || (next.isName() && TimeUnitWord.of(in.peek(2)) != null)
                || (next.is("-") && in.peek(2).isNumber() && TimeUnitWord.of(in.peek(3)) != null);
    }

    static Expr interval(Tokens in) {
        int position = in.next().start();
        Expr amount = in.at("-") ? ExpressionParser.operand(in) : PrimaryParser.primary(in);
        TimeUnitWord unit = TimeUnitWord.of(in.peek());
        if (unit == null) {
            if (amount instanceof Expr.NumberLiteral) {
                throw in.unexpected("a unit such as DAY");
            }
            return new Expr.Cast(amount, new TypeName.Simple("INTERVAL", List.of(), position), false, position);
        }
        in.next();
        if (in.at("TO") && TimeUnitWord.of(in.peek(1)) != null) {
            throw in.unsupported("INTERVAL " + unit + " TO " + in.peek(1).key());
        }
        Expr count = cast(amount, "DOUBLE");
        if (!unit.countType().equals("DOUBLE")) {
            count = cast(FunctionCall.of("trunc", List.of(count), position), unit.countType());
        }
        return FunctionCall.of(unit.constructor(), List.of(count), position);
    }

    private static Expr cast(Expr value, String type) {
        return new Expr.Cast(value, new TypeName.Simple(type, List.of(), value.position()), false, value.position());
    }

    static Expr list(Tokens in) {
        int position = in.position();
        in.expect("[");
        List<Expr> elements = in.at("]") ? List.of() : in.list(ExpressionParser::expression);
        Expr list = elements.size() == 1 && in.accept("FOR")
                ? comprehension(in, elements.getFirst(), position)
                : FunctionCall.of("list_value", elements, position);
        in.expect("]");
        return list;
    }

    private static Expr comprehension(Tokens in, Expr element, int position) {
        List<String> variables = in.list(tokens -> tokens.name("a variable name"));
        in.expect("IN");
        Expr source = ExpressionParser.expression(in);
        Expr condition = ExpressionParser.after(in, "IF");
        if (condition != null && variables.size() > 1) {
            // Filtering first would change the positions, so each element becomes a list of one result or none.
            Expr.When kept = new Expr.When(condition, FunctionCall.of("list_value", List.of(element), position));
            Expr results = new Expr.Lambda(variables, new Expr.Case(null, List.of(kept), null, position), position);
            return FunctionCall.of(
                    "flatten",
                    List.of(FunctionCall.of("list_transform", List.of(source, results), position)),
                    position);
        }
        if (condition != null) {
            Expr keeps = new Expr.Lambda(variables, condition, position);
            source = FunctionCall.of("list_filter", List.of(source, keeps), position);
        }
        return FunctionCall.of(
                "list_transform", List.of(source, new Expr.Lambda(variables, element, position)), position);
    }

    static Expr struct(Tokens in) {
        int position = in.next().start();
        List<Expr.NamedArgument> fields = in.listUntil("}", LiteralParser::field);
        return new FunctionCall(
                List.of(), "struct_pack", List.of(), fields, false, List.of(), null, false, null, position);
    }

    private static Expr.NamedArgument field(Tokens in) {
        int position = in.position();
        String name = in.label("a field name");
        in.expect(":");
        return new Expr.NamedArgument(name, ExpressionParser.expression(in), position);
    }

    static Expr map(Tokens in) {
        int position = in.position();
        in.accept("MAP", "{");
        List<Map.Entry<Expr, Expr>> entries = in.listUntil("}", LiteralParser::entry);
        Expr keys = FunctionCall.of(
                "list_value", entries.stream().map(Map.Entry::getKey).toList(), position);
        Expr values = FunctionCall.of(
                "list_value", entries.stream().map(Map.Entry::getValue).toList(), position);
        return FunctionCall.of("map", List.of(keys, values), position);
    }

    private static Map.Entry<Expr, Expr> entry(Tokens in) {
        Expr key = ExpressionParser.expression(in);
        in.expect(":");
        return Map.entry(key, ExpressionParser.expression(in));
    }
}
