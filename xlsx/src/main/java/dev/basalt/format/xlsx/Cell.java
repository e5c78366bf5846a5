package dev.basalt.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.basalt.engine.function.Casts;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import dev.basalt.format.bytes.Bytes;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cell of the current row that has a value. It is used again for the next row. */
final class Cell {
    /** The digits that Excel keeps of a number. */
    static final int EXACT_DIGITS = 15;

    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");
    /** Its point may just as well set off thousands. */
    private static final Pattern AMBIGUOUS_NUMBER = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

    private static final Map<String, Double> NOT_FINITE = Map.of(
            "nan",
            Double.NaN,
            "inf",
            Double.POSITIVE_INFINITY,
            "infinity",
            Double.POSITIVE_INFINITY,
            "-inf",
            Double.NEGATIVE_INFINITY,
            "-infinity",
            Double.NEGATIVE_INFINITY);
    private static final Pattern ISO_MOMENT =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?)?");

    /** No longer text spells a number or a moment. */
    private static final int LONGEST_SPELLING = 32;

    /** A time of day that is more than a year is a moment whose date is not shown. */
    private static final int LONGEST_TIME_DAYS = 366;

    enum Kind {
        TEXT,
        NUMBER,
        BOOLEAN,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION,
        /** Such as {@code #DIV/0!}. */
        ERROR,
        /** A formula that was saved without its value. */
        UNCOMPUTED
    }

    int column;
    Kind kind = Kind.TEXT;

    /** A number as it is stored, and for a BOOLEAN 0 or 1. */
    double number;

    /** Since 1970 for a DATE or TIMESTAMP, and the length of a TIME or DURATION. */
    long micros;

    /** The text, or a number's digits, lie in the row's bytes. */
    final Bytes bytes;

    int start;
    int length;

    Cell(Bytes bytes) {
        this.bytes = bytes;
    }

    /** Takes the text for a number with a format. The kind becomes one that loses nothing of it. */
    void parseNumber(Kind format, Epoch epoch) {
        number = JavaDoubleParser.parseDouble(bytes.array(), start, length);
        kind = format;
        if (format == Kind.NUMBER || format == Kind.BOOLEAN) {
            return;
        }
        if (format == Kind.DURATION || (format == Kind.TIME && number < LONGEST_TIME_DAYS)) {
            micros = Epoch.micros(number);
            kind = !(Math.abs(number) < Long.MAX_VALUE / Intervals.MICROS_PER_DAY - 1)
                    ? Kind.NUMBER
                    : micros < 0 || micros > Intervals.MICROS_PER_DAY ? Kind.DURATION : format;
        } else if (epoch.isMoment(number)) {
            micros = epoch.moment(number);
            kind = format == Kind.DATE && micros % Intervals.MICROS_PER_DAY == 0 ? Kind.DATE : Kind.TIMESTAMP;
        } else {
            kind = Kind.NUMBER;
        }
    }

    /** Takes the text for a date or time of ISO 8601, as strict workbooks have them. */
    void parseIso(Kind format) {
        String text = stored().replaceFirst("^T|Z$", "");
        if (text.contains(":") && !text.contains("T")) {
            micros = LocalTime.MIN.until(LocalTime.parse(text), ChronoUnit.MICROS);
            kind = Kind.TIME;
            return;
        }
        LocalDateTime moment = moment(text);
        micros = micros(moment);
        if (format == Kind.TIME && moment.getYear() < 1900) {
            micros = Math.floorMod(micros, Intervals.MICROS_PER_DAY);
            kind = Kind.TIME;
        } else {
            kind = format != Kind.TIMESTAMP && micros % Intervals.MICROS_PER_DAY == 0 ? Kind.DATE : Kind.TIMESTAMP;
        }
    }

    boolean isBlank() {
        for (int at = start; at < start + length; at++) {
            if (bytes.array()[at] != ' ') {
                return false;
            }
        }
        return kind == Kind.TEXT;
    }

    /** The number that a text spells, if reading it as one loses nothing, such as a leading zero. */
    @Nullable
    Double spelledNumber() {
        String text = length > LONGEST_SPELLING ? "" : stored().strip().replace('−', '-');
        return PLAIN_NUMBER.matcher(text).matches()
                        && !AMBIGUOUS_NUMBER.matcher(text).matches()
                        && text.chars().filter(Character::isDigit).count() <= EXACT_DIGITS
                ? Double.valueOf(text)
                : NOT_FINITE.get(text.toLowerCase(Locale.ROOT));
    }

    /** The microseconds since 1970 that a text spells in ISO form. Any other form could mean two days. */
    @Nullable
    Long spelledMoment() {
        String text = length > LONGEST_SPELLING ? "" : stored().strip();
        try {
            return ISO_MOMENT.matcher(text).matches() ? Long.valueOf(micros(moment(text.replace(' ', 'T')))) : null;
        } catch (DateTimeException noSuchDay) {
            return null;
        }
    }

    private static LocalDateTime moment(String iso) {
        return iso.contains("T")
                ? LocalDateTime.parse(iso)
                : LocalDate.parse(iso).atStartOfDay();
    }

    private static long micros(LocalDateTime moment) {
        return LocalDate.EPOCH.atStartOfDay().until(moment, ChronoUnit.MICROS);
    }

    @Nullable
    Boolean spelledTruth() {
        String text = length > "FALSE".length() ? "" : stored();
        return text.equals("TRUE") || text.equals("FALSE") ? Boolean.valueOf(text) : null;
    }

    String stored() {
        return new String(bytes.array(), start, length, UTF_8);
    }

    /** The value as text. A number has its shortest digits, since Excel stores 1.1 as 1.1000000000000001. */
    String text() {
        return switch (kind) {
            case TEXT, ERROR, UNCOMPUTED -> stored();
            case NUMBER ->
                Double.isFinite(number) && !stored().chars().allMatch(Character::isDigit)
                        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                        : stored();
            case BOOLEAN -> number != 0 ? "TRUE" : "FALSE";
            case DATE -> Casts.toText(Value.ofBits(Type.DATE, micros / Intervals.MICROS_PER_DAY));
            case TIMESTAMP -> Casts.toText(Value.ofBits(Type.TIMESTAMP, micros));
            case TIME -> Casts.toText(Value.ofBits(Type.TIME, micros));
            case DURATION -> Casts.toText(Value.ofWide(Type.INTERVAL, micros, 0));
        };
    }
}
