package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.ColumnList;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Branch;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans several grouping sets as a union of ordinary aggregates. The rows are aggregated once, by all keys, and each set then
 * merges the states of its smallest superset. DISTINCT has no state to merge, so with it every set reads the shared rows.
 */
final class GroupingPlan {
    /** Each set that feeds others nests the plan one level deeper. Among more sets than this, only the finest does. */
    private static final int MAX_CASCADING_SETS = 64;

    private final Aggregate finest;
    private final List<Set<Column>> sets;
    private final Ids ids;
    private final boolean mergeable;
    private final Map<Column, Column> keyOutputs = new LinkedHashMap<>();
    private final Map<Column, List<Column>> groupings = new LinkedHashMap<>();

    /** Some rows, and what the finest aggregate's keys, inputs and calls are called in them. */
    private static final class Node {
        final int id;
        final Plan plan;
        final Map<Column, Column> names;

        /** For each call, the column with its states. Empty for rows that are not aggregated yet. */
        final List<Column> states;

        boolean isShared;

        Node(int id, Plan plan, Map<Column, Column> names, List<Column> states) {
            this.id = id;
            this.plan = plan;
            this.names = names;
            this.states = states;
        }

        Column name(Column column) {
            return Objects.requireNonNull(names.get(column));
        }
    }

    /** The result has the columns of the aggregate's calls, and new ones for its keys. */
    GroupingPlan(Aggregate finest, List<Set<Column>> sets, Ids ids) {
        this.finest = finest;
        this.sets = sets;
        this.ids = ids;
        this.mergeable = finest.calls().stream().noneMatch(AggregateCall::distinct);
        finest.keys().forEach(key -> keyOutputs.put(key, ids.copy(key)));
    }

    Column outputOf(Column key) {
        return Objects.requireNonNull(keyOutputs.get(key));
    }

    void addGrouping(Column output, List<Column> keys) {
        groupings.put(output, keys);
    }

    Plan build() {
        Map<Column, Column> own =
                finest.input().output().stream().collect(Collectors.toMap(column -> column, column -> column));
        Node rows = new Node(ids.next(), finest.input(), own, List.of());
        Set<Column> all = Set.copyOf(finest.keys());
        Map<Set<Column>, Node> nodes = new LinkedHashMap<>();
        if (mergeable) {
            nodes.put(all, aggregate(rows, all, false));
        }
        for (Set<Column> set : sets.stream()
                .sorted(Comparator.comparingInt(keys -> -keys.size()))
                .toList()) {
            if (!nodes.containsKey(set)) {
                nodes.put(set, aggregate(read(mergeable ? parent(set, nodes) : rows), set, mergeable));
            }
        }
        List<Branch> branches = new ArrayList<>();
        for (Set<Column> set : sets) {
            Node node = Objects.requireNonNull(nodes.get(set));
            branches.add(branch(node.isShared || Collections.frequency(sets, set) > 1 ? read(node) : node, set));
        }
        List<Column> output = new ArrayList<>(keyOutputs.values());
        finest.calls().forEach(call -> output.add(call.output()));
        output.addAll(groupings.keySet());
        Plan plan = new Plan.Union(List.copyOf(output), List.copyOf(branches));
        for (Node node :
                Stream.concat(Stream.of(rows), nodes.values().stream()).toList().reversed()) {
            plan = node.isShared ? new Plan.MaterializedCte(node.id, node.plan, plan) : plan;
        }
        return plan;
    }

    /** The nodes come in order of falling size, and the first has all keys. */
    private Node parent(Set<Column> set, Map<Set<Column>, Node> nodes) {
        return nodes.entrySet().stream()
                .limit(sets.size() <= MAX_CASCADING_SETS ? Long.MAX_VALUE : 1)
                .filter(entry -> entry.getKey().containsAll(set))
                .toList()
                .getLast()
                .getValue();
    }

    private Node read(Node node) {
        node.isShared = true;
        List<Column> sources = ColumnList.of(node.plan.output());
        List<Column> copies = sources.stream().map(ids::copy).toList();
        UnaryOperator<Column> copy = column -> copies.get(sources.indexOf(column));
        Map<Column, Column> names = new HashMap<>(node.names);
        names.replaceAll((unused, column) -> copy.apply(column));
        return new Node(
                node.id,
                new Plan.CteScan(node.id, sources, copies),
                names,
                node.states.stream().map(copy).toList());
    }

    /** Gives both values and states. The optimizer drops those that nothing reads. */
    private Node aggregate(Node input, Set<Column> set, boolean fromStates) {
        List<Column> keys = finest.keys().stream().filter(set::contains).toList();
        Map<Column, Column> names = new HashMap<>();
        keys.forEach(key -> names.put(key, input.name(key)));
        List<AggregateCall> calls = new ArrayList<>();
        List<Column> states = new ArrayList<>();
        for (int index = 0; index < finest.calls().size(); index++) {
            AggregateCall call = finest.calls().get(index);
            BoundAggregate function = call.function();
            List<Column> arguments = fromStates
                    ? List.of(input.states.get(index))
                    : call.arguments().stream().map(input::name).toList();
            Column filter = fromStates || call.filter() == null ? null : input.name(call.filter());
            Column value = ids.copy(call.output());
            names.put(call.output(), value);
            calls.add(new AggregateCall(
                    value, fromStates ? function.merging() : function, arguments, call.distinct(), filter));
            if (mergeable) {
                states.add(ids.column("state", Type.BLOB));
                calls.add(new AggregateCall(
                        states.getLast(),
                        fromStates ? function.combining() : function.partial(),
                        arguments,
                        false,
                        filter));
            }
        }
        return new Node(
                ids.next(),
                new Aggregate(input.plan, keys.stream().map(input::name).toList(), calls),
                names,
                states);
    }

    private Branch branch(Node node, Set<Column> set) {
        ProjectionBuilder projection = new ProjectionBuilder(node.plan, ids);
        List<Column> columns = new ArrayList<>();
        for (Column key : finest.keys()) {
            columns.add(
                    projection.add(set.contains(key) ? node.name(key) : Expressions.nullOf(key.type()), key.name()));
        }
        finest.calls()
                .forEach(call -> columns.add(
                        projection.add(node.name(call.output()), call.output().name())));
        groupings.forEach((output, keys) -> {
            long bits =
                    keys.stream().mapToLong(key -> set.contains(key) ? 0 : 1).reduce(0, (high, low) -> 2 * high + low);
            columns.add(projection.add(new Expression.Constant(Value.of(bits)), output.name()));
        });
        return new Branch(projection.build(), List.copyOf(columns));
    }
}
