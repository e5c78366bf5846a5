package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.change.ChangeBinder;
import dev.basalt.engine.bind.expression.ExpressionBinder;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.CteDefinition;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.NameIndex;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.bind.system.DescribeBinder;
import dev.basalt.engine.bind.system.ShowBinder;
import dev.basalt.engine.bind.system.SummarizeBinder;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Limit;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds any query, by handing each kind to its own binder. */
public final class QueryBinder {
    private QueryBinder() {}

    public static BoundStatement.Query bind(QueryNode query, Environment environment) {
        try {
            return switch (query) {
                case QueryNode.Select select -> SelectBinder.bind(select, List.of(), environment);
                case QueryNode.Values values -> ValuesBinder.bind(values, environment);
                case QueryNode.SetOperation operation -> SetOperationBinder.bind(operation, environment);
                case QueryNode.Ordered ordered -> limited(sorted(ordered, environment), ordered, environment);
                case QueryNode.With with -> CteDefinition.bind(with, environment);
                case QueryNode.Change change -> ChangeBinder.bind(change.change(), environment);
                case QueryNode.Describe describe -> DescribeBinder.describe(describe.query(), environment);
                case QueryNode.Summarize summarize -> SummarizeBinder.bind(summarize, environment);
                case QueryNode.Show show -> ShowBinder.bind(show, environment.context());
            };
        } catch (BasaltException error) {
            throw error.at(query.position());
        }
    }

    private static BoundStatement.Query sorted(QueryNode.Ordered ordered, Environment environment) {
        if (ordered.body() instanceof QueryNode.Select select) {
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
                QueryNode.Select.of(star, null, ordered.position()), BoundFrom.of(null, body), keys, environment);
    }

    /** The ORDER BY of a set operation may name a column as any of its inputs does. */
    private static OrderItem byOrdinal(OrderItem key, QueryNode body, NameIndex<String> names) {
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

    private static int placeInInputs(QueryNode query, Predicate<QueryNode.SelectItem> wanted) {
        if (query instanceof QueryNode.SetOperation operation && !operation.byName()) {
            return operation.inputs().stream()
                    .mapToInt(input -> placeInInputs(input, wanted))
                    .filter(slot -> slot >= 0)
                    .findFirst()
                    .orElse(-1);
        }
        List<QueryNode.SelectItem> items = query instanceof QueryNode.Select select ? select.items() : List.of();
        for (int index = 0; index < items.size() && !(items.get(index).expr() instanceof Expr.Star); index++) {
            if (wanted.test(items.get(index))) {
                return index;
            }
        }
        return -1;
    }

    private static BoundStatement.Query limited(
            BoundStatement.Query query, QueryNode.Ordered ordered, Environment environment) {
        long offset = count(ordered.offset(), "OFFSET", 0, environment);
        if (ordered.limit() instanceof Expr.Unary(String operator, Expr share, int unused) && operator.equals("%")) {
            return new BoundStatement.Query(
                    firstShare(query.plan(), share, offset, environment), query.columns(), query.names());
        }
        Expr tied = ordered.countWithTies();
        if (tied != null) {
            long count = count(tied, "FETCH", Plan.NO_LIMIT, environment);
            return new BoundStatement.Query(
                    withTies((Plan.Sort) query.plan(), count, offset, environment), query.columns(), query.names());
        }
        long limit = count(ordered.limit(), "LIMIT", Plan.NO_LIMIT, environment);
        return limit == Plan.NO_LIMIT && offset == 0
                ? query
                : new BoundStatement.Query(new Limit(query.plan(), limit, offset), query.columns(), query.names());
    }

    /** A row ties with the last one that the limit takes exactly if its rank is no greater than that row's position. */
    private static Plan withTies(Plan.Sort sort, long count, long offset, Environment environment) {
        if (count == 0 || count >= Plan.NO_LIMIT - offset) {
            return new Limit(sort, count == 0 ? 0 : Plan.NO_LIMIT, offset);
        }
        Column rank = environment.ids().column("rank", Type.BIGINT);
        Plan ranked = new Plan.Window(
                sort.input(), List.of(), sort.keys(), List.of(WindowCall.of(rank, WindowFunction.RANK)));
        Expression kept = new Expression.Comparison(
                Relation.LESS_OR_EQUAL, rank, new Expression.Constant(Value.of(offset + count)));
        Plan rows = new Plan.Sort(new Plan.Filter(ranked, kept), sort.keys());
        return offset == 0 ? rows : new Limit(rows, Plan.NO_LIMIT, offset);
    }

    private static Plan firstShare(Plan rows, Expr share, long offset, Environment environment) {
        Value given = constant(share, Type.DOUBLE, "LIMIT", environment);
        double percent = given.isNull() ? 100 : given.asDouble();
        if (!(percent >= 0 && percent <= 100)) {
            throw ErrorCode.BINDING.error("LIMIT takes a percentage from 0 to 100", share.position());
        }
        SelectContext block = new SelectContext(environment, Scope.EMPTY);
        Expr kept = Parser.parseExpression("row_number() OVER () - " + offset + " BETWEEN 1 AND floor(" + percent
                + "::DOUBLE / 100 * count(*) OVER ())");
        Expression condition = block.binder(Clause.QUALIFY).condition(Trees.movedTo(kept, share.position()));
        return new Plan.Filter(block.windows().build(rows, block.aggregation()), condition);
    }

    /** The value of an expression that reads no row, but may hold subqueries. Those run now, and see no columns of an outer query. */
    public static Value constant(Expr expr, @Nullable Type type, String clause, Environment environment) {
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
        BoundStatement.Query query =
                CteDefinition.standalone(QueryNode.Select.of(expr, null, expr.position()), environment);
        List<List<Value>> rows = environment
                .context()
                .session()
                .rows(type == null ? query : ProjectionBuilder.retyped(query, unused -> type, environment.ids()));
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
