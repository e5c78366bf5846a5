package dev.basalt.engine.function.time;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.binary;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.function.loop.Bodies.unary;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_HOUR;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_MINUTE;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_SECOND;
import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.INTERVAL;
import static dev.basalt.engine.type.Type.Kind.TIME;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMPTZ;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.loop.Stages;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.DatePart;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Zone;
import java.util.List;
import java.util.Optional;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that cut time into periods: truncation, and the distance between two instants. */
public final class Periods {
    private Periods() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "date_trunc datetrunc",
                "The start of the year, month, hour or other named period.",
                "date_trunc('month', DATE '2024-02-29')",
                "2024-02-01 00:00:00")) {
            functions.plays(Role.TRUNCATES_TIME);
            functions.add(List.of(VARCHAR, TIMESTAMP), TIMESTAMP, Periods::truncation);
            functions.add(List.of(VARCHAR, TIMESTAMPTZ), TIMESTAMPTZ, Periods::localTruncation);
        }
        if (functions.declares(
                "time_bucket",
                "The start of the bucket of a width. Buckets start on Monday 2000-01-03, or for months on 2000-01-01; a third argument is another origin, an offset or a time zone.",
                "time_bucket(INTERVAL 6 HOURS, TIMESTAMP '2024-02-29 13:45:30')",
                "2024-02-29 12:00:00")) {
            functions.plays(Role.TRUNCATES_TIME);
            Buckets.add(functions);
        }
        if (functions.declares(
                "date_diff datediff",
                "The number of boundaries of a period between two instants.",
                "date_diff('month', DATE '2024-01-31', DATE '2024-02-01')",
                "1")) {
            functions.plays(Role.COUNTS_PERIODS);
            addDistance(functions, false);
        }
        if (functions.declares(
                "date_sub datesub",
                "The number of whole periods between two instants.",
                "date_sub('month', DATE '2024-01-31', DATE '2024-02-01')",
                "0")) {
            addDistance(functions, true);
        }
        if (functions.declares(
                "date_add",
                "Adds an interval, as + does.",
                "date_add(DATE '2024-01-31', INTERVAL 1 MONTH)",
                "2024-02-29 00:00:00")) {
            TimeArithmetic.addShifts(functions, 1);
            functions.add(List.of(DATE, INTEGER), DATE, binary(TimeArithmetic::addDays));
        }
        if (functions.declares(
                "normalized_interval",
                "An equal interval with less than 30 days and 24 hours.",
                "normalized_interval(INTERVAL 800 HOURS)",
                "1 month 3 days 08:00:00")) {
            functions.add(List.of(INTERVAL), INTERVAL, rows(row -> {
                long days = Intervals.wholeDays(row.bits(0), row.high(0));
                row.setInterval(
                        Math.floorDiv(days, Intervals.DAYS_PER_MONTH),
                        Math.floorMod(days, Intervals.DAYS_PER_MONTH),
                        Intervals.restOfDay(row.high(0)));
            }));
        }
        if (functions.declares("last_day", "The last day of the month.", "last_day(DATE '2024-02-10')", "2024-02-29")) {
            functions.add(List.of(DATE), DATE, Stages.finiteOnly(unary(Periods::lastDay)));
            functions.add(
                    List.of(TIMESTAMP), DATE, Stages.finiteOnly(unary(timestamp -> lastDay(Civil.dateOf(timestamp)))));
        }
        if (functions.declares(
                "age",
                "The first instant less the second, in months, days and time.",
                "age(DATE '2024-03-10', DATE '2023-01-05')",
                "1 year 2 months 5 days")) {
            functions.add(List.of(TIMESTAMP, TIMESTAMP), INTERVAL, Stages.finiteOnly(rows(Periods::age)), NEVER_FAILS);
        }
    }

    private static long lastDay(long date) {
        return Civil.checkDate(Civil.firstOfMonth(Civil.months(date) + 1) - 1);
    }

    private static ScalarKernel truncation(Site site) {
        Optional<DatePart> part = Extraction.constantPart(site.constant(0).orElse(null));
        Body body = part.isPresent()
                ? Stages.withoutFirst(unary(truncator(part.get())))
                : rows(row -> row.set(truncator(DatePart.named(row.text(0))).applyAsLong(row.bits(1))));
        return body.kernel(site);
    }

    /** A period shorter than a day keeps the instant's offset, so that the two runs of a repeated hour stay apart. */
    private static ScalarKernel localTruncation(Site site) {
        Optional<DatePart> constant = Extraction.constantPart(site.constant(0).orElse(null));
        return rows(row -> {
                    DatePart part = constant.isPresent() ? constant.get() : DatePart.named(row.text(0));
                    long local = row.zone().toLocal(row.bits(1));
                    long start = truncator(part).applyAsLong(local);
                    row.set(
                            unit(part).micros() > 0
                                    ? row.bits(1) - (local - start)
                                    : row.zone().toInstant(start));
                })
                .kernel(site);
    }

    /** Each case is a lambda of its own, so that its loop divides by a constant. */
    private static LongUnaryOperator truncator(DatePart part) {
        return switch (part) {
            case MILLENNIUM -> instant -> toYears(instant, 1000);
            case CENTURY -> instant -> toYears(instant, 100);
            case DECADE -> instant -> toYears(instant, 10);
            case YEAR -> instant -> toYears(instant, 1);
            case QUARTER ->
                instant ->
                        startOf(instant, Civil.firstOfMonth(3 * Math.floorDiv(Civil.months(Civil.dateOf(instant)), 3)));
            case MONTH -> instant -> startOf(instant, Civil.dateOf(instant) - Civil.day(Civil.dateOf(instant)) + 1);
            case WEEK, YEAR_WEEK -> instant -> startOf(instant, Civil.monday(Civil.dateOf(instant)));
            case ISO_YEAR ->
                instant -> startOf(instant, Civil.monday(Civil.date(Civil.isoYear(Civil.dateOf(instant)), 1, 4)));
            case DAY, DAY_OF_WEEK, ISO_DAY_OF_WEEK, DAY_OF_YEAR, JULIAN ->
                instant -> toMultiple(instant, MICROS_PER_DAY);
            case HOUR -> instant -> toMultiple(instant, MICROS_PER_HOUR);
            case MINUTE -> instant -> toMultiple(instant, MICROS_PER_MINUTE);
            case SECOND, EPOCH -> instant -> toMultiple(instant, MICROS_PER_SECOND);
            case MILLISECOND -> instant -> toMultiple(instant, 1000);
            case MICROSECOND -> instant -> instant;
            case ERA, TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE -> throw notAPeriod(part);
        };
    }

    private static long toYears(long instant, long years) {
        return startOf(instant, Civil.date(Civil.year(Civil.dateOf(instant)) / years * years, 1, 1));
    }

    private static long startOf(long instant, long date) {
        return Civil.isFinite(instant) ? Civil.timestamp(date, 0) : instant;
    }

    private static long toMultiple(long instant, long unit) {
        return Civil.isFinite(instant) ? Math.subtractExact(instant, Math.floorMod(instant, unit)) : instant;
    }

    private static void addDistance(Declarations<Body> functions, boolean whole) {
        Body body = Stages.finiteOnly(site -> {
            Optional<DatePart> constant =
                    Extraction.constantPart(site.constant(0).orElse(null));
            boolean zoned = site.parameter(1).kind() == TIMESTAMPTZ;
            Zone zone = zoned ? site.zone() : Zone.UTC;
            boolean ofTimes = site.parameter(1).kind() == TIME;
            LongBinaryOperator counter =
                    whole || zoned || ofTimes || constant.isEmpty() ? null : boundaryCounter(constant.get());
            if (counter != null) {
                return Stages.withoutFirst(binary(counter)).kernel(site);
            }
            return rows(row -> {
                        DatePart part = constant.isPresent() ? constant.get() : DatePart.named(row.text(0));
                        if (ofTimes && unit(part).micros() == 0) {
                            throw ErrorCode.INVALID_INPUT.error("a value of type TIME has no " + part.sqlName());
                        }
                        if (whole && zoned && unit(part).micros() == 0) {
                            row.set(wholePeriods(unit(part), row.bits(1), row.bits(2), zone));
                            return;
                        }
                        long start = zone.toLocal(row.bits(1));
                        // Days are those of the calendar, and shorter periods are elapsed time.
                        long end = Math.addExact(
                                row.bits(2), zone.offsetAt(row.bits(unit(part).micros() > 0 ? 1 : 2)));
                        row.set(whole ? wholePeriods(part, start, end) : boundaries(part, start, end));
                    })
                    .kernel(site);
        });
        functions.add(List.of(VARCHAR, TIMESTAMP, TIMESTAMP), BIGINT, body);
        functions.add(List.of(VARCHAR, TIMESTAMPTZ, TIMESTAMPTZ), BIGINT, body);
        functions.add(List.of(VARCHAR, TIME, TIME), BIGINT, body);
    }

    /** As {@link #boundaries}, for the commonest parts. Each is a lambda of its own, so that its loop divides by a constant. */
    private static @Nullable LongBinaryOperator boundaryCounter(DatePart part) {
        return switch (part) {
            case YEAR -> (start, end) -> Civil.year(Civil.dateOf(end)) - Civil.year(Civil.dateOf(start));
            case MONTH -> (start, end) -> Civil.months(Civil.dateOf(end)) - Civil.months(Civil.dateOf(start));
            case DAY -> (start, end) -> Civil.dateOf(end) - Civil.dateOf(start);
            case WEEK -> (start, end) -> (Civil.dateOf(end) - Civil.dateOf(start)) / 7;
            case QUARTER ->
                (start, end) -> Math.floorDiv(Civil.months(Civil.dateOf(end)), 3)
                        - Math.floorDiv(Civil.months(Civil.dateOf(start)), 3);
            case HOUR -> (start, end) -> Math.floorDiv(end, MICROS_PER_HOUR) - Math.floorDiv(start, MICROS_PER_HOUR);
            case MINUTE ->
                (start, end) -> Math.floorDiv(end, MICROS_PER_MINUTE) - Math.floorDiv(start, MICROS_PER_MINUTE);
            case SECOND ->
                (start, end) -> Math.floorDiv(end, MICROS_PER_SECOND) - Math.floorDiv(start, MICROS_PER_SECOND);
            default -> null;
        };
    }

    /** The unit in which a part advances. */
    private static DatePart unit(DatePart part) {
        return switch (part) {
            case DAY_OF_WEEK, ISO_DAY_OF_WEEK, DAY_OF_YEAR, JULIAN -> DatePart.DAY;
            case YEAR_WEEK -> DatePart.WEEK;
            case ISO_YEAR -> DatePart.YEAR;
            case EPOCH -> DatePart.SECOND;
            case ERA, TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE -> throw notAPeriod(part);
            default -> part;
        };
    }

    private static long boundaries(DatePart part, long start, long end) {
        DatePart unit = unit(part);
        if (unit.micros() > 0) {
            return Math.subtractExact(Math.floorDiv(end, unit.micros()), Math.floorDiv(start, unit.micros()));
        }
        long first = Civil.dateOf(start);
        long last = Civil.dateOf(end);
        if (part == DatePart.ISO_YEAR) {
            return Civil.isoYear(last) - Civil.isoYear(first);
        }
        if (unit.months() >= 12) {
            return Civil.year(last) / (unit.months() / 12) - Civil.year(first) / (unit.months() / 12);
        }
        return unit.days() > 0
                ? (last - first) / unit.days()
                : Math.floorDiv(Civil.months(last), unit.months()) - Math.floorDiv(Civil.months(first), unit.months());
    }

    /** Counts days or longer periods by moving the start as {@code +} does, so that the two agree at a clock change. */
    private static long wholePeriods(DatePart unit, long start, long end, Zone zone) {
        return unit.months() == 0
                ? TimeArithmetic.wholeDays(start, end, zone) / unit.days()
                : TimeArithmetic.wholeMonths(start, end, zone) / unit.months();
    }

    private static long wholePeriods(DatePart part, long start, long end) {
        DatePart unit = unit(part);
        if (unit.months() == 0) {
            return Math.subtractExact(end, start) / (unit.micros() + unit.days() * MICROS_PER_DAY);
        }
        if (start > end) {
            return -wholePeriods(part, end, start);
        }
        long months = Civil.months(Civil.dateOf(end)) - Civil.months(Civil.dateOf(start));
        long reached = Civil.timestamp(Civil.addMonths(Civil.dateOf(start), months), Civil.timeOf(start));
        return (reached > end ? months - 1 : months) / unit.months();
    }

    /** Subtracts field by field. A borrowed month has as many days as that of the earlier instant. */
    private static void age(ArgumentRow row) {
        long earlier = Math.min(row.bits(0), row.bits(1));
        long later = Math.max(row.bits(0), row.bits(1));
        long first = Civil.dateOf(earlier);
        long micros = Civil.timeOf(later) - Civil.timeOf(earlier);
        long days = Civil.day(Civil.dateOf(later)) - Civil.day(first) + Math.floorDiv(micros, MICROS_PER_DAY);
        long months = Civil.months(Civil.dateOf(later)) - Civil.months(first);
        if (days < 0) {
            days += Civil.daysInMonth(Civil.year(first), Civil.month(first));
            months--;
        }
        int sign = row.bits(0) < row.bits(1) ? -1 : 1;
        row.setInterval(sign * months, sign * days, sign * Civil.timeOf(micros));
    }

    private static BasaltException notAPeriod(DatePart part) {
        return ErrorCode.INVALID_INPUT.error(part.sqlName() + " is not a period of time");
    }
}
