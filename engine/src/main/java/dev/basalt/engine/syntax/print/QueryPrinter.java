package dev.basalt.engine.syntax.print;

import static dev.basalt.engine.syntax.lex.Identifiers.quoteIfNeeded;
import static dev.basalt.engine.syntax.print.ExprPrinter.clause;
import static dev.basalt.engine.syntax.print.ExprPrinter.concat;
import static dev.basalt.engine.syntax.print.ExprPrinter.enclosed;
import static dev.basalt.engine.syntax.print.ExprPrinter.join;
import static dev.basalt.engine.syntax.print.ExprPrinter.list;

import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.QueryNode.Grouping;
import dev.basalt.engine.syntax.tree.TableRef;
import org.jspecify.annotations.Nullable;

/** Writes a query as SQL, for the names of columns that are subqueries. */
public final class QueryPrinter {
    private QueryPrinter() {}

    public static String print(QueryNode query) {
        return switch (query) {
            case QueryNode.Select select -> select(select);
            case QueryNode.Values values -> concat("VALUES ", join(values.rows(), ", ", row -> "(" + list(row) + ")"));
            case QueryNode.SetOperation set ->
                join(
                        set.inputs(),
                        " " + set.operator() + (set.all() ? " ALL" : "") + (set.byName() ? " BY NAME " : " "),
                        QueryPrinter::parenthesized);
            case QueryNode.Ordered ordered ->
                concat(
                        ordered.body() instanceof QueryNode.Ordered
                                ? parenthesized(ordered.body())
                                : body(ordered.body()),
                        ExprPrinter.orderBy(ordered.orderBy()),
                        clause(" LIMIT ", ordered.limit()),
                        clause(" OFFSET ", ordered.offset()));
            case QueryNode.Change change -> change.sql();
            case QueryNode.With with ->
                concat(
                        enclosed(
                                with.recursive() ? "WITH RECURSIVE " : "WITH ",
                                with.tables(),
                                QueryPrinter::commonTable,
                                ""),
                        " ",
                        body(with.body()));
            case QueryNode.Describe describe -> concat("DESCRIBE ", parenthesized(describe.query()));
            case QueryNode.Summarize summarize -> concat("SUMMARIZE ", parenthesized(summarize.query()));
            case QueryNode.Show show ->
                concat(
                        "SHOW ",
                        show.listing().name().replace('_', ' '),
                        show.schema().isEmpty() ? "" : " FROM " + ExprPrinter.dotted(show.schema()));
        };
    }

    private static String body(QueryNode query) {
        return query instanceof QueryNode.With
                        || query instanceof QueryNode.Describe
                        || query instanceof QueryNode.Summarize
                ? parenthesized(query)
                : print(query);
    }

    private static String parenthesized(QueryNode query) {
        return concat("(", print(query), ")");
    }

    private static String commonTable(QueryNode.CommonTable table) {
        boolean hinted = table.materialization() != QueryNode.Materialization.DEFAULT;
        return concat(
                quoteIfNeeded(table.name()),
                enclosed(" (", table.columns(), Identifiers::quoteIfNeeded, ")"),
                " AS ",
                hinted ? ExprPrinter.words(table.materialization()) + " " : "",
                parenthesized(table.query()));
    }

    private static String select(QueryNode.Select select) {
        TableRef from = select.from();
        QueryNode.GroupBy groupBy = select.groupBy();
        return concat(
                select.distinct() ? "SELECT DISTINCT " : "SELECT ",
                enclosed("ON (", select.distinctOn(), ExprPrinter::print, ") "),
                join(select.items(), ", ", QueryPrinter::item),
                from == null ? "" : " FROM " + table(from),
                clause(" WHERE ", select.where()),
                groupBy == null ? "" : groupBy(groupBy),
                clause(" HAVING ", select.having()),
                enclosed(
                        " WINDOW ",
                        select.windows(),
                        named -> quoteIfNeeded(named.name()) + " AS " + ExprPrinter.window(named.window()),
                        ""),
                clause(" QUALIFY ", select.qualify()));
    }

    private static String item(QueryNode.SelectItem item) {
        String alias = item.alias();
        return concat(ExprPrinter.print(item.expr()), alias == null ? "" : " AS " + quoteIfNeeded(alias));
    }

