package dev.basalt.engine.optimize.aggregate;

import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.type.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates below joins where that leaves far fewer rows to join. The lower aggregation groups by the columns that anything
 * above it reads. A state that matches several rows is merged as many times, so no key need be unique.
 *
 * <pre>{@code
 * Aggregate(sum(x) by name, Join(k = id, facts, names))
 *   =>   Aggregate(final_sum(s) by name, Join(k = id, Aggregate(s := partial_sum(x) by k, facts), names))
 * }</pre>
 */
public final class EagerAggregation {
    private static final int LEAST_ROWS_PER_GROUP = 16;
    private static final int MOST_GROUPS_PER_UPPER_GROUP = 4;

    /**
     * The rule applies only if the joins keep at least this fraction of the rows. More selective joins already remove rows in the
     * scan, by their dynamic filters.
     */
    private static final double LEAST_JOINED_SHARE = 0.1;

    /** More groups would not stay in the cache.  */
    private static final int MOST_GROUPS = 1 << 16;

    /** Strings are slower to group by, and their number is less certain. */
    private static final int MOST_GROUPS_OF_WIDE_KEYS = 1 << 12;

    /** The search down a chain of joins stops once the operators above need more than this many columns. */
    private static final int MOST_READ_COLUMNS = 128;

    private final Aggregate aggregate;
    private final Estimator estimator;

    /** How the calls' inputs and the keys are computed from the joined rows. */
    private final List<Assignment> inputs;

    private final List<Assignment> keys;
    private final Set<Column> inputSources;
    private final List<AggregateCall> lower = new ArrayList<>();
    private final List<AggregateCall> upper = new ArrayList<>();

    private EagerAggregation(Aggregate aggregate, Estimator estimator) {
        this.aggregate = aggregate;
        this.estimator = estimator;
        this.inputs = definitions(aggregate.calls().stream().flatMap(call -> call.inputs().stream()));
        this.keys = definitions(aggregate.keys().stream());
        this.inputSources = sources(inputs);
    }

    public static Plan apply(Plan plan, Ids ids) {
        Estimator estimator = new Estimator().knowing(plan);
        return Plans.rewriteUp(
                plan,
                node -> node instanceof Aggregate aggregate
                                && joined(aggregate) instanceof Join
                                && aggregate.calls().stream().allMatch(EagerAggregation::canSplit)
                        ? new EagerAggregation(aggregate, estimator).rewrite(ids)
                        : node);
    }

    private static Plan joined(Aggregate aggregate) {
        return aggregate.input() instanceof Project project ? project.input() : aggregate.input();
    }

    private static boolean canSplit(AggregateCall call) {
        return !call.distinct()
                && !call.function().has(Trait.ORDER_SENSITIVE)
                && call.function().newAccumulator().hasPlainState();
    }

    private Plan rewrite(Ids ids) {
        // The inputs will be computed for rows that the joins would have removed, and the keys once per lower group.
        if (inputs.stream().map(Assignment::expression).anyMatch(Expressions::canFail)
                || Stream.concat(inputs.stream(), keys.stream())
                        .map(Assignment::expression)
                        .anyMatch(Expressions::isVolatile)) {
            return aggregate;
        }
        for (AggregateCall call : aggregate.calls()) {
            BoundAggregate partial = call.function().partial();
            Column state = ids.column("state", partial.signature().result());
            lower.add(new AggregateCall(state, partial, call.arguments(), false, call.filter()));
            upper.add(new AggregateCall(call.output(), call.function().merging(), List.of(state), false, null));
        }
        Plan pushed = below(joined(aggregate), sources(keys));
        if (pushed == null) {
            return aggregate;
        }
        List<Assignment> computed =
                keys.stream().filter(key -> !key.isIdentity()).toList();
        return new Aggregate(Plans.extend(pushed, computed), aggregate.keys(), upper);
    }

    /**
     * The plan with the lower aggregation as far down in it as pays, or null. {@code read} has the columns that the operators
     * above need.
     */
    private @Nullable Plan below(Plan plan, Set<Column> read) {
        if (!(plan instanceof Join join)
                || read.size() > MOST_READ_COLUMNS
                || Plans.expressions(join).stream().anyMatch(Expressions::isVolatile)) {
            return null;
        }
        boolean left = holdsInputs(
                join.left(), join.kind().outputsLeft() && !join.kind().padsLeft());
        boolean right = holdsInputs(
                join.right(), join.kind().outputsRight() && !join.kind().padsRight());
        if (!left && !right) {
            return null;
        }
        boolean goesLeft = left && (!right || estimator.rows(join.left()) >= estimator.rows(join.right()));
        Plan side = goesLeft ? join.left() : join.right();
        Set<Column> needed = Expressions.columns(Plans.expressions(join));
        needed.addAll(read);
        Plan deeper = below(side, needed);
        Plan changed = deeper != null ? deeper : grouped(side, needed);
        return changed == null
                ? null
                : join.with(goesLeft ? changed : join.left(), goesLeft ? join.right() : changed, join.conditions());
    }

    private boolean holdsInputs(Plan side, boolean passedOnAsItIs) {
        return passedOnAsItIs && side.outputSet().containsAll(inputSources);
    }

    private @Nullable Plan grouped(Plan side, Set<Column> needed) {
        List<Column> groups = side.output().stream().filter(needed::contains).toList();
        if (groups.isEmpty()
                || estimator.rows(joined(aggregate)) < LEAST_JOINED_SHARE * estimator.rows(side)
                || !groups.stream().allMatch(column -> column.type().isOwnKey())) {
            return null;
        }
        List<Assignment> computed =
                inputs.stream().filter(input -> !input.isIdentity()).toList();
        Plan grouped = new Aggregate(Plans.extend(side, computed), groups, lower);
        boolean isNarrow =
                groups.stream().allMatch(column -> column.type().layout().isNarrow());
        double groupCount = estimator.rows(grouped);
        boolean pays = groupCount
                <= Math.min(
                        isNarrow ? MOST_GROUPS : MOST_GROUPS_OF_WIDE_KEYS, estimator.rows(side) / LEAST_ROWS_PER_GROUP);
        return pays || (isNarrow && sparesStrings(groupCount, estimator.rows(side))) ? grouped : null;
    }

    /**
     * Whether the upper aggregation has strings as keys and about as many groups. Each row that it is spared is then worth more, though
     * each call's states must still be merged. Set by TPC-DS's Q4, Q11 and Q47.
     */
    private boolean sparesStrings(double groups, double rows) {
        long strings = aggregate.keys().stream()
                .filter(key -> key.type().layout() == Layout.VIEW)
                .count();
        double leastRows = Math.max(LEAST_ROWS_PER_GROUP / (1.0 + strings), 1.0 + lower.size());
        return (strings > 1 || groups <= MOST_GROUPS)
                && groups <= Math.min(rows / leastRows, MOST_GROUPS_PER_UPPER_GROUP * estimator.rows(aggregate));
    }

    private List<Assignment> definitions(Stream<Column> columns) {
        Map<Column, Assignment> projected = new HashMap<>();
        if (aggregate.input() instanceof Project project) {
            project.assignments().forEach(assignment -> projected.put(assignment.column(), assignment));
        }
        return columns.distinct()
                .map(column -> projected.getOrDefault(column, Assignment.identity(column)))
                .toList();
    }

    private static Set<Column> sources(List<Assignment> assignments) {
        return Expressions.columns(
                assignments.stream().map(Assignment::expression).toList());
    }
}
