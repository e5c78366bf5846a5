package dev.basalt.engine.syntax.print;

import static dev.basalt.engine.syntax.print.ClausePrinter.concat;
import static dev.basalt.engine.syntax.print.ClausePrinter.enclosed;
import static dev.basalt.engine.syntax.print.ClausePrinter.join;

import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.TableRef;

/** Writes a query as SQL, for the names of columns that are subqueries. */
public final class QueryPrinter {
    private static final ClausePrinter CLAUSES = ExprPrinter.INSTANCE;

    private QueryPrinter() {}

    public static String print(QueryNode query) {
        return switch (query) {
            case QueryNode.Select select -> CLAUSES.select(select, select.from() == null ? null : table(select.from()));
            case QueryNode.Values values -> CLAUSES.values(values);
            case QueryNode.SetOperation set ->
                join(set.inputs(), ClausePrinter.connective(set), CLAUSES::parenthesized);
            case QueryNode.Ordered ordered ->
                concat(CLAUSES.ordered(ordered), CLAUSES.limits(ordered, limit -> CLAUSES.clause(" LIMIT ", limit)));
            case QueryNode.Change change -> change.sql();
            case QueryNode.With with -> concat(CLAUSES.with(with), CLAUSES.body(with.body()));
            case QueryNode.Describe describe -> concat("DESCRIBE ", CLAUSES.parenthesized(describe.query()));
            case QueryNode.Summarize summarize -> concat("SUMMARIZE ", CLAUSES.parenthesized(summarize.query()));
            case QueryNode.Show show -> CLAUSES.show(show);
        };
    }

    private static String table(TableRef table) {
        return switch (table) {
            case TableRef.Table named -> concat(CLAUSES.dotted(named.name().parts()), CLAUSES.alias(named.alias()));
            case TableRef.File file -> concat(Identifiers.quoteString(file.path()), CLAUSES.alias(file.alias()));
            case TableRef.Function function -> CLAUSES.tableFunction(function, CLAUSES::expr);
            case TableRef.Subquery subquery ->
                concat(CLAUSES.parenthesized(subquery.query()), CLAUSES.alias(subquery.alias()));
            case TableRef.Pivot pivot ->
                concat(
                        "(",
                        CLAUSES.pivot(pivot, table(pivot.source()), QueryPrinter::pivotKey),
                        ")",
                        CLAUSES.alias(pivot.alias()));
            case TableRef.Unpivot unpivot -> concat(table(unpivot.source()), CLAUSES.unpivot(unpivot));
            case TableRef.Earlier earlier -> concat(table(earlier.source()), CLAUSES.pointInTime(earlier));
            case TableRef.Sample sample -> concat(table(sample.source()), " TABLESAMPLE ", CLAUSES.sample(sample));
            case TableRef.Join join -> concat("(", CLAUSES.joined(join, table(join.left()), table(join.right())), ")");
        };
    }

    private static String pivotKey(TableRef.PivotKey key) {
        QueryNode query = key.query();
        return concat(
                CLAUSES.expr(key.expr()),
                query == null
                        ? enclosed(" IN (", key.values(), CLAUSES::item, ")")
                        : " IN " + CLAUSES.parenthesized(query));
    }
}
