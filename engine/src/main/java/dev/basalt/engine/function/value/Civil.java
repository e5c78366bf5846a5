package dev.basalt.engine.function.value;

import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;

import dev.basalt.engine.context.Inlined;

/**
 * The proleptic Gregorian calendar, in integer arithmetic on days since 1970-01-01. Year 0 is 1 BC. Inside, years
 * start on 1 March, which puts the leap day last (Neri and Schneider, 2022).
 */
@Inlined
public final class Civil {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long INFINITE_DATE = Integer.MAX_VALUE;
    public static final long INFINITE_TIMESTAMP = Long.MAX_VALUE;

    private static final long DAYS_PER_ERA = 146_097;
    /** Eras of 400 years added to every date, so that nothing negative is divided. */
    private static final long ERAS = 20_000;

    private static final long EPOCH = 719_468 + ERAS * DAYS_PER_ERA;

    private static final long DAYS_TO_JANUARY = 306;

    // Fixed-point fractions of a year and of a month, which the paper proves exact for every day.
    private static final long QUARTER_DAY = 2_939_745;
    private static final long DAY_OF_MONTH = 2141;
    private static final long FIRST_OF_MARCH = 197_913;

    private Civil() {}

    /** The years since the first era's 1 March, with the share of a year as a 32-bit binary fraction. */
    private static long years(long date) {
        long quarterDays = 4 * (date + EPOCH) + 3;
        long centuries = quarterDays / DAYS_PER_ERA;
        return (100 * centuries << 32) + QUARTER_DAY * (quarterDays - centuries * DAYS_PER_ERA | 3);
    }

    /** The month, from 3 to 14, with the share of a month as a 16-bit binary fraction. */
    private static long monthsOfYear(long years) {
        return DAY_OF_MONTH * ((years & 0xFFFF_FFFFL) / (4 * QUARTER_DAY)) + FIRST_OF_MARCH;
    }

    public static long year(long date) {
        return (years(date) + (1L << 32) - DAYS_TO_JANUARY * 4 * QUARTER_DAY >> 32) - 400 * ERAS;
    }

    public static long month(long date) {
        long month = monthsOfYear(years(date)) >> 16;
        return month - (12 & (12 - month) >> 63);
    }

    public static long day(long date) {
        return (monthsOfYear(years(date)) & 0xFFFF) / DAY_OF_MONTH + 1;
    }

    /** Months since January of year 0. */
    public static long months(long date) {
        long years = years(date);
        return 12 * ((years >> 32) - 400 * ERAS) + (monthsOfYear(years) >> 16) - 1;
    }

    /** The first day of a month that is counted as by {@link #months}. */
    public static long firstOfMonth(long months) {
        return date(Math.floorDiv(months, 12), Math.floorMod(months, 12) + 1L, 1);
    }

    public static long date(long year, long month, long day) {
        long early = (month - 3) >>> 63;
        long years = year - early + 400 * ERAS;
        long centuries = years / 100;
        long leapDays = (years >> 2) - centuries + (centuries >> 2);
        return 365 * years + leapDays + (153 * (month + 12 * early) - 457) / 5 + day - 1 - EPOCH;
    }

    /** Whether the fields name a day that DATE can hold. */
    public static boolean isDate(long year, long month, long day) {
        return year > -400 * ERAS
                && year < 400 * ERAS
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= daysInMonth(year, month)
                && Math.abs(date(year, month, day)) < INFINITE_DATE;
    }

    public static long daysInMonth(long year, long month) {
        if (month == 2) {
            return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        }
        return 30 + ((month + (month >> 3)) & 1);
    }

    public static long dayOfYear(long date) {
        return date - date(year(date), 1, 1) + 1;
    }

    /** From 1 for Monday to 7 for Sunday. */
    public static long isoWeekday(long date) {
        return Math.floorMod(date + 3, 7) + 1L;
    }

    public static long monday(long date) {
        return date - isoWeekday(date) + 1;
    }

    /** The year of the week's Thursday. */
    public static long isoYear(long date) {
        return year(monday(date) + 3);
    }

    public static long isoWeek(long date) {
        return (dayOfYear(monday(date) + 3) + 6) / 7;
    }

    /** The same day so many months later, or that month's last if it is shorter. */
    public static long addMonths(long date, long count) {
        long months = months(date) + count;
        long year = Math.floorDiv(months, 12);
        long month = months - 12 * year + 1;
        if (Math.abs(year) >= 400 * ERAS) {
            throw new ArithmeticException();
        }
        return date(year, month, Math.min(day(date), daysInMonth(year, month)));
    }

    public static boolean isFiniteDate(long date) {
        return Math.abs(date) != INFINITE_DATE;
    }

    public static boolean isFinite(long timestamp) {
        return Math.abs(timestamp) != INFINITE_TIMESTAMP;
    }

    /** Passes a computed date on, or throws {@link ArithmeticException} if it is out of range. */
    public static long checkDate(long date) {
        if (date >= INFINITE_DATE || date <= -INFINITE_DATE) {
            throw new ArithmeticException();
        }
        return date;
    }

    /** Passes a computed timestamp on, or throws {@link ArithmeticException} if it is out of range. */
    public static long checkTimestamp(long timestamp) {
        if (timestamp == INFINITE_TIMESTAMP || timestamp <= -INFINITE_TIMESTAMP) {
            throw new ArithmeticException();
        }
        return timestamp;
    }

    /** The timestamp so many microseconds into a date, which may be infinite. */
    public static long timestamp(long date, long micros) {
        if (!isFiniteDate(date)) {
            return Long.signum(date) * INFINITE_TIMESTAMP;
        }
        return checkTimestamp(Math.addExact(Math.multiplyExact(date, MICROS_PER_DAY), micros));
    }

    /** The date of a timestamp, which may be infinite. */
    public static long dateOf(long timestamp) {
        return isFinite(timestamp) ? Math.floorDiv(timestamp, MICROS_PER_DAY) : Long.signum(timestamp) * INFINITE_DATE;
    }

    public static long timeOf(long timestamp) {
        return Math.floorMod(timestamp, MICROS_PER_DAY);
    }

    /** A timestamp, which may be infinite, in nanoseconds. */
    public static long toNanoseconds(long micros) {
        return isFinite(micros) ? Math.multiplyExact(micros, 1000) : micros;
    }

    /** The nearest microsecond, halves going away from 1970. */
    public static long fromNanoseconds(long nanos) {
        return isFinite(nanos) ? nanos / 1000 + nanos % 1000 / 500 : nanos;
    }
}
