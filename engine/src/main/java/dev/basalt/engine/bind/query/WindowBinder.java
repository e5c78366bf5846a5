package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.expression.Operand;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.PendingColumns;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.ExpressionText;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.WindowSpec;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The window calls of a block. While they are bound, each input stands as a placeholder column; {@link #build} computes the
 * inputs, over the groups if there are any, and stacks one node for each partitioning and ordering.
 */
public final class WindowBinder {
    private final Ids ids;
    private final PendingColumns deferred;
    private final Map<String, WindowSpec> named = new HashMap<>();
    private final Map<Expression, Column> placeholders = new LinkedHashMap<>();
    private final Map<Column, Integer> positions = new HashMap<>();

    /** Equal calls share a column, so the keys all have this one in place of their own. */
    private static final Column UNNAMED = new Column(0, "", Type.NULL);

    private final Map<Call, Column> calls = new LinkedHashMap<>();
    private final Set<Column> outputs = new HashSet<>();

    /** For each partitioning, the first window that also has an order. */
    private final Map<Set<Column>, Over> firstOrdered = new HashMap<>();

    public record Over(Set<Column> partition, List<SortKey> order) {}

    private record Call(Over over, WindowCall call) {}

    public WindowBinder(Ids ids, PendingColumns deferred) {
        this.ids = ids;
        this.deferred = deferred;
    }

    void define(QueryNode.NamedWindow window) {
        if (named.put(Names.key(window.name()), resolve(window.window())) != null) {
            throw ErrorCode.NAME.error(
                    "window \"" + window.name() + "\" is defined twice",
                    window.window().position());
        }
    }

    /** The window with what it inherits from a named one. */
    public WindowSpec resolve(WindowSpec window) {
        String name = window.base();
        if (name == null) {
            return window;
        }
        WindowSpec base = named.get(Names.key(name));
        if (base == null) {
            throw ErrorCode.NAME.error(
                    "window \"%s\" does not exist.%s".formatted(name, NameSuggestions.suggestion(name, named.keySet())),
                    window.position());
        }
        boolean adds = !window.partitionBy().isEmpty() || !window.orderBy().isEmpty() || window.frame() != null;
        if ((!window.partitionBy().isEmpty() && !base.partitionBy().isEmpty())
                || (!window.orderBy().isEmpty() && !base.orderBy().isEmpty())
                || (adds && base.frame() != null)) {
            throw ErrorCode.BINDING.error(
                    "a window cannot override the PARTITION BY, ORDER BY or frame of \"" + name + "\"",
                    window.position());
        }
        return new WindowSpec(
                null,
                base.partitionBy().isEmpty() ? window.partitionBy() : base.partitionBy(),
                base.orderBy().isEmpty() ? window.orderBy() : base.orderBy(),
                adds ? window.frame() : base.frame(),
                window.position());
    }

    /** What a call reads in place of an expression: a placeholder, or the constant that it is. */
    public Expression input(Expression expression, int position) {
        Expression folded = Operand.of(expression).folded().expression();
        return folded instanceof Expression.Constant ? folded : column(folded, position);
    }

    public Column column(Expression expression, int position) {
        Column column = placeholders.computeIfAbsent(
                deferred.once(expression), unused -> ids.column("input", expression.type()));
        positions.putIfAbsent(column, position);
        return column;
    }

    public Column add(Over over, WindowCall call) {
        Column output =
                calls.computeIfAbsent(new Call(over, call.renamed(UNNAMED, input -> input)), key -> call.output());
        outputs.add(output);
        if (!over.order().isEmpty()) {
            firstOrdered.putIfAbsent(over.partition(), over);
        }
        return output;
    }

    boolean isEmpty() {
        return calls.isEmpty();
    }

    public boolean isReadBy(Expression expression) {
        return !calls.isEmpty()
                && deferred.sources(List.of(expression)).stream().anyMatch(outputs::contains);
    }

    public Plan build(Plan rows, AggregateBinder aggregation) {
        if (calls.isEmpty()) {
            return rows;
        }
        Map<Column, Expression> inputs = new LinkedHashMap<>();
        placeholders.forEach((expression, column) ->
                inputs.put(column, aggregation.regroup(expression, positions.getOrDefault(column, 0))));
        Plan input = deferred.attach(rows, inputs.values());
        ProjectionBuilder projection = new ProjectionBuilder(input, ids);
        input.output().forEach(column -> projection.add(column, column.name()));
        Map<Column, Column> columns = new HashMap<>();
        inputs.forEach((placeholder, expression) ->
                columns.put(placeholder, projection.add(expression, ExpressionText.of(expression))));
        UnaryOperator<Column> rename = column -> columns.getOrDefault(column, column);

        Plan plan = projection.build();
        for (Map.Entry<Over, List<WindowCall>> node : nodes().entrySet()) {
            plan = new Plan.Window(
                    plan,
                    node.getKey().partition().stream().map(rename).distinct().toList(),
                    node.getKey().order().stream()
                            .map(key -> key.on(rename.apply(key.column())))
                            .toList(),
                    node.getValue().stream()
                            .map(call -> call.renamed(call.output(), part -> Expressions.substitute(part, columns)))
                            .toList());
        }
        return plan;
    }

    /** The node that relies on the order of the input comes first. */
    private Map<Over, List<WindowCall>> nodes() {
        Map<Over, List<WindowCall>> nodes = new LinkedHashMap<>();
        nodes.put(new Over(Set.of(), List.of()), new ArrayList<>());
        calls.forEach((call, output) -> nodes.computeIfAbsent(host(call), over -> new ArrayList<>())
                .add(call.call().renamed(output, input -> input)));
        nodes.values().removeIf(List::isEmpty);
        return nodes;
    }

    /** An aggregate of whole partitions in no order can use any sort by the same partitions. */
    private Over host(Call call) {
        BoundAggregate aggregate = call.call().aggregate();
        if (aggregate == null
                || aggregate.has(Trait.ORDER_SENSITIVE)
                || !call.over().order().isEmpty()
                || !call.call().frame().equals(Frame.PARTITION)) {
            return call.over();
        }
        return firstOrdered.getOrDefault(call.over().partition(), call.over());
    }

    /** The rows with their numbers, from 1, within each partition. Without one, they are counted in the order of the input. */
    public static Plan numbered(Plan rows, List<Column> partition, Column number) {
        return new Plan.Window(
                rows,
                partition.stream().distinct().toList(),
                List.of(),
                List.of(WindowCall.of(number, WindowFunction.ROW_NUMBER)));
    }
}
