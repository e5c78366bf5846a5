package dev.basalt.engine.plan;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Branch;
import dev.basalt.engine.plan.Plan.CteScan;
import dev.basalt.engine.plan.Plan.Filter;
import dev.basalt.engine.plan.Plan.GroupLimit;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.Limit;
import dev.basalt.engine.plan.Plan.Mark;
import dev.basalt.engine.plan.Plan.MaterializedCte;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plan.Recursion;
import dev.basalt.engine.plan.Plan.Scan;
import dev.basalt.engine.plan.Plan.Sort;
import dev.basalt.engine.plan.Plan.TopN;
import dev.basalt.engine.plan.Plan.Unary;
import dev.basalt.engine.plan.Plan.Union;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.plan.Plan.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds, walks and rewrites plans. */
public final class Plans {
    private Plans() {}

    /** The input under a filter, or the input itself where there is no condition. */
    public static Plan filter(Plan input, Collection<Expression> conditions) {
        return conditions.isEmpty() ? input : new Filter(input, Expressions.and(conditions));
    }

    /** The input with further columns, or the input itself where there are none. */
    public static Plan extend(Plan input, List<Assignment> added) {
        if (added.isEmpty()) {
            return input;
        }
        List<Assignment> assignments = new ArrayList<>();
        input.output().forEach(column -> assignments.add(Assignment.identity(column)));
        assignments.addAll(added);
        return new Project(input, List.copyOf(assignments));
    }

    /** Only the given columns of the input. */
    public static Plan keep(Plan input, Collection<Column> columns) {
        return new Project(
                input, columns.stream().distinct().map(Assignment::identity).toList());
    }

    public static List<Plan> inputs(Plan plan) {
        TaskContext.checkpoint();
        return switch (plan) {
            case Scan scan -> List.of();
            case Values values -> List.of();
            case CteScan sharedScan -> List.of();
            case Unary unary -> List.of(unary.input());
            case Join join -> List.of(join.left(), join.right());
            case Union union -> union.branches().stream().map(Branch::plan).toList();
            case MaterializedCte share -> List.of(share.definition(), share.body());
            case Recursion recursion ->
                List.of(recursion.anchor().plan(), recursion.step().plan());
        };
    }

    /** The node with each input replaced, in the order of {@link #inputs}. */
    public static Plan mapInputs(Plan plan, UnaryOperator<Plan> map) {
        TaskContext.checkpoint();
        return switch (plan) {
            case Scan scan -> plan;
            case Values values -> plan;
            case CteScan sharedScan -> plan;
            case Unary unary -> withInput(unary, map.apply(unary.input()));
            case Join join -> join.with(map.apply(join.left()), map.apply(join.right()), join.conditions());
            case Recursion(
                    int id,
                    int recurringId,
                    List<Column> output,
                    Branch anchor,
                    Branch step,
                    boolean distinct,
                    Plan.Keying keying) ->
                new Recursion(
                        id,
                        recurringId,
                        output,
                        new Branch(map.apply(anchor.plan()), anchor.columns()),
                        new Branch(map.apply(step.plan()), step.columns()),
                        distinct,
                        keying);
            case MaterializedCte share ->
                new MaterializedCte(share.id(), map.apply(share.definition()), map.apply(share.body()));
            case Union union ->
                new Union(
                        union.output(),
                        union.branches().stream()
                                .map(branch -> new Branch(map.apply(branch.plan()), branch.columns()))
                                .toList());
        };
    }

