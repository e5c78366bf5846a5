package dev.basalt.engine.function.time;

import static dev.basalt.engine.function.value.Civil.MICROS_PER_SECOND;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMPTZ;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP_NS;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.RowFunction;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Slice;
import java.util.List;
import java.util.stream.Stream;

/** Reads a timestamp as {@code strptime} does. Fields that the format lacks are those of 1900-01-01 00:00. */
final class FormatReader implements RowFunction {
    /** Two-digit years from this one on are in the 1900s. */
    private static final int CENTURY_PIVOT = 69;

    private static final List<String> SHORT_DAYS = abbreviate(Formatting.DAYS);
    private static final List<String> SHORT_MONTHS = abbreviate(Formatting.MONTHS);
    private static final List<String> HALVES = List.of("AM", "PM");

    private final List<Slice> formats;
    private final FormatSteps[] compiled;
    private final Kind result;
    private final boolean lenient;
    private final ZoneNames zones = new ZoneNames();
    private final TextBuilder zoneName = new TextBuilder();
    private final Slice slice = new Slice();
    private boolean fits;
    private long year;
    private long month;
    private long day;
    private long dayOfYear;
    /** The code that gave the week, or 0; and the day within it, from 1 for Monday, or 0. */
    private int weekCode;

    private long week;
    private long weekday;
    private long hour;
    private long minute;
    private long second;
    private long nanos;
    private long offset;
    private Zone zone = Zone.UTC;
    /** 1 for AM, 2 for PM and 0 for neither. */
    private long half;

    /** Without {@code formats}, each row has its own. */
    FormatReader(List<Slice> formats, Kind result, boolean lenient) {
        this.formats = formats;
        this.compiled = Stream.generate(FormatSteps::new)
                .limit(Math.max(formats.size(), 1))
                .toArray(FormatSteps[]::new);
        this.result = result;
        this.lenient = lenient;
    }

    private static List<String> abbreviate(List<String> names) {
        return names.stream()
                .map(name -> name.substring(0, Formatting.ABBREVIATION))
                .toList();
    }

    @Override
    public void apply(ArgumentRow row) {
        for (int i = 0; i < Math.max(formats.size(), 1); i++) {
            if (read(row, formats.isEmpty() ? row.text(1) : formats.get(i), compiled[i])) {
                return;
            }
        }
        if (!lenient) {
            throw ErrorCode.INVALID_INPUT.error("'" + row.text(0) + "' is not a time in the format '"
                    + (formats.isEmpty() ? row.text(1) : formats.getFirst()) + "'");
        }
        row.setNull();
    }

    private boolean read(ArgumentRow row, Slice format, FormatSteps steps) {
        fits = true;
        year = 1900;
        month = 1;
        day = 1;
        dayOfYear = 0;
        weekCode = 0;
        weekday = 0;
        hour = 0;
        minute = 0;
        second = 0;
        nanos = 0;
        offset = 0;
        zone = result == TIMESTAMPTZ ? row.zone() : Zone.UTC;
        half = 0;
        int size = steps.open(format);
        FixedFormat fixed = steps.fixed();
        Slice text = row.text(0);
        if (fixed != null && fixed.matches(text)) {
            read(text, fixed);
        } else {
            read(row.cursor(0), format, steps, size);
        }
        if (fits && Civil.isDate(year, month, day) && (half == 0 || hour <= 12)) {
            long date = weekCode != 0
                    ? dateInWeek()
                    : dayOfYear > 0 ? Civil.date(year, 1, dayOfYear) : Civil.date(year, month, day);
            long hours = half == 0 ? hour : hour % 12 + 12 * (half - 1);
            long local = Civil.timestamp(date, ((hours * 60 + minute) * 60 + second) * MICROS_PER_SECOND);
            row.set(
                    result == TIMESTAMP_NS
                            ? Civil.toNanoseconds(local) + nanos
                            : zone.toInstant(local + nanos / 1000) - offset);
            return true;
        }
        return false;
    }

    private void read(Slice text, FixedFormat format) {
        year = 100 * format.read(text, FixedFormat.CENTURY, year / 100) + format.read(text, FixedFormat.YEAR, 0);
        month = format.read(text, FixedFormat.MONTH, month);
        day = format.read(text, FixedFormat.DAY, day);
        hour = format.read(text, FixedFormat.HOUR, hour);
        minute = format.read(text, FixedFormat.MINUTE, minute);
        second = format.read(text, FixedFormat.SECOND, second);
        fits = hour < 24 && minute < 60 && second < 60;
    }

