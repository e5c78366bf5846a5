package dev.basalt.engine.function.time;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.binary;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Intervals.DAYS_PER_MONTH;
import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.INTERVAL;
import static dev.basalt.engine.type.Type.Kind.TIME;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMPTZ;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.type.Zone;
import java.util.List;

/** The overloads of the arithmetic operators for dates, times and intervals. An infinite date stays as it is. */
public final class TimeArithmetic {
    private TimeArithmetic() {}

    /** Adds an interval, times the sign, to the argument of this kind at index {@code moved}. */
    private record Shift(Kind kind, int moved, int sign) implements RowFunction {
        @Override
        public void apply(ArgumentRow row) {
            long value = row.bits(moved);
            long low = row.bits(1 - moved);
            long micros = row.high(1 - moved);
            long months = sign * (long) Intervals.months(low);
            long days = sign * (long) Intervals.days(low);
            switch (kind) {
                case TIME -> row.set(Civil.timeOf(value + sign * (micros % MICROS_PER_DAY)));
                case TIMETZ ->
                    row.set(OffsetTimes.of(
                            Civil.timeOf(OffsetTimes.time(value) + sign * (micros % MICROS_PER_DAY)),
                            OffsetTimes.offset(value)));
                case INTERVAL ->
                    row.setInterval(
                            Intervals.months(value) + months,
                            Intervals.days(value) + days,
                            sign > 0 ? Math.addExact(row.high(0), micros) : Math.subtractExact(row.high(0), micros));
                case DATE -> row.set(shift(Civil.timestamp(value, 0), months, days, Math.multiplyExact(micros, sign)));
                case TIMESTAMPTZ -> row.set(shift(value, months, days, Math.multiplyExact(micros, sign), row.zone()));
                default -> row.set(shift(value, months, days, Math.multiplyExact(micros, sign)));
            }
        }
    }

    public static void addSums(Declarations<Body> functions) {
        functions.add(List.of(DATE, INTEGER), DATE, binary(TimeArithmetic::addDays));
        functions.add(List.of(INTEGER, DATE), DATE, binary((days, date) -> addDays(date, days)));
        functions.add(List.of(DATE, TIME), TIMESTAMP, binary(Civil::timestamp));
        functions.add(List.of(TIME, DATE), TIMESTAMP, binary((time, date) -> Civil.timestamp(date, time)));
        addShifts(functions, 1);
        functions.add(List.of(INTERVAL, DATE), TIMESTAMP, rows(new Shift(DATE, 1, 1)));
        functions.add(List.of(INTERVAL, TIMESTAMP), TIMESTAMP, rows(new Shift(TIMESTAMP, 1, 1)));
        functions.add(List.of(INTERVAL, TIMESTAMPTZ), TIMESTAMPTZ, rows(new Shift(TIMESTAMPTZ, 1, 1)));
        functions.add(List.of(INTERVAL, TIME), TIME, rows(new Shift(TIME, 1, 1)), NEVER_FAILS);
        functions.add(List.of(INTERVAL, Kind.TIMETZ), Kind.TIMETZ, rows(new Shift(Kind.TIMETZ, 1, 1)), NEVER_FAILS);
        functions.add(
                List.of(DATE, Kind.TIMETZ),
                TIMESTAMPTZ,
                binary((date, time) -> Civil.timestamp(date, OffsetTimes.inUtc(time))));
        functions.add(
                List.of(Kind.TIMETZ, DATE),
                TIMESTAMPTZ,
                binary((time, date) -> Civil.timestamp(date, OffsetTimes.inUtc(time))));
    }

    public static void addDifferences(Declarations<Body> functions) {
        functions.add(List.of(DATE, DATE), BIGINT, binary((a, b) -> a - b), NEVER_FAILS);
        functions.add(List.of(DATE, INTEGER), DATE, binary((date, days) -> addDays(date, -days)));
        functions.add(List.of(TIMESTAMP, TIMESTAMP), INTERVAL, rows(row -> {
            long micros = Math.subtractExact(Civil.checkTimestamp(row.bits(0)), Civil.checkTimestamp(row.bits(1)));
            row.setInterval(0, micros / MICROS_PER_DAY, micros % MICROS_PER_DAY);
        }));
        functions.add(List.of(TIMESTAMPTZ, TIMESTAMPTZ), INTERVAL, rows(TimeArithmetic::subtractInstants));
        addShifts(functions, -1);
        functions.add(List.of(INTERVAL), INTERVAL, rows(row -> multiply(row, 0, -1)));
    }

    public static void addProducts(Declarations<Body> functions) {
        functions.add(List.of(INTERVAL, BIGINT), INTERVAL, rows(row -> multiply(row, 0, row.bits(1))));
        functions.add(List.of(BIGINT, INTERVAL), INTERVAL, rows(row -> multiply(row, 1, row.bits(0))));
        functions.add(List.of(INTERVAL, DOUBLE), INTERVAL, rows(row -> scale(row, 0, row.real(1))));
        functions.add(List.of(DOUBLE, INTERVAL), INTERVAL, rows(row -> scale(row, 1, row.real(0))));
    }

    public static void addQuotients(Declarations<Body> functions) {
        functions.add(List.of(INTERVAL, DOUBLE), INTERVAL, rows(row -> {
            if (row.real(1) == 0) {
                throw ErrorCode.INVALID_INPUT.error("division of an interval by zero");
            }
            scale(row, 0, 1 / row.real(1));
        }));
    }

