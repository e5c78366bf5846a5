package dev.basalt.engine.plan.source;

import dev.basalt.engine.vector.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a source knows exactly of a column without reading it. Each part is null where unknown.
 *
 * @param values how many rows are not NULL
 * @param minimum the least value, which occurs; likewise {@code maximum}
 */
public record ColumnFacts(
        @Nullable Long values,
        @Nullable Value minimum,
        @Nullable Value maximum) {
    public static final ColumnFacts UNKNOWN = new ColumnFacts(null, null, null);
    public static final ColumnFacts NO_VALUES = new ColumnFacts(0L, null, null);

    /** The facts of these rows and others together. */
    public ColumnFacts union(ColumnFacts other) {
        if (equals(NO_VALUES) || other.equals(NO_VALUES)) {
            return equals(NO_VALUES) ? other : this;
        }
        return new ColumnFacts(
                values == null || other.values == null ? null : values + other.values,
                ColumnStatistics.outermost(minimum, other.minimum, -1),
                ColumnStatistics.outermost(maximum, other.maximum, 1));
    }
}
