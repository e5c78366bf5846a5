package dev.basalt.format.text;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.vector.Slice;
import java.util.List;

/** Reads dates and times, on one thread. Each method gives {@link #INVALID} for any other text. */
@Inlined
final class TimeText {
    static final long INVALID = Long.MIN_VALUE;

    /** Two-digit years from this one on are in the 1900s, as for {@code strptime}. */
    private static final int CENTURY_PIVOT = 69;

    private static final int NANOS_PER_MICRO = 1000;
    private static final int SHORT_NAME = 3;
    private static final List<String> MONTHS = List.of(
            "january february march april may june july august september october november december".split(" ", -1));

    private final Slice slice = new Slice();
    private final TextCursor text = new TextCursor();

    /** The nanoseconds of the last time beyond its microseconds. */
    private long nanos;

    /** Whether the last time had digits other than zeros beyond its nanoseconds. */
    private boolean finer;

    /** Which part of a date comes first. */
    enum Order {
        YEAR,
        DAY,
        MONTH,
        /** As in {@code 15 Jan 2024}, {@code 15-Jan-24} or {@code January 15, 2024}. */
        NAMED
    }

    long date(byte[] bytes, int from, int to, Order order) {
        long date = date(open(bytes, from, to), order);
        return text.atEnd() ? date : INVALID;
    }

    long time(byte[] bytes, int from, int to) {
        long time = clock(open(bytes, from, to));
        return text.atEnd() ? time : INVALID;
    }

    /** A date alone counts as its midnight. */
    long timestamp(byte[] bytes, int from, int to, Order order) {
        long timestamp = timestamp(open(bytes, from, to), order);
        return text.atEnd() ? timestamp : INVALID;
    }

    long nanoseconds(byte[] bytes, int from, int to) {
        long micros = timestamp(open(bytes, from, to), Order.YEAR);
        return micros != INVALID && text.atEnd() && !finer && Math.abs(micros) < Long.MAX_VALUE / NANOS_PER_MICRO
                ? micros * NANOS_PER_MICRO + nanos
                : INVALID;
    }

    /** Whether the last time had digits that microseconds do not hold. */
    boolean wasCut() {
        return nanos != 0 || finer;
    }

    /** The instant of a timestamp with an offset from UTC. */
    long instant(byte[] bytes, int from, int to) {
        long local = timestamp(open(bytes, from, to), Order.YEAR);
        if (local == INVALID || text.skipRest("Z") || text.skipRest(" UTC")) {
            return local;
        }
        int sign = text.next();
        int start = text.position();
        long hours = text.number(2);
        boolean sound = (sign == '+' || sign == '-') && text.position() == start + 2 && hours < 24;
        long minutes = text.skip(':') || text.atDigit() ? text.number(2) : 0;
        long offset = hours * Civil.MICROS_PER_HOUR + minutes * Civil.MICROS_PER_MINUTE;
        return sound && minutes >= 0 && minutes < 60 && text.atEnd()
                ? local + (sign == '+' ? -offset : offset)
                : INVALID;
    }

    private TextCursor open(byte[] bytes, int from, int to) {
        nanos = 0;
        finer = false;
        return text.open(slice.wrap(bytes, from, to - from));
    }

