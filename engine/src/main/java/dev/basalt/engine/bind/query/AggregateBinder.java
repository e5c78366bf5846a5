package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.expression.CallBinder;
import dev.basalt.engine.bind.expression.Collations;
import dev.basalt.engine.bind.expression.LambdaBinder;
import dev.basalt.engine.bind.scope.PendingColumns;
import dev.basalt.engine.bind.scope.ProjectionBuilder;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Signature;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Constant;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.SharedExpression;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys and aggregates of a block. Expressions are first bound as if there were no groups, with a column for each
 * aggregate. {@link #regroup} then finds the keys in them by structure, and no other column of the rows may be left.
 */
public final class AggregateBinder {
    /** An expression with shared parts is written out, to be matched with a key, up to this size. */
    private static final int MOST_UNSHARED_NODES = 10_000;

    private final Ids ids;
    private final PendingColumns deferred;
    private final Set<Expression> keys = new LinkedHashSet<>();
    private final Map<Call, Column> calls = new LinkedHashMap<>();
    /** The columns of the calls and of the groupings. */
    private final Set<Column> results = new HashSet<>();

    private final Map<Column, Integer> firstUses = new HashMap<>();
    private final Map<Expression, Column> keyColumns = new HashMap<>();
    private final Set<Column> ungrouped = new HashSet<>();

    private final Map<List<Expression>, Column> groupings = new LinkedHashMap<>();
    /** For each collated key, the aggregate that gives one of its group's strings. */
    private final Map<Expression, Column> spellings = new HashMap<>();

    private List<Set<Expression>> sets = List.of();

    private final UnaryOperator<Expression> keyReplacer = Expressions.rewriter(this::replaceKeys);

    /** The key columns by their expressions with shared parts written out. Filled when first needed. */
    private final Map<Expression, Column> unsharedKeys = new HashMap<>();

    public record Call(
            BoundAggregate function,
            List<Expression> arguments,
            boolean distinct,
            @Nullable Expression filter) {
        public List<Expression> inputs() {
            return Stream.concat(arguments.stream(), Stream.ofNullable(filter)).toList();
        }
    }

    public AggregateBinder(Ids ids, PendingColumns deferred) {
        this.ids = ids;
        this.deferred = deferred;
    }

    /** Returns what the rows are grouped by. */
    Expression addKey(Expression key) {
        if (Collations.isCollated(key)) {
            spellings.put(
                    key,
                    add(new Call(
                            Functions.aggregate("any_value", List.of(Argument.of(key.type()))),
                            List.of(key),
                            false,
                            null)));
        }
        keys.add(Collations.key(key));
        return Collations.key(key);
    }

    /** The grouping sets, which are among the keys. One alone is the same as none. */
    void setSets(List<Set<Expression>> all) {
        sets = all;
    }

    /** The column for GROUPING of these expressions, which must turn out to be keys. */
    Column grouping(List<Expression> arguments) {
        return groupings.computeIfAbsent(
                Expressions.mapAll(arguments, this::groupingKey), key -> result("grouping", Type.BIGINT));
    }

    /** An alias gives its item in shared form, whereas the key is the item itself. */
    private Expression groupingKey(Expression argument) {
        Expression key = Collations.key(argument);
        return !keys.contains(key) && argument instanceof SharedExpression shared ? groupingKey(shared.input()) : key;
    }

    Set<Expression> keys() {
        return keys;
    }

    public boolean isKey(Expression expression) {
        return keys.contains(expression) || spellings.containsKey(expression);
    }

    public Column add(Call call) {
        Signature signature = call.function().signature();
        return calls.computeIfAbsent(call, key -> result(signature.name(), signature.result()));
    }

    private Column result(String name, Type type) {
        Column column = ids.column(name, type);
        results.add(column);
        return column;
    }

    boolean isEmpty() {
        return keys.isEmpty() && calls.isEmpty() && groupings.isEmpty();
    }

    public boolean isReadBy(Expression expression) {
        return !(calls.isEmpty() && groupings.isEmpty())
                && deferred.sources(List.of(expression)).stream().anyMatch(results::contains);
    }

    /** Remembers where a column was read outside an aggregate, for the error if it is no key. */
    public void noteUse(Column column, int position) {
        firstUses.putIfAbsent(column, position);
    }

    /** Puts the aggregate, and the projection that feeds it, over the rows. */
    public Plan build(Plan rows) {
        if (!groupings.keySet().stream().allMatch(keys::containsAll)) {
            throw ErrorCode.BINDING.error("the arguments of GROUPING must appear in GROUP BY");
        }
        List<Expression> inputs = new ArrayList<>(keys);
        calls.keySet().forEach(call -> inputs.addAll(call.inputs()));
        Plan input = deferred.attach(rows, inputs);
        ProjectionBuilder projection = new ProjectionBuilder(input, ids);
        List<Column> groups = new ArrayList<>();
        for (Expression key : keys) {
            if (!(key instanceof Constant) || sets.size() > 1) {
                Column column = projection.add(key, "key");
                keyColumns.put(key, column);
                groups.add(column);
            }
        }
        if (groups.isEmpty() && !keys.isEmpty()) {
            // Constants split no group, but with one of them an empty input gives no row.
            groups.add(projection.add(Expressions.TRUE, "key"));
        }
        List<AggregateCall> bound = new ArrayList<>();
        List<UnaryOperator<Plan>> respellings = new ArrayList<>();
        calls.forEach((call, output) ->
                bound.add(feed(call, output, projection, sets.size() > 1 ? List.of() : groups, respellings)));
        Plan fed = projection.build();
        for (UnaryOperator<Plan> respelling : respellings) {
            fed = respelling.apply(fed);
        }
        ungrouped.addAll(input.output());
        Aggregate aggregate = new Aggregate(fed, groups, bound);
        Plan plan;
        if (sets.size() > 1) {
            GroupingPlan several = new GroupingPlan(
                    aggregate,
                    sets.stream().map(set -> Set.copyOf(columnsOf(set))).toList(),
                    ids);
            groupings.forEach((arguments, output) -> several.addGrouping(output, columnsOf(arguments)));
            keyColumns.replaceAll((expression, column) -> several.outputOf(column));
            plan = several.build();
        } else {
            groups.forEach(ungrouped::remove);
            plan = Plans.extend(
                    aggregate,
                    groupings.values().stream()
                            .map(output -> new Plan.Assignment(output, new Constant(Value.of(0L))))
                            .toList());
        }
        deferred.rewrite(keyReplacer);
        return plan;
    }

    private List<Column> columnsOf(Collection<Expression> someKeys) {
        return someKeys.stream()
                .map(key -> Objects.requireNonNull(keyColumns.get(key)))
                .toList();
    }

    /** The expression over the output of {@link #build}, if that was called. */
    Expression regroup(Expression expression, int position) {
        // A constant that is a key of some grouping sets is that key only where it stands alone.
        Expression grouped = keyColumns.containsKey(expression)
                ? keyColumns.get(expression)
                : keyColumns.isEmpty() ? expression : keyReplacer.apply(expression);
        if (ungrouped.isEmpty()) {
            return grouped;
        }
        if (Expressions.size(grouped) <= MOST_UNSHARED_NODES
                && deferred.sources(List.of(grouped)).stream().anyMatch(ungrouped::contains)) {
            grouped = replaceUnsharedKeys(expression);
        }
        for (Column column : deferred.sources(List.of(grouped))) {
            if (ungrouped.contains(column)) {
                String what = deferred.isAttached(column) ? "this expression" : "column \"" + column.name() + "\"";
                throw ErrorCode.BINDING.error(
                        what + " must appear in GROUP BY or be used in an aggregate function",
                        firstUses.getOrDefault(column, position));
            }
        }
        return grouped;
    }

    /** Finds the keys that are spelled out on one side, and use an alias on the other. */
    private Expression replaceUnsharedKeys(Expression expression) {
        if (unsharedKeys.isEmpty()) {
            keyColumns.forEach((key, column) -> {
                if (Expressions.size(key) <= MOST_UNSHARED_NODES) {
                    unsharedKeys.put(Expressions.unshared(key), column);
                }
            });
        }
        UnaryOperator<Expression> replacer =
                Expressions.rewriter((part, parts) -> part instanceof Constant || !unsharedKeys.containsKey(part)
                        ? replaceKeys(part, parts)
                        : unsharedKeys.get(part));
        return Expressions.size(expression) <= MOST_UNSHARED_NODES
                ? replacer.apply(Expressions.unshared(expression))
                : keyReplacer.apply(expression);
    }

    private Expression replaceKeys(Expression expression, UnaryOperator<Expression> parts) {
        if (keyColumns.isEmpty() || expression instanceof Constant) {
            return expression;
        }
        Column spelling = spellings.get(expression);
        if (spelling != null) {
            return CallBinder.choose(
                    new Expression.IsNull(parts.apply(Collations.key(expression))),
                    Expressions.nullOf(spelling.type()),
                    spelling);
        }
        Column key = keyColumns.get(expression);
        if (key != null) {
            return key;
        }
        return expression instanceof Expression.Lambda lambda
                ? LambdaBinder.rewrite(lambda, ids, parts)
                : Expressions.mapChildren(expression, parts);
    }

    /** An aggregate's argument, made unable to fail in the rows that its filter removes. */
    public static Expression guarded(Expression argument, @Nullable Expression filter) {
        return filter != null && Expressions.canFail(argument)
                ? CallBinder.choose(filter, argument, Expressions.nullOf(argument.type()))
                : argument;
    }

    /** For DISTINCT, collated strings that are equal within a group first get one spelling, by a window that joins {@code respellings}. */
    private AggregateCall feed(
            Call call,
            Column output,
            ProjectionBuilder projection,
            List<Column> groups,
            List<UnaryOperator<Plan>> respellings) {
        Expression filter = call.filter();
        List<Column> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            arguments.add(projection.add(guarded(argument, filter), "argument"));
        }
        Column passes = filter == null ? null : projection.add(filter, "filter");
        for (int index = 0; call.distinct() && index < arguments.size(); index++) {
            Optional<Expression> collated = Collations.behind(call.arguments().get(index));
            if (collated.isPresent()) {
                Set<Column> partition = new LinkedHashSet<>(groups);
                partition.add(projection.add(guarded(Collations.key(collated.get()), filter), "key"));
                Stream.ofNullable(passes).forEach(partition::add);
                WindowCall first = new WindowCall(
                        ids.copy(arguments.get(index)),
                        WindowFunction.FIRST_VALUE,
                        null,
                        List.of(arguments.get(index)),
                        false,
                        false,
                        null,
                        List.of(),
                        Frame.PARTITION);
                respellings.add(rows -> new Plan.Window(rows, List.copyOf(partition), List.of(), List.of(first)));
                arguments.set(index, first.output());
            }
        }
        return new AggregateCall(output, call.function(), List.copyOf(arguments), call.distinct(), passes);
    }
}
