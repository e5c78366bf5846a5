package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.QueryNode.Materialization;
import dev.basalt.engine.syntax.tree.QueryNode.SetOperator;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TableRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Queries: WITH, set operations, VALUES, ORDER BY and LIMIT around SELECT blocks. */
final class QueryParser {
    private QueryParser() {}

    /** Whether a query starts here, with a keyword or a parenthesis. */
    static boolean atQuery(Tokens in) {
        return atKeyword(in, 0) || atParenthesized(in);
    }

    static boolean atParenthesized(Tokens in) {
        return atParenthesized(in, 0);
    }

    /**
     * Whether the group that opens {@code ahead} tokens from here is a query. In {@code ((SELECT 1) + 1)} and
     * {@code ((SELECT 1) UNION SELECT 2)}, the token after the inner group decides.
     */
    static boolean atParenthesized(Tokens in, int ahead) {
        if (!in.peek(ahead).is("(")) {
            return false;
        }
        int inner = ahead + 1;
        for (; in.peek(inner).is("("); inner++) {
            switch (in.peek(in.pastGroup(inner)).key()) {
                case ")", "UNION", "INTERSECT", "EXCEPT", "ORDER", "LIMIT", "OFFSET", "FETCH" -> {}
                default -> {
                    return false;
                }
            }
        }
        return atKeyword(in, inner);
    }

    private static boolean atKeyword(Tokens in, int ahead) {
        return switch (in.peek(ahead).key()) {
            case "SELECT", "FROM", "WITH", "TABLE", "DESCRIBE", "DESC", "SHOW", "SUMMARIZE" -> true;
            case "PIVOT", "UNPIVOT", "PIVOT_WIDER", "PIVOT_LONGER" -> true;
            case "VALUES" -> in.peek(ahead + 1).is("(");
            default -> false;
        };
    }

    static QueryNode parenthesized(Tokens in) {
        in.expect("(");
        QueryNode query = query(in);
        in.expect(")");
        return query;
    }

    static QueryNode query(Tokens in) {
        int outer = in.enter();
        QueryNode query = in.at("WITH") ? with(in) : ordered(in);
        in.leave(outer);
        return query;
    }

    private static QueryNode with(Tokens in) {
        int position = in.next().start();
        boolean recursive = in.accept("RECURSIVE");
        List<QueryNode.CommonTable> tables = in.list(QueryParser::commonTable);
        return new QueryNode.With(recursive, tables, ordered(in), position);
    }

    /** A query or a change that begins with WITH. */
    static Statement statementWith(Tokens in) {
        int outer = in.enter();
        int position = in.next().start();
        boolean recursive = in.accept("RECURSIVE");
        List<QueryNode.CommonTable> tables = in.list(QueryParser::commonTable);
        Statement statement = atChange(in, 0)
                ? new Statement.With(recursive, tables, StatementParser.statement(in), position)
                : new Statement.Select(new QueryNode.With(recursive, tables, ordered(in), position), position);
        in.leave(outer);
        return statement;
    }

    private static QueryNode.CommonTable commonTable(Tokens in) {
        int position = in.position();
        String name = in.name("a name for the common table expression");
        List<String> columns = in.optionalColumnNames();
        List<QueryNode.SelectItem> key = in.accept("USING", "KEY") ? in.parenthesized(QueryParser::keyItem) : List.of();
        in.expect("AS");
        Materialization materialization = Materialization.DEFAULT;
        if (in.accept("MATERIALIZED")) {
            materialization = Materialization.MATERIALIZED;
        } else if (in.accept("NOT", "MATERIALIZED")) {
            materialization = Materialization.NOT_MATERIALIZED;
        }
        return new QueryNode.CommonTable(
                name,
                columns,
                key,
                materialization,
                in.at("(") && atChange(in, 1) ? change(in) : parenthesized(in),
                position);
    }

    private static QueryNode.SelectItem keyItem(Tokens in) {
        Expr expr = ExpressionParser.expression(in);
        return new QueryNode.SelectItem(expr, in.accept("AS") ? in.label("a column name") : null);
    }

