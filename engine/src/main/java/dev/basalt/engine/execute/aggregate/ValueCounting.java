package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.project.StreamingOperators;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Functions;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a call such as {@code histogram} each value once, with its count. A grouping counts far quicker than a table in each state does.
 * {@code mode} then needs no table at all: it is the value of the highest rank, by count and then by the earliest row.
 */
final class ValueCounting {
    /** Several threads share an input of this size, so the order in which an aggregate sees its rows is open anyway. */
    private static final int LEAST_ROWS = 1 << 19;

    private final Plan.Aggregate plan;
    private final QueryContext context;
    private final Column count;

    /** A row's number among those of its task, the least of those for a value, and the rank that is made of that and the count. */
    private final Column number;

    private final Column firstNumber;
    private final Column rank;
    private boolean ranks;

    ValueCounting(Plan.Aggregate plan, QueryContext context) {
        this.plan = plan;
        this.context = context;
        this.count = context.temporaryColumn(Type.BIGINT);
        this.number = context.temporaryColumn(Type.BIGINT);
        this.firstNumber = context.temporaryColumn(Type.BIGINT);
        this.rank = context.temporaryColumn(Type.HUGEINT);
    }

    /** The call that takes counted values, or the same one if it should take rows. */
    AggregateCall rewrite(AggregateCall call) {
        if (!call.function().has(Trait.TAKES_COUNTS)
                || call.distinct()
                || !call.arguments().getFirst().type().isOwnKey()
                || context.estimatedRows(plan.input()) < LEAST_ROWS) {
            return call;
        }
        if (!call.function().has(Trait.ORDER_SENSITIVE)) {
            return new AggregateCall(
                    call.output(),
                    call.function(),
                    Stream.concat(call.arguments().stream(), Stream.of(count)).toList(),
                    false,
                    call.filter());
        }
        if (!Functions.plays(call.function().signature().name(), Role.MODE)
                || Plans.contains(plan.input(), node -> node instanceof Plan.Sort || node instanceof Plan.TopN)) {
            return call;
        }
        ranks = true;
        return aggregate(call.output(), "arg_max", List.of(call.arguments().getFirst(), rank), call.filter());
    }

    boolean makes(Column column) {
        return column.equals(count) || column.equals(rank);
    }

    boolean feeds(AggregateCall call) {
        return call.arguments().stream().anyMatch(this::makes);
    }

    /** What the grouping by value must compute for some rewritten calls. */
    List<AggregateCall> callsFor(List<AggregateCall> fed) {
        List<AggregateCall> calls = new ArrayList<>();
        if (fed.stream().anyMatch(this::feeds)) {
            calls.add(aggregate(count, "count", List.of(), null));
        }
        if (fed.stream().anyMatch(call -> call.arguments().contains(rank))) {
            calls.add(aggregate(firstNumber, "min", List.of(number), null));
        }
        return calls;
    }

    /** Adds the rows' numbers, if a rewritten call needs them. */
    Flow numberRows(Flow rows, Profile profile) {
        int width = rows.layout().size();
        return !ranks
                ? rows
                : StreamingOperators.map(
                        rows,
                        profile.timeOnly(),
                        Stream.concat(rows.layout().stream(), Stream.of(number)).toList(),
                        () -> new Numbering(width));
    }

    /** Adds the rank to the groups by value, if they have what it is made of. */
    Flow rank(Flow groups, Profile profile) {
        if (!groups.layout().contains(firstNumber)) {
            return groups;
        }
        Expression scaled = Expressions.call(
                "*",
                Expressions.cast(count, Type.HUGEINT),
                new Expression.Constant(Value.ofBits(Type.HUGEINT, Long.MAX_VALUE)));
        List<Plan.Assignment> columns = new ArrayList<>(
                groups.layout().stream().map(Plan.Assignment::identity).toList());
        columns.add(
                new Plan.Assignment(rank, Expressions.call("-", scaled, Expressions.cast(firstNumber, Type.HUGEINT))));
        return StreamingOperators.project(groups, profile.timeOnly(), columns);
    }

    private static AggregateCall aggregate(
            Column output, String name, List<Column> arguments, @Nullable Column filter) {
        return new AggregateCall(
                output,
                Functions.aggregate(
                        name,
                        arguments.stream()
                                .map(argument -> Argument.of(argument.type()))
                                .toList()),
                arguments,
                false,
                filter);
    }

    private static final class Numbering implements UnaryOperator<Batch> {
        private final LongVector numbers = new LongVector(new long[0]);
        private final Batch output;
        private long next;

        Numbering(int width) {
            this.output = new Batch(width + 1);
        }

        @Override
        public Batch apply(Batch input) {
            numbers.reset(input.size());
            long[] values = numbers.values();
            long first = next;
            for (int row = 0; row < input.size(); row++) {
                values[row] = first + row;
            }
            next += input.size();
            for (int column = 0; column < output.width() - 1; column++) {
                output.setColumn(column, input.column(column));
            }
            output.setColumn(output.width() - 1, numbers);
            return output.setSize(input.size());
        }
    }
}