    public static Plan withInput(Unary plan, Plan input) {
        return switch (plan) {
            case Filter filter -> new Filter(input, filter.condition());
            case Project project -> new Project(input, project.assignments(), project.cached());
            case Aggregate aggregate -> new Aggregate(input, aggregate.keys(), aggregate.calls(), aggregate.filters());
            case Plan.Unnest unnest ->
                new Plan.Unnest(input, unnest.lists(), unnest.elements(), unnest.ordinal(), unnest.outer());
            case Sort sort -> new Sort(input, sort.keys());
            case Plan.Write write -> new Plan.Write(input, write.change(), write.returned(), write.count());
            case Limit limit -> new Limit(input, limit.limit(), limit.offset());
            case TopN top -> new TopN(input, top.keys(), top.limit(), top.offset(), top.filter());
            case GroupLimit limit ->
                new GroupLimit(input, limit.groups(), limit.keys(), limit.limit(), limit.offset(), limit.ties());
            case Window window -> new Window(input, window.partition(), window.order(), window.calls());
        };
    }

    /** Applies a rewrite to every node, inputs first. */
    public static Plan rewriteUp(Plan plan, UnaryOperator<Plan> rewrite) {
        return rewrite.apply(mapInputs(plan, input -> rewriteUp(input, rewrite)));
    }

    /** Whether the node or any below it passes the test. */
    public static boolean contains(Plan plan, Predicate<Plan> test) {
        return test.test(plan) || inputs(plan).stream().anyMatch(input -> contains(input, test));
    }

    /** Whether a run that was given up leaves no trace: it has used up no source's rows, and called nothing that may have an effect. */
    public static boolean isRepeatable(Plan plan) {
        return !contains(
                plan,
                node -> (node instanceof Plan.Scan scan && !scan.source().isRepeatable())
                        || expressions(node).stream().anyMatch(Expressions::isVolatile));
    }

    /** Whether the plan is a write, or has one among the materialized CTEs at its top. */
    public static boolean writes(Plan plan) {
        Plan node = plan;
        while (node instanceof MaterializedCte cte) {
            if (writes(cte.definition())) {
                return true;
            }
            node = cte.body();
        }
        return node instanceof Plan.Write;
    }

    /** The node and all below it, each before its inputs. */
    public static Stream<Plan> nodes(Plan plan) {
        Stream.Builder<Plan> nodes = Stream.builder();
        addNodes(plan, nodes);
        return nodes.build();
    }

    /** The rows of all the tables that the plan scans. */
    public static long scannedRows(Plan plan) {
        return (long) nodes(plan)
                .mapToDouble(node ->
                        node instanceof Scan scan ? (double) scan.source().rowCount() : 0)
                .sum();
    }

    /** Whether running the plan twice could give different rows: it has a volatile function, a limit or a window. */
    public static boolean isIndeterminate(Plan plan) {
        return contains(
                plan,
                node -> node instanceof Limit
                        || node instanceof TopN
                        || node instanceof GroupLimit
                        || node instanceof Window
                        || expressions(node).stream().anyMatch(Expressions::isVolatile));
    }

    /** Everything that the node itself reads: its expressions, and the columns that it names directly. */
    public static List<Expression> expressions(Plan plan) {
        List<Expression> all = new ArrayList<>();
        switch (plan) {
            case Scan scan -> all.addAll(scan.filters());
            case Values values -> values.rows().forEach(all::addAll);
            case Filter filter -> all.add(filter.condition());
            case Project project -> project.assignments().forEach(assignment -> all.add(assignment.expression()));
            case Join join -> {
                all.addAll(join.conditions());
                if (join.mark() != null) {
                    all.add(join.mark().test());
                }
            }
            case Aggregate aggregate -> {
                all.addAll(aggregate.keys());
                aggregate.calls().forEach(call -> all.addAll(call.inputs()));
            }
            case Plan.Unnest unnest -> all.addAll(unnest.lists());
            case Sort sort -> sort.keys().forEach(key -> all.add(key.column()));
            case TopN top -> top.keys().forEach(key -> all.add(key.column()));
            case GroupLimit limit -> {
                all.addAll(limit.groups());
                limit.keys().forEach(key -> all.add(key.column()));
            }
            case Union union -> union.branches().forEach(branch -> all.addAll(branch.columns()));
            case Window window -> {
                all.addAll(window.partition());
                window.order().forEach(key -> all.add(key.column()));
                window.calls().forEach(call -> all.addAll(call.inputs()));
            }
            case Recursion recursion -> {
                all.addAll(recursion.anchor().columns());
                all.addAll(recursion.step().columns());
            }
            case Plan.Write write -> {
                all.addAll(write.change().expressions());
                all.addAll(write.returned());
            }
            case Limit unused -> {}
            case MaterializedCte share -> {}
            case CteScan sharedScan -> {}
        }
        return all;
    }

