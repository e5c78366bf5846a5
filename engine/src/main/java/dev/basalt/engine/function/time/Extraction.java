package dev.basalt.engine.function.time;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.function.loop.Bodies.unary;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_HOUR;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_MINUTE;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_SECOND;
import static dev.basalt.engine.type.Intervals.DAYS_PER_MONTH;
import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.INTERVAL;
import static dev.basalt.engine.type.Type.Kind.TIME;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMPTZ;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP_NS;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Stages;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.DatePart;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that give a part of a date, time or interval. An infinite date has no parts, and gives NULL. */
public final class Extraction {
    private static final List<Kind> KINDS = List.of(DATE, TIMESTAMP, TIMESTAMPTZ, TIME, Kind.TIMETZ, INTERVAL);
    private static final double JULIAN_DAY_OF_EPOCH = 2_440_588;

    private Extraction() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "date_part datepart",
                "The part with a name, which is that of one of the functions below.",
                "date_part('month', DATE '2024-02-29')",
                "2")) {
            for (Kind kind : KINDS) {
                functions.addGeneric(List.of(VARCHAR, kind), BIGINT, arguments -> byName(arguments.getFirst(), kind));
            }
        }
        declare(functions, "year", DatePart.YEAR, "The year.", "2024");
        declare(functions, "quarter", DatePart.QUARTER, "The quarter, from 1 to 4.", "1");
        declare(functions, "month", DatePart.MONTH, "The month, from 1 to 12.", "2");
        declare(functions, "day dayofmonth", DatePart.DAY, "The day of the month.", "29");
        declare(functions, "hour", DatePart.HOUR, "The hour.", "13");
        declare(functions, "minute", DatePart.MINUTE, "The minute.", "45");
        declare(functions, "second", DatePart.SECOND, "The whole seconds of the minute.", "30");
        declare(functions, "millisecond", DatePart.MILLISECOND, "The milliseconds of the minute.", "30000");
        declare(functions, "microsecond", DatePart.MICROSECOND, "The microseconds of the minute.", "30000000");
        declare(functions, "decade", DatePart.DECADE, "The year divided by ten.", "202");
        declare(functions, "century", DatePart.CENTURY, "The century, counted from 1.", "21");
        declare(functions, "millennium", DatePart.MILLENNIUM, "The millennium, counted from 1.", "3");
        declare(functions, "era", DatePart.ERA, "1 from year 1 on, and 0 before.", "1");
        declare(functions, "dayofweek weekday", DatePart.DAY_OF_WEEK, "From 0 for Sunday to 6 for Saturday.", "4");
        declare(functions, "isodow", DatePart.ISO_DAY_OF_WEEK, "From 1 for Monday to 7 for Sunday.", "4");
        declare(functions, "dayofyear", DatePart.DAY_OF_YEAR, "The day of the year, from 1.", "60");
        declare(functions, "week weekofyear", DatePart.WEEK, "The ISO week.", "9");
        declare(functions, "isoyear", DatePart.ISO_YEAR, "The year of the ISO week.", "2024");
        declare(functions, "yearweek", DatePart.YEAR_WEEK, "The ISO year times 100, plus the week.", "202409");
        declare(
                functions,
                "epoch",
                DatePart.EPOCH,
                "The seconds since 1970, or in a time or interval.",
                "1709214330.0");
        declare(functions, "julian", DatePart.JULIAN, "The Julian day.", "2460370.5732638887");
        declare(functions, "timezone_hour", DatePart.TIMEZONE_HOUR, "The hours of the offset from UTC.", "0");
        declare(functions, "timezone_minute", DatePart.TIMEZONE_MINUTE, "The minutes of the offset from UTC.", "0");
        if (functions.declares(
                "nanosecond",
                "The nanoseconds of the minute.",
                "nanosecond('2024-02-29 13:45:01.000000002'::TIMESTAMP_NS)",
                "1000000002")) {
            functions.add(
                    List.of(TIMESTAMP),
                    BIGINT,
                    Stages.finiteOnly(unary(micros -> Math.floorMod(micros, MICROS_PER_MINUTE) * 1000)),
                    NEVER_FAILS);
            functions.add(
                    List.of(TIMESTAMP_NS),
                    BIGINT,
                    Stages.finiteOnly(unary(nanos -> Math.floorMod(nanos, MICROS_PER_MINUTE * 1000))),
                    NEVER_FAILS);
        }
    }

    private static void declare(
            Declarations<Body> functions, String names, DatePart part, String description, String result) {
        String example = part.sqlName().concat("(TIMESTAMP '2024-02-29 13:45:30')");
        if (functions.declares(names, description, example, result)) {
            for (Kind kind : KINDS) {
                if (has(kind, part)) {
                    functions.add(List.of(kind), resultOf(part), body(part, kind), traitsOf(part));
                }
            }
        }
    }

    /** The part that a constant argument names. */
    static Optional<DatePart> constantPart(@Nullable Value name) {
        return name == null || name.isNull()
                ? Optional.empty()
                : Optional.of(DatePart.named(new Slice().wrap(name.bytes(), 0, name.bytes().length)));
    }

    private static Implementation<Body> byName(Argument name, Kind kind) {
        List<Type> parameters = List.of(Type.VARCHAR, Type.of(kind));
        Optional<DatePart> constant = constantPart(name.constant());
        if (constant.isEmpty()) {
            Body body = rows(row -> row.setReal(value(require(kind, DatePart.named(row.text(0))), kind, row, 1)));
            return Implementation.of(parameters, Type.DOUBLE, Stages.finiteOnly(body), COSTLY);
        }
        DatePart part = require(kind, constant.get());
        return Implementation.of(
                parameters, Type.of(resultOf(part)), Stages.withoutFirst(body(part, kind)), traitsOf(part));
    }

    private static Trait[] traitsOf(DatePart part) {
        return switch (part) {
            case YEAR, ISO_YEAR, DECADE, CENTURY, MILLENNIUM, EPOCH -> new Trait[] {NEVER_FAILS, Trait.ASCENDS};
            default -> new Trait[] {NEVER_FAILS};
        };
    }

    private static DatePart require(Kind kind, DatePart part) {
        if (!has(kind, part)) {
            throw ErrorCode.INVALID_INPUT.error("a value of type " + kind + " has no " + part.sqlName());
        }
        return part;
    }

    private static boolean has(Kind kind, DatePart part) {
        return switch (kind) {
            case TIME -> part.micros() > 0 || part == DatePart.EPOCH;
            case TIMETZ -> has(TIME, part) || part.isOfZone();
            case INTERVAL -> (part.isUnit() && part != DatePart.WEEK) || part == DatePart.EPOCH;
            default -> true;
        };
    }

    private static Kind resultOf(DatePart part) {
        return part == DatePart.EPOCH || part == DatePart.JULIAN ? DOUBLE : BIGINT;
    }

    static Body body(DatePart part, Kind kind) {
        if (part.isOfZone()) {
            return Stages.finiteOnly(rows(row -> row.set((long) value(part, kind, row, 0))));
        }
        if (kind == Kind.TIMETZ) {
            return Stages.chain(unary(OffsetTimes::time), Type.TIME, body(part, TIME));
        }
        if (resultOf(part) == DOUBLE) {
            return Stages.finiteOnly(rows(row -> row.setReal(value(part, kind, row, 0))));
        }
        if (kind == INTERVAL) {
            return rows(row -> row.set(ofInterval(part, row.bits(0), row.high(0))));
        }
        if (kind == TIMESTAMPTZ) {
            return Stages.chain(
                    site -> unary(site.zone()::toLocal).kernel(site), Type.TIMESTAMP, body(part, TIMESTAMP));
        }
        Body field = unary(field(part));
        boolean ofClock = part.micros() > 0;
        return switch (kind) {
            case TIME -> field;
            case DATE -> Stages.finiteOnly(ofClock ? unary(date -> 0) : field);
            default ->
                Stages.finiteOnly(
                        ofClock
                                ? Stages.chain(unary(Civil::timeOf), Type.TIME, field)
                                : Stages.chain(unary(Civil::dateOf), Type.DATE, field));
        };
    }

    private static double value(DatePart part, Kind kind, ArgumentRow row, int argument) {
        if (kind == Kind.TIMETZ) {
            return part.isOfZone()
                    ? (double) field(part).applyAsLong(OffsetTimes.offset(row.bits(argument)) * MICROS_PER_SECOND)
                    : value(part, TIME, OffsetTimes.time(row.bits(argument)), 0);
        }
        long offset = kind == TIMESTAMPTZ && part != DatePart.EPOCH ? row.zone().offsetAt(row.bits(argument)) : 0;
        return part.isOfZone()
                ? (double) field(part).applyAsLong(offset)
                : value(part, kind, row.bits(argument) + offset, row.high(argument));
    }

    private static double value(DatePart part, Kind kind, long low, long high) {
        if (kind == INTERVAL) {
            return part == DatePart.EPOCH ? secondsOfInterval(low, high) : (double) ofInterval(part, low, high);
        }
        long date = kind == DATE ? low : Civil.dateOf(low);
        long time = kind == DATE ? 0 : kind == TIME ? low : Civil.timeOf(low);
        return switch (part) {
            case EPOCH -> kind == DATE ? (double) date * 86_400 : (double) low / MICROS_PER_SECOND;
            case JULIAN -> (double) time / MICROS_PER_DAY + (JULIAN_DAY_OF_EPOCH + (double) date);
            default -> (double) field(part).applyAsLong(part.micros() > 0 ? time : date);
        };
    }

    /** Reads an integer part from a date, or if it is a part of those, from a time or an offset. */
    private static LongUnaryOperator field(DatePart part) {
        return switch (part) {
            case MILLENNIUM -> date -> ordinal(Civil.year(date), 1000);
            case CENTURY -> date -> ordinal(Civil.year(date), 100);
            case DECADE -> date -> Civil.year(date) / 10;
            case YEAR -> Civil::year;
            case QUARTER -> date -> (Civil.month(date) + 2) / 3;
            case MONTH -> Civil::month;
            case WEEK -> Civil::isoWeek;
            case DAY -> Civil::day;
            case HOUR -> time -> time / MICROS_PER_HOUR;
            case MINUTE -> time -> time % MICROS_PER_HOUR / MICROS_PER_MINUTE;
            case SECOND -> time -> time % MICROS_PER_MINUTE / MICROS_PER_SECOND;
            case MILLISECOND -> time -> time % MICROS_PER_MINUTE / 1000;
            case MICROSECOND -> time -> time % MICROS_PER_MINUTE;
            case DAY_OF_WEEK -> date -> Civil.isoWeekday(date) % 7;
            case ISO_DAY_OF_WEEK -> Civil::isoWeekday;
            case DAY_OF_YEAR -> Civil::dayOfYear;
            case ISO_YEAR -> Civil::isoYear;
            case YEAR_WEEK ->
                date -> 100 * Civil.isoYear(date) + (Civil.isoYear(date) > 0 ? 1 : -1) * Civil.isoWeek(date);
            case ERA -> date -> Civil.year(date) > 0 ? 1 : 0;
            case TIMEZONE -> offset -> offset / MICROS_PER_SECOND;
            case TIMEZONE_HOUR -> offset -> offset / MICROS_PER_HOUR;
            case TIMEZONE_MINUTE -> offset -> offset / MICROS_PER_MINUTE % 60;
            case EPOCH, JULIAN -> throw new IllegalArgumentException(part + " is not an integer");
        };
    }

    /** Counts periods of years from 1 forwards and from -1 backwards. */
    private static long ordinal(long year, long period) {
        return year > 0 ? (year - 1) / period + 1 : year / period - 1;
    }

    private static long ofInterval(DatePart part, long low, long micros) {
        return switch (part) {
            case QUARTER -> Intervals.months(low) % 12 / 3 + 1;
            case MONTH -> Intervals.months(low) % 12;
            case DAY -> Intervals.days(low);
            default ->
                part.months() > 0
                        ? Intervals.months(low) / part.months()
                        : field(part).applyAsLong(micros);
        };
    }

    /** A year counts 365.25 days, and a month 30. */
    private static double secondsOfInterval(long low, long micros) {
        int years = Intervals.months(low) / 12;
        double days = years * 365.25 + Intervals.months(low) % 12 * DAYS_PER_MONTH + Intervals.days(low);
        return days * 86_400 + (double) micros / MICROS_PER_SECOND;
    }
}
