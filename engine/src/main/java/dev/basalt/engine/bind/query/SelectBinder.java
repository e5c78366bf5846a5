package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.DefaultOrder;
import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.expression.StarExpansion;
import dev.basalt.engine.bind.from.FromBinder;
import dev.basalt.engine.bind.scope.BoundFrom;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnList;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.GroupLimit;
import dev.basalt.engine.plan.Plan.Sort;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.QueryNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Binds one SELECT with its ORDER BY: filter, aggregate, filter, windows, filter, unnest, project, remove duplicates, sort. */
public final class SelectBinder {
    /** The operators of a small SELECT take about as much memory as this many expressions. */
    private static final int OWN_NODES = 6;

    private final QueryNode.Select select;
    private final SelectContext block;
    private final AggregateBinder aggregation;
    private final StarExpansion sets;

    /** The item that each grouping key was first named by. */
    private final Map<Expression, Integer> groupedItems = new HashMap<>();

    private final Map<String, Integer> itemsByText = new HashMap<>();

    /** A key of ORDER BY or DISTINCT ON: item number {@code item}, or with -1 there an expression of its own. */
    private record Key(int item, Expression expression, int position) {
        Key compared() {
            return Collations.isCollated(expression) ? new Key(-1, Collations.key(expression), position) : this;
        }
    }

    private record Ordering(Key key, boolean descending, boolean nullsFirst) {}

    private SelectBinder(QueryNode.Select select, Scope scope, Environment environment) {
        this.select = select;
        this.sets = new StarExpansion(scope, environment);
        this.block = new SelectContext(
                environment, scope, UnnestBinder.expand(SelectItem.expand(sets.items(select.items()), scope), items -> {
                    SelectContext scratch = new SelectContext(environment, scope, items);
                    select.windows().forEach(scratch.windows()::define);
                    return scratch;
                }));
        if (select.groupBy() == null
                && !select.distinct()
                && select.distinctOn().isEmpty()) {
            block.noteUnmatchedItems();
        }
        this.aggregation = block.aggregation();
        environment.context().charge(OWN_NODES + block.items().size());
    }

    static BoundStatement.Query bind(QueryNode.Select select, List<OrderItem> orderBy, Environment environment) {
        BoundFrom source = select.from() == null
                ? new BoundFrom(Values.oneRow(), Scope.EMPTY)
                : FromBinder.bind(select.from(), environment);
        return bind(select, source, orderBy, environment);
    }

    public static BoundStatement.Query bind(
            QueryNode.Select select, BoundFrom source, List<OrderItem> orderBy, Environment environment) {

        return new SelectBinder(select, source.scope(), environment).over(source.plan(), orderBy);
    }

    private BoundStatement.Query over(Plan from, List<OrderItem> orderBy) {
        select.windows().forEach(block.windows()::define);
        Plan plan = from;
        if (select.where() != null) {
            plan = block.deferred().filter(plan, block.binder(Clause.WHERE).condition(sets.condition(select.where())));
        }
        if (select.groupBy() != null) {
            bindGroups(select.groupBy());
        }
        List<Key> items = items();
        Expr having = select.having();
        Expression kept =
                having == null ? Expressions.TRUE : block.binder(Clause.HAVING).condition(having);
        Expr qualify = select.qualify();
        Expression qualified = qualify == null
                ? Expressions.TRUE
                : block.binder(Clause.QUALIFY).condition(qualify);
        if (qualify != null && block.windows().isEmpty()) {
            throw ErrorCode.BINDING.error(
                    "QUALIFY needs a window function, in itself or in the select list", qualify.position());
        }
        List<Ordering> orderings = orderings(orderBy, items);
        List<Key> distinctOn = select.distinctOn().stream()
                .flatMap(expr -> sets.expressions(expr).stream())
                .map(expr -> key(expr, "DISTINCT ON").compared())
                .toList();
        if (select.distinct()
                && distinctOn.isEmpty()
                && items.stream().map(Key::expression).anyMatch(Collations::isCollated)) {
            distinctOn = items.stream().map(Key::compared).toList();
        }
        if (!aggregation.isEmpty()
                || having != null
                || (select.groupBy() != null && !select.groupBy().all())) {
            plan = aggregation.build(block.unnests().buildForKeys(plan, aggregation.keys()));
        }
        if (having != null) {
            plan = block.deferred().filter(plan, aggregation.regroup(kept, having.position()));
        }
        plan = block.windows().build(plan, aggregation);
        if (qualify != null) {
            plan = block.deferred().filter(plan, aggregation.regroup(qualified, qualify.position()));
        }
        plan = block.unnests().build(plan, list -> aggregation.regroup(list, select.position()));
        return finish(plan, items, distinctOn, orderings);
    }

