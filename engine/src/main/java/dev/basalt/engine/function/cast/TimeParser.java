package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.value.Civil.MICROS_PER_HOUR;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_MINUTE;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_SECOND;
import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;

import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Zone;
import java.util.Optional;

/** Reads dates and times in ISO order. Each of DATE, TIME and TIMESTAMP also accepts a whole timestamp. */
final class TimeParser {
    static final long INVALID = Long.MIN_VALUE;

    private TimeParser() {}

    static void parseDate(ArgumentRow row) {
        TextCursor text = row.cursor(0).trim();
        long date = date(text);
        set(row, date == INVALID || timeAfterDate(text, date) == INVALID ? INVALID : date);
    }

    static void parseTimestamp(ArgumentRow row) {
        set(row, timestamp(row.cursor(0).trim()));
    }

    static void parseNanoseconds(ArgumentRow row) {
        long micros = timestamp(row.cursor(0).trim());
        set(row, micros == INVALID ? INVALID : Civil.toNanoseconds(micros) + finerDigits(row.cursor(0)));
    }

    /** Without an offset or a zone's name, the text is a local time of the session's zone. */
    static void parseInstant(ArgumentRow row) {
        TextCursor text = row.cursor(0).trim();
        long date = date(text);
        long time = date == INVALID ? INVALID : localTimeAfterDate(text, date);
        if (time == INVALID) {
            row.fail();
            return;
        }
        long local = Civil.timestamp(date, time);
        if (text.atEnd()) {
            row.set(row.zone().toInstant(local));
            return;
        }
        int start = text.position();
        long offset = offset(text);
        if (offset != INVALID) {
            row.set(Math.subtractExact(local, offset));
            return;
        }
        text.moveTo(start);
        Optional<Zone> zone = text.skip(' ') ? Zone.find(text.rest()) : Optional.empty();
        set(row, zone.isPresent() ? zone.get().toInstant(local) : INVALID);
    }

    /** The seventh to ninth digit after the point. */
    private static long finerDigits(TextCursor text) {
        while (!text.atEnd() && !text.skip('.')) {
            text.next();
        }
        int start = text.position();
        long digits = Math.max(text.number(9), 0);
        return digits * Int128.powerOfTen(9 - (text.position() - start)) % 1000;
    }

    static void parseTime(ArgumentRow row) {
        TextCursor text = row.cursor(0).trim();
        int start = text.position();
        long time = time(text);
        if (time == INVALID || offset(text) == INVALID) {
            text.moveTo(start);
            long timestamp = timestamp(text);
            time = timestamp == INVALID || !Civil.isFinite(timestamp) ? INVALID : Civil.timeOf(timestamp);
        }
        set(row, time);
    }

    /** Without an offset, the text gets the given one. */
    static void parseOffsetTime(ArgumentRow row, long usualOffset) {
        TextCursor text = row.cursor(0).trim();
        int start = text.position();
        long time = time(text);
        if (time == INVALID) {
            text.moveTo(start);
            long date = date(text);
            time = date == INVALID || !Civil.isFiniteDate(date) ? INVALID : localTimeAfterDate(text, date);
        }
        text.skipSpaces();
        long offset = text.atEnd() ? usualOffset * MICROS_PER_SECOND : offset(text);
        set(row, time == INVALID || offset == INVALID ? INVALID : OffsetTimes.of(time, offset / MICROS_PER_SECOND));
    }

    private static void set(ArgumentRow row, long value) {
        if (value == INVALID) {
            row.fail();
        } else {
            row.set(value);
        }
    }

    private static long timestamp(TextCursor text) {
        long date = date(text);
        long time = date == INVALID ? INVALID : timeAfterDate(text, date);
        return time == INVALID ? INVALID : Civil.timestamp(date, time);
    }

    private static long date(TextCursor text) {
        boolean negative = text.skip('-');
        if (!text.atDigit()) {
            if (text.skipRest("infinity") || text.skipRest("inf")) {
                return negative ? -Civil.INFINITE_DATE : Civil.INFINITE_DATE;
            }
            return text.skipRest("epoch") ? 0 : INVALID;
        }
        long year = text.number(9);
        int separator = text.next();
        if (separator != '-' && separator != '/' && separator != '\\' && separator != ' ') {
            return INVALID;
        }
        long month = text.number(2);
        long day = text.skip(separator) ? text.number(2) : -1;
        if (text.skipWord(" (BC)")) {
            if (negative || year == 0) {
                return INVALID;
            }
            year = 1 - year;
        } else if (negative) {
            year = -year;
        }
        return Civil.isDate(year, month, day) ? Civil.date(year, month, day) : INVALID;
    }

    /** Reads all that follows a date: nothing, or a time of day. */
    private static long timeAfterDate(TextCursor text, long date) {
        long time = localTimeAfterDate(text, date);
        // Types without a time zone ignore an offset.
        return offset(text) == INVALID ? INVALID : time;
    }

    private static long localTimeAfterDate(TextCursor text, long date) {
        if (text.atEnd()) {
            return 0;
        }
        if (!Civil.isFiniteDate(date) || !(text.skip('T') || text.skip(' '))) {
            return INVALID;
        }
        text.skipSpaces();
        return time(text);
    }

    private static long time(TextCursor text) {
        long micros = clock(text, text.number(2));
        return micros > MICROS_PER_DAY ? INVALID : micros;
    }

    /** Reads the {@code :MM[:SS[.fraction]]} after so many hours, and gives the whole in microseconds. */
    static long clock(TextCursor text, long hours) {
        long minutes = text.skip(':') ? text.number(2) : -1;
        boolean hasSeconds = text.skip(':');
        long seconds = hasSeconds ? text.number(2) : 0;
        long fraction = hasSeconds && text.skip('.') ? text.millionths() : 0;
        if ((hours | minutes | seconds) < 0 || minutes >= 60 || seconds >= 60) {
            return INVALID;
        }
        long rest = minutes * MICROS_PER_MINUTE + seconds * MICROS_PER_SECOND + fraction;
        return Math.addExact(Math.multiplyExact(hours, MICROS_PER_HOUR), rest);
    }

    /** Reads the rest of the text, which may be empty, as an offset from UTC. */
    private static long offset(TextCursor text) {
        long offset = 0;
        if (text.peek() == '+' || text.peek() == '-') {
            long unit = text.skipSign() ? -MICROS_PER_HOUR : MICROS_PER_HOUR;
            do {
                int start = text.position();
                offset += unit * text.number(2);
                if (text.position() != start + 2) {
                    return INVALID;
                }
                unit /= 60;
            } while (text.skip(':') || text.atDigit());
        }
        return text.atEnd() || text.skipRest("Z") || text.skipRest(" UTC") ? offset : INVALID;
    }
}