    private static boolean atChange(Tokens in, int ahead) {
        return Set.of("INSERT", "UPDATE", "DELETE", "MERGE").stream().anyMatch(in.peek(ahead)::is);
    }

    private static QueryNode change(Tokens in) {
        int outer = in.enter();
        in.expect("(");
        int position = in.position();
        Statement change = ChangeParser.change(in);
        QueryNode node = new QueryNode.Change(change, in.textFrom(position), position);
        in.expect(")");
        in.leave(outer);
        return node;
    }

    private static QueryNode ordered(Tokens in) {
        QueryNode body = setOperations(in, false);
        int position = in.position();
        List<OrderItem> orderBy = orderBy(in);
        Expr limit = null;
        Expr offset = null;
        while (true) {
            if (limit == null && (in.at("LIMIT") || in.at("FETCH"))) {
                limit = in.next().is("LIMIT") ? limit(in) : fetch(in, !orderBy.isEmpty());
            } else if (offset == null && in.accept("OFFSET")) {
                offset = ExpressionParser.expression(in);
                acceptRows(in);
            } else {
                break;
            }
        }
        in.refuse("FOR", "UPDATE");
        in.refuse("FOR", "SHARE");

        boolean plain = orderBy.isEmpty() && limit == null && offset == null;
        return plain ? body : new QueryNode.Ordered(body, orderBy, limit, offset, position);
    }

    /** LIMIT ALL is LIMIT NULL. */
    private static Expr limit(Tokens in) {
        Expr limit = in.at("ALL") ? new Expr.NullLiteral(in.next().start()) : ExpressionParser.expression(in);
        return in.accept("%") || in.accept("PERCENT") ? new Expr.Unary("%", limit, limit.position()) : limit;
    }

    private static Expr fetch(Tokens in, boolean sorted) {
        if (!in.accept("NEXT")) {
            in.expect("FIRST");
        }
        Expr count = in.at("ROW") || in.at("ROWS")
                ? new Expr.NumberLiteral("1", Expr.NumberKind.INTEGER, in.position())
                : ExpressionParser.expression(in);
        acceptRows(in);
        int position = in.position();
        if (in.accept("WITH", "TIES")) {
            if (!sorted) {
                throw ErrorCode.SYNTAX.error("WITH TIES needs an ORDER BY", position);
            }
            return new Expr.Unary(QueryNode.Ordered.WITH_TIES, count, count.position());
        }
        in.expect("ONLY");
        return count;
    }

    private static void acceptRows(Tokens in) {
        if (!in.accept("ROW")) {
            in.accept("ROWS");
        }
    }

    /** The keys of an ORDER BY, or none if no such clause comes next. */
    static List<OrderItem> orderBy(Tokens in) {
        if (!in.accept("ORDER")) {
            return List.of();
        }
        in.expect("BY");
        return in.at("ALL")
                ? List.of(orderItem(in, new Expr.All(in.next().start())))
                : in.list(tokens -> orderItem(tokens, ExpressionParser.expression(tokens)));
    }

    private static OrderItem orderItem(Tokens in, Expr key) {
        OrderItem.Direction direction = OrderItem.Direction.DEFAULT;
        if (in.accept("ASC") || in.accept("ASCENDING")) {
            direction = OrderItem.Direction.ASCENDING;
        } else if (in.accept("DESC") || in.accept("DESCENDING")) {
            direction = OrderItem.Direction.DESCENDING;
        }
        OrderItem.Nulls nulls = OrderItem.Nulls.DEFAULT;
        if (in.accept("NULLS")) {
            if (!in.at("FIRST") && !in.at("LAST")) {
                throw in.unexpected("FIRST or LAST");
            }
            nulls = OrderItem.Nulls.valueOf(in.next().key());
        }
        return new OrderItem(key, direction, nulls);
    }