    private BoundStatement.Query finish(Plan input, List<Key> items, List<Key> distinctOn, List<Ordering> orderings) {
        List<Key> all = new ArrayList<>(items);
        all.addAll(distinctOn);
        orderings.forEach(ordering -> all.add(ordering.key()));
        List<Expression> expressions = all.stream()
                .map(key -> aggregation.regroup(key.expression(), key.position()))
                .toList();
        ProjectionBuilder projection = new ProjectionBuilder(
                block.deferred().attach(input, expressions), block.environment().ids());
        List<String> names = block.items().stream().map(SelectItem::name).toList();
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            int item = all.get(index).item();
            columns.add(
                    item >= 0 && item < index
                            ? columns.get(item)
                            : projection.add(expressions.get(index), item >= 0 ? names.get(item) : "key"));
        }
        List<Column> output = List.copyOf(columns.subList(0, items.size()));
        int firstSortKey = items.size() + distinctOn.size();
        Map<Column, SortKey> sortKeys = new LinkedHashMap<>();
        for (int index = 0; index < orderings.size(); index++) {
            Column column = columns.get(firstSortKey + index);
            Ordering ordering = orderings.get(index);
            sortKeys.putIfAbsent(column, new SortKey(column, ordering.descending(), ordering.nullsFirst()));
        }
        List<SortKey> order = List.copyOf(sortKeys.values());
        requireReadable(List.copyOf(sortKeys.keySet()));
        Plan plan = projection.build();
        if (select.distinct()) {
            plan = distinct(plan, distinctOn.isEmpty() ? output : columns.subList(items.size(), firstSortKey), order);
        }
        return new BoundStatement.Query(order.isEmpty() ? plan : new Sort(plan, order), output, names);
    }

    /** Keeps the first row, in the given order, of each group. */
    private Plan distinct(Plan plan, List<Column> columns, List<SortKey> order) {
        requireReadable(columns);
        List<Column> groups = ColumnList.of(columns.stream().distinct().toList());
        if (groups.size() == plan.output().size()) {
            return new Aggregate(plan, groups, List.of());
        }
        List<SortKey> within =
                order.stream().filter(key -> !groups.contains(key.column())).toList();
        return new GroupLimit(plan, groups, within, 1, 0);
    }

    private List<Key> items() {
        return IntStream.range(0, block.items().size()).mapToObj(this::item).toList();
    }

    private void bindGroups(QueryNode.GroupBy groupBy) {
        if (groupBy.all()) {
            for (Key item : items()) {
                if (!Operand.isConstant(item.expression())
                        && !aggregation.isReadBy(item.expression())
                        && !block.unnests().isReadBy(item.expression())
                        && !block.windows().isReadBy(item.expression())) {
                    addGroup(item.expression(), item.position());
                }
            }
        }
        aggregation.setSets(GroupingSets.expand(groupBy, key -> addGroup(group(key), key.position())));
    }

    private Expression addGroup(Expression key, int position) {
        if (block.windows().isReadBy(key)) {
            throw Clause.GROUP_BY.misplacedWindow().at(position);
        }
        if (aggregation.isReadBy(key)) {
            throw Clause.GROUP_BY.misplacedAggregate().at(position);
        }
        block.environment().context().requireReadable(List.of(key), position);
        return aggregation.addKey(key);
    }

    /** A column of the FROM clause comes before an alias here. */
    private Expression group(Expr expr) {
        int item = ordinal(expr, "GROUP BY");
        if (expr instanceof Expr.ColumnRef(List<String> parts, int unused)
                && parts.size() == 1
                && block.scope().starred(List.of(), parts.getFirst()).isEmpty()) {
            item = block.aliasIndex(parts.getFirst(), block.items().size());
        }
        return item >= 0 ? groupedItem(item) : itemOrOwn(expr, Clause.GROUP_BY).expression();
    }

    /** Two items are two keys even if they have one expression, since a grouping set may have one without the other. */
    private Expression groupedItem(int item) {
        Expression key = block.item(item);
        while (groupedItems.computeIfAbsent(key, expression -> item) != item) {
            key = block.distinguish(item);
        }
        return key;
    }

    private List<Ordering> orderings(List<OrderItem> orderBy, List<Key> items) {
        List<Ordering> orderings = new ArrayList<>();
        DefaultOrder order = block.environment().context().defaultOrder();
        for (OrderItem item : orderBy) {
            List<Key> keys = item.expr() instanceof Expr.All
                    ? items
                    : sets.expressions(item.expr()).stream()
                            .map(expr -> key(expr, "ORDER BY"))
                            .toList();
            for (Key key : keys) {
                orderings.add(new Ordering(key.compared(), order.isDescending(item), order.hasNullsFirst(item)));
            }
        }
        return orderings;
    }

    /** A bare name is first that of a result column here. Inside an expression, the FROM clause comes first. */
    private Key key(Expr expr, String clause) {
        if (expr instanceof Expr.Collate(Expr operand, String collation, int position)) {
            return new Key(-1, Collations.apply(key(operand, clause).expression(), collation), position);
        }
        int item = expr instanceof Expr.PositionalRef(int index, int position)
                ? checkedOrdinal(BigInteger.valueOf(index), clause, position)
                : ordinal(expr, clause);
        if (expr instanceof Expr.ColumnRef(List<String> parts, int unused) && parts.size() == 1) {
            item = block.aliasIndex(parts.getFirst(), block.items().size());
            if (item < 0) {
                item = block.itemIndex(parts.getFirst());
                // A column of the FROM clause comes before an item that merely is a field of that name.
                if (item >= 0
                        && isField(item)
                        && !block.scope().starred(List.of(), parts.getFirst()).isEmpty()) {
                    item = -1;
                }
            }
        }
        if (item >= 0) {
            return item(item);
        }
        if (clause.equals("ORDER BY") && (expr instanceof Expr.StringLiteral || expr instanceof Expr.NumberLiteral)) {
            throw ErrorCode.BINDING.error("ORDER BY a literal that is no integer has no effect", expr.position());
        }
        return itemOrOwn(expr, Clause.ORDER_BY);
    }

    private boolean isField(int item) {
        return block.items().get(item).expr() instanceof Expr.ColumnRef(List<String> parts, int unused)
                && parts.size() > 1
                && block.scope().named(parts.getLast()).stream()
                        .noneMatch(entry -> entry.isIn(parts.subList(0, parts.size() - 1)));
    }

    /** Subqueries and volatile calls differ at each binding, so they are matched with the items by their text. */
    private Key itemOrOwn(Expr expr, Clause clause) {
        Expression bound = block.binder(clause).bind(expr);
        if (block.deferred().isNeededBy(bound) || Expressions.isVolatile(bound)) {
            if (itemsByText.isEmpty()) {
                for (int index = 0; index < block.items().size(); index++) {
                    itemsByText.putIfAbsent(
                            ExprPrinter.print(block.items().get(index).expr()), index);
                }
            }
            Integer index = itemsByText.get(ExprPrinter.print(expr));
            if (index != null) {
                return item(index);
            }
        }
        return new Key(-1, bound, expr.position());
    }

    private Key item(int index) {
        return new Key(index, block.item(index), block.items().get(index).expr().position());
    }

    /** The index of the item that an integer stands for, or -1 for any other expression. */
    private int ordinal(Expr expr, String clause) {
        return expr instanceof Expr.NumberLiteral number && number.kind() == Expr.NumberKind.INTEGER
                ? checkedOrdinal(new BigInteger(number.text()), clause, expr.position())
                : -1;
    }

    private int checkedOrdinal(BigInteger ordinal, String clause, int position) {
        int count = block.items().size();
        if (ordinal.signum() <= 0 || ordinal.compareTo(BigInteger.valueOf(count)) > 0) {
            throw ErrorCode.BINDING.error(
                    "%s %s is out of range: it should be between 1 and %d".formatted(clause, ordinal, count), position);
        }
        return ordinal.intValue() - 1;
    }

    private void requireReadable(List<Column> columns) {
        block.environment().context().requireReadable(columns, select.position());
    }
}
