package dev.basalt.engine.syntax.print;

import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Expr.ComparisonOperator;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.TypeName;
import dev.basalt.engine.syntax.tree.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes an expression as SQL, spelt and parenthesized as DuckDB does in the names of result columns. */
public final class ExprPrinter {
    private ExprPrinter() {}

    /** The name of a result column that has no alias. */
    public static String columnName(Expr expr) {
        return expr instanceof Expr.ColumnRef column ? column.parts().getLast() : print(expr);
    }

    public static String print(Expr expr) {
        return printer(expr).get();
    }

    /** Compiled, a switch of this size has a large stack frame, so it returns before the recursion goes on. */
    private static Supplier<String> printer(Expr expr) {
        return switch (expr) {
            case Expr.NullLiteral nullLiteral -> () -> "NULL";
            case Expr.BooleanLiteral literal -> () -> String.valueOf(literal.value());
            case Expr.NumberLiteral literal -> () -> literal.text();
            case Expr.StringLiteral literal -> () -> Identifiers.quoteString(literal.value());
            case Expr.Parameter parameter ->
                () -> concat("$", parameter.name() == null ? parameter.index() : parameter.name());
            case Expr.ColumnRef column -> () -> dotted(column.parts());
            case Expr.CallerRef column -> () -> print(column.name());
            case Expr.PositionalRef column -> () -> concat("#", column.index());
            case Expr.Star star -> () -> star(star);
            case Expr.Columns columns -> () -> concat("COLUMNS(", print(columns.selector()), ")");
            case Expr.Unpack unpack -> () -> concat("UNPACK(", print(unpack.operand()), ")");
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
            case Expr.Cast cast ->
                () -> concat(
                        cast.tryCast() ? "TRY_CAST(" : "CAST(", print(cast.operand()), " AS ", print(cast.type()), ")");
            case Expr.Collate collate ->
                () -> concat(print(collate.operand()), " COLLATE ", Identifiers.quoteIfNeeded(collate.collation()));
            case Expr.FunctionCall call -> () -> call(call);
            case Expr.Row row -> () -> concat("\"row\"(", list(row.fields()), ")");
            case Expr.FieldAccess access ->
                () -> concat("(", print(access.operand()), ").", Identifiers.quoteIfNeeded(access.field()));
            case Expr.Subscript subscript ->
                () -> concat(print(subscript.operand()), "[", print(subscript.index()), "]");
            case Expr.Slice slice ->
                () -> concat(
                        print(slice.operand()),
                        "[",
                        clause("", slice.from()),
                        ":",
                        clause("", slice.to()),
                        clause(slice.to() == null ? "-:" : ":", slice.step()),
                        "]");
            case Expr.Lambda lambda ->
                () -> concat("(lambda ", names(lambda.parameters()), ": ", print(lambda.body()), ")");
        };
    }

    public static String print(TypeName type) {
        return switch (type) {
            case TypeName.Simple simple ->
                concat(typeWord(simple.name()), enclosed("(", simple.modifiers(), String::valueOf, ")"));
            case TypeName.Qualified qualified -> concat(dotted(qualified.qualifier()), ".", print(qualified.type()));
            case TypeName.ListOf list ->
                concat(print(list.element()), "[", list.size() == null ? "" : list.size(), "]");
            case TypeName.StructOf struct ->
                enclosed(
                        "STRUCT(",
                        struct.fields(),
                        field -> Identifiers.quoteIfNeeded(field.name()) + " " + print(field.type()),
                        ")");
            case TypeName.EnumOf labels -> concat("ENUM(", join(labels.labels(), ", ", Identifiers::quoteString), ")");
            case TypeName.MapOf map -> concat("MAP(", print(map.key()), ", ", print(map.value()), ")");
        };
    }

