package dev.basalt.engine.function.time;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.engine.vector.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A format such as {@code %d/%m/%Y %H:%M}, in which every field has a fixed place. It is written and read as a whole, without going
 * through its steps. Fields are pairs of digits, of which the year has two.
 */
@Inlined
final class FixedFormat {
    static final int CENTURY = 0;
    static final int YEAR = 1;
    static final int MONTH = 2;
    static final int DAY = 3;
    static final int HOUR = 4;
    static final int MINUTE = 5;
    static final int SECOND = 6;

    /** The code of each pair. */
    private static final String CODES = "YYmdHMS";

    private static final int LONGEST = 32;

    /** The text, with zeros for its digits. */
    private final byte[] template = new byte[LONGEST];

    /** What is added to each byte's difference from the template, so that its high bit tells whether that is too great. */
    private final byte[] tolerances = new byte[LONGEST];

    /** Where each pair starts, or -1. */
    private final int[] places = new int[CODES.length()];

    private int length;

    private FixedFormat() {
        Arrays.fill(places, -1);
        Arrays.fill(tolerances, Byte.MAX_VALUE);
    }

    /** Null if the {@link FormatSteps} are not such a format. */
    static @Nullable FixedFormat of(int[] steps, int size) {
        FixedFormat format = new FixedFormat();
        for (int index = 0; index < size; index++) {
            if (!format.add(steps[index])) {
                return null;
            }
        }
        return format.length < Long.BYTES || TextCursor.isSpace(format.template[0]) ? null : format;
    }

    private boolean add(int step) {
        if (length > LONGEST - Integer.BYTES) {
            return false;
        }
        if ((step & FormatSteps.FIELD) == 0) {
            template[length++] = (byte) step;
            return true;
        }
        int code = FormatSteps.character(step);
        int first = CODES.indexOf(code);
        if (first < 0 || places[first] >= 0 || (step & FormatSteps.UNPADDED) != 0) {
            return false;
        }
        for (int pair = first; pair <= CODES.lastIndexOf(code); pair++) {
            places[pair] = length;
            Arrays.fill(template, length, length + 2, (byte) '0');
            Arrays.fill(tolerances, length, length + 2, (byte) (Byte.MAX_VALUE - 9));
            length += 2;
        }
        return true;
    }

    /** Takes the numbers {@code YYYYMMDD} and {@code HHMMSS}. */
    void write(TextBuilder text, long date, long time) {
        int start = text.length();
        byte[] bytes = text.append(template, 0, length).array();
        long dateDigits = TextBuilder.eightDigits(date) | TextBuilder.ZEROS;
        long timeDigits = TextBuilder.eightDigits(time) | TextBuilder.ZEROS;
        for (int pair = CENTURY; pair <= SECOND; pair++) {
            if (places[pair] >= 0) {
                long digits =
                        pair < HOUR ? dateDigits >>> (pair * Short.SIZE) : timeDigits >>> ((pair - DAY) * Short.SIZE);
                bytes[start + places[pair]] = (byte) digits;
                bytes[start + places[pair] + 1] = (byte) (digits >>> Byte.SIZE);
            }
        }
    }

    /** Whether a text has digits where the format has fields, and the format's own bytes elsewhere. */
    boolean matches(Slice text) {
        if (text.length() != length) {
            return false;
        }
        long excess = excess(text, length - Long.BYTES);
        for (int at = 0; at < length - Long.BYTES; at += Long.BYTES) {
            excess |= excess(text, at);
        }
        return (excess & 0x8080_8080_8080_8080L) == 0;
    }

    private long excess(Slice text, int at) {
        long difference = LittleEndian.getLong(text.array(), text.offset() + at) ^ LittleEndian.getLong(template, at);
        return difference | (difference + LittleEndian.getLong(tolerances, at));
    }

    /** The number in a text that {@link #matches}, or {@code absent} if the format lacks the pair. */
    long read(Slice text, int pair, long absent) {
        int at = text.offset() + places[pair];
        return places[pair] < 0 ? absent : 10L * (text.array()[at] - '0') + (text.array()[at + 1] - '0');
    }
}
