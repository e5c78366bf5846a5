package dev.basalt.engine.optimize.limit;

import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.optimize.estimate.Estimate;
import dev.basalt.engine.optimize.estimate.Estimator;
import dev.basalt.engine.optimize.share.Rereads;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Ids;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.PlanCopy;
import dev.basalt.engine.plan.Plans;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Finds the best rows of a wide table by their keys first, so that the other columns are read only in the row groups that have one.
 * The semi join's dynamic filter takes the keys to the second scan.
 *
 * <pre>{@code TopN(by k, Scan(k, a, b))   =>   TopN(by k, Semi(k = k2, Scan(k, a, b), TopN(by k2, Scan(k2))))}</pre>
 */
public final class LateMaterialization {
    /** With fewer row groups than this per wanted row, most of them are read either way. */
    private static final int LEAST_SPLITS_PER_ROW = 3;

    /** The other columns must be this many times as large as the keys and the filters' columns, which are read twice. */
    private static final int LEAST_WIDTH = 2;

    /** The second scan finds all rows that tie on the first key. */
    private static final int MOST_ROWS_PER_KEY = 16;

    private LateMaterialization() {}

    /** {@code fetchesById} says that the quicker fetch by row id will follow. This pass then takes only what that cannot serve. */
    public static Plan apply(Plan plan, boolean fetchesById, Ids ids) {
        // The quicker pass leaves recursions alone.
        Plan node = Plans.mapInputs(plan, input -> apply(input, fetchesById && !(plan instanceof Plan.Recursion), ids));
        return node instanceof Plan.TopN top
                        && top.input() instanceof Plan.Scan scan
                        && (!fetchesById || scan.source().narrows())
                        && pays(top, scan)
                ? rewrite(top, scan, ids)
                : node;
    }

    /** Whether most of a table's row groups can have none of a top-N's rows. */
    public static boolean sparesSplits(Plan.TopN top, Plan.Scan scan) {
        return (top.limit() + top.offset()) * LEAST_SPLITS_PER_ROW
                <= scan.source().splitCount();
    }

    private static boolean pays(Plan.TopN top, Plan.Scan scan) {
        Set<Column> early = earlyColumns(top, scan);
        if (early.size() == scan.output().size() || !Rereads.isCheap(scan)) {
            return false;
        }
        double earlyBytes = bytes(scan, early);
        Estimate rows = new Estimator().of(scan);
        return rows.rows()
                        <= MOST_ROWS_PER_KEY
                                * Estimator.of(top.keys().getFirst().column(), rows)
                                        .distinct()
                && sparesSplits(top, scan)
                && bytes(scan, scan.output()) - earlyBytes >= LEAST_WIDTH * earlyBytes;
    }

    private static Plan rewrite(Plan.TopN top, Plan.Scan scan, Ids ids) {
        List<Column> early = List.copyOf(earlyColumns(top, scan));
        Plan.Scan narrow =
                new Plan.Scan(scan.source(), early.stream().map(scan::fieldOf).toList(), early, scan.filters());
        PlanCopy best = new PlanCopy(new Plan.TopN(narrow, top.keys(), top.limit() + top.offset(), 0, null), ids);
        Column key = top.keys().getFirst().column();
        Expression same = new Expression.Comparison(
                Relation.NOT_DISTINCT, key, best.renamed(List.of(key)).getFirst());
        return Plans.withInput(top, new Plan.Join(JoinKind.SEMI, scan, best.plan(), List.of(same)));
    }

    private static Set<Column> earlyColumns(Plan.TopN top, Plan.Scan scan) {
        Set<Column> columns = Expressions.columns(scan.filters());
        top.keys().forEach(key -> columns.add(key.column()));
        return columns;
    }

    private static double bytes(Plan.Scan scan, Collection<Column> columns) {
        return columns.stream()
                .mapToDouble(column -> scan.source().storedBytes(scan.fieldOf(column)))
                .sum();
    }
}