    private void read(TextCursor text, Slice format, FormatSteps steps, int size) {
        text.skipSpaces();
        for (int index = 0; index < size; index++) {
            int step = steps.get(index);
            int character = FormatSteps.character(step);
            if ((step & FormatSteps.FIELD) != 0) {
                readField(text, format, character);
            } else if (TextCursor.isSpace(character)) {
                fits &= TextCursor.isSpace(text.peek()) || (step & FormatSteps.REPEATED) != 0;
                text.skipSpaces();
            } else {
                fits &= text.skip(character);
            }
        }
        text.skipSpaces();
        fits &= text.atEnd();
    }

    private void readField(TextCursor text, Slice format, int code) {
        switch (code) {
            case 'a' -> name(text, SHORT_DAYS);
            case 'A' -> name(text, Formatting.DAYS);
            case 'b', 'h' -> month = name(text, SHORT_MONTHS);
            case 'B' -> month = name(text, Formatting.MONTHS);
            case 'p' -> half = name(text, HALVES);
            case 'd' -> day = number(text, 2, 1, 31);
            case 'm' -> month = number(text, 2, 1, 12);
            case 'y' -> year = 1900 + CENTURY_PIVOT + Math.floorMod(number(text, 2, 0, 99) - CENTURY_PIVOT, 100L);
            case 'Y' -> year = number(text, 4, 0, 9999);
            case 'j' -> dayOfYear = number(text, 3, 1, 366);
            case 'H' -> hour = number(text, 2, 0, 23);
            case 'I' -> hour = number(text, 2, 1, 12);
            case 'M' -> minute = number(text, 2, 0, 59);
            case 'S' -> second = number(text, 2, 0, 59);
            case 'g' -> nanos = fraction(text, 3);
            case 'f' -> nanos = fraction(text, 6);
            case 'n' -> nanos = fraction(text, 9);
            case 'z' -> readOffset(text);
            case 'Z' -> readZone(text);
            case '%' -> fits &= text.skip('%');
            case 'w' -> weekday = Math.floorMod(number(text, 1, 0, 6) - 1, 7L) + 1;
            case 'u' -> weekday = number(text, 1, 1, 7);
            case 'U', 'W', 'V' -> {
                weekCode = code;
                week = number(text, 2, code == 'V' ? 1 : 0, 53);
            }
            case 'G' -> {
                year = number(text, 4, 0, 9999);
                week = weekCode == 0 ? 1 : week;
                weekCode = 'V';
            }
            default -> throw Formatting.unknownCode(format, code);
        }
    }

    /** Week 1 has the year's first Sunday for %U, its first Monday for %W, and its 4th of January for %V. */
    private long dateInWeek() {
        long firstDay = weekCode == 'U' ? 7 : 1;
        long inFirstWeek = Civil.date(year, 1, weekCode == 'V' ? 4 : 7);
        // 1970-01-01 was a Thursday.
        long start = inFirstWeek - Math.floorMod(inFirstWeek + 4 - firstDay, 7L);
        return start + 7 * (week - 1) + (weekday == 0 ? 0 : Math.floorMod(weekday - firstDay, 7L));
    }

    private void readOffset(TextCursor text) {
        zone = Zone.UTC;
        if (!text.skip('Z')) {
            fits &= text.peek() == '+' || text.peek() == '-';
            long sign = text.skipSign() ? -1 : 1;
            long seconds = 3600 * number(text, 2, 0, 99);
            boolean colons = text.skip(':');
            seconds += colons || text.atDigit() ? 60 * number(text, 2, 0, 59) : 0;
            // Without colons, further digits belong to the next field.
            if (colons && text.peek() == ':' && TextCursor.isDigit(text.peek(1))) {
                text.next();
                seconds += number(text, 2, 0, 59);
            }
            offset = sign * seconds * MICROS_PER_SECOND;
        }
    }

    private void readZone(TextCursor text) {
        zoneName.clear();
        while (text.atLetter() || text.atDigit() || "/_+-:".indexOf(text.peek()) >= 0) {
            zoneName.appendByte(text.next());
        }
        Zone named = zones.find(zoneName.toSlice(slice));
        fits &= named != null;
        zone = named == null ? zone : named;
    }

    @Inlined
    private long number(TextCursor text, int digits, long least, long greatest) {
        long value = text.number(digits);
        fits &= value >= least && value <= greatest;
        return value;
    }

    private long fraction(TextCursor text, int digits) {
        int start = text.position();
        long value = number(text, digits, 0, Long.MAX_VALUE);
        return value * Int128.powerOfTen(9 - (text.position() - start));
    }

    /** The position, from 1, of the name that comes next. */
    private int name(TextCursor text, List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            if (text.skipWord(names.get(i))) {
                return i + 1;
            }
        }
        fits = false;
        return 1;
    }
}
