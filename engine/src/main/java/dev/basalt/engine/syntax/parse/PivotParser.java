package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.TableRef;
import java.util.ArrayList;
import java.util.List;

/** PIVOT and UNPIVOT, as statements and as the standard's suffixes of a FROM item. */
final class PivotParser {
    private PivotParser() {}

    /** {@code PIVOT source ON keys USING cells GROUP BY groups}. */
    static TableRef pivot(Tokens in) {
        int position = in.next().start();
        TableRef source = TableRefParser.joined(in);
        List<TableRef.PivotKey> keys = in.accept("ON") ? in.list(PivotParser::key) : List.of();
        List<QueryNode.SelectItem> cells = in.accept("USING") ? in.list(SelectParser::item) : List.of();
        return new TableRef.Pivot(source, keys, cells, groups(in), null, position);
    }

    /** {@code source PIVOT (cells FOR keys GROUP BY groups)}. */
    static TableRef pivot(Tokens in, TableRef source) {
        int position = in.next().start();
        in.expect("(");
        List<QueryNode.SelectItem> cells = in.list(SelectParser::item);
        in.expect("FOR");
        List<TableRef.PivotKey> keys = new ArrayList<>();
        do {
            keys.add(key(in));
        } while (!in.at(")") && !in.at("GROUP"));
        List<Expr> groups = groups(in);
        in.expect(")");
        return new TableRef.Pivot(source, List.copyOf(keys), cells, groups, TableRefParser.alias(in, null), position);
    }

    /** {@code UNPIVOT source ON entries INTO NAME name VALUE values}. */
    static TableRef unpivot(Tokens in) {
        int position = in.next().start();
        TableRef source = TableRefParser.joined(in);
        in.expect("ON");
        List<QueryNode.SelectItem> entries = in.list(SelectParser::item);
        if (!in.accept("INTO")) {
            return new TableRef.Unpivot(source, entries, "name", List.of("value"), false, null, position);
        }
        in.expect("NAME");
        String name = in.label("a column name");
        if (!in.accept("VALUES")) {
            in.expect("VALUE");
        }
        List<String> values = in.at("(") ? in.optionalColumnNames() : in.list(tokens -> tokens.label("a column name"));
        return new TableRef.Unpivot(source, entries, name, values, false, null, position);
    }

    /** {@code source UNPIVOT (values FOR name IN (entries))}. */
    static TableRef unpivot(Tokens in, TableRef source) {
        int position = in.next().start();
        boolean includeNulls = !in.accept("EXCLUDE", "NULLS") && in.accept("INCLUDE", "NULLS");
        in.expect("(");
        List<String> values = in.at("(") ? in.optionalColumnNames() : List.of(in.label("a column name"));
        in.expect("FOR");
        String name = in.label("a column name");
        in.expect("IN");
        List<QueryNode.SelectItem> entries = in.parenthesized(SelectParser::item);
        in.expect(")");
        return new TableRef.Unpivot(
                source, entries, name, values, includeNulls, TableRefParser.alias(in, null), position);
    }

    private static TableRef.PivotKey key(Tokens in) {
        Expr expr = ExpressionParser.operand(in);
        if (!in.accept("IN")) {
            return new TableRef.PivotKey(expr, List.of(), null);
        }
        if (!in.at("(")) {
            return new TableRef.PivotKey(expr, List.of(), labels(in));
        }
        return QueryParser.atParenthesized(in)
                ? new TableRef.PivotKey(expr, List.of(), QueryParser.parenthesized(in))
                : new TableRef.PivotKey(expr, in.parenthesized(SelectParser::item), null);
    }

    /** The name of an ENUM, as the query for its labels. */
    private static QueryNode labels(Tokens in) {
        int position = in.position();
        Expr value = new Expr.Cast(new Expr.NullLiteral(position), TypeParser.type(in), false, position);
        Expr labels = Expr.FunctionCall.of("enum_range", List.of(value), position);
        return QueryNode.Select.of(Expr.FunctionCall.of("unnest", List.of(labels), position), null, position);
    }

    private static List<Expr> groups(Tokens in) {
        return in.accept("GROUP", "BY") ? in.list(ExpressionParser::expression) : List.of();
    }
}
