package dev.basalt.engine.evaluate.dynamic;

import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.plan.source.ColumnStatistics;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The contents of a dynamic filter: every value that matters lies within the inclusive bounds and is in {@code keys}.
 * Others may pass too. An absent bound bounds nothing.
 */
public record KeyFilter(@Nullable Value minimum, @Nullable Value maximum, KeySet keys, boolean passesNull)
        implements Serializable {

    /** The filter of a complete build side that has no value. */
    public static KeyFilter noValues(boolean passesNull) {
        return new KeyFilter(null, null, new KeySet.Listed(List.of()), passesNull);
    }

    /** Passes exactly these distinct values. */
    public static KeyFilter of(List<Value> values, boolean passesNull) {
        return values.isEmpty()
                ? noValues(passesNull)
                : new KeyFilter(
                        Collections.min(values, Value::compare),
                        Collections.max(values, Value::compare),
                        new KeySet.Listed(values),
                        passesNull);
    }

    /** Passes the values from a bound on, downwards if {@code isUpper}. */
    public static KeyFilter bounded(Value bound, boolean isUpper, boolean passesNull) {
        return new KeyFilter(isUpper ? null : bound, isUpper ? bound : null, new KeySet.Any(), passesNull);
    }

    public boolean hasNoValues() {
        return keys instanceof KeySet.Listed(List<Value> values) && values.isEmpty();
    }

    /** Passes what either filter does. Merging a part a second time, as a retried task causes, changes nothing. */
    public KeyFilter merge(KeyFilter other) {
        boolean nulls = passesNull || other.passesNull;
        if (hasNoValues() || other.hasNoValues()) {
            KeyFilter filled = hasNoValues() ? other : this;
            return new KeyFilter(filled.minimum, filled.maximum, filled.keys, nulls);
        }
        ColumnStatistics bounds = bounds().union(other.bounds());
        return new KeyFilter(bounds.minimum(), bounds.maximum(), KeySet.union(keys, other.keys), nulls);
    }

    /** The tighter bounds of two ranges that are each valid alone. */
    public KeyFilter tighten(KeyFilter other) {
        boolean nulls = passesNull && other.passesNull;
        if (hasNoValues() || other.hasNoValues()) {
            return noValues(nulls);
        }
        return new KeyFilter(innermost(minimum, other.minimum, 1), innermost(maximum, other.maximum, -1), keys, nulls);
    }

    /** Whether any row of a column with these statistics could pass. */
    public boolean mayPass(ColumnStatistics column) {
        if (passesNull && column.mayHaveNulls()) {
            return true;
        }
        Value low = innermost(minimum, column.minimum(), 1);
        Value high = innermost(maximum, column.maximum(), -1);
        return column.mayHaveValues()
                && (low == null || high == null || Value.compare(low, high) <= 0)
                && keys.mayHaveBetween(low, high);
    }

    /** All that it passes, if that is at most so many values and not NULL. */
    public @Nullable List<Value> values(Type type, int most) {
        if (!passesNull && keys instanceof KeySet.Bitmap bitmap && bitmap.size() <= most) {
            List<Value> values = new ArrayList<>();
            bitmap.forEach(key -> values.add(OrderKeys.restore(type, Value.ofBits(OrderKeys.keyType(type), key))));
            return values;
        }
        return !passesNull && keys instanceof KeySet.Listed(List<Value> values) && values.size() <= most
                ? values
                : null;
    }

    /** Whether a value that the filter passes may satisfy a test. True where there are too many values to try. */
    public boolean mayPassAny(Type type, Predicate<Value> test) {
        return switch (keys) {
            case KeySet.Listed(List<Value> values) -> values.stream().anyMatch(test);
            case KeySet.Bitmap bitmap ->
                bitmap.mayHaveAny(
                        key -> test.test(OrderKeys.restore(type, Value.ofBits(OrderKeys.keyType(type), key))));
            case KeySet.Any any -> minimum == null || !minimum.equals(maximum) || test.test(minimum);
            case KeySet.Bloom bloom -> true;
        };
    }

    @Override
    public String toString() {
        String range = minimum == null
                ? (maximum == null ? "" : "up to " + maximum)
                : "from " + minimum + (maximum == null ? "" : " to " + maximum);
        String values = keys instanceof KeySet.Any ? range : (keys + " " + range).strip();
        return (hasNoValues() ? "no value" : values) + (passesNull ? ", and NULL" : "");
    }

    private ColumnStatistics bounds() {
        return new ColumnStatistics(minimum, maximum, passesNull, true, 0);
    }

    private static @Nullable Value innermost(@Nullable Value one, @Nullable Value other, int direction) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return Integer.signum(Value.compare(one, other)) == direction ? one : other;
    }
}
