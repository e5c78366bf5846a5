package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.syntax.lex.Keywords;
import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.lex.Token.Kind;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The operands of operators: names, stars, parentheses, CASE and casts, and the way to literals and calls. */
final class PrimaryParser {
    private PrimaryParser() {}

    static Expr primary(Tokens in) {
        int position = in.position();
        if (in.at(Kind.STRING) || in.peek().isNumber()) {
            return LiteralParser.constant(in.next());
        }
        if (in.at(Kind.PARAMETER)) {
            return in.parameters().add(in.next());
        }
        boolean opens = in.peek(1).is("(");
        return switch (in.peek().key()) {
            case "(" -> parenthesized(in);
            case "[" -> LiteralParser.list(in);
            case "{" -> LiteralParser.struct(in);
            case "NULL" -> new Expr.NullLiteral(in.next().start());
            case "TRUE", "FALSE" -> new Expr.BooleanLiteral(in.next().is("TRUE"), position);
            case "DEFAULT" -> new Expr.Default(in.next().start());
            case "CASE" -> caseExpression(in);
            case "CAST" -> cast(in);
            case "TRY_CAST" -> opens ? cast(in) : named(in);
            case "LAMBDA" -> lambda(in);
            case "INTERVAL" -> LiteralParser.atInterval(in) ? LiteralParser.interval(in) : named(in);
            case "MAP" -> in.peek(1).is("{") ? LiteralParser.map(in) : named(in);
            case "COLUMNS" -> opens ? columns(in) : named(in);
            case "*" -> {
                in.next();
                yield in.at("COLUMNS", "(") ? new Expr.Unpack(columns(in), position) : star(in, List.of(), position);
            }
            case "#" -> {
                in.next();
                yield new Expr.PositionalRef(in.integer("a column number"), position);
            }
            case "ARRAY" -> {
                in.next();
                yield opens ? new Expr.ArraySubquery(QueryParser.parenthesized(in), position) : LiteralParser.list(in);
            }
            case "EXISTS" ->
                opens && in.accept("EXISTS") ? new Expr.Exists(QueryParser.parenthesized(in), position) : named(in);
            case "ROW" ->
                in.accept("ROW", "(")
                        ? new Expr.Row(in.listUntil(")", ExpressionParser::expression), position)
                        : named(in);
            default -> named(in);
        };
    }

    private static Expr parenthesized(Tokens in) {
        int position = in.position();
        if (QueryParser.atParenthesized(in)) {
            return new Expr.ScalarSubquery(QueryParser.parenthesized(in), position);
        }
        in.next();
        Expr first = ExpressionParser.expression(in);
        if (!in.accept(",")) {
            in.expect(")");
            return first;
        }
        List<Expr> fields = new ArrayList<>(List.of(first));
        fields.addAll(in.listUntil(")", ExpressionParser::expression));
        return new Expr.Row(List.copyOf(fields), position);
    }

    /** A column, a qualified star, a call or a typed literal. */
    private static Expr named(Tokens in) {
        Token first = in.peek();
        if (TypeParser.atTypedLiteral(in)) {
            return LiteralParser.typed(in);
        }
        if (first.isLabel() && in.peek(1).is("(") && Keywords.mayNameFunction(first.key())) {
            return CallParser.unqualified(in);
        }
        List<String> parts = new ArrayList<>();
        parts.add(in.name("an expression"));
        while (in.accept(".")) {
            if (in.accept("*")) {
                return star(in, List.copyOf(parts), first.start());
            }
            int position = in.position();
            String part = in.label("a name");
            if (in.at("(")) {
                return CallParser.call(in, List.copyOf(parts), part, null, position);
            }
            parts.add(part);
            in.wrap();
        }
        return new Expr.ColumnRef(List.copyOf(parts), first.start());
    }

    private static Expr star(Tokens in, List<String> qualifier, int position) {
        // EXCEPT is EXCLUDE, unless it starts a set operation.
        boolean except = in.at("EXCEPT", "(") && !QueryParser.atParenthesized(in, 1);
        List<Name> exclude = modifier(in, except ? "EXCEPT" : "EXCLUDE", PrimaryParser::columnName);
        List<Expr.Replacement> replace = modifier(in, "REPLACE", PrimaryParser::replacement);
        List<Expr.Rename> rename = modifier(in, "RENAME", PrimaryParser::rename);
        return new Expr.Star(qualifier, exclude, replace, rename, position);
    }

    private static <T> List<T> modifier(Tokens in, String keyword, Function<Tokens, T> element) {
        if (!in.accept(keyword)) {
            return List.of();
        }
        return in.at("(") ? in.parenthesized(element) : List.of(element.apply(in));
    }

    private static Name columnName(Tokens in) {
        return in.qualifiedName("a column name");
    }

    private static Expr.Replacement replacement(Tokens in) {
        Expr value = ExpressionParser.expression(in);
        in.expect("AS");
        return new Expr.Replacement(value, columnName(in));
    }

    private static Expr.Rename rename(Tokens in) {
        Name column = columnName(in);
        in.expect("AS");
        return new Expr.Rename(column, in.label("a new name"));
    }

    private static Expr columns(Tokens in) {
        int position = in.position();
        in.accept("COLUMNS", "(");
        Expr selector = ExpressionParser.expression(in);
        in.expect(")");
        return new Expr.Columns(selector, position);
    }

    private static Expr caseExpression(Tokens in) {
        int position = in.next().start();
        Expr operand = in.at("WHEN") ? null : ExpressionParser.expression(in);
        List<Expr.When> whens = new ArrayList<>();
        do {
            in.expect("WHEN");
            Expr condition = ExpressionParser.expression(in);
            in.expect("THEN");
            whens.add(new Expr.When(condition, ExpressionParser.expression(in)));
        } while (in.at("WHEN"));
        Expr otherwise = ExpressionParser.after(in, "ELSE");
        if (!in.accept("END")) {
            throw in.unexpected(otherwise == null ? "WHEN, ELSE or END" : "END");
        }
        return new Expr.Case(operand, List.copyOf(whens), otherwise, position);
    }

    private static Expr cast(Tokens in) {
        Token keyword = in.next();
        in.expect("(");
        Expr operand = ExpressionParser.expression(in);
        in.expect("AS");
        TypeName type = TypeParser.type(in);
        in.expect(")");
        return new Expr.Cast(operand, type, keyword.is("TRY_CAST"), keyword.start());
    }

    private static Expr lambda(Tokens in) {
        int position = in.next().start();
        List<String> parameters = in.list(tokens -> tokens.name("a parameter name"));
        in.expect(":");
        return new Expr.Lambda(parameters, ExpressionParser.expression(in), position);
    }
}
