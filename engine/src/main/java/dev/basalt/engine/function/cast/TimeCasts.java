package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.loop.Bodies.unary;

import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.type.OffsetTimes;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;

/** Casts among dates, times and timestamps. Each goes by way of TIMESTAMP, which for an instant is the session's local time. */
final class TimeCasts {
    private TimeCasts() {}

    static boolean exists(Type from, Type to) {
        if (from.equals(Type.TIMETZ) || to.equals(Type.TIMETZ)) {
            return from.equals(Type.TIME) || to.equals(Type.TIME) || from.isTimestamp();
        }
        return (from.isTimestamp() || from.equals(Type.DATE))
                && (to.isTimestamp() || to.equals(Type.DATE) || (to.equals(Type.TIME) && from.isTimestamp()));
    }

    static Implementation<Body> between(Type from, Type to) {
        if (from.equals(Type.TIMETZ)) {
            return Conversions.cast(from, to, unary(OffsetTimes::time), Trait.NEVER_FAILS);
        }
        if (to.equals(Type.TIMETZ) && (from.equals(Type.TIME) || from.equals(Type.TIMESTAMPTZ))) {
            return Conversions.cast(
                    from, to, site -> withOffset(from, site.zone()).kernel(site));
        }
        if (to.equals(Type.TIMESTAMP)) {
            return toTimestamp(from);
        }
        Implementation<Body> second = fromTimestamp(to);
        if (from.equals(Type.TIMESTAMP)) {
            return second;
        }
        return Conversions.chain(toTimestamp(from), second);
    }

    private static Body withOffset(Type from, Zone zone) {
        long now = OffsetTimes.offsetNow(zone);
        return from.equals(Type.TIME)
                ? unary(time -> OffsetTimes.of(time, now))
                : unary(instant -> OffsetTimes.of(
                        Civil.timeOf(zone.toLocal(Civil.checkTimestamp(instant))),
                        zone.offsetAt(instant) / Civil.MICROS_PER_SECOND));
    }

    private static Implementation<Body> toTimestamp(Type from) {
        return switch (from.kind()) {
            case DATE -> Conversions.cast(from, Type.TIMESTAMP, unary(date -> Civil.timestamp(date, 0)));
            case TIMESTAMP_NS ->
                Conversions.cast(from, Type.TIMESTAMP, unary(Civil::fromNanoseconds), Trait.NEVER_FAILS);
            default ->
                Conversions.cast(
                        from,
                        Type.TIMESTAMP,
                        site -> unary(site.zone()::toLocal).kernel(site));
        };
    }

    private static Implementation<Body> fromTimestamp(Type to) {
        return switch (to.kind()) {
            case DATE -> Conversions.cast(Type.TIMESTAMP, to, unary(Civil::dateOf), Trait.NEVER_FAILS);
            case TIME ->
                Conversions.cast(Type.TIMESTAMP, to, unary(timestamp -> Civil.timeOf(Civil.checkTimestamp(timestamp))));
            case TIMETZ ->
                Conversions.cast(
                        Type.TIMESTAMP,
                        to,
                        unary(timestamp -> OffsetTimes.of(Civil.timeOf(Civil.checkTimestamp(timestamp)), 0)));
            case TIMESTAMP_NS -> Conversions.cast(Type.TIMESTAMP, to, unary(Civil::toNanoseconds));
            default ->
                Conversions.cast(
                        Type.TIMESTAMP,
                        to,
                        site -> unary(site.zone()::toInstant).kernel(site));
        };
    }
}
