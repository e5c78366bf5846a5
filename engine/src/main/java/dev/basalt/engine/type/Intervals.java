package dev.basalt.engine.type;

/** The stored form of an interval: months and days in the low long, microseconds in the high one. */
public final class Intervals {
    public static final int DAYS_PER_MONTH = 30;
    public static final long MICROS_PER_DAY = 86_400_000_000L;

    private Intervals() {}

    public static long low(int months, int days) {
        return Integer.toUnsignedLong(months) | (long) days << 32;
    }

    public static int months(long low) {
        return (int) low;
    }

    public static int days(long low) {
        return (int) (low >> 32);
    }

    /** The whole days in an interval, a month counting 30. Intervals compare by this and then by the rest. */
    public static long wholeDays(long low, long micros) {
        return (long) months(low) * DAYS_PER_MONTH + days(low) + Math.floorDiv(micros, MICROS_PER_DAY);
    }

    /** The microseconds that {@link #wholeDays} leaves, never negative. */
    public static long restOfDay(long micros) {
        return Math.floorMod(micros, MICROS_PER_DAY);
    }
}
