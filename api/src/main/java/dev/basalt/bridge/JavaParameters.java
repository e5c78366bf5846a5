package dev.basalt.bridge;

import dev.basalt.engine.plan.ClockReading;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Value;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns Java objects into a statement's parameters. A timestamp keeps what a TIMESTAMP would lose, as a {@link ClockReading}. */
@SuppressWarnings("JavaLocalDateTimeGetNano")
public final class JavaParameters {
    private static final int NANOS_PER_MICRO = 1000;
    private static final LocalDateTime FIRST_NANOSECOND =
            LocalDateTime.ofInstant(Instant.EPOCH.minusNanos(Long.MAX_VALUE), ZoneOffset.UTC);
    private static final LocalDateTime LAST_NANOSECOND =
            LocalDateTime.ofInstant(Instant.EPOCH.plusNanos(Long.MAX_VALUE), ZoneOffset.UTC);

    private JavaParameters() {}

    public static Value of(@Nullable Object object, Zone zone) {
        return switch (object) {
            case LocalDateTime time -> reading(time, null);
            case Timestamp time -> of(time, null, zone);
            case Calendar calendar -> of(Timestamp.from(calendar.toInstant()), calendar, zone);
            case null, default -> JavaValues.of(object, zone);
        };
    }

    /**
     * What the calendar's clock shows, and for a TIMESTAMPTZ the instant itself. Without a calendar it is what the JVM's clock shows, and
     * the instant only settles the hour that this clock shows twice.
     */
    public static Value of(Timestamp time, @Nullable Calendar calendar, Zone zone) {
        LocalDateTime local = LegacyTimes.local(time, calendar);
        boolean isInstant = calendar != null
                || (zone.id().getRules().getValidOffsets(local).size() > 1
                        && zone.id().equals(ZoneId.systemDefault()));
        return reading(local, isInstant ? time.toInstant() : null);
    }

    private static Value reading(LocalDateTime local, @Nullable Instant instant) {
        List<Value> exact = new ArrayList<>();
        if (local.getNano() % NANOS_PER_MICRO != 0
                && local.isAfter(FIRST_NANOSECOND)
                && local.isBefore(LAST_NANOSECOND)) {
            exact.add(JavaValues.nanoseconds(local));
        }
        if (instant != null) {
            exact.add(JavaValues.scalar(instant));
        }
        return ClockReading.of(JavaValues.scalar(local), exact);
    }
}
