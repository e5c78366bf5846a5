package dev.basalt.engine.function.value;

import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;

/** SQL's order of fixed-width stored values: the zeros are equal, NaN is greatest, and a month is 30 days. */
public final class StoredOrder {
    private StoredOrder() {}

    /** The high words count only for a 128-bit type. */
    public static int compare(Type type, long high, long low, long otherHigh, long otherLow) {
        return switch (type.kind()) {
            case FLOAT ->
                Float.compare(Float.intBitsToFloat((int) low) + 0f, Float.intBitsToFloat((int) otherLow) + 0f);
            case DOUBLE -> Double.compare(Double.longBitsToDouble(low) + 0.0, Double.longBitsToDouble(otherLow) + 0.0);
            case INTERVAL ->
                Int128.compare(
                        Intervals.wholeDays(low, high),
                        Intervals.restOfDay(high),
                        Intervals.wholeDays(otherLow, otherHigh),
                        Intervals.restOfDay(otherHigh));
            default ->
                type.layout().isNarrow() ? Long.compare(low, otherLow) : Int128.compare(high, low, otherHigh, otherLow);
        };
    }
}
