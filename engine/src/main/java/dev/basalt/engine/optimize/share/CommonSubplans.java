package dev.basalt.engine.optimize.share;

import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.PlanCopy;
import dev.basalt.engine.plan.Plans;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Computes an aggregation once where a query has it several times, as when a view is used twice. One whose keys are joined is
 * left alone, since no dynamic filter could enter it any more.
 *
 * <pre>{@code Join(Aggregate(t), f(Aggregate(t)))   =>   MaterializedCte(1, Aggregate(t), Join(CteScan(1), f(CteScan(1))))}</pre>
 */
public final class CommonSubplans {
    /** Fewer rows are aggregated again in no more time than sharing takes. */
    private static final int LEAST_SCANNED_ROWS = 50_000;

    /** Comparing takes a copy of each subplan, and so would take quadratic time in a deep nest of them. */
    private static final int MOST_NODES = 64;

    /** Below the id of any column in a plan. */
    private static final int CANONICAL_IDS = Integer.MIN_VALUE;

    private final Ids ids;

    /** Each candidate's copy with ids that depend only on its shape, so that equal subplans have equal copies. */
    private final IdentityHashMap<Plan, Plan> shapes = new IdentityHashMap<>();

    /** The columns that a join's condition reads, and those that they are made from. */
    private final Set<Column> joined = new HashSet<>();

    private final Map<Plan, Integer> occurrences = new HashMap<>();
    private final Map<Plan, Definition> definitions = new LinkedHashMap<>();

    private record Definition(int id, Plan plan) {}

    private CommonSubplans(Ids ids) {
        this.ids = ids;
    }

    public static Plan apply(Plan plan, Ids ids) {
        if (Plans.nodes(plan).filter(Plan.Aggregate.class::isInstance).count() < 2) {
            return plan;
        }
        CommonSubplans rule = new CommonSubplans(ids);
        rule.survey(plan);
        Plan result = rule.share(plan);
        for (Definition definition : rule.definitions.values()) {
            result = new Plan.MaterializedCte(definition.id, definition.plan, result);
        }
        return result;
    }

    /** Notes the candidates in a plan. Returns the number of its nodes, or more than {@link #MOST_NODES} if it must stay where it is. */
    private int survey(Plan plan) {
        // This comes before the inputs, whose own joins do not count.
        boolean isFree = plan instanceof Plan.Aggregate aggregate
                && aggregate.keys().stream().noneMatch(joined::contains);
        noteJoined(plan);
        int nodes = 1;
        for (Plan input : Plans.inputs(plan)) {
            nodes = Math.min(nodes + survey(input), MOST_NODES + 1);
        }
        if (nodes > MOST_NODES || !isMovable(plan)) {
            return MOST_NODES + 1;
        }
        if (isFree && Plans.scannedRows(plan) >= LEAST_SCANNED_ROWS) {
            Plan shape = new PlanCopy(plan, new Ids(CANONICAL_IDS)).plan();
            shapes.put(plan, shape);
            occurrences.merge(shape, 1, Integer::sum);
        }
        return nodes;
    }

    private void noteJoined(Plan node) {
        switch (node) {
            case Plan.Join join -> joined.addAll(Expressions.columns(join.conditions()));
            case Plan.Project project ->
                project.assignments().stream()
                        .filter(assignment -> joined.contains(assignment.column()))
                        .forEach(assignment -> joined.addAll(Expressions.columns(assignment.expression())));
            case Plan.Union union ->
                union.branches()
                        .forEach(branch -> Plans.renaming(union, branch).forEach((column, source) -> {
                            if (joined.contains(column)) {
                                joined.add(source);
                            }
                        }));
            default -> {}
        }
    }

    private static boolean isMovable(Plan node) {
        return !(node instanceof Plan.CteScan)
                && !(node instanceof Plan.Scan scan && !scan.source().isRepeatable())
                && Plans.expressions(node).stream().noneMatch(Expressions::isVolatile);
    }

    private Plan share(Plan plan) {
        Plan shape = shapes.get(plan);
        if (shape == null || occurrences.getOrDefault(shape, 0) < 2) {
            return Plans.mapInputs(plan, this::share);
        }
        Definition definition = definitions.computeIfAbsent(
                shape, unused -> new Definition(ids.next(), new PlanCopy(plan, ids).plan()));
        return new Plan.CteScan(definition.id, definition.plan.output(), plan.output());
    }
}
