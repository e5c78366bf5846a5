package dev.basalt.engine.optimize.estimate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.JoinBound;
import dev.basalt.engine.plan.JoinKey;
import dev.basalt.engine.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;

/** The size of a join, from its inputs' estimates. */
public final class JoinSize {
    /** Estimates say too easily that every row matches, which would make an anti join look empty. */
    private static final double LEAST_UNMATCHED = 0.1;

    /** The ranges that a value is joined into, such as price bands or periods, mostly do not overlap. */
    private static final double RANGES_PER_VALUE = 2;

    private JoinSize() {}

    public static Estimate of(JoinKind kind, Estimate left, Estimate right, List<Expression> conditions) {
        TaskContext.checkpoint();
        List<Expression> residual = new ArrayList<>();
        double combinations = 1;
        double widestKey = 1;
        double leftTable = 1;
        double rightTable = 1;
        double leftKeys = 1;
        double rightKeys = 1;
        for (Expression condition : conditions) {
            JoinKey key = JoinKey.of(condition, left::has, right::has).orElse(null);
            if (key == null) {
                residual.add(condition);
                continue;
            }
            ColumnEstimate one = Estimator.of(key.left(), left);
            ColumnEstimate other = Estimator.of(key.right(), right);
            double values = sharedDomain(one, other);
            combinations *= values;
            widestKey = Math.max(widestKey, values);
            leftTable = Math.max(leftTable, one.tableRows());
            rightTable = Math.max(rightTable, other.tableRows());
            leftKeys *= one.distinct();
            rightKeys *= other.distinct();
        }
        // Several keys are rarely independent: together they mostly form the key of the smaller table.
        combinations = Math.min(combinations, Math.max(widestKey, Math.min(leftTable, rightTable)));
        Estimate all = Estimate.combine(left, right, left.rows() * right.rows() / combinations);
        double passing = Selectivity.ofAll(residual, all);
        double pairs = Math.min(all.rows() * passing, RANGES_PER_VALUE * valuesInRanges(residual, left, right));
        double leftMatched = Math.min(Math.min(rightKeys / combinations, 1), pairs / left.rows());
        double rightMatched = Math.min(Math.min(leftKeys / combinations, 1), pairs / right.rows());
        return switch (kind) {
            case INNER -> all.withRows(pairs);
            case LEFT -> all.withRows(Math.max(pairs, left.rows()));
            case RIGHT -> all.withRows(Math.max(pairs, right.rows()));
            case FULL -> all.withRows(Math.max(pairs, left.rows() + right.rows()));
            case SINGLE -> all.withRows(left.rows());
            case MARK -> left;
            case SEMI -> left.withRows(left.rows() * leftMatched);
            case ANTI -> left.withRows(left.rows() * Math.max(1 - leftMatched, LEAST_UNMATCHED));
            case RIGHT_SEMI -> right.withRows(right.rows() * rightMatched);
            case RIGHT_ANTI -> right.withRows(right.rows() * Math.max(1 - rightMatched, LEAST_UNMATCHED));
        };
    }

    /** For a join such as {@code a.x BETWEEN b.low AND b.high}, the row count of {@code a}. Infinity for any other join. */
    private static double valuesInRanges(List<Expression> conditions, Estimate left, Estimate right) {
        List<JoinBound> bounds = conditions.stream()
                .flatMap(condition -> JoinBound.of(condition, left::has, right::has).stream())
                .toList();
        for (JoinBound upper : bounds) {
            for (JoinBound lower : bounds) {
                if (upper.isUpper()
                        && !lower.isUpper()
                        && upper.left().equals(lower.left()) != upper.right().equals(lower.right())) {
                    return (upper.left().equals(lower.left()) ? left : right).rows();
                }
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    /** Of some columns that are equal to each other, the one from the largest table, whose estimate is the most informative. */
    public static Column mostTelling(List<Column> equalColumns, Estimate estimate) {
        Column best = equalColumns.getFirst();
        for (Column column : equalColumns) {
            best = estimate.column(column).tableRows() > estimate.column(best).tableRows() ? column : best;
        }
        return best;
    }

    /**
     * The inverse of an equality's selectivity: one pair in this many matches. The smaller domain is taken to lie within the
     * larger; a filtered side still draws from its whole domain; and a foreign key has no more values than the key it refers to,
     * whatever its range suggests.
     */
    private static double sharedDomain(ColumnEstimate one, ColumnEstimate other) {
        double smaller = Math.min(one.domain(), other.domain());
        if (one.isKeyOf(other) || other.isKeyOf(one)) {
            return Math.max(smaller, (one.isKeyOf(other) ? one : other).distinct());
        }
        return Math.max(smaller, Math.max(one.distinct(), other.distinct()));
    }
}
