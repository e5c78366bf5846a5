package dev.basalt.engine.syntax.print;

import static dev.basalt.engine.syntax.print.ClausePrinter.concat;
import static dev.basalt.engine.syntax.print.ClausePrinter.enclosed;
import static dev.basalt.engine.syntax.print.ClausePrinter.join;

import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.lex.Precedence;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.QueryNode.SetOperator;
import dev.basalt.engine.syntax.tree.TableRef;
import dev.basalt.engine.syntax.tree.TypeName;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The queries of {@link SqlText}. Chains of joins and of set operations get no parentheses. */
final class ExactQueryPrinter {
    private final ExactPrinter text;

    ExactQueryPrinter(ExactPrinter text) {
        this.text = text;
    }

    String print(QueryNode query) {
        return switch (query) {
            case QueryNode.Select select -> select(select);
            case QueryNode.Values values -> text.values(values);
            case QueryNode.SetOperation set -> setOperation(set);
            case QueryNode.Ordered ordered -> concat(text.ordered(ordered), text.limits(ordered, this::limit));
            case QueryNode.Change change -> change.sql();
            case QueryNode.With with -> concat(text.with(with), text.body(with.body()));
            case QueryNode.Describe describe -> concat("DESCRIBE ", print(describe.query()));
            case QueryNode.Summarize summarize -> concat("SUMMARIZE ", print(summarize.query()));
            case QueryNode.Show show -> text.show(show);
        };
    }

    private String limit(@Nullable Expr limit) {
        return limit instanceof Expr.Unary percent && percent.operator().equals("%")
                ? concat(" LIMIT ", text.operand(percent.operand(), Precedence.POWER, Precedence.NONE), "%")
                : text.clause(" LIMIT ", limit);
    }

    private String setOperation(QueryNode.SetOperation set) {
        String connective = ClausePrinter.connective(set);
        StringJoiner inputs = new StringJoiner(connective);
        boolean first = true;
        for (QueryNode input : set.inputs()) {
            boolean bare = switch (input) {
                case QueryNode.Select select -> pivotStatement(select) == null;
                case QueryNode.Values values -> true;
                case QueryNode.SetOperation inner
                when set.operator() == SetOperator.INTERSECT -> first && inner.operator() == SetOperator.INTERSECT;
                case QueryNode.SetOperation inner
                when inner.operator() == SetOperator.UNION ->
                    first && !ClausePrinter.connective(inner).equals(connective);
                case QueryNode.SetOperation inner -> first || inner.operator() == SetOperator.INTERSECT;
                default -> false;
            };
            inputs.add(bare ? print(input) : text.parenthesized(input));
            first = false;
        }
        return inputs.toString();
    }

    private String select(QueryNode.Select select) {
        TableRef.Pivot pivot = pivotStatement(select);
        if (pivot != null) {
            return text.pivot(pivot, item(pivot.source()), key -> concat(pivotKey(key), pivotValues(key, true)));
        }
        TableRef from = select.from();
        if (from instanceof TableRef.Sample sample && !takesTableSample(sample.source())) {
            return concat(text.select(select, table(sample.source())), " USING SAMPLE ", text.sample(sample));
        }
        return text.select(select, from == null ? null : table(from));
    }

    /** DuckDB has TABLESAMPLE only after these. */
    private static boolean takesTableSample(TableRef table) {
        return table instanceof TableRef.Table
                || table instanceof TableRef.File
                || table instanceof TableRef.Function
                || table instanceof TableRef.Subquery;
    }

    /** The PIVOT that is all of a query, if it lacks a part that the standard's syntax demands. */
    private static TableRef.@Nullable Pivot pivotStatement(QueryNode.Select select) {
        return select.from() instanceof TableRef.Pivot pivot
                        && pivot.alias() == null
                        && (pivot.cells().isEmpty()
                                || pivot.keys().isEmpty()
                                || pivot.keys().stream()
                                        .anyMatch(key -> key.values().isEmpty()))
                        && onlyItem(select) instanceof Expr.Star star
                        && star.equals(new Expr.Star(List.of(), List.of(), List.of(), List.of(), star.position()))
                ? pivot
                : null;
    }

