package dev.basalt.engine.plan;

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
import dev.basalt.engine.plan.Plan.Scan;
import dev.basalt.engine.plan.Plan.Sort;
import dev.basalt.engine.plan.Plan.TopN;
import dev.basalt.engine.plan.Plan.Union;
import dev.basalt.engine.plan.Plan.Values;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A copy of a plan in which every column and materialized CTE that the plan defines has a new id. */
public final class PlanCopy {
    private final Ids ids;
    private final Map<Column, Column> columns = new HashMap<>();
    private final Map<Integer, Integer> shares = new HashMap<>();
    private final Plan plan;

    public PlanCopy(Plan original, Ids ids) {
        this.ids = ids;
        this.plan = copy(original);
    }

    public Plan plan() {
        return plan;
    }

    /** What the original's columns are called in the copy. */
    public List<Column> renamed(Collection<Column> originals) {
        return originals.stream().map(this::rename).toList();
    }

    private Column rename(Column column) {
        return columns.getOrDefault(column, column);
    }

    private Column define(Column column) {
        Column copy = ids.copy(column);
        columns.put(column, copy);
        return copy;
    }

    private List<Column> defineAll(List<Column> originals) {
        return originals.stream().map(this::define).toList();
    }

    private Plan copy(Plan original) {
        if (original instanceof MaterializedCte share) {
            shares.put(share.id(), ids.next());
        }
        if (original instanceof Plan.Recursion recursion) {
            shares.put(recursion.id(), ids.next());
            shares.put(recursion.recurringId(), ids.next());
            defineAll(recursion.output());
            if (recursion.keying() != null) {
                defineAll(recursion.keying().candidates());
            }
        }
        Plan node = Plans.mapInputs(original, this::copy);
        return Plans.mapExpressions(renameOwnColumns(node), Expressions.substitution(columns::get));
    }

    /** Renames all but the columns inside expressions. */
    private Plan renameOwnColumns(Plan node) {
        return switch (node) {
            case Filter filter -> node;
            case Limit unused -> node;
            case Scan scan -> new Scan(scan.source(), scan.fields(), defineAll(scan.output()), scan.filters());
            case Values values -> new Values(defineAll(values.output()), values.rows());
            case Project project ->
                new Project(
                        project.input(),
                        project.assignments().stream().map(this::copyAssignment).toList());
            case Join join -> {
                Mark mark = join.mark();
                yield mark == null
                        ? join
                        : Join.marking(
                                join.left(),
                                join.right(),
                                join.conditions(),
                                new Mark(define(mark.column()), mark.test()));
            }
            case Aggregate aggregate ->
                new Aggregate(
                        aggregate.input(),
                        renamed(aggregate.keys()),
                        aggregate.calls().stream().map(this::copyCall).toList());
            case Plan.Unnest unnest ->
                new Plan.Unnest(
                        unnest.input(),
                        unnest.lists(),
                        defineAll(unnest.elements()),
                        unnest.ordinal() == null ? null : define(unnest.ordinal()),
                        unnest.outer());
            case Sort sort -> new Sort(sort.input(), copyKeys(sort.keys()));
            case TopN top -> new TopN(top.input(), copyKeys(top.keys()), top.limit(), top.offset(), null);
            case GroupLimit limit ->
                new GroupLimit(
                        limit.input(),
                        renamed(limit.groups()),
                        copyKeys(limit.keys()),
                        limit.limit(),
                        limit.offset(),
                        limit.ties());
            case Plan.Window window ->
                new Plan.Window(
                        window.input(),
                        renamed(window.partition()),
                        copyKeys(window.order()),
                        window.calls().stream()
                                .map(call -> call.renamed(
                                        define(call.output()), input -> Expressions.substitute(input, columns)))
                                .toList());
            case Plan.Write write -> throw new IllegalStateException("a write stands in a subquery");
            case Plan.Recursion recursion ->
                new Plan.Recursion(
                        shares.getOrDefault(recursion.id(), recursion.id()),
                        shares.getOrDefault(recursion.recurringId(), recursion.recurringId()),
                        renamed(recursion.output()),
                        copyBranch(recursion.anchor()),
                        copyBranch(recursion.step()),
                        recursion.distinct(),
                        recursion.keying() == null ? null : copyKeying(recursion.keying()));
            case Union union ->
                new Union(
                        defineAll(union.output()),
                        union.branches().stream().map(this::copyBranch).toList());
            case MaterializedCte share ->
                new MaterializedCte(shares.getOrDefault(share.id(), share.id()), share.definition(), share.body());
            case CteScan scan ->
                new CteScan(
                        shares.getOrDefault(scan.id(), scan.id()), renamed(scan.sources()), defineAll(scan.output()));
        };
    }

    private Plan.Keying copyKeying(Plan.Keying keying) {
        return new Plan.Keying(
                renamed(keying.candidates()),
                renamed(keying.keys()),
                keying.calls().stream()
                        .map(call -> new AggregateCall(
                                renamed(List.of(call.output())).getFirst(),
                                call.function(),
                                renamed(call.arguments()),
                                false,
                                null))
                        .toList());
    }

    private Branch copyBranch(Branch branch) {
        return new Branch(branch.plan(), renamed(branch.columns()));
    }

    private Assignment copyAssignment(Assignment assignment) {
        Column column = assignment.column();
        return new Assignment(assignment.isIdentity() ? rename(column) : define(column), assignment.expression());
    }

    private AggregateCall copyCall(AggregateCall call) {
        Column filter = call.filter();
        return new AggregateCall(
                define(call.output()),
                call.function(),
                renamed(call.arguments()),
                call.distinct(),
                filter == null ? null : rename(filter));
    }

    private List<SortKey> copyKeys(List<SortKey> keys) {
        return keys.stream()
                .map(key -> new SortKey(rename(key.column()), key.descending(), key.nullsFirst()))
                .toList();
    }
}
