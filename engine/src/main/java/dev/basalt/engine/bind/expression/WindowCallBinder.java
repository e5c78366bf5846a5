package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.DefaultOrder;
import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.query.AggregateBinder;
import dev.basalt.engine.bind.query.WindowBinder;
import dev.basalt.engine.bind.scope.Clause;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.OrderItem;
import dev.basalt.engine.syntax.tree.WindowSpec;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Binds one call that has OVER. */
final class WindowCallBinder {

    private static final Expression ONE = new Expression.Constant(Value.of(1L));

    private final Expr.FunctionCall call;
    private final ExpressionBinder binder;
    private final WindowBinder windows;

    private WindowCallBinder(Expr.FunctionCall call, ExpressionBinder around) {
        this.call = call;
        this.binder = around.within(Clause.WINDOW);
        this.windows = around.block().windows();
    }

    static Expression bind(Expr.FunctionCall call, WindowSpec over, List<Expr> arguments, ExpressionBinder binder) {
        if (!binder.clause().seesWindows()) {
            throw binder.clause().misplacedWindow();
        }
        return new WindowCallBinder(call, binder).bind(binder.block().windows().resolve(over), arguments);
    }

    private Expression bind(WindowSpec window, List<Expr> arguments) {
        Set<Column> partition = new LinkedHashSet<>();
        for (Expr key : window.partitionBy()) {
            for (Operand field : ComparisonBinder.fields(key, binder)) {
                if (input(Collations.key(field.expression())) instanceof Column column) {
                    partition.add(column);
                }
            }
        }
        List<Expression> keys = window.orderBy().stream()
                .map(item -> binder.repeatable(item.expr()).expression())
                .toList();
        Frame frame = new FrameBinder(window, keys, binder).bind();
        WindowFunction function = FunctionRegistry.window(call.name());
        boolean aggregates = function == WindowFunction.AGGREGATE
                || (CallBinder.functions(binder).isAggregate(call.name())
                        && (call.distinct() || call.filter() != null));
        WindowCall bound = aggregates
                ? aggregate(arguments, frame)
                : plain(function, function == WindowFunction.FILL ? withKey(arguments, window) : arguments, frame);
        return windows.add(new WindowBinder.Over(partition, sortKeys(window.orderBy(), keys)), bound);
    }

    private List<Expr> withKey(List<Expr> arguments, WindowSpec window) {
        if (window.orderBy().size() != 1) {
            throw ErrorCode.BINDING.error("fill needs a window with one ORDER BY key");
        }
        if (!call.orderBy().isEmpty()) {
            throw Unsupported.of("fill with an ORDER BY of its own", call.position());
        }
        return List.of(
                CallBinder.exactly(1, call.name(), arguments).getFirst(),
                window.orderBy().getFirst().expr());
    }

    private Expression onLine(Expr written) {
        Expression value = binder.bind(written);
        Type type = value.type();
        if (!(type.isNumeric() || type.isTimestamp() || type.equals(Type.DATE) || type.equals(Type.TIME))) {
            throw ErrorCode.BINDING.error("fill takes numbers, dates and times, not " + type, written.position());
        }
        return value;
    }

    private WindowCall aggregate(List<Expr> written, Frame frame) {
        String name = call.name();

        if (Functions.isScalar(name) && !CallBinder.functions(binder).isAggregate(name)) {
            throw ErrorCode.BINDING.error(name + " is neither an aggregate nor a window function, so it takes no OVER");
        }
        if (call.ignoreNulls()) {
            throw ErrorCode.BINDING.error("an aggregate function takes no IGNORE NULLS");
        }
        Collations.Aggregate keyed = Collations.aggregate(
                name,
                written.stream().map(binder::repeatable).map(Operand::folded).toList());
        List<Operand> operands = keyed.operands();
        BoundAggregate function = CallBinder.functions(binder).aggregate(keyed.name(), Operand.arguments(operands));
        Expression filter =
                call.filter() == null ? null : binder.block().deferred().once(binder.condition(call.filter()));
        List<Expression> arguments = Expressions.mapAll(
                CallBinder.converted(operands, function.signature()),
                argument -> input(AggregateBinder.guarded(argument, filter)));
        boolean distinct = call.distinct() && !operands.isEmpty() && !function.has(Trait.IGNORES_DUPLICATES);
        if (distinct && operands.stream().map(Operand::expression).anyMatch(Collations::isCollated)) {
            throw Unsupported.of("a window of " + name + " of DISTINCT collated strings", call.position());
        }
        List<SortKey> order = OrderedAggregates.dependsOnOrder(function) ? ownOrder() : List.of();
        if (distinct
                && !order.isEmpty()
                && !call.orderBy().stream()
                        .map(item -> binder.bind(item.expr()))
                        .allMatch(operands.stream().map(Operand::expression).toList()::contains)) {
            throw ErrorCode.BINDING.error("with DISTINCT, an aggregate can be ordered only by its arguments");
        }
        return new WindowCall(
                output(function.signature().result()),
                WindowFunction.AGGREGATE,
                function,
                arguments,
                distinct,
                false,
                filter == null ? null : input(filter),
                order,
                frame);
    }