    /** The one item of a block that has no clause but SELECT and FROM. */
    private static @Nullable Expr onlyItem(QueryNode.Select select) {
        boolean bare = !select.distinct()
                && select.items().size() == 1
                && select.items().getFirst().alias() == null
                && select.where() == null
                && select.groupBy() == null
                && select.having() == null
                && select.windows().isEmpty()
                && select.qualify() == null;
        return bare ? select.items().getFirst().expr() : null;
    }

    private String table(TableRef table) {
        return switch (table) {
            case TableRef.Table named -> concat(text.dotted(named.name().parts()), text.alias(named.alias()));
            case TableRef.File file -> concat(Identifiers.quoteString(file.path()), text.alias(file.alias()));
            case TableRef.Function function -> text.tableFunction(function, this::tableArgument);
            case TableRef.Subquery subquery ->
                concat(text.parenthesized(subquery.query()), text.alias(subquery.alias()));
            case TableRef.Pivot pivot -> concat(item(pivot.source()), pivotSuffix(pivot));
            case TableRef.Unpivot unpivot -> concat(item(unpivot.source()), text.unpivot(unpivot));
            case TableRef.Earlier earlier -> concat(item(earlier.source()), text.pointInTime(earlier));
            case TableRef.Sample sample -> concat(item(sample.source()), " TABLESAMPLE ", text.sample(sample));
            case TableRef.Join join -> text.joined(join, table(join.left()), item(join.right()));
        };
    }

    private String item(TableRef table) {
        return table instanceof TableRef.Join ? concat("(", table(table), ")") : table(table);
    }

    /** {@code a = 1} would be a named argument. */
    private String tableArgument(Expr argument) {
        String written = text.expr(argument);
        return argument instanceof Expr.Lambda || !written.contains(" = ") ? written : concat("(", written, ")");
    }

    /** Nothing separates the keys here, so one that does not end in a parenthesis could run into the next. */
    private String pivotSuffix(TableRef.Pivot pivot) {
        boolean open = pivot.keys().stream().anyMatch(key -> key.values().isEmpty() && key.query() == null);
        StringJoiner keys = new StringJoiner(" ");
        for (int index = 0; index < pivot.keys().size(); index++) {
            TableRef.PivotKey key = pivot.keys().get(index);
            boolean mayEndInName = index + 1 == pivot.keys().size()
                    || (!open && pivot.keys().get(index + 1).expr() instanceof Expr.ColumnRef);
            keys.add(concat(
                    open ? concat("(", text.expr(key.expr()), ")") : pivotKey(key), pivotValues(key, mayEndInName)));
        }
        return concat(
                " PIVOT (",
                join(pivot.cells(), ", ", text::item),
                " FOR ",
                keys,
                enclosed(" GROUP BY ", pivot.groupBy(), text::expr, ""),
                ")",
                text.alias(pivot.alias()));
    }

    private String pivotKey(TableRef.PivotKey key) {
        return text.operand(key.expr(), Precedence.MEMBERSHIP, Precedence.MEMBERSHIP);
    }

    private String pivotValues(TableRef.PivotKey key, boolean mayEndInName) {
        QueryNode query = key.query();
        if (query == null) {
            List<Expr> unnamed = key.values().stream()
                    .filter(value -> value.alias() == null)
                    .map(QueryNode.SelectItem::expr)
                    .toList();
            return enclosed(
                    " IN (", key.values(), text::item, key.values().size() == 1 ? ExactPrinter.listEnd(unnamed) : ")");
        }
        TypeName labels = mayEndInName ? enumOf(query) : null;
        return concat(" IN ", labels == null ? text.parenthesized(query) : text.type(labels));
    }

    /** The type whose labels a query lists, as the parser writes {@code IN type}. DuckDB allows the type in a view, but not the query. */
    private static @Nullable TypeName enumOf(QueryNode query) {
        return query instanceof QueryNode.Select select
                        && select.from() == null
                        && argumentOf("enum_range", argumentOf("unnest", onlyItem(select))) instanceof Expr.Cast cast
                        && !cast.tryCast()
                        && cast.operand() instanceof Expr.NullLiteral
                ? cast.type()
                : null;
    }

    private static @Nullable Expr argumentOf(String function, @Nullable Expr expr) {
        return expr instanceof Expr.FunctionCall call
                        && call.name().equals(function)
                        && ExactPrinter.isPositional(call)
                        && call.arguments().size() == 1
                ? call.arguments().getFirst()
                : null;
    }
}
