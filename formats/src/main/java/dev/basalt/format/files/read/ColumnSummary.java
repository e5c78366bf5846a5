package dev.basalt.format.files.read;

import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/** The statistics of a column in each of some row groups or files, and in all of them. */
public record ColumnSummary(List<Part> parts, ColumnStatistics whole, long storedBytes) implements Serializable {
    /** A column in one row group or file. */
    public record Part(ColumnStatistics statistics, long rows, long storedBytes) implements Serializable {}

    public static ColumnSummary of(List<Part> parts) {
        ColumnStatistics whole = ColumnStatistics.NO_ROWS;
        long bytes = 0;
        for (Part part : parts) {
            whole = whole.union(part.statistics);
            bytes += Math.max(part.storedBytes, 0);
        }
        List<Part> filled =
                parts.stream().filter(part -> part.statistics.mayHaveValues()).toList();
        return new ColumnSummary(List.copyOf(parts), whole.withDistinct(distinct(filled, whole)), bytes);
    }

    /**
     * Estimates the distinct values of the whole. Each row group has as many as it says, or else as its rows and its
     * range allow. Their sum counts a value once for each row group that has it, and the least and the greatest value
     * show how often that is: once where ranges are disjoint, and in every row group where all have the same values.
     */
    private static long distinct(List<Part> parts, ColumnStatistics whole) {
        double span = span(whole);
        boolean known = Double.isFinite(span);
        double sum = 0;
        double largest = 0;
        int withMinimum = 0;
        int withMaximum = 0;
        for (Part part : parts) {
            ColumnStatistics own = part.statistics;
            double count = Math.min((double) (own.distinct() > 0 ? own.distinct() : part.rows), span(own));
            known |= own.distinct() > 0;
            sum += count;
            largest = Math.max(largest, count);
            withMinimum += Objects.equals(own.minimum(), whole.minimum()) ? 1 : 0;
            withMaximum += Objects.equals(own.maximum(), whole.maximum()) ? 1 : 0;
        }
        if (!known || parts.isEmpty()) {
            return 0;
        }
        double repeats = Math.sqrt((double) (whole.minimum() == null ? parts.size() : withMinimum)
                * (whole.maximum() == null ? parts.size() : withMaximum));
        return Math.max(1, Math.round(Math.min(span, Math.max(largest, sum / repeats))));
    }

    /** How many values lie between the bounds, where that can be counted. */
    private static double span(ColumnStatistics statistics) {
        Value minimum = statistics.minimum();
        Value maximum = statistics.maximum();
        if (minimum == null || maximum == null) {
            return Double.POSITIVE_INFINITY;
        }
        if (minimum.type().layout() == Layout.VIEW || minimum.type().isFloating()) {
            return Value.compare(minimum, maximum) == 0 ? 1 : Double.POSITIVE_INFINITY;
        }
        return maximum.unscaled().subtract(minimum.unscaled()).doubleValue() + 1;
    }
}
