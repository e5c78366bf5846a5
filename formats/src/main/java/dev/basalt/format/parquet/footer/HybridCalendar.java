package dev.basalt.format.parquet.footer;

import dev.basalt.engine.type.Type;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TimeZone;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/**
 * The calendar of {@code java.sql.Date} and {@code Timestamp}, in which Spark wrote before version 3, and still does in its
 * LEGACY modes. It is Julian before 15 October 1582, and its time zones know no local mean time before 1900. A value is
 * rebased to the one that has the same date and time of day in the proleptic Gregorian calendar.
 */
public final class HybridCalendar {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    private static final int FIRST_GREGORIAN_DAY = -141_427;
    private static final long START_OF_1900 = -2_208_988_800L * MICROS_PER_SECOND;
    private static final int JULIAN_MARCH_OF_YEAR_0 = -719_470;
    private static final int DAYS_IN_FOUR_YEARS = 1461;

    private final boolean dateTimes;
    private final boolean int96;
    private final TimeZone zone;

    /** The local times from which each offset but the first holds. */
    private final long[] changes;

    private final long[] offsets;

    private HybridCalendar(boolean dateTimes, boolean int96, TimeZone zone) {
        this.dateTimes = dateTimes;
        this.int96 = int96;
        this.zone = zone;
        ZoneRules rules = zone.toZoneId().getRules();
        Instant end = Instant.ofEpochSecond((START_OF_1900 + MICROS_PER_DAY) / MICROS_PER_SECOND);
        List<ZoneOffsetTransition> early = rules.getTransitions().stream()
                .filter(change -> change.getInstant().isBefore(end))
                .toList();
        List<ZoneOffset> all = new ArrayList<>(List.of(
                early.isEmpty() ? rules.getOffset(end) : early.getFirst().getOffsetBefore()));
        early.forEach(change -> all.add(change.getOffsetAfter()));
        this.changes = early.stream()
                .mapToLong(change -> change.getDateTimeAfter().toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND)
                .toArray();
        this.offsets = all.stream()
                .mapToLong(offset -> offset.getTotalSeconds() * MICROS_PER_SECOND)
                .toArray();
    }

    /** Empty unless Spark's marks say that the file uses it. Without a mark of the zone, Spark takes that of its JVM. */
    static Optional<HybridCalendar> of(FileMetaData metadata) {
        Map<String, String> marks = new HashMap<>();
        for (KeyValue mark : Objects.requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of())) {
            marks.put(mark.getKey(), Objects.requireNonNullElse(mark.getValue(), ""));
        }
        String version = marks.get("org.apache.spark.version");
        boolean dateTimes = marks.containsKey("org.apache.spark.legacyDateTime")
                || (version != null && CreatedBy.isBefore(version, 3, 0, 0));
        boolean int96 = marks.containsKey("org.apache.spark.legacyINT96")
                || (version != null && CreatedBy.isBefore(version, 3, 1, 0));
        if (!dateTimes && !int96) {
            return Optional.empty();
        }
        String zone = marks.get("org.apache.spark.timeZone");
        return Optional.of(new HybridCalendar(
                dateTimes, int96, zone == null ? TimeZone.getDefault() : TimeZone.getTimeZone(zone)));
    }

    /** Spark never rebases a timestamp without a time zone, or one in nanoseconds. */
    boolean governs(Leaf leaf, SchemaElement element) {
        if (leaf.physical() == Physical.INT96) {
            return int96;
        }
        LogicalType logical = element.getLogicalType();
        boolean instant = logical != null && logical.isSetTIMESTAMP()
                ? logical.getTIMESTAMP().isIsAdjustedToUTC()
                        && !Objects.requireNonNull(logical.getTIMESTAMP().getUnit())
                                .isSetNANOS()
                : leaf.type().equals(Type.TIMESTAMP);
        return dateTimes && (instant || leaf.type().equals(Type.DATE));
    }

    /** The value of a date or timestamp from which on the calendars agree. */
    static long firstUnchanged(Type type) {
        return type.equals(Type.DATE) ? FIRST_GREGORIAN_DAY : START_OF_1900;
    }

    /** The calendars agree in the third century, and part by a day at each leap day that only the Julian one has. */
    public static int rebaseDay(int day) {
        if (day >= FIRST_GREGORIAN_DAY) {
            return day;
        }
        long yearFromMarch = Math.floorDiv(4 * ((long) day - JULIAN_MARCH_OF_YEAR_0) + 3, DAYS_IN_FOUR_YEARS);
        return (int) (day + 2 - Math.floorDiv(yearFromMarch, 100) + Math.floorDiv(yearFromMarch, 400));
    }

    public long rebaseMicros(long micros) {
        if (micros >= START_OF_1900) {
            return micros;
        }
        long local = micros + zone.getOffset(Math.floorDiv(micros, 1000)) * 1000L;
        int day = (int) Math.floorDiv(local, MICROS_PER_DAY);
        local += (rebaseDay(day) - day) * MICROS_PER_DAY;
        int era = 0;
        while (era < changes.length && local >= changes[era]) {
            era++;
        }
        return local - offsets[era];
    }
}