    /** The node with its own expressions replaced. Columns that it names directly, such as keys, stay. */
    public static Plan mapExpressions(Plan plan, UnaryOperator<Expression> map) {
        return switch (plan) {
            case Scan scan -> scan.withFilters(Expressions.mapAll(scan.filters(), map));
            case Values values ->
                new Values(
                        values.output(),
                        values.rows().stream()
                                .map(row -> Expressions.mapAll(row, map))
                                .toList());
            case Plan.Unnest unnest ->
                new Plan.Unnest(
                        unnest.input(),
                        Expressions.mapAll(unnest.lists(), map),
                        unnest.elements(),
                        unnest.ordinal(),
                        unnest.outer());
            case Filter filter -> new Filter(filter.input(), map.apply(filter.condition()));
            case Project project ->
                new Project(
                        project.input(),
                        project.assignments().stream()
                                .map(old -> new Assignment(old.column(), map.apply(old.expression())))
                                .toList());
            case Join join -> {
                Mark mark = join.mark();
                yield new Join(
                        join.kind(),
                        join.left(),
                        join.right(),
                        Expressions.mapAll(join.conditions(), map),
                        mark == null ? null : new Mark(mark.column(), map.apply(mark.test())),
                        join.filters());
            }
            case Aggregate aggregate -> plan;
            case Plan.Write write -> plan;
            case Sort sort -> plan;
            case Limit limit -> plan;
            case TopN topN -> plan;
            case GroupLimit groupLimit -> plan;
            case Window window -> plan;
            case Recursion recursion -> plan;
            case Union union -> plan;
            case MaterializedCte share -> plan;
            case CteScan sharedScan -> plan;
        };
    }

    /** For each column of a union, the one that feeds it in a branch. */
    public static Map<Column, Column> renaming(Union union, Branch branch) {
        Map<Column, Column> renaming = new HashMap<>();
        for (int index = 0; index < union.output().size(); index++) {
            renaming.put(union.output().get(index), branch.columns().get(index));
        }
        return renaming;
    }

    /** The columns of a share's definition that the shared scans in this plan read. */
    public static Set<Column> sharedColumns(Plan plan, int shareId) {
        Set<Column> columns = new LinkedHashSet<>();
        addNodes(plan, node -> {
            if (node instanceof CteScan scan && scan.id() == shareId) {
                columns.addAll(scan.sources());
            }
        });
        return columns;
    }

    /** The columns that the plan reads and does not define: those of an outer query. */
    public static Set<Column> outerColumns(Plan plan) {
        Set<Column> outer = new LinkedHashSet<>(Expressions.columns(expressions(plan)));
        List<Plan> inputs = inputs(plan);
        inputs.forEach(input -> outer.addAll(outerColumns(input)));
        if (!outer.isEmpty()) {
            (plan instanceof Scan ? List.of(plan) : inputs).forEach(input -> removeOutput(input, outer));
        }
        return outer;
    }

    private static void addNodes(Plan plan, Consumer<Plan> nodes) {
        nodes.accept(plan);
        inputs(plan).forEach(input -> addNodes(input, nodes));
    }

    private static void removeOutput(Plan plan, Set<Column> columns) {
        List<Column> output = plan.output();
        if (output.size() < columns.size()) {
            output.forEach(columns::remove);
        } else {
            columns.removeIf(output::contains);
        }
    }
}
