package dev.basalt.engine.bind;

import dev.basalt.engine.data.BasaltException;
import dev.basalt.engine.data.ErrorCode;
import dev.basalt.engine.data.Type;
import dev.basalt.engine.data.Value;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Limit;
import dev.basalt.engine.syntax.Expr;
import dev.basalt.engine.syntax.ExprPrinter;
import dev.basalt.engine.syntax.OrderItem;
import dev.basalt.engine.syntax.Parser;
import dev.basalt.engine.syntax.Query;
import dev.basalt.engine.syntax.Trees;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds any query, by handing each kind to its own binder. */
final class QueryBinder {
    private QueryBinder() {}

    static BoundStatement.Query bind(Query query, Environment environment) {
        try {
            return switch (query) {
                case Query.Select select -> SelectBinder.bind(select, List.of(), environment);
                case Query.Values values -> ValuesBinder.bind(values, environment);
                case Query.SetOperation operation -> SetOperations.bind(operation, environment);
                case Query.Ordered ordered -> limited(sorted(ordered, environment), ordered, environment);
                case Query.With with -> CommonTable.bind(with, environment);
                case Query.Describe describe -> Descriptions.describe(describe.query(), environment);
                case Query.Summarize summarize -> Summaries.bind(summarize, environment);
                case Query.ShowTables show ->
                    show.all()
                            ? InformationSchema.allTables(show.position(), environment.context())
                            : Descriptions.showTables(environment.context());
            };
        } catch (BasaltException error) {
            throw error.at(query.position());
        }
    }

    private static BoundStatement.Query sorted(Query.Ordered ordered, Environment environment) {
        if (ordered.body() instanceof Query.Select select) {
            return SelectBinder.bind(select, ordered.orderBy(), environment);
        }
        BoundStatement.Query body = bind(ordered.body(), environment);
        if (ordered.orderBy().isEmpty()) {
            return body;
        }
        NameIndex<String> names = NameIndex.of(body.names());
        List<OrderItem> keys = ordered.orderBy().stream()
                .map(key -> byOrdinal(key, ordered.body(), names))
                .toList();
        Expr star = new Expr.Star(List.of(), List.of(), List.of(), List.of(), ordered.position());
        return SelectBinder.bind(
                Query.Select.of(star, null, ordered.position()), Source.of(null, body), keys, environment);
    }

    /** The ORDER BY of a set operation may name a column as any of its inputs does. */
    private static OrderItem byOrdinal(OrderItem key, Query body, NameIndex<String> names) {
        Expr expr = key.expr();
        if (expr instanceof Expr.NumberLiteral || expr instanceof Expr.All) {
            return key;
        }
        int index = -1;
        if (expr instanceof Expr.ColumnRef reference) {
            // With its table's name, it is a column that an input reads, whatever that is called in the result.
            index = reference.parts().size() == 1
                    ? -1
                    : placeInInputs(
                            body,
                            item -> item.expr() instanceof Expr.ColumnRef read
                                    && endAlike(read.parts(), reference.parts()));
            index = index >= 0 ? index : names.indexOf(reference.parts().getLast());
        }
        if (index < 0) {
            String name = ExprPrinter.columnName(expr);
            index = placeInInputs(
                    body,
                    item -> (item.alias() != null && Names.same(item.alias(), name))
                            || ExprPrinter.columnName(item.expr()).equals(name));
        }
        if (index < 0) {
            return key;
        }
        Expr ordinal = new Expr.NumberLiteral(String.valueOf(index + 1), Expr.NumberKind.INTEGER, expr.position());
        return new OrderItem(ordinal, key.direction(), key.nulls());
    }

    private static boolean endAlike(List<String> one, List<String> other) {
        return IntStream.rangeClosed(1, Math.min(one.size(), other.size()))
                .allMatch(back -> Names.same(one.get(one.size() - back), other.get(other.size() - back)));
    }

    private static int placeInInputs(Query query, Predicate<Query.SelectItem> wanted) {
        if (query instanceof Query.SetOperation operation && !operation.byName()) {
            return operation.inputs().stream()
                    .mapToInt(input -> placeInInputs(input, wanted))
                    .filter(slot -> slot >= 0)
                    .findFirst()
                    .orElse(-1);
        }
        List<Query.SelectItem> items = query instanceof Query.Select select ? select.items() : List.of();
        for (int index = 0; index < items.size() && !(items.get(index).expr() instanceof Expr.Star); index++) {
            if (wanted.test(items.get(index))) {
                return index;
            }
        }
        return -1;
    }

    private static BoundStatement.Query limited(
            BoundStatement.Query query, Query.Ordered ordered, Environment environment) {
        long offset = count(ordered.offset(), "OFFSET", 0, environment);
        if (ordered.limit() instanceof Expr.Unary(String operator, Expr share, int unused) && operator.equals("%")) {
            return new BoundStatement.Query(
                    firstShare(query.plan(), share, offset, environment), query.columns(), query.names());
        }
        long limit = count(ordered.limit(), "LIMIT", Plan.NO_LIMIT, environment);
        return limit == Plan.NO_LIMIT && offset == 0
                ? query
                : new BoundStatement.Query(new Limit(query.plan(), limit, offset), query.columns(), query.names());
    }

    private static Plan firstShare(Plan rows, Expr share, long offset, Environment environment) {
        Value given = constant(share, Type.DOUBLE, "LIMIT", environment);
        double percent = given.isNull() ? 100 : given.asDouble();
        if (!(percent >= 0 && percent <= 100)) {
            throw ErrorCode.BINDING.error("LIMIT takes a percentage from 0 to 100", share.position());
        }
        Block block = new Block(environment, Scope.EMPTY);
        Expr kept = Parser.parseExpression("row_number() OVER () - " + offset + " BETWEEN 1 AND floor(" + percent
                + "::DOUBLE / 100 * count(*) OVER ())");
        Expression condition = block.binder(Clause.QUALIFY).condition(Trees.movedTo(kept, share.position()));
        return new Plan.Filter(block.windows().build(rows, block.aggregation()), condition);
    }

    /** The value of an expression that reads no row, but may hold subqueries. Those run now, and see no columns of an outer query. */
    static Value constant(Expr expr, @Nullable Type type, String clause, Environment environment) {
        if (Trees.find(
                        expr,
                        part -> part instanceof Expr.ScalarSubquery
                                || part instanceof Expr.ArraySubquery
                                || part instanceof Expr.Exists
                                || part instanceof Expr.InSubquery
                                || part instanceof Expr.Quantified)
                .isEmpty()) {
            return ExpressionBinder.constant(expr, environment, type, clause);
        }
        BoundStatement.Query query = CommonTable.standalone(Query.Select.of(expr, null, expr.position()), environment);
        List<List<Value>> rows = environment
                .context()
                .host()
                .rows(type == null ? query : Projection.retyped(query, unused -> type, environment.ids()));
        if (rows.size() != 1) {
            throw ErrorCode.BINDING.error(clause + " takes one value", expr.position());
        }
        return rows.getFirst().getFirst();
    }

    private static long count(@Nullable Expr expr, String clause, long absent, Environment environment) {
        if (expr == null) {
            return absent;
        }
        Value count = constant(expr, Type.BIGINT, clause, environment);
        if (!count.isNull() && count.bits() < 0) {
            throw ErrorCode.BINDING.error(clause + " cannot be negative", expr.position());
        }
        return count.isNull() ? absent : count.bits();
    }
}
