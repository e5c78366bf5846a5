package dev.basalt.engine.function.time;

import static dev.basalt.engine.function.value.Civil.MICROS_PER_HOUR;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_MINUTE;
import static dev.basalt.engine.function.value.Civil.MICROS_PER_SECOND;
import static dev.basalt.engine.type.Type.Kind.DATE;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP_NS;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.cast.TimePrinter;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.type.Zone;
import dev.basalt.engine.vector.Slice;
import org.jspecify.annotations.Nullable;

/** Writes an instant as {@code strftime} does. A minus after the percent sign drops leading zeros. */
final class FormatWriter {
    private final Kind kind;
    /** Only instants have one. */
    private final @Nullable Zone zone;

    private final FormatSteps steps = new FormatSteps();
    private long date;
    private long time;
    private long nanos;
    private long offset;

    FormatWriter(Kind kind, @Nullable Zone zone) {
        this.kind = kind;
        this.zone = zone;
    }

    /** Takes a stored value of the writer's kind. */
    TextBuilder write(TextBuilder text, Slice format, long value) {
        if (kind == DATE ? !Civil.isFiniteDate(value) : !Civil.isFinite(value)) {
            return text.appendAscii(value > 0 ? "infinity" : "-infinity");
        }
        offset = zone != null ? zone.offsetAt(value) : 0;
        nanos = kind == TIMESTAMP_NS ? Math.floorMod(value, 1000) : 0;
        long local = kind == TIMESTAMP_NS ? Math.floorDiv(value, 1000) : Math.addExact(value, offset);
        date = kind == DATE ? value : Civil.dateOf(local);
        time = kind == DATE ? 0 : Civil.timeOf(local);
        int size = steps.open(format);
        FixedFormat fixed = steps.fixed();
        long year = Civil.year(date);
        if (fixed != null && year >= 0 && year < 10_000) {
            long seconds = time / MICROS_PER_SECOND;
            fixed.write(
                    text,
                    10_000 * year + 100 * Civil.month(date) + Civil.day(date),
                    seconds + 40 * (seconds / 60) + 4000 * (seconds / 3600));
        } else {
            write(text, format, size);
        }
        return text;
    }

    private void write(TextBuilder text, Slice format, int size) {
        for (int index = 0; index < size; index++) {
            int step = steps.get(index);
            if ((step & FormatSteps.FIELD) == 0) {
                text.appendByte(step);
            } else if (!writeCommonField(
                    text, FormatSteps.character(step), (step & FormatSteps.UNPADDED) == 0 ? 2 : 1)) {
                writeField(text, format, FormatSteps.character(step), (step & FormatSteps.UNPADDED) == 0 ? 2 : 1);
            }
        }
    }

    /** The fields that most formats consist of, in a method that is small enough to be inlined. */
    @Inlined
    private boolean writeCommonField(TextBuilder text, int code, int width) {
        long value = switch (code) {
            case 'd' -> Civil.day(date);
            case 'm' -> Civil.month(date);
            case 'H' -> time / MICROS_PER_HOUR;
            case 'M' -> time / MICROS_PER_MINUTE % 60;
            case 'S' -> time / MICROS_PER_SECOND % 60;
            default -> -1;
        };
        if (value >= 0) {
            text.appendNumber(value, width);
        }
        return value >= 0;
    }

    private void writeField(TextBuilder text, Slice format, int code, int width) {
        switch (code) {
            case 'a', 'A' -> name(text, Formatting.DAYS.get((int) Civil.isoWeekday(date) - 1), code == 'A');
            case 'b', 'h', 'B' -> name(text, Formatting.MONTHS.get((int) Civil.month(date) - 1), code == 'B');
            case 'w' -> text.appendNumber(Civil.isoWeekday(date) % 7);
            case 'u' -> text.appendNumber(Civil.isoWeekday(date));
            case 'y' -> text.appendNumber(Math.abs(Civil.year(date)) % 100, width);
            case 'Y' -> text.appendNumber(Civil.year(date), Civil.year(date) < 0 ? 1 : 4);
            case 'G' -> text.appendNumber(Civil.isoYear(date), Civil.isoYear(date) < 0 ? 1 : 4);
            case 'j' -> text.appendNumber(Civil.dayOfYear(date), width == 1 ? 1 : 3);
            case 'U' -> text.appendNumber((Civil.dayOfYear(date) + 6 - Civil.isoWeekday(date) % 7) / 7, width);
            case 'W' -> text.appendNumber((Civil.dayOfYear(date) + 7 - Civil.isoWeekday(date)) / 7, width);
            case 'V' -> text.appendNumber(Civil.isoWeek(date), width);
            case 'I' -> text.appendNumber((time / MICROS_PER_HOUR + 11) % 12 + 1, width);
            case 'p' -> text.appendAscii(time < 12 * MICROS_PER_HOUR ? "AM" : "PM");
            case 'g' -> text.appendNumber(time % MICROS_PER_SECOND / 1000, 3);
            case 'f' -> text.appendNumber(time % MICROS_PER_SECOND, 6);
            case 'n' -> text.appendNumber(time % MICROS_PER_SECOND * 1000 + nanos, 9);
            case 'z' -> {
                long seconds = Math.abs(offset) / Civil.MICROS_PER_SECOND;
                TimePrinter.offset(text, offset);
                if (seconds % 60 != 0) {
                    text.appendAscii(seconds % 3600 < 60 ? ":00:" : ":").appendNumber(seconds % 60, 2);
                }
            }
            case 'Z' -> text.appendAscii(zone != null ? zone.name() : "");
            case '%' -> text.appendByte('%');
            default -> throw Formatting.unknownCode(format, code);
        }
    }

    private static void name(TextBuilder text, String name, boolean whole) {
        for (int i = 0; i < (whole ? name.length() : Formatting.ABBREVIATION); i++) {
            text.appendByte(name.charAt(i));
        }
    }
}
