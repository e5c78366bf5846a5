package dev.basalt.engine.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Anything that gives rows. Clauses nest as {@code With(Ordered(body))}, and a wrapper is there only if its clause was
 * written.
 */
public sealed interface QueryNode {
    int position();

    /**
     * One SELECT block. {@code FROM t} alone has a star for its items.
     *
     * @param distinct also true for DISTINCT ON
     * @param from tables separated by commas arrive as cross joins, nested to the left
     */
    record Select(
            boolean distinct,
            List<Expr> distinctOn,
            List<SelectItem> items,
            @Nullable TableRef from,
            @Nullable Expr where,
            @Nullable GroupBy groupBy,
            @Nullable Expr having,
            List<NamedWindow> windows,
            @Nullable Expr qualify,
            int position)
            implements QueryNode {
        /** {@code SELECT item FROM from}. */
        public static Select of(Expr item, @Nullable TableRef from, int position) {
            List<SelectItem> items = List.of(new SelectItem(item, null));
            return new Select(false, List.of(), items, from, null, null, null, List.of(), null, position);
        }
    }

    /** All rows have the same number of values. */
    record Values(List<List<Expr>> rows, int position) implements QueryNode {}

    /** A run of the same UNION is one node with all of its inputs. INTERSECT and EXCEPT have exactly two. */
    record SetOperation(SetOperator operator, boolean all, boolean byName, List<QueryNode> inputs, int position)
            implements QueryNode {}

    /** ORDER BY, LIMIT and OFFSET. Where {@code body} is a {@link Select}, the keys may use its FROM clause. A limit in percent is a unary {@code %}, and one with ties a unary {@link #WITH_TIES}. */
    record Ordered(
            QueryNode body,
            List<OrderItem> orderBy,
            @Nullable Expr limit,
            @Nullable Expr offset,
            int position) implements QueryNode {
        public static final String WITH_TIES = "WITH TIES";

        /** The count of FETCH FIRST ... WITH TIES, or null for any other limit. */
        public @Nullable Expr countWithTies() {
            return limit instanceof Expr.Unary marked && marked.operator().equals(WITH_TIES) ? marked.operand() : null;
        }
    }

    record With(boolean recursive, List<CommonTable> tables, QueryNode body, int position) implements QueryNode {}

    /** An INSERT, UPDATE, DELETE or MERGE as the body of a common table, with its text. */
    record Change(Statement change, String sql, int position) implements QueryNode {}

    /** {@code DESCRIBE query}. {@code DESCRIBE t} describes {@code FROM t}. */
    record Describe(QueryNode query, int position) implements QueryNode {}

    record Summarize(QueryNode query, int position) implements QueryNode {}

    /** {@code schema} is the name after {@code SHOW TABLES FROM}, if there is one. */
    record Show(Listing listing, List<String> schema, int position) implements QueryNode {}

    enum Listing {
        TABLES,
        ALL_TABLES,
        DATABASES,
        SCHEMAS
    }

    record SelectItem(Expr expr, @Nullable String alias) {}

    record NamedWindow(String name, WindowSpec window) {}

    /** {@code key} has the columns and aggregates of USING KEY, if that was written. */
    record CommonTable(
            String name,
            List<String> columns,
            List<SelectItem> key,
            Materialization materialization,
            QueryNode query,
            int position) {}

    /** {@code GROUP BY ALL} has no elements. */
    record GroupBy(boolean all, List<Grouping> elements, int position) {}

    /** One element of a GROUP BY. */
    sealed interface Grouping {
        /** Keys that go together: one for a plain {@code a}, two for {@code (a, b)}, none for {@code ()}. */
        record Keys(List<Expr> keys) implements Grouping {}

        record Rollup(List<Keys> elements, int position) implements Grouping {}

        record Cube(List<Keys> elements, int position) implements Grouping {}

        record Sets(List<Grouping> elements, int position) implements Grouping {}
    }

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    enum Materialization {
        DEFAULT,
        MATERIALIZED,
        NOT_MATERIALIZED
    }
}
