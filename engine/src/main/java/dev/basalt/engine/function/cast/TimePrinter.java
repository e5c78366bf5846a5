package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.value.Civil.MICROS_PER_HOUR;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_MINUTE;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_SECOND;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Zone;
import java.time.LocalDate;

/** Writes dates, times and intervals as DuckDB does. */
@Inlined
public final class TimePrinter {
    private static final long YEAR_ONE = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long YEAR_TEN_THOUSAND = LocalDate.of(10_000, 1, 1).toEpochDay();

    private TimePrinter() {}

    static void date(ArgumentRow row) {
        long date = row.bits(0);
        if (hasFourDigits(date)) {
            long digits = digits(date);
            row.setShortText(yearAndMonth(digits), digits >>> 48, Long.BYTES + 2);
        } else {
            row.set(date(row.builder(), date));
        }
    }

    private static boolean hasFourDigits(long date) {
        return date >= YEAR_ONE && date < YEAR_TEN_THOUSAND;
    }

    /** The eight characters {@code YYYYMMDD}. */
    private static long digits(long date) {
        return TextBuilder.eightDigits(10_000 * Civil.year(date) + 100 * Civil.month(date) + Civil.day(date))
                | TextBuilder.ZEROS;
    }

    /** The eight characters {@code YYYY-MM-}. */
    private static long yearAndMonth(long digits) {
        return (digits & 0xFFFF_FFFFL) | (digits & 0xFFFF_0000_0000L) << 8 | 0x2D00_002D_0000_0000L;
    }

    static TextBuilder date(TextBuilder text, long date) {
        if (hasFourDigits(date)) {
            long digits = digits(date);
            text.appendWord(yearAndMonth(digits), Long.BYTES);
            text.appendWord(digits >>> 48, 2);
            return text;
        }
        if (!Civil.isFiniteDate(date)) {
            return text.appendAscii(date > 0 ? "infinity" : "-infinity");
        }
        long year = Civil.year(date);
        text.appendNumber(year > 0 ? year : 1 - year, 4).appendByte('-');
        text.appendNumber(Civil.month(date), 2).appendByte('-').appendNumber(Civil.day(date), 2);
        return year > 0 ? text : text.appendAscii(" (BC)");
    }

    /** Writes the size of any number of microseconds as hours, minutes and seconds. */
    static TextBuilder time(TextBuilder text, long micros) {
        long rest = Math.abs(micros % MICROS_PER_HOUR);
        text.appendNumber(Math.abs(micros / MICROS_PER_HOUR), 2).appendByte(':');
        text.appendNumber(rest / MICROS_PER_MINUTE, 2).appendByte(':');
        text.appendNumber(rest / MICROS_PER_SECOND % 60, 2);
        return fraction(text, rest % MICROS_PER_SECOND * 1000);
    }

    private static TextBuilder fraction(TextBuilder text, long nanos) {
        long fraction = nanos;
        if (fraction == 0) {
            return text;
        }
        int digits = 9;
        for (; fraction % 10 == 0; fraction /= 10) {
            digits--;
        }
        return text.appendByte('.').appendNumber(fraction, digits);
    }

    static TextBuilder timestamp(TextBuilder text, long timestamp) {
        date(text, Civil.dateOf(timestamp));
        return Civil.isFinite(timestamp) ? time(text.appendByte(' '), Civil.timeOf(timestamp)) : text;
    }

    static TextBuilder nanoseconds(TextBuilder text, long nanos) {
        if (!Civil.isFinite(nanos)) {
            return timestamp(text, nanos);
        }
        return fraction(
                timestamp(text, Math.floorDiv(nanos, 1000 * MICROS_PER_SECOND) * MICROS_PER_SECOND),
                Math.floorMod(nanos, 1000 * MICROS_PER_SECOND));
    }

    static TextBuilder instant(TextBuilder text, long instant, Zone zone) {
        if (!Civil.isFinite(instant)) {
            return timestamp(text, instant);
        }
        // The local time may lie just beyond the range of timestamps.
        long offset = zone.offsetAt(instant);
        long time = Civil.timeOf(instant) + offset;
        date(text, Civil.dateOf(instant) + Civil.dateOf(time)).appendByte(' ');
        return offset(time(text, Civil.timeOf(time)), offset);
    }

    static TextBuilder offsetTime(TextBuilder text, long stored) {
        int offset = OffsetTimes.offset(stored);
        int seconds = Math.abs(offset);
        offset(time(text, OffsetTimes.time(stored)), offset * MICROS_PER_SECOND);
        return seconds % 60 == 0
                ? text
                : text.appendAscii(seconds / 60 % 60 == 0 ? ":00:" : ":").appendNumber(seconds % 60, 2);
    }

    /** Writes an offset from UTC in hours, and in minutes if it has any. */
    public static TextBuilder offset(TextBuilder text, long micros) {
        long minutes = Math.abs(micros) / MICROS_PER_MINUTE;
        text.appendByte(micros < 0 ? '-' : '+').appendNumber(minutes / 60, 2);
        return minutes % 60 == 0 ? text : text.appendByte(':').appendNumber(minutes % 60, 2);
    }

    /** Writes into an empty builder. */
    static TextBuilder interval(TextBuilder text, long low, long micros) {
        amount(text, Intervals.months(low) / 12, " year");
        amount(text, Intervals.months(low) % 12, " month");
        amount(text, Intervals.days(low), " day");
        if (micros == 0 && text.length() > 0) {
            return text;
        }
        return time(separate(text).appendAscii(micros < 0 ? "-" : ""), micros);
    }

    private static void amount(TextBuilder text, long count, String unit) {
        if (count != 0) {
            separate(text).appendNumber(count).appendAscii(unit).appendAscii(Math.abs(count) == 1 ? "" : "s");
        }
    }

    private static TextBuilder separate(TextBuilder text) {
        return text.length() == 0 ? text : text.appendByte(' ');
    }
}