    private static String groupBy(QueryNode.GroupBy groupBy) {
        return concat(" GROUP BY ", groupBy.all() ? "ALL" : join(groupBy.elements(), ", ", QueryPrinter::grouping));
    }

    private static String grouping(Grouping grouping) {
        return switch (grouping) {
            case Grouping.Keys keys -> keys.keys().size() == 1 ? list(keys.keys()) : "(" + list(keys.keys()) + ")";
            case Grouping.Rollup rollup -> enclosed("ROLLUP (", rollup.elements(), QueryPrinter::grouping, ")");
            case Grouping.Cube cube -> enclosed("CUBE (", cube.elements(), QueryPrinter::grouping, ")");
            case Grouping.Sets sets -> enclosed("GROUPING SETS (", sets.elements(), QueryPrinter::grouping, ")");
        };
    }

    private static String table(TableRef table) {
        return switch (table) {
            case TableRef.Table named -> concat(ExprPrinter.dotted(named.name().parts()), alias(named.alias()));
            case TableRef.File file -> concat(Identifiers.quoteString(file.path()), alias(file.alias()));
            case TableRef.Function function ->
                concat(
                        function.qualifier().isEmpty() ? "" : ExprPrinter.dotted(function.qualifier()) + ".",
                        quoteIfNeeded(function.name()),
                        "(",
                        ExprPrinter.arguments(function.arguments(), function.namedArguments()),
                        ")",
                        function.withOrdinality() ? " WITH ORDINALITY" : "",
                        alias(function.alias()));
            case TableRef.Subquery subquery -> concat(parenthesized(subquery.query()), alias(subquery.alias()));
            case TableRef.Pivot pivot ->
                concat(
                        "(PIVOT ",
                        table(pivot.source()),
                        enclosed(" ON ", pivot.keys(), QueryPrinter::pivotKey, ""),
                        enclosed(" USING ", pivot.cells(), QueryPrinter::item, ""),
                        enclosed(" GROUP BY ", pivot.groupBy(), ExprPrinter::print, ""),
                        ")",
                        alias(pivot.alias()));
            case TableRef.Unpivot unpivot ->
                concat(
                        table(unpivot.source()),
                        unpivot.includeNulls() ? " UNPIVOT INCLUDE NULLS" : " UNPIVOT",
                        enclosed(" ((", unpivot.valueColumns(), Identifiers::quoteIfNeeded, ") FOR "),
                        quoteIfNeeded(unpivot.nameColumn()),
                        enclosed(" IN (", unpivot.entries(), QueryPrinter::item, "))"),
                        alias(unpivot.alias()));
            case TableRef.Sample sample ->
                concat(
                        table(sample.source()),
                        sample.unit() == TableRef.SampleUnit.CHANCE
                                ? " TABLESAMPLE BERNOULLI ("
                                : " TABLESAMPLE RESERVOIR (",
                        ExprPrinter.print(sample.size()),
                        sample.unit() == TableRef.SampleUnit.ROWS ? " ROWS)" : " PERCENT)",
                        clause(" REPEATABLE (", sample.seed()),
                        sample.seed() == null ? "" : ")");
            case TableRef.Join join ->
                concat(
                        "(",
                        table(join.left()),
                        join.natural() ? " NATURAL" : "",
                        join.asOf() ? " ASOF " : " ",
                        join.kind(),
                        " JOIN ",
                        table(join.right()),
                        clause(" ON ", join.on()),
                        enclosed(" USING (", join.using(), Identifiers::quoteIfNeeded, ")"),
                        ")");
        };
    }

    private static String alias(TableRef.@Nullable Alias alias) {
        return alias == null
                ? ""
                : " AS " + quoteIfNeeded(alias.name())
                        + enclosed("(", alias.columns(), Identifiers::quoteIfNeeded, ")");
    }

    private static String pivotKey(TableRef.PivotKey key) {
        QueryNode query = key.query();
        return concat(
                ExprPrinter.print(key.expr()),
                query == null
                        ? enclosed(" IN (", key.values(), QueryPrinter::item, ")")
                        : " IN " + parenthesized(query));
    }
}