    private static String typeWord(String name) {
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

    private static String like(Expr.Like like) {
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
    private static String choice(Expr.Case choice) {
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

    private static String star(Expr.Star star) {
        return concat(
                qualifier(star.qualifier()),
                "*",
                enclosed(" EXCLUDE (", star.exclude(), name -> dotted(name.parts()), ")"),
                enclosed(
                        " REPLACE (",
                        star.replace(),
                        each -> print(each.value()) + " AS "
                                + dotted(each.column().parts()),
                        ")"),
                enclosed(
                        " RENAME (",
                        star.rename(),
                        each -> dotted(each.column().parts()) + " AS " + Identifiers.quoteIfNeeded(each.newName()),
                        ")"));
    }

    private static String call(Expr.FunctionCall call) {
        boolean coalesces = call.name().equals("coalesce") || call.name().equals("ifnull");
        Expr filter = call.filter();
        WindowSpec over = call.over();
        return concat(
                qualifier(call.qualifier()),
                coalesces
                        ? "COALESCE"
                        : call.name().equals("grouping") || call.name().equals("grouping_id")
                                ? "GROUPING"
                                : Identifiers.quoteIfNeeded(call.name()),
                call.distinct() ? "(DISTINCT " : "(",
                arguments(call.arguments(), call.namedArguments()),
                orderBy(call.orderBy()),
                call.ignoreNulls() ? " IGNORE NULLS)" : ")",
                filter == null ? "" : " FILTER (WHERE " + print(filter) + ")",
                over == null ? "" : " OVER " + window(over));
    }

    static String arguments(List<Expr> positional, List<Expr.NamedArgument> named) {
        List<String> arguments = new ArrayList<>();
        for (Expr argument : positional) {
            arguments.add(print(argument));
        }
        for (Expr.NamedArgument argument : named) {
            arguments.add(Identifiers.quoteIfNeeded(argument.name()) + " := " + print(argument.value()));
        }
        return String.join(", ", arguments);
    }

    static String window(WindowSpec window) {
        String base = window.base();
        WindowSpec.Frame frame = window.frame();
        String text = (base == null ? "" : Identifiers.quoteIfNeeded(base))
                + enclosed(" PARTITION BY ", window.partitionBy(), ExprPrinter::print, "")
                + orderBy(window.orderBy())
                + (frame == null ? "" : frame(frame));
        return concat("(", text.stripLeading(), ")");
    }

    private static String frame(WindowSpec.Frame frame) {
        return concat(
                " ",
                frame.unit(),
                " BETWEEN ",
                bound(frame.start()),
                " AND ",
                bound(frame.end()),
                frame.exclusion() == WindowSpec.Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(frame.exclusion()));
    }

    private static String bound(WindowSpec.Bound bound) {
        return (clause("", bound.offset()) + " " + words(bound.kind())).stripLeading();
    }

    static String orderBy(List<OrderItem> items) {
        return enclosed(" ORDER BY ", items, ExprPrinter::orderItem, "");
    }

    private static String orderItem(OrderItem item) {
        String direction = switch (item.direction()) {
            case DEFAULT -> "";
            case ASCENDING -> " ASC";
            case DESCENDING -> " DESC";
        };
        return concat(
                print(item.expr()), direction, item.nulls() == OrderItem.Nulls.DEFAULT ? "" : " NULLS " + item.nulls());
    }

    static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    /** The expression after its introduction, or nothing if there is none. */
    static String clause(String introduction, @Nullable Expr expr) {
        return expr == null ? "" : introduction + print(expr);
    }

    static String list(List<Expr> exprs) {
        return join(exprs, ", ", ExprPrinter::print);
    }

    static String names(List<String> names) {
        return join(names, ", ", Identifiers::quoteIfNeeded);
    }

    static String dotted(List<String> parts) {
        return join(parts, ".", Identifiers::quoteIfNeeded);
    }

    private static String qualifier(List<String> parts) {
        return parts.isEmpty() ? "" : dotted(parts) + ".";
    }

    /** The items with commas between them and text around them, or nothing if there are none. */
    static <T> String enclosed(String before, List<T> items, Function<T, String> printer, String after) {
        return items.isEmpty() ? "" : before + join(items, ", ", printer) + after;
    }

    /** Unlike {@code +} on strings, which the JIT inlines, this adds little to the frame of a recursive caller. */
    static String concat(Object... parts) {
        StringBuilder text = new StringBuilder();
        for (Object part : parts) {
            text.append(part);
        }
        return text.toString();
    }

    /** A loop, since a stream would add half a dozen frames to each level of the recursion. */
    static <T> String join(List<T> items, String separator, Function<T, String> printer) {
        StringJoiner text = new StringJoiner(separator);
        for (T item : items) {
            text.add(printer.apply(item));
        }
        return text.toString();
    }
}
