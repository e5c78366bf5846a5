package dev.basalt.format.xlsx;

import dev.basalt.engine.type.Intervals;
import java.time.LocalDate;

/** The two ways to count a moment as a serial number of days. That of 1900 counts 29 February 1900, which never was, as day 60. */
enum Epoch {
    OF_1900(LocalDate.of(1899, 12, 30)),
    OF_1904(LocalDate.of(1904, 1, 1));

    private static final int FALSE_LEAP_DAY = 60;
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long MICROS_PER_MILLI = 1000;

    /** A serial number of 15 digits is off by up to 5 microseconds, and one that was computed by a little more. */
    private static final long NOISE_MICROS = 10;

    /** Day 0, in days since 1970. */
    private final long origin;

    Epoch(LocalDate origin) {
        this.origin = origin.toEpochDay();
    }

    boolean isMoment(double serial) {
        return serial >= FIRST_DAY - origin
                && serial < LAST_DAY + 1 - origin
                && (this != OF_1900 || Math.floor(serial) != FALSE_LEAP_DAY);
    }

    /** Microseconds since 1970. */
    long moment(double serial) {
        long day = this == OF_1900 && serial >= 1 && serial < FALSE_LEAP_DAY ? origin + 1 : origin;
        return day * Intervals.MICROS_PER_DAY + micros(serial);
    }

    /** The serial number of a day since 1970, or -1 if Excel cannot show that day. */
    long serial(long day) {
        long serial = day - origin;
        if (this == OF_1900 && serial <= FALSE_LEAP_DAY) {
            return serial > 1 ? serial - 1 : -1;
        }
        return serial >= 0 && day <= LAST_DAY ? serial : -1;
    }

    /** The length of so many days. */
    static long micros(double days) {
        double whole = Math.floor(days);
        long micros = Math.round((days - whole) * Intervals.MICROS_PER_DAY);
        long round = (micros + MICROS_PER_MILLI / 2) / MICROS_PER_MILLI * MICROS_PER_MILLI;
        return ((long) whole) * Intervals.MICROS_PER_DAY + (Math.abs(micros - round) <= NOISE_MICROS ? round : micros);
    }
}
