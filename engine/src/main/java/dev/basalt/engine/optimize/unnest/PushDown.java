package dev.basalt.engine.optimize.unnest;

import static java.util.Objects.requireNonNull;

import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Coalesce;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Assignment;
import dev.basalt.engine.plan.Plan.Branch;
import dev.basalt.engine.plan.Plan.CteScan;
import dev.basalt.engine.plan.Plan.Filter;
import dev.basalt.engine.plan.Plan.GroupLimit;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.Limit;
import dev.basalt.engine.plan.Plan.MaterializedCte;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plan.Scan;
import dev.basalt.engine.plan.Plan.Sort;
import dev.basalt.engine.plan.Plan.TopN;
import dev.basalt.engine.plan.Plan.Union;
import dev.basalt.engine.plan.Plan.Values;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Unnests any subquery, after Neumann and Kemper (2015): it is computed once for the whole {@link Domain}, and joined back on the
 * domain's columns. The domain enters by a cross product wherever a subtree stops being correlated, and each node above is
 * changed so that it treats the rows of each domain value separately.
 */
final class PushDown {
    private final Correlation correlation;
    private final Domain domain;
    private final Ids ids;

    /** The domain's columns in the definitions of the materialized CTEs that it has entered. */
    private final Map<Integer, List<Column>> shares = new HashMap<>();

    PushDown(Correlation correlation, Domain domain, Ids ids) {
        this.correlation = correlation;
        this.domain = domain;
        this.ids = ids;
    }

    static Plan unnest(Join join, Correlation correlation, Ids ids) {
        Domain domain = new Domain(join.left(), join.right(), correlation, ids);
        Branch right = new PushDown(correlation, domain, ids).push(join.right());
        List<Expression> conditions = concat(Domain.same(domain.columns(), right.columns()), join.conditions());
        return domain.enclose(join.with(domain.outer(), right.plan(), conditions));
    }

    /** The plan's rows for every value of the domain, with the columns that say which value. */
    Branch push(Plan plan) {
        if (!isCorrelated(plan)) {
            Branch values = domain.instance();
            return new Branch(new Join(JoinKind.INNER, plan, values.plan(), List.of()), values.columns());
        }
        return switch (plan) {
            case Scan scan -> push(Plans.filter(scan.withFilters(List.of()), scan.filters()));
            case Values values -> pushValues(values);
            case Filter filter -> pushThrough(filter);
            case Sort sort -> pushThrough(sort);
            case Plan.Unnest unnest -> pushThrough(unnest);
            case Project project -> {
                Branch input = push(project.input());
                yield resolved(
                        SortedInput.passing(input.plan(), project.assignments(), input.columns()), input.columns());
            }
            case Aggregate aggregate -> pushAggregate(aggregate);
            case Limit limit -> pushLimit(SortedInput.asGroupLimit(limit));
            case TopN limit -> pushLimit(SortedInput.asGroupLimit(limit));
            case GroupLimit limit -> pushLimit(SortedInput.asGroupLimit(limit));
            case Plan.Window window -> {
                Branch input = push(window.input());
                List<Column> partition = concat(window.partition(), input.columns());
                yield new Branch(
                        new Plan.Window(input.plan(), partition, window.order(), window.calls()), input.columns());
            }
            case Plan.Recursion recursion -> pushRecursion(recursion);
            case Join join -> pushJoin(join);
            case Plan.Write write -> throw new IllegalStateException("a write stands in a subquery");
            case Union union -> pushUnion(union);
            case MaterializedCte share -> pushShare(share);
            case CteScan scan -> {
                List<Column> read = newColumns();
                List<Column> sources = concat(scan.sources(), requireNonNull(shares.get(scan.id())));
                yield new Branch(new CteScan(scan.id(), sources, concat(scan.output(), read)), read);
            }
        };
    }

    private boolean isCorrelated(Plan plan) {
        return Plans.contains(
                plan,
                node -> correlation.isInNode(node) || (node instanceof CteScan scan && shares.containsKey(scan.id())));
    }

