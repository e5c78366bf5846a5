package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.lex.Token;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Expr.FunctionCall;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Function calls, including the standard's forms that have keywords between their arguments. */
final class CallParser {
    private CallParser() {}

    /** A call, from its name on. */
    static Expr unqualified(Tokens in) {
        Token name = in.next();
        int position = name.start();
        return switch (name.key()) {
            case "EXTRACT" -> extract(in, position);
            case "POSITION" -> position(in, position);
            case "SUBSTRING" -> substring(in, position);
            case "OVERLAY" -> overlay(in, position);
            case "TRIM" -> trim(in, position);
            default -> call(in, List.of(), name.text(), null, position);
        };
    }

    /** A call, from its opening parenthesis on. {@code receiver} is what stands before the dot of a dot call. */
    static Expr call(Tokens in, List<String> qualifier, String written, @Nullable Expr receiver, int position) {
        String name = written.toLowerCase(Locale.ROOT);
        in.expect("(");
        if (name.equals("unpack")) {
            return unpack(in, receiver, position);
        }
        boolean distinct = !in.accept("ALL") && in.accept("DISTINCT");
        List<Expr> arguments = new ArrayList<>();
        List<Expr.NamedArgument> named = new ArrayList<>();
        if (receiver != null) {
            arguments.add(receiver);
        }
        boolean counts = name.equals("count") && !distinct;
        if (counts && in.at("*", ")")) {
            in.next();
        } else if (!in.at(")") && !in.at("ORDER")) {
            arguments(in, false, arguments, named);
        }
        if (counts && arguments.isEmpty() && qualifier.isEmpty()) {
            name = "count_star";
        }
        boolean ignoreNulls = ignoresNulls(in);
        List<OrderItem> orderBy = QueryParser.orderBy(in);
        ignoreNulls |= ignoresNulls(in);
        in.expect(")");
        if (orderBy.isEmpty() && in.accept("WITHIN", "GROUP")) {
            in.expect("(");
            if (!in.at("ORDER")) {
                throw in.unexpected("ORDER BY");
            }
            orderBy = QueryParser.orderBy(in);
            in.expect(")");
            name = name.equals("percentile_cont") || name.equals("percentile_disc")
                    ? name.replace("percentile", "quantile")
                    : name;
        }
        Expr filter = null;
        if (in.accept("FILTER", "(")) {
            in.accept("WHERE");
            filter = ExpressionParser.expression(in);
            in.expect(")");
        }
        in.refuse("EXPORT_STATE");
        // Without OVER, the words belong to the call that this one is the last argument of.
        ignoreNulls |= in.peek(2).is("OVER") && ignoresNulls(in);
        WindowSpec over = in.accept("OVER") ? WindowParser.over(in) : null;
        return new FunctionCall(
                qualifier,
                name,
                List.copyOf(arguments),
                List.copyOf(named),
                distinct,
                orderBy,
                filter,
                ignoreNulls,
                over,
                position);
    }

    /** Adds one or more arguments to the two lists. Table functions also take {@code name = value} as named. */
    static void arguments(Tokens in, boolean equalsNames, List<Expr> positional, List<Expr.NamedArgument> named) {
        do {
            int position = in.position();
            Token second = in.peek(1);
            if (in.peek().isLabel() && (second.is(":=") || second.is("=>") || (equalsNames && second.is("=")))) {
                String name = in.next().text();
                in.next();
                named.add(new Expr.NamedArgument(name, ExpressionParser.expression(in), position));
            } else if (named.isEmpty() || equalsNames) {
                positional.add(ExpressionParser.expression(in));
            } else {
                throw ErrorCode.SYNTAX.error("a positional argument cannot follow a named one", position);
            }
        } while (in.continuesList());
    }

    private static boolean ignoresNulls(Tokens in) {
        return !in.accept("RESPECT", "NULLS") && in.accept("IGNORE", "NULLS");
    }

    /** As in DuckDB, the word is syntax even when it is quoted or follows a dot. */
    private static Expr unpack(Tokens in, @Nullable Expr receiver, int position) {
        Expr operand = receiver == null ? ExpressionParser.expression(in) : receiver;
        in.expect(")");
        return new Expr.Unpack(operand, position);
    }

    private static Expr extract(Tokens in, int position) {
        in.expect("(");
        int partPosition = in.position();
        TimeUnitWord unit = TimeUnitWord.of(in.peek());
        String written = in.label("a date part such as YEAR");
        Expr part = new Expr.StringLiteral(unit == null ? written : unit.name(), partPosition);
        in.expect("FROM");
        return close(in, "date_part", List.of(part, ExpressionParser.expression(in)), position);
    }

    private static Expr position(Tokens in, int position) {
        in.expect("(");
        Expr first = ExpressionParser.operand(in);
        if (in.accept("IN")) {
            return close(in, "position", List.of(ExpressionParser.expression(in), first), position);
        }
        return close(in, "position", withRest(in, first), position);
    }

    private static Expr substring(Tokens in, int position) {
        in.expect("(");
        Expr text = ExpressionParser.expression(in);
        Expr start = ExpressionParser.after(in, "FROM");
        Expr length = ExpressionParser.after(in, "FOR");
        if (length == null) {
            return close(in, "substring", start == null ? withRest(in, text) : List.of(text, start), position);
        }
        if (start == null) {
            start = in.accept("FROM")
                    ? ExpressionParser.expression(in)
                    : new Expr.NumberLiteral("1", Expr.NumberKind.INTEGER, position);
        }
        return close(in, "substring", List.of(text, start, length), position);
    }

    private static Expr overlay(Tokens in, int position) {
        in.expect("(");
        Expr text = ExpressionParser.expression(in);
        Expr insert = ExpressionParser.after(in, "PLACING");
        if (insert == null) {
            return close(in, "overlay", withRest(in, text), position);
        }
        in.expect("FROM");
        Expr start = ExpressionParser.expression(in);
        Expr length = ExpressionParser.after(in, "FOR");
        return close(
                in,
                "overlay",
                length == null ? List.of(text, insert, start) : List.of(text, insert, start, length),
                position);
    }

    private static Expr trim(Tokens in, int position) {
        in.expect("(");
        String name = "trim";
        if (in.accept("LEADING")) {
            name = "ltrim";
        } else if (in.accept("TRAILING")) {
            name = "rtrim";
        } else {
            in.accept("BOTH");
        }
        boolean onlyText = in.accept("FROM");
        Expr first = ExpressionParser.expression(in);
        Expr text = onlyText ? null : ExpressionParser.after(in, "FROM");
        return close(in, name, text == null ? withRest(in, first) : List.of(text, first), position);
    }

    /** The arguments of a special form that turned out to be written with commas. */
    private static List<Expr> withRest(Tokens in, Expr first) {
        List<Expr> arguments = new ArrayList<>(List.of(first));
        while (in.continuesList()) {
            arguments.add(ExpressionParser.expression(in));
        }
        return List.copyOf(arguments);
    }

    private static Expr close(Tokens in, String name, List<Expr> arguments, int position) {
        in.expect(")");
        return FunctionCall.of(name, arguments, position);
    }
}