    private WindowCall plain(WindowFunction function, List<Expr> written, Frame frame) {
        if (call.distinct() || call.filter() != null) {
            throw ErrorCode.BINDING.error(call.name() + " is no aggregate function, so it takes no DISTINCT or FILTER");
        }
        if (call.ignoreNulls() && !function.picksValue()) {
            throw ErrorCode.BINDING.error(call.name() + " takes no IGNORE NULLS");
        }
        if (function == WindowFunction.DENSE_RANK && !call.orderBy().isEmpty()) {
            throw ErrorCode.BINDING.error("dense_rank takes no ORDER BY of its own");
        }
        List<Expression> arguments = Expressions.mapAll(arguments(function, written), this::input);
        Type type = switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> Type.BIGINT;
            case PERCENT_RANK, CUME_DIST -> Type.DOUBLE;
            default -> arguments.getFirst().type();
        };
        List<SortKey> order = ownOrder();
        if (!function.readsFrame() && !order.isEmpty() && frame.exclusion() != Frame.Exclusion.NO_OTHERS) {
            throw Unsupported.of("EXCLUDE for " + call.name() + " with an ORDER BY of its own", call.position());
        }
        return new WindowCall(
                output(type),
                function,
                null,
                arguments,
                false,
                call.ignoreNulls(),
                null,
                order,
                function.readsFrame() || !order.isEmpty() ? frame : Frame.PARTITION);
    }

    private List<Expression> arguments(WindowFunction function, List<Expr> written) {
        return switch (function) {
            case NTILE ->
                List.of(binder.bind(CallBinder.exactly(1, call.name(), written).getFirst(), Type.BIGINT));
            case FILL -> written.stream().map(this::onLine).toList();
            case FIRST_VALUE, LAST_VALUE ->
                List.of(binder.bind(CallBinder.exactly(1, call.name(), written).getFirst()));
            case NTH_VALUE ->
                List.of(
                        binder.bind(CallBinder.exactly(2, call.name(), written).getFirst()),
                        binder.bind(written.getLast(), Type.BIGINT));
            case LAG, LEAD -> {
                if (written.isEmpty() || written.size() > 3) {
                    throw ErrorCode.BINDING.error(call.name() + " takes a value, and perhaps a distance and a default");
                }
                Expression value = binder.bind(written.getFirst());
                yield List.of(
                        value,
                        written.size() > 1 ? binder.bind(written.get(1), Type.BIGINT) : ONE,
                        written.size() > 2
                                ? binder.bind(written.getLast(), value.type())
                                : Expressions.nullOf(value.type()));
            }
            default -> {
                CallBinder.exactly(0, call.name(), written);
                yield List.of();
            }
        };
    }

    private List<SortKey> ownOrder() {
        return sortKeys(
                call.orderBy(),
                call.orderBy().stream().map(item -> binder.bind(item.expr())).toList());
    }

    private List<SortKey> sortKeys(List<OrderItem> items, List<Expression> keys) {
        binder.context().requireReadable(keys, call.position());
        DefaultOrder order = binder.context().defaultOrder();
        return IntStream.range(0, items.size())
                .mapToObj(index -> new SortKey(
                        windows.column(Collations.key(keys.get(index)), call.position()),
                        order.isDescending(items.get(index)),
                        order.hasNullsFirst(items.get(index))))
                .toList();
    }

    private Expression input(Expression expression) {
        return windows.input(expression, call.position());
    }

    private Column output(Type type) {
        return binder.context().ids().column(call.name(), type);
    }
}
