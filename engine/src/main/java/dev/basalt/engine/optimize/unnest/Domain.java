package dev.basalt.engine.optimize.unnest;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.Comparison;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plan.Aggregate;
import dev.basalt.engine.plan.Plan.Branch;
import dev.basalt.engine.plan.Plan.CteScan;
import dev.basalt.engine.plan.Plan.Filter;
import dev.basalt.engine.plan.Plan.Join;
import dev.basalt.engine.plan.Plan.MaterializedCte;
import dev.basalt.engine.plan.Plan.Project;
import dev.basalt.engine.plan.Plan.Sort;
import dev.basalt.engine.plan.PlanCopy;
import dev.basalt.engine.plan.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values that a correlated subquery is asked about. They come from a copy of the part of the outer plan that
 * supplies them; or from the outer plan itself, computed once and shared, where a copy could give other rows or would be
 * expensive.
 */
final class Domain {
    /** Copies hold the copies made for earlier subqueries, so without a bound a plan would double with each. */
    private static final int MAX_COPIED_NODES = 24;

    private final List<Column> columns;
    private final Ids ids;
    private final Plan outer;
    private final Plan supplier;
    private final @Nullable PlanCopy shared;
    private final int shareId;

    Domain(Plan outer, Plan subquery, Correlation correlation, Ids ids) {
        this.columns = List.copyOf(correlation.columns());
        this.ids = ids;
        this.outer = outer;
        this.supplier = narrow(outer, List.of(), columns, !canFail(subquery));
        boolean copy = size(supplier) <= MAX_COPIED_NODES && isRepeatable(supplier);
        this.shared = copy ? null : new PlanCopy(outer, ids);
        this.shareId = ids.next();
    }

    /** The outer columns, in the order in which every {@link Branch} about this domain has them. */
    List<Column> columns() {
        return columns;
    }

    /** The domain's rows, under new ids at each call. */
    Branch instance() {
        if (shared != null) {
            List<Column> read = columns.stream().map(ids::copy).toList();
            return distinct(new CteScan(shareId, shared.renamed(columns), read), read);
        }
        PlanCopy copy = new PlanCopy(supplier, ids);
        return distinct(copy.plan(), copy.renamed(columns));
    }

    /** The outer rows under their own ids, to stand in place of the outer plan. */
    Plan outer() {
        return shared == null ? outer : new CteScan(shareId, shared.renamed(outer.output()), outer.output());
    }

    /** Wraps the plan that contains {@link #outer} and all instances in the materialized CTE that they read, if they read one. */
    Plan enclose(Plan plan) {
        return shared == null ? plan : new MaterializedCte(shareId, shared.plan(), plan);
    }

    /** The conditions under which two rows are about the same value of the domain. */
    static List<Expression> same(List<Column> left, List<Column> right) {
        return IntStream.range(0, left.size())
                .<Expression>mapToObj(index -> new Comparison(Relation.NOT_DISTINCT, left.get(index), right.get(index)))
                .toList();
    }

    private static Branch distinct(Plan plan, List<Column> keys) {
        return new Branch(new Aggregate(plan, keys, List.of()), keys);
    }

    /**
     * The smallest part of the plan that has the needed columns, under the filters that apply to it.
     *
     * @param loose whether the part may have values that the plan lacks. They only add rows that nothing joins with,
     *     unless the subquery fails on them.
     */
    private static Plan narrow(Plan plan, List<Expression> filters, List<Column> needed, boolean loose) {
        if (plan instanceof Filter filter) {
            List<Expression> all = new ArrayList<>(Expressions.conjuncts(filter.condition()));
            all.addAll(filters);
            return narrow(filter.input(), all, needed, loose);
        }
        for (Plan part : suppliers(plan, loose)) {
            if (part.outputSet().containsAll(needed)) {
                Set<Column> lost = new HashSet<>(plan.output());
                part.output().forEach(lost::remove);
                List<Expression> kept = filters.stream()
                        .filter(filter -> Collections.disjoint(Expressions.columns(filter), lost))
                        .toList();
                if (loose || kept.size() == filters.size()) {
                    return narrow(part, kept, needed, loose);
                }
            }
        }
        return Plans.filter(plan, filters);
    }

    /**
     * The inputs that can supply the domain in place of the node, because their columns have every value that the node outputs
     * for them.
     */
    private static List<Plan> suppliers(Plan plan, boolean loose) {
        List<Plan> suppliers = new ArrayList<>();
        if (plan instanceof Join join) {
            JoinKind kind = join.kind();
            if (!kind.padsLeft() && (loose || (kind.keepsUnmatchedLeft() && kind != JoinKind.ANTI))) {
                suppliers.add(join.left());
            }
            if (!kind.padsRight() && (loose || kind == JoinKind.RIGHT)) {
                suppliers.add(join.right());
            }
        } else if (plan instanceof Project || plan instanceof Sort) {
            suppliers.addAll(Plans.inputs(plan));
        }
        return suppliers;
    }

    private static boolean canFail(Plan plan) {
        return Plans.contains(
                plan,
                node -> (node instanceof Join join && join.kind() == JoinKind.SINGLE)
                        || Plans.expressions(node).stream().anyMatch(Expressions::canFail));
    }

    /** An aggregate's result can depend on the order of its rows, as a sum of doubles does. */
    private static boolean isRepeatable(Plan plan) {
        return Plans.isRepeatable(plan)
                && !Plans.isIndeterminate(plan)
                && !Plans.contains(
                        plan,
                        node -> node instanceof Aggregate aggregate
                                && !aggregate.calls().isEmpty());
    }

    private static int size(Plan plan) {
        return 1 + Plans.inputs(plan).stream().mapToInt(Domain::size).sum();
    }
}
