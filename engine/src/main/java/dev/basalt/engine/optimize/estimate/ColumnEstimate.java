package dev.basalt.engine.optimize.estimate;

import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import org.jspecify.annotations.Nullable;

/**
 * A guess at a column's values.
 *
 * @param domain the distinct values that they are drawn from, which filters on other columns do not change
 * @param distinct how many of those are left
 * @param tableRows the rows of the table that it comes from
 * @param low the least value, or NaN if unknown; likewise {@code high}
 * @param guessed whether the domain is no more than the number of rows
 */
public record ColumnEstimate(
        double domain, double distinct, double tableRows, double low, double high, boolean guessed) {
    static ColumnEstimate unknown(double rows) {
        return new ColumnEstimate(rows, rows, rows, Double.NaN, Double.NaN, true);
    }

    static ColumnEstimate of(ColumnStatistics statistics, Type type, double rows) {
        double low = number(statistics.minimum());
        double high = number(statistics.maximum());
        double domain = statistics.distinct() > 0 ? statistics.distinct() : rows;
        boolean isCountable = !type.isFloating() && !Double.isNaN(high - low);
        if (isCountable) {
            domain = Math.min(domain, (high - low) * Math.pow(10, type.scale()) + 1);
        }
        domain = Math.clamp(domain, 1, Math.max(rows, 1));
        return new ColumnEstimate(domain, domain, rows, low, high, statistics.distinct() <= 0 && !isCountable);
    }

    /** A value's position on the number line, or NaN if it has none. */
    static double number(@Nullable Value value) {
        return value == null
                        || value.isNull()
                        || !(value.type().layout().isNarrow() || value.type().isNumeric())
                ? Double.NaN
                : value.asDouble();
    }

    /** This estimate, with its count of distinct values capped at a number of rows. */
    ColumnEstimate within(double rows) {
        return distinct <= rows ? this : new ColumnEstimate(domain, Math.max(rows, 1), tableRows, low, high, guessed);
    }

    /** The column after a filter on its own values. */
    ColumnEstimate narrowed(double share) {
        return new ColumnEstimate(
                Math.max(domain * share, 1), Math.max(distinct * share, 1), tableRows, low, high, guessed);
    }

    /** Whether this looks like the key that the other column refers to: unique, in a smaller table, and as wide in range. */
    boolean isKeyOf(ColumnEstimate other) {
        return domain >= 0.9 * tableRows && tableRows < other.tableRows && high - low >= 0.9 * (other.high - other.low);
    }
}
