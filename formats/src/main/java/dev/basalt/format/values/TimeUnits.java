package dev.basalt.format.values;

import dev.basalt.engine.error.ErrorCode;

/** Converts times and timestamps to microseconds. The infinities stay as they are. */
public final class TimeUnits {
    /** The option of a format that lets {@link #fromNanos} drop digits. */
    public static final String TRUNCATE_OPTION = "truncate_nanoseconds";

    private TimeUnits() {}

    /** From a unit of {@code factor} microseconds. */
    public static long scaleUp(long count, long factor) {
        long micros = count * factor;
        if (Math.multiplyHigh(count, factor) == micros >> 63) {
            return micros;
        }
        if (isInfinite(count)) {
            return count;
        }
        throw ErrorCode.OUT_OF_RANGE.error(
                "%d %s are beyond the range of its type".formatted(count, factor == 1000 ? "milliseconds" : "seconds"));
    }

    public static long fromNanos(long nanos, boolean truncate) {
        if (isInfinite(nanos)) {
            return nanos;
        }
        if (!truncate && nanos % 1000 != 0) {
            throw ErrorCode.OUT_OF_RANGE.error(
                    "the value of %d nanoseconds would lose digits in a type that counts microseconds; %s = true drops them"
                            .formatted(nanos, TRUNCATE_OPTION));
        }
        return Math.floorDiv(nanos, 1000);
    }

    private static boolean isInfinite(long timestamp) {
        return timestamp == Long.MAX_VALUE || timestamp == -Long.MAX_VALUE;
    }
}
