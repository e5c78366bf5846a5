package dev.basalt.engine.function.time;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.function.loop.Bodies.unary;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_HOUR;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_MINUTE;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_SECOND;
import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.INTERVAL;
import static dev.basalt.engine.type.Type.Kind.TIME;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMPTZ;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP_NS;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.Stages;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.DatePart;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.type.Zone;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** The functions that make dates, times and intervals from numbers, and count them in small units. */
public final class Construction {
    private Construction() {}

    public static void declare(Declarations<Body> functions) {
        declareUnit(functions, "to_millennia", DatePart.MILLENNIUM, "2000 years");
        declareUnit(functions, "to_centuries", DatePart.CENTURY, "200 years");
        declareUnit(functions, "to_decades", DatePart.DECADE, "20 years");
        declareUnit(functions, "to_years", DatePart.YEAR, "2 years");
        declareUnit(functions, "to_quarters", DatePart.QUARTER, "6 months");
        declareUnit(functions, "to_months", DatePart.MONTH, "2 months");
        declareUnit(functions, "to_weeks", DatePart.WEEK, "14 days");
        declareUnit(functions, "to_days", DatePart.DAY, "2 days");
        declareUnit(functions, "to_hours", DatePart.HOUR, "02:00:00");
        declareUnit(functions, "to_minutes", DatePart.MINUTE, "00:02:00");
        declareUnit(functions, "to_seconds", DatePart.SECOND, "00:00:02");
        declareUnit(functions, "to_milliseconds", DatePart.MILLISECOND, "00:00:00.002");
        declareUnit(functions, "to_microseconds", DatePart.MICROSECOND, "00:00:00.000002");
        if (functions.declares(
                "make_date",
                "The date with a year, month and day, or so many days after 1970-01-01.",
                "make_date(2024, 2, 29)",
                "2024-02-29")) {
            functions.add(List.of(BIGINT, BIGINT, BIGINT), DATE, rows(row -> row.set(date(row))));
            functions.add(List.of(INTEGER), DATE, unary(Civil::checkDate));
        }
        if (functions.declares(
                "make_time", "The time with an hour, minute and second.", "make_time(13, 45, 30.5)", "13:45:30.5")) {
            functions.add(List.of(BIGINT, BIGINT, DOUBLE), TIME, rows(row -> row.set(time(row, 0))));
        }
        if (functions.declares(
                "make_timestamp",
                "The timestamp with six fields, or so many microseconds after 1970.",
                "make_timestamp(2024, 2, 29, 13, 45, 30)",
                "2024-02-29 13:45:30")) {
            Body fromFields = rows(row -> row.set(Civil.timestamp(date(row), time(row, 3))));
            functions.add(List.of(BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE), TIMESTAMP, fromFields);
            functions.add(List.of(BIGINT), TIMESTAMP, unary(Civil::checkTimestamp));
        }
        if (functions.declares(
                "make_timestamp_ms",
                "The timestamp so many milliseconds after 1970.",
                "make_timestamp_ms(1500)",
                "1970-01-01 00:00:01.5")) {
            addFromMilliseconds(functions);
        }
        if (functions.declares(
                "epoch_ms",
                "The milliseconds since 1970, or the timestamp for so many.",
                "epoch_ms(DATE '1970-01-02')",
                "86400000")) {
            // As in DuckDB, a time of day is cut off where the others are rounded.
            addCount(functions, micros -> micros / 1000 + micros % 1000 / 500, time -> time / 1000);
            addFromMilliseconds(functions);
        }
        if (functions.declares(
                "epoch_us", "The microseconds since 1970.", "epoch_us(DATE '1970-01-02')", "86400000000")) {
            addCount(functions, micros -> micros, time -> time);
        }
        if (functions.declares(
                "epoch_ns", "The nanoseconds since 1970.", "epoch_ns(DATE '1970-01-02')", "86400000000000")) {
            addCount(functions, micros -> Math.multiplyExact(micros, 1000), time -> time * 1000);
            functions.add(List.of(TIMESTAMP_NS), BIGINT, Stages.finiteOnly(unary(nanos -> nanos)), NEVER_FAILS);
        }
        if (functions.declares(
                "make_timestamp_ns",
                "The timestamp so many nanoseconds after 1970.",
                "make_timestamp_ns(15)",
                "1970-01-01 00:00:00.000000015")) {
            functions.add(List.of(BIGINT), TIMESTAMP_NS, unary(Civil::checkTimestamp));
        }
        declareInstants(functions);
    }

