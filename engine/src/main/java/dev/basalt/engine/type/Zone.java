package dev.basalt.engine.type;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time zone, as a table of its offsets from UTC, so that converting a value allocates nothing. All times are in
 * microseconds, and the infinities stay as they are.
 *
 * <p>No zone is a default. A cast or function that deals with instants is given a zone when it is resolved and keeps it, so a
 * plan means the same in any thread or process.
 */
public final class Zone implements Serializable {
    private static final long serialVersionUID = 1;
    private static final long MICROS_PER_SECOND = 1_000_000;

    /** The calendar, with its weekdays, repeats after 400 years. The tables hold one such cycle that begins after all irregular changes. */
    private static final long CYCLE = 146_097 * Intervals.MICROS_PER_DAY;

    private static final long CYCLE_START =
            Instant.parse("2100-01-01T00:00:00Z").getEpochSecond() * MICROS_PER_SECOND;
    private static final Pattern OFFSET = Pattern.compile("(?i)(?:UTC|GMT)([+-])(\\d{1,2})(?::?(\\d\\d))?");

    private static final Map<String, Zone> KNOWN = new ConcurrentHashMap<>();

    public static final Zone UTC = new Zone("UTC", ZoneOffset.UTC);

    /** The JVM's default zone when it was last asked for, which each statement does. */
    private static volatile Map.Entry<ZoneId, Zone> lastSystem = Map.entry(ZoneOffset.UTC, UTC);

    private final String name;
    private final ZoneId id;

    /** Offset {@code i + 1} holds from instant {@code i} on, which clocks then show as local time {@code i}. */
    private final transient long[] offsets;

    private final transient long[] instants;
    private final transient long[] localTimes;

    /** Loaded only when a zone is asked for by name. */
    private static final class Names {
        static final Map<String, String> SPELLINGS = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

        static {
            ZoneId.getAvailableZoneIds().forEach(name -> SPELLINGS.put(name, name));
            ZoneId.SHORT_IDS.keySet().forEach(name -> SPELLINGS.put(name, name));
        }

        private Names() {}
    }

    private Zone(String name, ZoneId id) {
        this.name = name;
        this.id = id;
        ZoneRules rules = id.getRules();
        List<ZoneOffsetTransition> changes = new ArrayList<>();
        for (ZoneOffsetTransition change = rules.nextTransition(Instant.MIN);
                change != null && change.toEpochSecond() * MICROS_PER_SECOND < CYCLE_START + CYCLE;
                change = rules.nextTransition(change.getInstant())) {
            changes.add(change);
        }
        offsets = new long[changes.size() + 1];
        instants = new long[changes.size()];
        localTimes = new long[changes.size()];
        offsets[0] = rules.getOffset(Instant.MIN).getTotalSeconds() * MICROS_PER_SECOND;
        for (int i = 0; i < instants.length; i++) {
            offsets[i + 1] = changes.get(i).getOffsetAfter().getTotalSeconds() * MICROS_PER_SECOND;
            instants[i] = changes.get(i).toEpochSecond() * MICROS_PER_SECOND;
            localTimes[i] = instants[i] + offsets[i + 1];
        }
    }

    /** The zone with a name of the IANA database, in any case, or such as {@code UTC+02:00}. */
    public static Zone named(String name) {
        return find(name)
                .orElseThrow(() -> ErrorCode.INVALID_INPUT.error("there is no time zone \"" + name + "\"."
                        + NameSuggestions.suggestion(name, Names.SPELLINGS.keySet())));
    }

    public static Optional<Zone> find(String name) {
        return name.equalsIgnoreCase(UTC.name) || name.equals("Etc/UTC")
                ? Optional.of(UTC)
                : Optional.ofNullable(KNOWN.computeIfAbsent(name.toLowerCase(Locale.ROOT), Zone::load));
    }

    /** The JVM's default zone. */
    public static Zone ofSystem() {
        ZoneId system = ZoneId.systemDefault();
        Map.Entry<ZoneId, Zone> known = lastSystem;
        if (!known.getKey().equals(system)) {
            known = Map.entry(
                    system,
                    find(system instanceof ZoneOffset ? "UTC" + system.getId() : system.getId())
                            .orElse(UTC));
            lastSystem = known;
        }
        return known.getValue();
    }

    public String name() {
        return name;
    }

    public ZoneId id() {
        return id;
    }

    public long offsetAt(long instant) {
        return offset(instants, instant);
    }

    /** What clocks show at an instant. Throws {@link ArithmeticException} if that is out of range. */
    public long toLocal(long instant) {
        return Math.abs(instant) == Long.MAX_VALUE ? instant : Math.addExact(instant, offsetAt(instant));
    }

    /** The instant at which clocks show a time. Of a repeated time it is the later; a skipped time keeps the offset before. */
    public long toInstant(long local) {
        return Math.abs(local) == Long.MAX_VALUE ? local : Math.subtractExact(local, offset(localTimes, local));
    }

    private long offset(long[] starts, long time) {
        int found = Arrays.binarySearch(
                starts, time < CYCLE_START + CYCLE ? time : CYCLE_START + (time - CYCLE_START) % CYCLE);
        return offsets[found < 0 ? ~found : found + 1];
    }

    private static @Nullable Zone load(String written) {
        String name = Names.SPELLINGS.get(written);
        if (name != null) {
            return new Zone(name, ZoneId.of(name, ZoneId.SHORT_IDS));
        }
        Matcher offset = OFFSET.matcher(written);
        if (!offset.matches()) {
            return null;
        }
        int sign = offset.group(1).equals("-") ? -1 : 1;
        try {
            ZoneOffset fixed = ZoneOffset.ofHoursMinutes(
                    sign * Integer.parseInt(offset.group(2)),
                    offset.group(3) == null ? 0 : sign * Integer.parseInt(offset.group(3)));
            return new Zone(written.toUpperCase(Locale.ROOT), fixed);
        } catch (DateTimeException tooLarge) {
            return null;
        }
    }

    private Object readResolve() {
        return named(name);
    }

    @Override
    public String toString() {
        return name;
    }
}
