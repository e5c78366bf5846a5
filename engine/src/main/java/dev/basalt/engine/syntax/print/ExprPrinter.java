package dev.basalt.engine.syntax.print;

import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Expr.ComparisonOperator;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.TypeName;
import dev.basalt.engine.syntax.tree.WindowSpec;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Writes an expression as SQL, spelt and parenthesized as DuckDB does in the names of result columns. */
public final class ExprPrinter extends ClausePrinter {
    static final ExprPrinter INSTANCE = new ExprPrinter();

    private ExprPrinter() {}

    /** The name of a result column that has no alias. */
    public static String columnName(Expr expr) {
        return expr instanceof Expr.ColumnRef column ? column.parts().getLast() : print(expr);
    }

    public static String print(Expr expr) {
        return INSTANCE.expr(expr);
    }

    public static String print(TypeName type) {
        return INSTANCE.type(type);
    }

    @Override
    String expr(Expr expr) {
        return printer(expr).get();
    }

    @Override
    String query(QueryNode query) {
        return QueryPrinter.print(query);
    }

    @Override
    String name(String name) {
        return Identifiers.quoteIfNeeded(name);
    }

    @Override
    String groupKey(Expr key) {
        return expr(key);
    }

    /** Compiled, a switch of this size has a large stack frame, so it returns before the recursion goes on. */
    private Supplier<String> printer(Expr expr) {
        return switch (expr) {
            case Expr.NullLiteral nullLiteral -> () -> "NULL";
            case Expr.BooleanLiteral literal -> () -> String.valueOf(literal.value());
            case Expr.NumberLiteral literal -> () -> literal.text();
            case Expr.StringLiteral literal -> () -> Identifiers.quoteString(literal.value());
            case Expr.Parameter parameter -> () -> parameter(parameter);
            case Expr.ColumnRef column -> () -> dotted(column.parts());
            case Expr.CallerRef column -> () -> print(column.name());
            case Expr.PositionalRef column -> () -> concat("#", column.index());
            case Expr.Star star -> () -> star(star);
            case Expr.Columns columns -> () -> columns(columns);
            case Expr.Unpack unpack -> () -> unpack(unpack);
            case Expr.All all -> () -> "ALL";
            case Expr.Default unused -> () -> "DEFAULT";
            case Expr.Unary unary -> () -> concat("(", unary.operator(), "(", print(unary.operand()), "))");
            case Expr.Binary binary -> () -> infix(binary.left(), binary.operator(), binary.right());
            case Expr.Comparison test ->
                () -> infix(test.left(), test.operator().symbol(), test.right());
            case Expr.And and -> () -> concat("(", join(and.terms(), " AND ", ExprPrinter::print), ")");
            case Expr.Or or -> () -> concat("(", join(or.terms(), " OR ", ExprPrinter::print), ")");
            case Expr.Not not -> () -> not(true, print(not.operand()));
            case Expr.IsNull test ->
                () -> concat("(", print(test.operand()), test.negated() ? " IS NOT NULL)" : " IS NULL)");
            case Expr.IsBoolean test ->
                () -> concat(
                        "(CAST(",
                        print(test.operand()),
                        " AS BOOLEAN) IS ",
                        test.negated() ? "" : "NOT ",
                        "DISTINCT FROM ",
                        test.value(),
                        ")");
            case Expr.Between test ->
                () -> not(
                        test.negated(),
                        concat(
                                "(",
                                print(test.operand()),
                                " BETWEEN ",
                                print(test.low()),
                                " AND ",
                                print(test.high()),
                                ")"));
            case Expr.Like like -> () -> like(like);
            case Expr.InList in ->
                () -> not(in.negated(), concat("(", print(in.operand()), " IN (", list(in.values()), "))"));
            case Expr.InSubquery in -> () -> not(in.negated(), any(in.operand(), ComparisonOperator.EQUAL, in.query()));
            case Expr.Quantified test ->
                () -> not(
                        test.all(),
                        any(test.operand(), test.all() ? test.operator().negated() : test.operator(), test.query()));
            case Expr.Exists exists -> () -> concat("EXISTS(", QueryPrinter.print(exists.query()), ")");
            case Expr.ScalarSubquery subquery -> () -> concat("(", QueryPrinter.print(subquery.query()), ")");
            case Expr.ArraySubquery subquery -> () -> concat("ARRAY(", QueryPrinter.print(subquery.query()), ")");
            case Expr.Case choice -> () -> choice(choice);
            case Expr.Cast cast -> () -> cast(cast);
            case Expr.Collate collate ->
                () -> concat(print(collate.operand()), " COLLATE ", Identifiers.quoteIfNeeded(collate.collation()));
            case Expr.FunctionCall call -> () -> call(call);
            case Expr.Row row -> () -> concat("\"row\"(", list(row.fields()), ")");
            case Expr.FieldAccess access ->
                () -> concat("(", print(access.operand()), ").", Identifiers.quoteIfNeeded(access.field()));
            case Expr.Subscript subscript ->
                () -> concat(print(subscript.operand()), "[", print(subscript.index()), "]");
            case Expr.Slice slice -> () -> concat(print(slice.operand()), slice(slice));
            case Expr.Lambda lambda ->
                () -> concat("(lambda ", names(lambda.parameters()), ": ", print(lambda.body()), ")");
        };
    }

