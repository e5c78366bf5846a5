package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.BoundStatement;
import dev.basalt.engine.bind.DefaultOrder;
import dev.basalt.engine.bind.query.AggregateBinder;
import dev.basalt.engine.bind.scope.PendingColumns;
import dev.basalt.engine.bind.scope.SelectContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.TypeName;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Binds ORDER BY inside an aggregate, WITHIN GROUP, and ARRAY of a subquery. The keys become one blob, which is a further argument. */
final class OrderedAggregates {
    /** These keep only their best row, and sort nothing. */
    private static final Map<Role, String> BY_KEY =
            Map.of(Role.FIRST_ROW, "arg_min_null", Role.LAST_ROW, "arg_max_null", Role.FIRST_NOT_NULL, "arg_min");

    private OrderedAggregates() {}

    /** A quantile or mode that is written WITHIN GROUP as the plain call that it is; any other call as it is. */
    static Expr.FunctionCall withinGroup(Expr.FunctionCall call, DefaultOrder order) {
        if (call.orderBy().size() != 1 || !call.qualifier().isEmpty()) {
            return call;
        }
        boolean isQuantile = FunctionRegistry.plays(call.name(), Role.QUANTILE);
        if (!(isQuantile
                ? call.arguments().size() == 1
                : FunctionRegistry.plays(call.name(), Role.MODE)
                        && call.arguments().isEmpty())) {
            return call;
        }
        OrderItem key = call.orderBy().getFirst();
        List<Expr> arguments = new ArrayList<>(List.of(key.expr()));
        call.arguments()
                .forEach(fraction -> arguments.add(order.isDescending(key) ? fromGreatest(fraction) : fraction));
        return call.with(arguments, isQuantile ? List.of() : call.orderBy());
    }

    /** Floating-point arithmetic rounds at each step, so an ORDER BY fixes its result too. */
    static boolean dependsOnOrder(BoundAggregate function) {
        return function.has(Trait.ORDER_SENSITIVE)
                || (function.signature().result().isFloating()
                        && function.signature().parameters().stream().anyMatch(Type::isFloating)
                        && !function.has(Trait.IGNORES_DUPLICATES));
    }

    static AggregateBinder.Call ordered(
            AggregateBinder.Call call, List<OrderItem> orderBy, List<Operand> written, ExpressionBinder binder) {
        List<Expression> keys = orderBy.stream()
                .map(item -> Collations.key(binder.repeatable(item.expr()).expression()))
                .toList();
        if (keys.isEmpty() || !dependsOnOrder(call.function())) {
            return call;
        }
        List<Expression> arguments = written.stream().map(Operand::expression).toList();
        if (call.distinct() && !keys.stream().allMatch(key -> followsFrom(key, arguments))) {
            throw ErrorCode.BINDING.error("with DISTINCT, an aggregate can be ordered only by its arguments");
        }
        List<Expression> parts = new ArrayList<>();
        DefaultOrder order = binder.context().defaultOrder();
        for (int index = 0; index < keys.size(); index++) {
            parts.addAll(List.of(
                    keys.get(index),
                    order(order.isDescending(orderBy.get(index)), order.hasNullsFirst(orderBy.get(index)))));
        }
        return by(call, parts);
    }

    /** The rows of a subquery of one column as a list, in its order. */
    static Expression array(BoundStatement.Query query, SelectContext block) {
        Ids ids = block.environment().ids();
        Column column = query.columns().getFirst();
        AggregateBinder.Call call = new AggregateBinder.Call(
                Functions.aggregate("list", List.of(Argument.of(column.type()))), List.of(column), false, null);
        Plan rows = query.plan();
        if ((rows instanceof Plan.Limit limit ? limit.input() : rows) instanceof Plan.Sort sort) {
            call = by(
                    call,
                    sort.keys().stream()
                            .flatMap(key -> Stream.of(key.column(), order(key.descending(), key.nullsFirst())))
                            .toList());
            rows = rows instanceof Plan.Limit ? rows : sort.input();
        }
        AggregateBinder aggregation = new AggregateBinder(ids, new PendingColumns(ids));
        Column list = aggregation.add(call);
        return new Expression.Coalesce(List.of(
                block.deferred().scalar(aggregation.build(rows), list),
                new Constant(Value.ofParts(list.type(), List.of()))));
    }

    private static AggregateBinder.Call by(AggregateBinder.Call call, List<Expression> keysAndOrders) {
        List<Expression> arguments = new ArrayList<>(call.arguments());
        arguments.add(Expressions.call("create_sort_key", keysAndOrders.toArray(Expression[]::new)));
        String byKey = BY_KEY.entrySet().stream()
                .filter(entry ->
                        FunctionRegistry.plays(call.function().signature().name(), entry.getKey()))
                .map(Map.Entry::getValue)
                .findAny()
                .orElse(null);
        BoundAggregate function = byKey == null
                ? call.function().ordered()
                : Functions.aggregate(
                        byKey,
                        arguments.stream()
                                .map(argument -> Argument.of(argument.type()))
                                .toList());
        return new AggregateBinder.Call(
                function, List.copyOf(arguments), call.distinct() && byKey == null, call.filter());
    }

    private static Expression order(boolean descending, boolean nullsFirst) {
        return new Constant(Value.of((descending ? "DESC" : "ASC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST")));
    }

    private static boolean followsFrom(Expression key, List<Expression> arguments) {
        return arguments.contains(key)
                || (!(key instanceof Column)
                        && Expressions.children(key).stream().allMatch(child -> followsFrom(child, arguments)));
    }

    /** Negates a fraction, or those of a written list, as doubles, so that 0 has a sign too. */
    private static Expr fromGreatest(Expr fraction) {
        int position = fraction.position();
        if (fraction instanceof Expr.FunctionCall list && FunctionRegistry.plays(list.name(), Role.LISTS_ARGUMENTS)) {
            return Expr.FunctionCall.of(
                    "list_value",
                    list.arguments().stream()
                            .map(OrderedAggregates::fromGreatest)
                            .toList(),
                    position);
        }
        return new Expr.Unary(
                "-",
                new Expr.Cast(fraction, new TypeName.Simple("DOUBLE", List.of(), position), false, position),
                position);
    }
}