    static void addShifts(Declarations<Body> functions, int sign) {
        functions.add(List.of(DATE, INTERVAL), TIMESTAMP, rows(new Shift(DATE, 0, sign)));
        functions.add(List.of(TIMESTAMP, INTERVAL), TIMESTAMP, rows(new Shift(TIMESTAMP, 0, sign)));
        functions.add(List.of(TIMESTAMPTZ, INTERVAL), TIMESTAMPTZ, rows(new Shift(TIMESTAMPTZ, 0, sign)));
        functions.add(List.of(TIME, INTERVAL), TIME, rows(new Shift(TIME, 0, sign)), NEVER_FAILS);
        functions.add(List.of(Kind.TIMETZ, INTERVAL), Kind.TIMETZ, rows(new Shift(Kind.TIMETZ, 0, sign)), NEVER_FAILS);
        functions.add(List.of(INTERVAL, INTERVAL), INTERVAL, rows(new Shift(INTERVAL, 0, sign)));
    }

    static long addDays(long date, long days) {
        return Civil.isFiniteDate(date) ? Civil.checkDate(date + days) : date;
    }

    /**
     * Moves an instant by months and days on a zone's calendar, and by elapsed time. The time goes last, or first if any part is
     * negative, so that subtracting an interval undoes adding it.
     */
    public static long shift(long instant, long months, long days, long micros, Zone zone) {
        if (!Civil.isFinite(instant)) {
            return instant;
        }
        boolean timeFirst = (months | days | micros) < 0;
        long moved = timeFirst ? Civil.checkTimestamp(Math.addExact(instant, micros)) : instant;
        if (months != 0) {
            moved = zone.toInstant(shift(zone.toLocal(moved), months, 0, 0));
        }
        moved = shiftDays(moved, days, zone);
        return Civil.checkTimestamp(timeFirst ? moved : Math.addExact(moved, micros));
    }

    /** The same time of day so many days later. Where clocks show it twice, the instant keeps its offset. */
    static long shiftDays(long instant, long days, Zone zone) {
        if (days == 0) {
            return instant;
        }
        long offset = zone.offsetAt(instant);
        long moved = Civil.checkTimestamp(Math.addExact(instant, Math.multiplyExact(days, MICROS_PER_DAY)));
        return zone.offsetAt(moved) == offset ? moved : zone.toInstant(Math.addExact(moved, offset));
    }

    /** The most days by which an instant can move towards another without passing it, with the direction's sign. */
    static long wholeDays(long start, long end, Zone zone) {
        int direction = start <= end ? 1 : -1;
        long days = Math.subtractExact(end, start) / MICROS_PER_DAY + direction;
        while (passes(shiftDays(start, days, zone), end, direction)) {
            days -= direction;
        }
        return days;
    }

    /** The same of months. */
    static long wholeMonths(long start, long end, Zone zone) {
        int direction = start <= end ? 1 : -1;
        long months = Civil.months(Civil.dateOf(zone.toLocal(end))) - Civil.months(Civil.dateOf(zone.toLocal(start)));
        while (passes(shift(start, months, 0, 0, zone), end, direction)) {
            months -= direction;
        }
        return months;
    }

    private static boolean passes(long reached, long end, int direction) {
        return direction > 0 ? reached > end : reached < end;
    }

    /** Moves a timestamp by months, then days, then time. */
    public static long shift(long timestamp, long months, long days, long micros) {
        if (!Civil.isFinite(timestamp)) {
            return timestamp;
        }
        long date = Civil.dateOf(timestamp);
        date = Civil.checkDate((months == 0 ? date : Civil.addMonths(date, months)) + days);
        return Civil.timestamp(date, Math.addExact(Civil.timeOf(timestamp), micros));
    }

    /** Gives whole days of the zone's calendar, and then the time that is left. */
    private static void subtractInstants(ArgumentRow row) {
        long start = Civil.checkTimestamp(Math.min(row.bits(0), row.bits(1)));
        long end = Civil.checkTimestamp(Math.max(row.bits(0), row.bits(1)));
        long days = wholeDays(start, end, row.zone());
        long sign = row.bits(0) < row.bits(1) ? -1 : 1;
        row.setInterval(0, sign * days, sign * (end - shiftDays(start, days, row.zone())));
    }

    private static void multiply(ArgumentRow row, int interval, long factor) {
        row.setInterval(
                Math.multiplyExact(factor, Intervals.months(row.bits(interval))),
                Math.multiplyExact(factor, Intervals.days(row.bits(interval))),
                Math.multiplyExact(factor, row.high(interval)));
    }

    /** As in PostgreSQL: fractions of a month spill into days, and those of a day into time, each to six positions. */
    private static void scale(ArgumentRow row, int interval, double factor) {
        double months = Intervals.months(row.bits(interval)) * factor;
        double days = Intervals.days(row.bits(interval)) * factor;
        double spilledDays = toSixIndexes(months % 1 * DAYS_PER_MONTH);
        double seconds = toSixIndexes((days % 1 + spilledDays % 1) * 86_400);
        long carriedDays = (long) (seconds / 86_400);
        double spilledMicros = (seconds - (double) carriedDays * 86_400) * 1e6;
        double micros = Math.rint((double) row.high(interval) * factor + spilledMicros);
        if (!(Math.abs(micros) < 0x1p63 && Math.abs(days) < 0x1p32)) {
            throw new ArithmeticException();
        }
        row.setInterval((long) months, (long) days + (long) spilledDays + carriedDays, (long) micros);
    }

    private static double toSixIndexes(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }
}
