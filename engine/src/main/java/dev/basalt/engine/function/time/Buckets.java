package dev.basalt.engine.function.time;

import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Intervals.MICROS_PER_DAY;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.INTERVAL;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMPTZ;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.type.Zone;
import java.util.List;

/** The overloads of {@code time_bucket}. Unless it is given a zone, it cuts instants as they are in UTC. */
final class Buckets {
    private static final long DAYS_ORIGIN = Civil.timestamp(Civil.date(2000, 1, 3), 0);
    private static final long MONTHS_ORIGIN = Civil.timestamp(Civil.date(2000, 1, 1), 0);

    private Buckets() {}

    static void add(Declarations<Body> functions) {
        for (Kind kind : List.of(DATE, TIMESTAMP, TIMESTAMPTZ)) {
            functions.add(
                    List.of(INTERVAL, kind),
                    kind,
                    rows(row -> set(row, kind, start(row, time(row, 1, kind), origin(row)))));
            functions.add(List.of(INTERVAL, kind, kind), kind, rows(row -> {
                if (Civil.isFinite(time(row, 2, kind))) {
                    set(row, kind, start(row, time(row, 1, kind), time(row, 2, kind)));
                } else {
                    row.setNull();
                }
            }));
            functions.add(
                    List.of(INTERVAL, kind, INTERVAL),
                    kind,
                    rows(row -> set(
                            row,
                            kind,
                            shifted(
                                    row,
                                    kind,
                                    start(row, shifted(row, kind, time(row, 1, kind), -1), origin(row)),
                                    1))));
        }
        functions.add(List.of(INTERVAL, TIMESTAMPTZ, VARCHAR), TIMESTAMPTZ, site -> {
            ZoneNames zones = new ZoneNames();
            return rows(row -> {
                        Zone zone = zones.named(row.text(2));
                        row.set(
                                row.high(0) == 0
                                        ? zone.toInstant(start(row, zone.toLocal(row.bits(1)), origin(row)))
                                        : start(row, row.bits(1), zone.toInstant(origin(row))));
                    })
                    .kernel(site);
        });
    }

    private static long start(ArgumentRow row, long time, long origin) {
        long months = Intervals.months(row.bits(0));
        long micros = Math.addExact(Math.multiplyExact(MICROS_PER_DAY, Intervals.days(row.bits(0))), row.high(0));
        if (months < 0 || micros < 0 || (months == 0) == (micros == 0)) {
            throw ErrorCode.INVALID_INPUT.error(
                    "the width of a bucket must be positive, and either months or a shorter time");
        }
        if (!Civil.isFinite(time)) {
            return time;
        }
        if (months == 0) {
            return Math.subtractExact(time, Math.floorMod(Math.subtractExact(time, origin), micros));
        }
        long month = Civil.months(Civil.dateOf(time));
        return Civil.timestamp(
                Civil.firstOfMonth(month - Math.floorMod(month - Civil.months(Civil.dateOf(origin)), months)), 0);
    }

    private static long origin(ArgumentRow row) {
        return Intervals.months(row.bits(0)) == 0 ? DAYS_ORIGIN : MONTHS_ORIGIN;
    }

    private static long shifted(ArgumentRow row, Kind kind, long time, long sign) {
        long months = sign * Intervals.months(row.bits(2));
        long days = sign * Intervals.days(row.bits(2));
        long micros = Math.multiplyExact(sign, row.high(2));
        return kind == TIMESTAMPTZ
                ? TimeArithmetic.shift(time, months, days, micros, Zone.UTC)
                : TimeArithmetic.shift(time, months, days, micros);
    }

    private static long time(ArgumentRow row, int argument, Kind kind) {
        return kind == DATE ? Civil.timestamp(row.bits(argument), 0) : row.bits(argument);
    }

    private static void set(ArgumentRow row, Kind kind, long time) {
        row.set(kind == DATE ? Civil.dateOf(time) : time);
    }
}