    private static void declareInstants(Declarations<Body> functions) {
        if (functions.declares(
                "to_timestamp",
                "The instant so many seconds after 1970.",
                "to_timestamp(1.5)",
                "1970-01-01 00:00:01.5+00")) {
            functions.add(List.of(DOUBLE), TIMESTAMPTZ, rows(row -> {
                double micros = Math.rint(row.real(0) * MICROS_PER_SECOND);
                if (Math.abs(micros) < 0x1p63) {
                    row.set((long) micros);
                } else {
                    row.fail();
                }
            }));
        }
        if (functions.declares(
                "make_timestamptz",
                "The instant with six fields in a zone or the session's, or so many microseconds after 1970.",
                "make_timestamptz(2024, 2, 29, 13, 45, 30, 'Asia/Tokyo')",
                "2024-02-29 04:45:30+00")) {
            Body fromFields = site -> {
                ZoneNames zones = new ZoneNames();
                return rows(row -> row.set((row.arity() > 6 ? zones.named(row.text(6)) : row.zone())
                                .toInstant(Civil.timestamp(date(row), time(row, 3)))))
                        .kernel(site);
            };
            functions.add(List.of(BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE), TIMESTAMPTZ, fromFields);
            functions.add(List.of(BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE, VARCHAR), TIMESTAMPTZ, fromFields);
            functions.add(List.of(BIGINT), TIMESTAMPTZ, unary(Civil::checkTimestamp));
        }
        if (functions.declares(
                "timezone",
                "AT TIME ZONE: an instant's local time in a zone, or the instant of a local time. With one argument, the seconds of the offset from UTC.",
                "TIMESTAMPTZ '2024-02-29 12:00:00+00' AT TIME ZONE 'Asia/Tokyo'",
                "2024-02-29 21:00:00")) {
            Body convert = site -> {
                ZoneNames zones = new ZoneNames();
                boolean toLocal = site.parameter(1).kind() == TIMESTAMPTZ;
                return rows(row -> {
                            Zone zone = zones.named(row.text(0));
                            row.set(toLocal ? zone.toLocal(row.bits(1)) : zone.toInstant(row.bits(1)));
                        })
                        .kernel(site);
            };
            functions.add(List.of(VARCHAR, TIMESTAMP), TIMESTAMPTZ, convert);
            functions.add(List.of(VARCHAR, TIMESTAMPTZ), TIMESTAMP, convert);
            functions.add(List.of(VARCHAR, Kind.TIMETZ), Kind.TIMETZ, site -> {
                ZoneNames zones = new ZoneNames();
                return rows(row -> row.set(
                                OffsetTimes.moved(row.bits(1), OffsetTimes.offsetNow(zones.named(row.text(0))))))
                        .kernel(site);
            });
            functions.add(
                    List.of(Kind.INTERVAL, Kind.TIMETZ),
                    Kind.TIMETZ,
                    rows(row -> row.set(OffsetTimes.moved(row.bits(1), row.high(0) / Civil.MICROS_PER_SECOND))));
            for (Kind kind : List.of(TIMESTAMP, TIMESTAMPTZ, Kind.TIMETZ)) {
                functions.add(List.of(kind), BIGINT, Extraction.body(DatePart.TIMEZONE, kind), NEVER_FAILS);
            }
        }
    }

    private static void declareUnit(Declarations<Body> functions, String name, DatePart unit, String two) {
        if (!functions.declares(name, "An interval of so many of the unit.", name.concat("(2)"), two)) {
            return;
        }
        if (unit == DatePart.SECOND || unit == DatePart.MILLISECOND) {
            functions.add(List.of(DOUBLE), INTERVAL, rows(row -> {
                double micros = Math.rint(row.real(0) * (double) unit.micros());
                if (Math.abs(micros) < 0x1p63) {
                    row.setInterval(0, 0, (long) micros);
                } else {
                    row.fail();
                }
            }));
        } else {
            functions.add(
                    List.of(BIGINT),
                    INTERVAL,
                    rows(row -> row.setInterval(
                            Math.multiplyExact(row.bits(0), unit.months()),
                            Math.multiplyExact(row.bits(0), unit.days()),
                            Math.multiplyExact(row.bits(0), unit.micros()))));
        }
    }

    private static void addFromMilliseconds(Declarations<Body> functions) {
        functions.add(List.of(BIGINT), TIMESTAMP, unary(milliseconds -> Math.multiplyExact(milliseconds, 1000)));
    }

    private static void addCount(Declarations<Body> functions, LongUnaryOperator fromMicros, LongUnaryOperator ofTime) {
        functions.add(List.of(TIMESTAMP), BIGINT, Stages.finiteOnly(unary(fromMicros)));
        functions.add(List.of(TIMESTAMPTZ), BIGINT, Stages.finiteOnly(unary(fromMicros)));
        functions.add(List.of(TIME), BIGINT, unary(ofTime));
        functions.add(List.of(Kind.TIMETZ), BIGINT, unary(time -> ofTime.applyAsLong(OffsetTimes.time(time))));
        functions.add(List.of(INTERVAL), BIGINT, rows(row -> {
            long days = Intervals.wholeDays(row.bits(0), 0);
            long ofDays = Math.multiplyExact(days, fromMicros.applyAsLong(MICROS_PER_DAY));
            row.set(Math.addExact(ofDays, fromMicros.applyAsLong(row.high(0))));
        }));
    }

    private static long date(ArgumentRow row) {
        if (!Civil.isDate(row.bits(0), row.bits(1), row.bits(2))) {
            throw ErrorCode.CONVERSION.error(
                    "there is no date %d-%d-%d".formatted(row.bits(0), row.bits(1), row.bits(2)));
        }
        return Civil.date(row.bits(0), row.bits(1), row.bits(2));
    }

    private static long time(ArgumentRow row, int first) {
        long hour = row.bits(first);
        long minute = row.bits(first + 1);
        double second = row.real(first + 2);
        long micros = hour * MICROS_PER_HOUR + minute * MICROS_PER_MINUTE + Math.round(second * MICROS_PER_SECOND);
        if (hour < 0
                || hour > 24
                || minute < 0
                || minute >= 60
                || !(second >= 0 && second < 61)
                || micros > MICROS_PER_DAY) {
            throw ErrorCode.CONVERSION.error("there is no time %d:%d:%s".formatted(hour, minute, second));
        }
        return micros;
    }
}
