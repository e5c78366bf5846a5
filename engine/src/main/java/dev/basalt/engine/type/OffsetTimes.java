package dev.basalt.engine.type;

/**
 * The stored form of a TIMETZ. Its high bits are the time in UTC, which may lie outside the day, and its low 17 bits the offset. So
 * values sort by their moment and then from east to west, and are equal only if their offsets are.
 */
public final class OffsetTimes {
    /** In seconds: 15:59:59. */
    public static final int MOST_OFFSET = 16 * 60 * 60 - 1;

    private static final int OFFSET_BITS = 17;
    private static final long MICROS_PER_SECOND = 1_000_000;

    private OffsetTimes() {}

    /**
     * @param time in microseconds, up to a whole day
     * @param offset in seconds east of UTC; one that is too large throws {@link ArithmeticException}
     */
    public static long of(long time, long offset) {
        if (offset < -MOST_OFFSET || offset > MOST_OFFSET) {
            throw new ArithmeticException();
        }
        return (time + (MOST_OFFSET - offset) * MICROS_PER_SECOND) << OFFSET_BITS | (MOST_OFFSET - offset);
    }

    /** What the clock shows. */
    public static long time(long stored) {
        return inUtc(stored) + offset(stored) * MICROS_PER_SECOND;
    }

    public static int offset(long stored) {
        return MOST_OFFSET - (int) (stored & (1 << OFFSET_BITS) - 1);
    }

    /** The microseconds since midnight in UTC, which may be negative or more than a day. */
    public static long inUtc(long stored) {
        return (stored >> OFFSET_BITS) - MOST_OFFSET * MICROS_PER_SECOND;
    }

    /** The same moment at another offset. */
    public static long moved(long stored, long offset) {
        return of(Math.floorMod(inUtc(stored) + offset * MICROS_PER_SECOND, Intervals.MICROS_PER_DAY), offset);
    }

    /** A time has no date, so a zone lends it the offset that it has now. */
    public static long offsetNow(Zone zone) {
        return zone.offsetAt(System.currentTimeMillis() * 1000) / MICROS_PER_SECOND;
    }
}