    private static long dateOf(long year, long month, long day) {
        boolean exists = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= Civil.daysInMonth(year, month));
        return exists ? Civil.date(year, month, day) : INVALID;
    }

    private static long date(TextCursor text, Order order) {
        if (order == Order.NAMED) {
            return namedDate(text);
        }
        int start = text.position();
        long first = text.number(order == Order.YEAR ? 4 : 2);
        int firstDigits = text.position() - start;
        int separator = text.next();
        long second = text.number(2);
        boolean separated = text.skip(separator)
                && (separator == '-' || separator == '/' || (separator == '.' && order != Order.MONTH));
        int lastStart = text.position();
        long last = text.number(order == Order.YEAR ? 2 : 4);
        int yearDigits = order == Order.YEAR ? firstDigits : text.position() - lastStart;
        // Without this, a version such as 1.2.10 would be a date.
        boolean padded = text.position() - start == "00.00.00".length();
        boolean shortYear = order == Order.YEAR ? padded && separator != '.' : padded || separator == '/';
        if (!separated || !(yearDigits == 4 || (yearDigits == 2 && shortYear))) {
            return INVALID;
        }
        long year = fullYear(order == Order.YEAR ? first : last, yearDigits);
        return order == Order.YEAR
                ? dateOf(year, second, last)
                : order == Order.DAY ? dateOf(year, second, first) : dateOf(year, first, second);
    }

    private static long fullYear(long year, int digits) {
        return year + (digits == 4 ? 0 : year < CENTURY_PIVOT ? 2000 : 1900);
    }

    private static long namedDate(TextCursor text) {
        long day;
        long month;
        boolean separated;
        if (text.atDigit()) {
            day = text.number(2);
            int separator = text.next();
            month = monthByName(text);
            separated = (separator == ' ' || separator == '-' || separator == '/') && text.skip(separator);
        } else {
            month = monthByName(text);
            day = text.skip(' ') ? text.number(2) : -1;
            separated = text.skipWord(", ");
        }
        int start = text.position();
        long year = text.number(4);
        int digits = text.position() - start;
        return separated && (digits == 2 || digits == 4) ? dateOf(fullYear(year, digits), month, day) : INVALID;
    }

    /** A whole name, or its first three letters, or {@code Sept}. Gives -1 for anything else. */
    private static long monthByName(TextCursor text) {
        int start = text.position();
        for (int month = 0; month < MONTHS.size(); month++) {
            String name = MONTHS.get(month);
            int length = 0;
            while (length < name.length() && (text.peek(length) | 0x20) == name.charAt(length)) {
                length++;
            }
            if (length == SHORT_NAME
                    || length == name.length()
                    || (length == SHORT_NAME + 1 && name.charAt(0) == 's')) {
                text.moveTo(start + length);
                return month + 1L;
            }
        }
        return -1;
    }

    private long timestamp(TextCursor text, Order order) {
        long date = date(text, order);
        if (date == INVALID || text.atEnd()) {
            return date == INVALID ? INVALID : date * Intervals.MICROS_PER_DAY;
        }
        long time = text.skip(' ') || text.skip('T') ? clock(text) : INVALID;
        return time == INVALID ? INVALID : date * Intervals.MICROS_PER_DAY + time;
    }

    private long clock(TextCursor text) {
        long hours = text.number(2);
        long minutes = sixtieths(text);
        boolean hasSeconds = text.peek() == ':';
        long seconds = hasSeconds ? sixtieths(text) : 0;
        long fraction = hasSeconds && text.skip('.') ? billionths(text) : 0;
        boolean morning = text.skipRest(" AM") || text.skipRest("AM");
        if (hours >= 0 && hours <= 12 && (morning || text.skipRest(" PM") || text.skipRest("PM"))) {
            hours = hours % 12 + (morning ? 0 : 12);
        } else if (morning) {
            return INVALID;
        }
        if ((hours | minutes | seconds) < 0 || hours > 23) {
            return INVALID;
        }
        nanos = fraction % NANOS_PER_MICRO;
        return ((hours * 60 + minutes) * 60 + seconds) * Civil.MICROS_PER_SECOND + fraction / NANOS_PER_MICRO;
    }

    /** Reads the digits after a decimal point, of which nine count. */
    private long billionths(TextCursor text) {
        long value = 0;
        for (long unit = 100_000_000; text.atDigit(); unit /= 10) {
            finer |= unit == 0 && text.peek() != '0';
            value += unit * (text.next() - '0');
        }
        return value;
    }

    /** A colon and two digits, or else -1. */
    private static long sixtieths(TextCursor text) {
        long value = text.skip(':') && TextCursor.isDigit(text.peek(1)) ? text.number(2) : -1;
        return value < 60 ? value : -1;
    }
}
