package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.syntax.lex.Keywords;
import dev.basalt.engine.syntax.lex.Token.Kind;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.QueryNode.Grouping;
import dev.basalt.engine.syntax.tree.QueryNode.SelectItem;
import dev.basalt.engine.syntax.tree.TableRef;
import java.util.List;

/** One SELECT block, from SELECT or a leading FROM to QUALIFY. */
final class SelectParser {
    private SelectParser() {}

    static QueryNode select(Tokens in) {
        int position = in.position();
        TableRef from = in.accept("FROM") ? TableRefParser.from(in) : null;
        boolean distinct = false;
        List<Expr> distinctOn = List.of();
        List<SelectItem> items;
        if (in.accept("SELECT")) {
            distinct = !in.accept("ALL") && in.accept("DISTINCT");
            if (distinct && in.accept("ON")) {
                distinctOn = in.parenthesized(ExpressionParser::expression);
            }
            items = in.list(SelectParser::item);
            if (in.at("INTO")) {
                throw in.unsupported("SELECT INTO");
            }
            if (from == null && in.accept("FROM")) {
                from = TableRefParser.from(in);
            }
        } else {
            items = List.of(new SelectItem(star(position), null));
        }
        Expr where = ExpressionParser.after(in, "WHERE");
        QueryNode.GroupBy groupBy = in.at("GROUP") ? groupBy(in) : null;
        Expr having = ExpressionParser.after(in, "HAVING");
        List<QueryNode.NamedWindow> windows = in.accept("WINDOW") ? in.list(SelectParser::namedWindow) : List.of();
        Expr qualify = ExpressionParser.after(in, "QUALIFY");
        if (from != null && in.accept("USING", "SAMPLE")) {
            from = SampleParser.sample(in, from);
        }
        return new QueryNode.Select(
                distinct, distinctOn, items, from, where, groupBy, having, windows, qualify, position);
    }

    static Expr star(int position) {
        return new Expr.Star(List.of(), List.of(), List.of(), List.of(), position);
    }

    static SelectItem item(Tokens in) {
        if (atPrefixAlias(in)) {
            String alias = in.next().text();
            in.next();
            return new SelectItem(ExpressionParser.expression(in), alias);
        }
        Expr expr = ExpressionParser.expression(in);
        if (in.accept("AS")) {
            return new SelectItem(expr, in.label("an alias"));
        }
        boolean bare = in.peek().isName() && !Keywords.needsAs(in.peek().key());
        return new SelectItem(expr, bare ? in.bareAlias() : null);
    }

    /** Whether {@code alias:} comes next. */
    static boolean atPrefixAlias(Tokens in) {
        return in.peek(1).is(":") && (in.peek().isName() || in.at(Kind.STRING));
    }

    private static QueryNode.NamedWindow namedWindow(Tokens in) {
        String name = in.name("a window name");
        in.expect("AS");
        return new QueryNode.NamedWindow(name, WindowParser.definition(in));
    }

    private static QueryNode.GroupBy groupBy(Tokens in) {
        int position = in.next().start();
        in.expect("BY");
        boolean all = in.accept("ALL") || in.accept("*");
        return new QueryNode.GroupBy(all, all ? List.of() : in.list(SelectParser::grouping), position);
    }

    private static Grouping grouping(Tokens in) {
        int position = in.position();
        if (in.at("ROLLUP", "(") || in.at("CUBE", "(")) {
            boolean cube = in.next().is("CUBE");
            List<Grouping.Keys> elements = in.parenthesized(SelectParser::keys);
            return cube ? new Grouping.Cube(elements, position) : new Grouping.Rollup(elements, position);
        }
        if (in.accept("GROUPING", "SETS")) {
            int outer = in.enter();
            List<Grouping> elements = in.parenthesized(SelectParser::grouping);
            in.leave(outer);
            return new Grouping.Sets(elements, position);
        }
        return keys(in);
    }

    private static Grouping.Keys keys(Tokens in) {
        if (in.accept("(", ")")) {
            return new Grouping.Keys(List.of());
        }
        boolean parenthesized = in.at("(");
        Expr key = ExpressionParser.expression(in);
        return new Grouping.Keys(parenthesized && key instanceof Expr.Row row ? row.fields() : List.of(key));
    }
}
