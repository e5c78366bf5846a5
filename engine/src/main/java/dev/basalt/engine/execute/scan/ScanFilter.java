package dev.basalt.engine.execute.scan;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.predicate.RangePredicate;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Relation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expression.DynamicFilter;
import dev.basalt.engine.plan.ExpressionText;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SharedExpression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Conditions of a scan that are tested together, and what all of its threads have seen them do. */
final class ScanFilter {
    private static final double CALL_COST = 2;
    private static final double COSTLY_CALL_COST = 30;

    final Expression condition;

    /** The positions, among the scan's columns, of those that the condition reads. */
    final int[] columns;

    /** Whether it comes from dynamic filters alone, and so may be left out. */
    final boolean optional;

    /** The same as a range of its one column's stored integers, if it is one. A reader may test that without decoding them. */
    final RangePredicate.@Nullable Range range;

    final @Nullable DecidingText text;

    final LongAdder splitsPruned = new LongAdder();
    /** The rows that the statistics of pages ruled out. */
    final LongAdder rowsSkipped = new LongAdder();

    final LongAdder rowsTested = new LongAdder();
    final LongAdder rowsPassed = new LongAdder();

    private final boolean movable;
    private double cost;

    private ScanFilter(Expression condition, Plan.Scan scan) {
        Set<Column> read = Expressions.columns(condition);
        this.condition = condition;
        this.columns = read.stream().mapToInt(scan.output()::indexOf).toArray();
        this.optional = isDynamic(condition);
        this.range = rangeOf(condition);
        this.movable = isMovable(condition);
        this.text = movable && columns.length == 1 ? DecidingText.of(condition) : null;
    }

    /** Works out what a test costs, once the scan's source is settled. */
    void weigh(Plan.Scan scan) {
        double storedBytes = Arrays.stream(columns)
                .mapToDouble(column -> scan.source().storedBytes(scan.fields().get(column)))
                .sum();
        cost = columns.length + storedBytes / Math.max(scan.source().rowCount(), 1) + callCost(condition);
    }

    /** Conditions on one column go together, so that one pass over its dictionary or its range serves them all. */
    static List<ScanFilter> of(Plan.Scan scan) {
        Map<Object, List<Expression>> groups = new LinkedHashMap<>();
        for (Expression condition : scan.filters()) {
            Set<Column> columns = Expressions.columns(condition);
            boolean joinsOthers = columns.size() == 1 && isMovable(condition) && !isDynamic(condition);
            groups.computeIfAbsent(joinsOthers ? columns : new Object(), unused -> new ArrayList<>())
                    .add(condition);
        }
        return groups.values().stream()
                .map(group -> new ScanFilter(Expressions.and(group), scan))
                .toList();
    }

    /** The cost of rejecting one row; the lowest goes first. Filters that can fail come last, in the order written. */
    double rank() {
        double passRate = (rowsPassed.sum() + 1.0) / (rowsTested.sum() + 2.0);
        return movable ? cost / Math.max(1 - passRate, 1e-3) : Double.MAX_VALUE;
    }

    /** Whether this is an IN list or an equality on one column, and safe to run on values that no row may have. */
    boolean looksForValues() {
        return movable
                && columns.length == 1
                && (condition instanceof Expression.InList
                        || (condition instanceof Expression.Comparison comparison
                                && comparison.relation() == Relation.EQUAL));
    }

    String report(EvaluationContext evaluation) {
        StringBuilder text = new StringBuilder(ExpressionText.of(condition));
        for (Expression part : condition instanceof Expression.Or or ? or.operands() : List.of(condition)) {
            if (part instanceof DynamicFilter dynamic) {
                Object contents = evaluation.dynamicFilters().get(dynamic.id());
                text.append(" [")
                        .append(contents == null ? "not published" : contents)
                        .append(']');
            }
        }
        long skipped = rowsSkipped.sum();
        return "%s removed %d row groups%s and %d rows"
                .formatted(
                        text,
                        splitsPruned.sum(),
                        skipped == 0 ? "" : ", pages of " + skipped + " rows",
                        rowsTested.sum() - rowsPassed.sum());
    }

    private static RangePredicate.@Nullable Range rangeOf(Expression condition) {
        List<Expression> parts = Expressions.conjuncts(condition);
        Optional<RangePredicate.Range> all =
                parts.isEmpty() ? Optional.empty() : RangePredicate.Range.of(parts.getFirst());
        for (int index = 1; index < parts.size(); index++) {
            Expression part = parts.get(index);
            all = all.flatMap(known -> RangePredicate.Range.of(part).flatMap(known::intersect));
        }
        return all.filter(range ->
                        range.input() instanceof Column column && column.type().isOwnKey())
                .orElse(null);
    }

    private static boolean isDynamic(Expression condition) {
        return Expressions.contains(condition, DynamicFilter.class::isInstance);
    }

    private static boolean isMovable(Expression condition) {
        return !Expressions.canFail(condition) && !Expressions.isVolatile(condition);
    }

    private static double callCost(Expression expression) {
        double own = expression instanceof Expression.Call call
                ? (call.function().has(Trait.COSTLY) ? COSTLY_CALL_COST : CALL_COST)
                : 0;
        // A shared expression is large, and may be far larger as a tree.
        if (expression instanceof SharedExpression) {
            return COSTLY_CALL_COST;
        }
        return own
                + Expressions.children(expression).stream()
                        .mapToDouble(ScanFilter::callCost)
                        .sum();
    }
}
