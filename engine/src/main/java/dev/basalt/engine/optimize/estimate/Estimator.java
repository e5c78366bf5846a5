package dev.basalt.engine.optimize.estimate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Estimates plan nodes from their sources' statistics, each node once. Every output column has an estimate. */
public final class Estimator {
    private static final double UNSEEN_SHARE_ROWS = 1000;

    /** A guess at the length of a list. */
    private static final double ELEMENTS = 10;

    /** A guess at the depth of a recursion. */
    private static final double ROUNDS = 10;

    private final IdentityHashMap<Plan, Estimate> known = new IdentityHashMap<>();
    private final Map<Integer, Estimate> shares = new HashMap<>();
    private final Set<Expression> prefiltered = new HashSet<>();

    /** Leaves out each condition whose prefilter is here or below, so that its selectivity is not counted twice. */
    public List<Expression> withoutRechecks(List<Expression> conditions) {
        for (Expression condition : conditions) {
            if (condition instanceof Expression.Prefilter filter) {
                prefiltered.add(filter.condition());
            }
        }
        return prefiltered.isEmpty()
                ? conditions
                : conditions.stream()
                        .filter(condition -> !prefiltered.contains(condition))
                        .toList();
    }

    public double rows(Plan plan) {
        return of(plan).rows();
    }

    public Estimate of(Plan plan) {
        Estimate estimate = known.get(plan);
        if (estimate == null) {
            TaskContext.checkpoint();
            estimate = compute(plan);
            known.put(plan, estimate);
        }
        return estimate;
    }

    /**
     * Estimates a plan's materialized and recursive CTEs in advance, for a pass that works from the leaves up and so meets their
     * scans first.
     */
    public Estimator knowing(Plan plan) {
        if (Plans.contains(plan, node -> node instanceof Plan.MaterializedCte || node instanceof Plan.Recursion)) {
            of(plan);
        }
        return this;
    }

    /** A function of one column has at most that column's distinct values. */
    public static ColumnEstimate of(Expression expression, Estimate input) {
        if (expression instanceof Column column) {
            return input.column(column);
        }
        if (expression instanceof Expression.Cast cast) {
            return of(cast.input(), input);
        }
        List<Column> columns = Expressions.firstColumns(expression, 2);
        if (columns.size() > 1 || Expressions.isVolatile(expression)) {
            return ColumnEstimate.unknown(input.rows());
        }
        ColumnEstimate source = columns.isEmpty() ? ColumnEstimate.unknown(1) : input.column(columns.getFirst());
        return new ColumnEstimate(source.domain(), source.distinct(), source.tableRows(), Double.NaN, Double.NaN, true);
    }

    private Estimate compute(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> {
                double rows = scan.source().rowCount();
                Estimate table = estimate(
                        rows,
                        scan.output(),
                        column ->
                                ColumnEstimate.of(scan.source().statistics(scan.fieldOf(column)), column.type(), rows));
                yield Selectivity.filter(table, withoutRechecks(scan.filters()));
            }
            case Plan.Values values -> unknown(values.rows().size(), values.output());
            case Plan.Filter filter ->
                Selectivity.filter(of(filter.input()), withoutRechecks(Expressions.conjuncts(filter.condition())));
            case Plan.Project project -> {
                Estimate input = of(project.input());
                yield new Estimate(input.rows(), column -> {
                    Expression definition = project.definition(column);
                    return definition == null ? null : of(definition, input);
                });
            }
            case Plan.Join join -> {
                Estimate joined =
                        JoinSize.of(join.kind(), of(join.left()), of(join.right()), withoutRechecks(join.conditions()));
                // Without the test of its output, a column that the join lacks would be sought in every join below it.
                yield estimate(joined.rows(), join.output(), join.mark() == null ? joined::find : joined::column);
            }
            case Plan.Aggregate aggregate -> {
                Estimate input = of(aggregate.input());
                Estimate groups = input.withRows(groups(input, aggregate.keys()));
                yield estimate(groups.rows(), aggregate.output(), groups::column);
            }
            case Plan.Unnest unnest -> {
                Estimate rows = of(unnest.input()).withRows(rows(unnest.input()) * ELEMENTS);
                yield estimate(rows.rows(), unnest.output(), rows::column);
            }
            case Plan.Sort sort -> of(sort.input());
            case Plan.Write write -> unknown(write.count() == null ? rows(write.input()) : 1, write.output());
            case Plan.Limit limit -> atMost(of(limit.input()), (double) limit.limit());
            case Plan.TopN top -> atMost(of(top.input()), (double) top.limit());
            case Plan.GroupLimit limit ->
                atMost(of(limit.input()), groups(of(limit.input()), limit.groups()) * limit.limit());
            case Plan.Window window -> {
                Estimate input = of(window.input());
                yield estimate(input.rows(), window.output(), input::column);
            }
            case Plan.Recursion recursion -> {
                Estimate first = unknown(rows(recursion.anchor().plan()), recursion.output());
                shares.put(recursion.id(), unknown(first.rows(), recursion.roundColumns()));
                shares.put(recursion.recurringId(), first.withRows(ROUNDS * first.rows()));
                yield unknown(first.rows() + ROUNDS * rows(recursion.step().plan()), recursion.output());
            }
            case Plan.Union union -> union(union);
            case Plan.MaterializedCte share -> {
                shares.put(share.id(), of(share.definition()));
                yield of(share.body());
            }
            case Plan.CteScan scan -> {
                Estimate source = shares.getOrDefault(scan.id(), new Estimate(UNSEEN_SHARE_ROWS, column -> null));
                yield estimate(
                        source.rows(),
                        scan.output(),
                        column -> source.column(scan.sources().get(scan.output().indexOf(column))));
            }
        };
    }

    /** Branches mostly draw from the same values, so a column is as in the largest one. */
    private Estimate union(Plan.Union union) {
        Plan.Branch largest = union.branches().getFirst();
        double rows = 0;
        for (Plan.Branch branch : union.branches()) {
            rows += rows(branch.plan());
            largest = rows(branch.plan()) > rows(largest.plan()) ? branch : largest;
        }
        Estimate source = of(largest.plan());
        Map<Column, Column> renaming = Plans.renaming(union, largest);
        return estimate(rows, union.output(), column -> source.column(renaming.getOrDefault(column, column)));
    }

    private static double groups(Estimate input, List<Column> keys) {
        double combinations =
                keys.stream().mapToDouble(key -> input.column(key).distinct()).reduce(1, (one, other) -> one * other);
        return Math.min(input.rows(), combinations);
    }

    private static Estimate atMost(Estimate input, double rows) {
        return input.withRows(Math.min(input.rows(), rows));
    }

    private static Estimate unknown(double rows, List<Column> columns) {
        return estimate(rows, columns, column -> ColumnEstimate.unknown(Math.max(rows, 1)));
    }

    private static Estimate estimate(
            double rows, List<Column> columns, Function<Column, @Nullable ColumnEstimate> estimates) {
        return new Estimate(rows, column -> columns.contains(column) ? estimates.apply(column) : null);
    }
}