    /** The node, reading the given columns in place of the outer ones. */
    private Branch resolved(Plan node, List<Column> columns) {
        Map<Column, Column> replacements = new HashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            replacements.put(domain.columns().get(index), columns.get(index));
        }
        return new Branch(Plans.mapExpressions(node, Expressions.substitution(replacements::get)), columns);
    }

    private Branch pushThrough(Plan.Unary unary) {
        Branch input = push(unary.input());
        return resolved(Plans.withInput(unary, input.plan()), input.columns());
    }

    private Branch pushLimit(GroupLimit limit) {
        Branch input = push(limit.input());
        List<Column> groups = concat(limit.groups(), input.columns());
        return new Branch(
                new GroupLimit(input.plan(), groups, limit.keys(), limit.limit(), limit.offset()), input.columns());
    }

    private Branch pushValues(Values values) {
        List<Branch> branches = new ArrayList<>();
        List<List<Expression>> constant = new ArrayList<>();
        for (List<Expression> row : values.rows()) {
            if (row.stream().noneMatch(correlation::isIn)) {
                constant.add(row);
                continue;
            }
            List<Assignment> assignments = new ArrayList<>();
            for (Column column : values.output()) {
                assignments.add(new Assignment(ids.copy(column), row.get(assignments.size())));
            }
            Plan project = new Project(Values.oneRow(), assignments);
            branches.add(new Branch(project, project.output()));
        }
        if (!constant.isEmpty()) {
            List<Column> columns = values.output().stream().map(ids::copy).toList();
            branches.add(new Branch(new Values(columns, constant), columns));
        }
        return pushUnion(new Union(values.output(), branches));
    }

    private Branch pushAggregate(Aggregate aggregate) {
        Branch input = push(aggregate.input());
        if (!aggregate.keys().isEmpty()) {
            List<Column> keys = concat(aggregate.keys(), input.columns());
            return new Branch(new Aggregate(input.plan(), keys, aggregate.calls()), input.columns());
        }
        Branch values = domain.instance();
        EmptyGroups groups = EmptyGroups.of(aggregate.calls(), ids);
        Plan joined = new Join(
                JoinKind.LEFT,
                values.plan(),
                new Aggregate(input.plan(), input.columns(), groups.calls()),
                Domain.same(values.columns(), input.columns()));
        return new Branch(Plans.extend(joined, groups.results()), values.columns());
    }

    private Branch pushJoin(Join join) {
        JoinKind kind = join.kind();
        if (!isCorrelated(join.right()) && kind.outputsLeft() && !kind.keepsUnmatchedRight()) {
            Branch left = push(join.left());
            return resolved(join.with(left.plan(), join.right(), join.conditions()), left.columns());
        }
        if (!isCorrelated(join.left()) && kind.outputsRight() && !kind.keepsUnmatchedLeft()) {
            Branch right = push(join.right());
            return resolved(join.with(join.left(), right.plan(), join.conditions()), right.columns());
        }
        Branch left = push(join.left());
        Branch right = push(join.right());
        List<Expression> conditions = concat(Domain.same(left.columns(), right.columns()), join.conditions());
        List<Column> kept = kind.outputsLeft() && !kind.padsLeft() ? left.columns() : right.columns();
        Branch both = resolved(join.with(left.plan(), right.plan(), conditions), kept);
        if (kind != JoinKind.FULL) {
            return both;
        }
        List<Column> merged = newColumns();
        List<Assignment> either = IntStream.range(0, merged.size())
                .mapToObj(index -> new Assignment(
                        merged.get(index),
                        new Coalesce(List.of(
                                left.columns().get(index), right.columns().get(index)))))
                .toList();
        return new Branch(Plans.extend(both.plan(), either), merged);
    }

    private Branch pushUnion(Union union) {
        List<Branch> branches = new ArrayList<>();
        for (Branch branch : union.branches()) {
            branches.add(pushBranch(branch));
        }
        List<Column> columns = newColumns();
        return new Branch(new Union(concat(union.output(), columns), List.copyOf(branches)), columns);
    }

    private Branch pushBranch(Branch branch) {
        Branch pushed = push(branch.plan());
        return new Branch(pushed.plan(), concat(branch.columns(), pushed.columns()));
    }

    /** With USING KEY, the columns that say which value become part of the key. */
    private Branch pushRecursion(Plan.Recursion recursion) {
        List<Column> columns = newColumns();
        shares.put(recursion.id(), columns);
        shares.put(recursion.recurringId(), columns);
        Plan.Keying keying = recursion.keying();
        if (keying != null) {
            List<Column> keys = newColumns();
            List<AggregateCall> calls = IntStream.range(0, keys.size())
                    .mapToObj(index -> AggregateCall.of(columns.get(index), "first", keys.get(index)))
                    .toList();
            keying = new Plan.Keying(
                    concat(keying.candidates(), keys), concat(keying.keys(), keys), concat(keying.calls(), calls));
            shares.put(recursion.id(), recursion.distinct() ? columns : keys);
        }
        return new Branch(
                new Plan.Recursion(
                        recursion.id(),
                        recursion.recurringId(),
                        concat(recursion.output(), columns),
                        pushBranch(recursion.anchor()),
                        pushBranch(recursion.step()),
                        recursion.distinct(),
                        keying),
                columns);
    }

    private Branch pushShare(MaterializedCte share) {
        Plan definition = share.definition();
        if (isCorrelated(definition)) {
            Branch pushed = push(definition);
            shares.put(share.id(), pushed.columns());
            definition = pushed.plan();
        }
        Branch body = push(share.body());
        return new Branch(new MaterializedCte(share.id(), definition, body.plan()), body.columns());
    }

    private List<Column> newColumns() {
        return domain.columns().stream().map(ids::copy).toList();
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