    @Override
    String typeWord(String name) {
        return switch (name) {
            case "INT" -> "INTEGER";
            case "NUMERIC", "DEC" -> "DECIMAL";
            case "REAL" -> "FLOAT";
            default -> name.matches("\\w+") ? name : Identifiers.quote(name);
        };
    }

    private static String infix(Expr left, String operator, Expr right) {
        return concat("(", print(left), " ", operator, " ", print(right), ")");
    }

    private static String not(boolean negated, String operand) {
        return negated ? "(NOT " + operand + ")" : operand;
    }

    private static String any(Expr operand, ComparisonOperator operator, QueryNode query) {
        return concat("(", print(operand), " ", operator.symbol(), " ANY(", QueryPrinter.print(query), "))");
    }

    private String like(Expr.Like like) {
        Expr escape = like.escape();
        if (escape != null) {
            String function = like.kind().name().toLowerCase(Locale.ROOT) + "_escape";
            return not(like.negated(), function + "(" + list(List.of(like.operand(), like.pattern(), escape)) + ")");
        }
        return switch (like.kind()) {
            case LIKE -> infix(like.operand(), like.negated() ? "!~~" : "~~", like.pattern());
            case ILIKE -> infix(like.operand(), like.negated() ? "!~~*" : "~~*", like.pattern());
            case GLOB -> not(like.negated(), infix(like.operand(), "~~~", like.pattern()));
        };
    }

    /** An operand is repeated in each test only if it is a column, or nested CASEs would grow exponentially. */
    private String choice(Expr.Case choice) {
        Expr operand = choice.operand();
        StringBuilder text =
                new StringBuilder("CASE ").append(operand instanceof Expr.ColumnRef ? "" : clause("", operand));
        for (Expr.When when : choice.whens()) {
            String test =
                    operand instanceof Expr.ColumnRef ? infix(operand, "=", when.condition()) : print(when.condition());
            text.append(" WHEN (")
                    .append(test)
                    .append(") THEN (")
                    .append(print(when.result()))
                    .append(')');
        }
        Expr otherwise = choice.otherwise();
        return concat(text, " ELSE ", otherwise == null ? "NULL" : print(otherwise), " END");
    }

    private String call(Expr.FunctionCall call) {
        boolean coalesces = call.name().equals("coalesce") || call.name().equals("ifnull");
        WindowSpec over = call.over();
        return concat(
                qualifier(call.qualifier()),
                coalesces
                        ? "COALESCE"
                        : call.name().equals("grouping") || call.name().equals("grouping_id")
                                ? "GROUPING"
                                : name(call.name()),
                call(call, arguments(call.arguments(), this::expr, call.namedArguments()), call.ignoreNulls()),
                over == null ? "" : " OVER " + window(over));
    }
}