    private record Connective(SetOperator operator, boolean all, boolean byName) {
        QueryNode join(List<QueryNode> inputs, int position) {
            return new QueryNode.SetOperation(operator, all, byName, List.copyOf(inputs), position);
        }
    }

    /** A chain of INTERSECT, which binds more tightly, or else of UNION and EXCEPT. */
    private static QueryNode setOperations(Tokens in, boolean intersections) {
        List<QueryNode> inputs = new ArrayList<>();
        inputs.add(intersections ? term(in) : setOperations(in, true));
        Connective run = null;
        int runPosition = 0;
        while (intersections ? in.at("INTERSECT") : in.at("UNION") || in.at("EXCEPT")) {
            int position = in.position();
            SetOperator operator = SetOperator.valueOf(in.next().key());
            boolean all = !in.accept("DISTINCT") && in.accept("ALL");
            Connective connective = new Connective(operator, all, in.accept("BY", "NAME"));
            if (operator != SetOperator.UNION || !connective.equals(run)) {
                if (run != null) {
                    inputs = new ArrayList<>(List.of(run.join(inputs, runPosition)));
                }
                in.wrap();
                run = connective;
                runPosition = position;
            }
            int outer = in.enter();
            inputs.add(intersections ? term(in) : setOperations(in, true));
            in.leave(outer);
        }
        return run == null ? inputs.getFirst() : run.join(inputs, runPosition);
    }

    private static QueryNode term(Tokens in) {
        int position = in.position();
        return switch (in.peek().key()) {
            case "(" -> parenthesized(in);
            case "SELECT", "FROM" -> SelectParser.select(in);
            case "VALUES" -> values(in);
            case "TABLE" -> {
                in.next();
                yield everythingFrom(TableRefParser.tableOrFile(in));
            }
            case "DESCRIBE", "DESC", "SHOW" -> describe(in, position);
            case "SUMMARIZE" -> {
                in.next();
                yield new QueryNode.Summarize(queryOrTable(in), position);
            }
            case "PIVOT", "PIVOT_WIDER" -> everythingFrom(PivotParser.pivot(in));
            case "UNPIVOT", "PIVOT_LONGER" -> everythingFrom(PivotParser.unpivot(in));
            default -> throw in.unexpected("a query");
        };
    }

    private static QueryNode describe(Tokens in, int position) {
        if (in.accept("SHOW")) {
            if (in.accept("ALL", "TABLES") || in.accept("ALL")) {
                return new QueryNode.Show(QueryNode.Listing.ALL_TABLES, List.of(), position);
            }
            if (in.accept("TABLES", "FROM")) {
                return new QueryNode.Show(
                        QueryNode.Listing.TABLES,
                        in.qualifiedName("a schema or a database").parts(),
                        position);
            }
            if (in.at("TABLES") || in.at("DATABASES") || in.at("SCHEMAS")) {
                return new QueryNode.Show(QueryNode.Listing.valueOf(in.next().key()), List.of(), position);
            }
        } else {
            in.next();
        }
        return new QueryNode.Describe(queryOrTable(in), position);
    }

    private static QueryNode queryOrTable(Tokens in) {
        return atQuery(in) ? query(in) : everythingFrom(TableRefParser.tableOrFile(in));
    }

    /** {@code SELECT * FROM table}. */
    static QueryNode everythingFrom(TableRef table) {
        return QueryNode.Select.of(SelectParser.star(table.position()), table, table.position());
    }

    static QueryNode values(Tokens in) {
        int position = in.next().start();
        List<List<Expr>> rows = new ArrayList<>();
        do {
            int rowPosition = in.position();
            List<Expr> row = in.parenthesized(ExpressionParser::expression);
            if (!rows.isEmpty() && row.size() != rows.getFirst().size()) {
                throw ErrorCode.SYNTAX.error(
                        "the rows of VALUES differ in length: the first has "
                                + rows.getFirst().size() + " and this one has " + row.size(),
                        rowPosition);
            }
            rows.add(row);
        } while (in.continuesList());
        return new QueryNode.Values(List.copyOf(rows), position);
    }
}
