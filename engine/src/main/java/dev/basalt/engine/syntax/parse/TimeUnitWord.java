package dev.basalt.engine.syntax.parse;

import dev.basalt.engine.syntax.lex.Token;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The units that are keywords after INTERVAL and in EXTRACT. */
enum TimeUnitWord {
    MILLENNIUM("MILLENNIA", "INTEGER"),
    CENTURY("CENTURIES", "INTEGER"),
    DECADE("DECADES", "INTEGER"),
    YEAR("YEARS", "INTEGER"),
    QUARTER("QUARTERS", "INTEGER"),
    MONTH("MONTHS", "INTEGER"),
    WEEK("WEEKS", "INTEGER"),
    DAY("DAYS", "INTEGER"),
    HOUR("HOURS", "BIGINT"),
    MINUTE("MINUTES", "BIGINT"),
    SECOND("SECONDS", "DOUBLE"),
    MILLISECOND("MILLISECONDS", "DOUBLE"),
    MICROSECOND("MICROSECONDS", "BIGINT");

    private final String plural;
    private final String countType;

    TimeUnitWord(String plural, String countType) {
        this.plural = plural;
        this.countType = countType;
    }

    static @Nullable TimeUnitWord of(Token token) {
        for (TimeUnitWord unit : values()) {
            if (token.is(unit.name()) || token.is(unit.plural)) {
                return unit;
            }
        }
        return null;
    }

    /** The function that makes an interval from a count of this unit. */
    String constructor() {
        return "to_" + plural.toLowerCase(Locale.ROOT);
    }

    /** The type that {@link #constructor} takes. */
    String countType() {
        return countType;
    }
}
