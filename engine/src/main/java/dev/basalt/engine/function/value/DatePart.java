package dev.basalt.engine.function.value;

import static dev.basalt.engine.function.value.Civil.MICROS_PER_HOUR;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_MINUTE;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_SECOND;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.vector.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The named parts of dates, times and intervals. Some are also units, of so many months, days or microseconds. */
public enum DatePart {
    MILLENNIUM(12_000, 0, 0, "millennium millennia millenniums millenium mil mils"),
    CENTURY(1200, 0, 0, "century centuries cent c"),
    DECADE(120, 0, 0, "decade decades dec decs"),
    YEAR(12, 0, 0, "year years yr yrs y"),
    QUARTER(3, 0, 0, "quarter quarters"),
    MONTH(1, 0, 0, "month months mon mons"),
    WEEK(0, 7, 0, "week weeks w weekofyear"),
    DAY(0, 1, 0, "day days d dayofmonth"),
    HOUR(0, 0, MICROS_PER_HOUR, "hour hours hr hrs h"),
    MINUTE(0, 0, MICROS_PER_MINUTE, "minute minutes min mins m"),
    SECOND(0, 0, MICROS_PER_SECOND, "second seconds sec secs s"),
    MILLISECOND(0, 0, 1000, "millisecond milliseconds ms msec msecs msecond mseconds"),
    MICROSECOND(0, 0, 1, "microsecond microseconds us usec usecs usecond useconds"),
    DAY_OF_WEEK(0, 0, 0, "dayofweek dow weekday"),
    ISO_DAY_OF_WEEK(0, 0, 0, "isodow"),
    DAY_OF_YEAR(0, 0, 0, "dayofyear doy"),
    ISO_YEAR(0, 0, 0, "isoyear"),
    YEAR_WEEK(0, 0, 0, "yearweek"),
    ERA(0, 0, 0, "era"),
    EPOCH(0, 0, 0, "epoch"),
    JULIAN(0, 0, 0, "julian jd"),
    TIMEZONE(0, 0, 0, "timezone"),
    TIMEZONE_HOUR(0, 0, 0, "timezone_hour"),
    TIMEZONE_MINUTE(0, 0, 0, "timezone_minute");

    private static final List<DatePart> ALL = List.of(values());

    private final long months;
    private final long days;
    private final long micros;
    private final String[] spellings;

    DatePart(long months, long days, long micros, String spellings) {
        this.months = months;
        this.days = days;
        this.micros = micros;
        this.spellings = spellings.split(" ", -1);
    }

    /** Reads the word that comes next, if it names a part. */
    public static @Nullable DatePart read(TextCursor text) {
        int start = text.position();
        for (DatePart part : ALL) {
            for (String spelling : part.spellings) {
                if (text.skipWord(spelling) && !text.atLetter() && text.peek() != '_') {
                    return part;
                }
                text.moveTo(start);
            }
        }
        return null;
    }

    /** The part with a name, or an error. */
    public static DatePart named(Slice name) {
        TextCursor text = new TextCursor().open(name);
        DatePart part = read(text);
        if (part == null || !text.atEnd()) {
            List<String> names = ALL.stream().map(DatePart::sqlName).toList();
            throw ErrorCode.CONVERSION.error("'" + name + "' is not a part of a date or time."
                    + NameSuggestions.suggestion(name.toString(), names));
        }
        return part;
    }

    public String sqlName() {
        return spellings[0];
    }

    public boolean isUnit() {
        return (months | days | micros) != 0;
    }

    /** Whether this is a part of the offset from UTC. */
    public boolean isOfZone() {
        return compareTo(TIMEZONE) >= 0;
    }

    public long months() {
        return months;
    }

    public long days() {
        return days;
    }

    public long micros() {
        return micros;
    }
}
