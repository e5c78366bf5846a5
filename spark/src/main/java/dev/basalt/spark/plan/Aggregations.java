package dev.basalt.spark.plan;

import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Distributes an aggregation: each task aggregates its own rows, and their states meet after an exchange by the keys. */
final class Aggregations {
    /** With fewer groups than this per task, partitioning the rows by their keys alone would leave tasks idle. */
    private static final int GROUPS_PER_TASK = 64;

    private final Exchanges exchanges;
    private final Ids ids;
    private final Plan.Aggregate aggregate;

    /** Each call in the form that takes the rows of the step so far. */
    private final List<Call> calls;

    /** @param state the column that holds what has been aggregated so far, if anything has */
    private record Call(AggregateCall whole, @Nullable Column state) {
        /**
         * Whether this is {@code min} or {@code max}. Their partial results can be aggregated by the same function again, so they
         * need no state.
         */
        boolean isExtreme() {
            return whole.function().has(Trait.MINIMUM) || whole.function().has(Trait.MAXIMUM);
        }

        AggregateCall step(Column output, boolean last) {
            BoundAggregate function = whole.function();
            if (state == null) {
                return new AggregateCall(
                        output,
                        last || isExtreme() ? function : function.partial(),
                        whole.arguments(),
                        whole.distinct(),
                        whole.filter());
            }
            return new AggregateCall(
                    output,
                    isExtreme() ? function : last ? function.merging() : function.combining(),
                    List.of(state),
                    false,
                    null);
        }
    }

    Aggregations(Exchanges exchanges, Ids ids, Plan.Aggregate aggregate) {
        this.exchanges = exchanges;
        this.ids = ids;
        this.aggregate = aggregate;
        this.calls = new ArrayList<>(
                aggregate.calls().stream().map(call -> new Call(call, null)).toList());
    }

    Fragment plan(Fragment input) {
        List<Column> keys = aggregate.keys();
        if (input.keepsTogether(keys)) {
            return input.under(aggregate);
        }
        if (Sizes.rows(Plans.withInput(aggregate, input.plan()))
                > exchanges.options().localRows()) {
            Fragment ranged = exchanges.clustering().together(input, keys);
            if (ranged.keepsTogether(keys)) {
                return ranged.under(aggregate);
            }
        }
        if (takesSortedRows()) {
            return exchanges
                    .gather(input, Expressions.columns(Plans.expressions(aggregate)))
                    .under(aggregate);
        }
        Fragment partial = aggregate.calls().stream().anyMatch(AggregateCall::distinct)
                ? withDistinct(input)
                : step(input, keys, aggregateCall -> true);
        List<Integer> bounds = Determinism.mayVary(aggregate.input()) ? List.of() : aggregate.filters();
        Fragment met = exchanges.below(bounds, () -> group(partial, keys));
        return met.then(new Plan.Aggregate(
                met.plan(),
                keys,
                calls.stream().map(call -> call.step(call.whole.output(), true)).toList()));
    }

    /**
     * Each task first drops its duplicates. If the groups are few and all distinct calls have the same arguments, the rows are
     * partitioned by those too: no value is then in two tasks, so the tasks' states can be merged.
     */
    private Fragment withDistinct(Fragment input) {
        List<AggregateCall> distinct =
                aggregate.calls().stream().filter(AggregateCall::distinct).toList();
        Fragment unique = step(
                input, keysAnd(distinct.stream().flatMap(call -> call.inputs().stream())), call -> !call.distinct());
        List<Column> arguments = distinct.getFirst().arguments();
        long groups = Sizes.rows(Plans.withInput(aggregate, input.plan()));
        if (groups >= (long) GROUPS_PER_TASK * exchanges.options().partitions()
                || !distinct.stream().allMatch(call -> call.arguments().equals(arguments))) {
            return unique;
        }
        return step(group(unique, keysAnd(arguments.stream())), aggregate.keys(), aggregateCall -> true);
    }

    /** Aggregates some of the calls within each task. */
    private Fragment step(Fragment input, List<Column> keys, Predicate<AggregateCall> chosen) {
        List<AggregateCall> steps = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            Call call = calls.get(i);
            if (chosen.test(call.whole)) {
                Column state = call.isExtreme()
                        ? ids.copy(call.whole.output())
                        : ids.column(call.whole.output().name(), Type.BLOB);
                steps.add(call.step(state, false));
                calls.set(i, new Call(call.whole, state));
            }
        }
        return input.then(new Plan.Aggregate(input.plan(), keys, steps, aggregate.filters()));
    }

    private Fragment group(Fragment input, List<Column> keys) {
        return exchanges.group(input, Set.copyOf(input.plan().output()), keys);
    }

    private List<Column> keysAnd(Stream<Column> more) {
        return Stream.concat(aggregate.keys().stream(), more).distinct().toList();
    }

    private boolean takesSortedRows() {
        Plan source = aggregate.input();
        while (source instanceof Plan.Project || source instanceof Plan.Filter) {
            source = ((Plan.Unary) source).input();
        }
        return source instanceof Plan.Sort
                && aggregate.calls().stream().anyMatch(call -> call.function().has(Trait.ORDER_SENSITIVE));
    }
}
