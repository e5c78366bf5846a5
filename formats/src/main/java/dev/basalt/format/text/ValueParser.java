package dev.basalt.format.text;

import java.util.HexFormat;

/** Reads a value in any {@link Spelling} that needs no cast, on one thread. Spaces around it are passed over. */
final class ValueParser {
    /** A longer text is no number in any style. */
    private static final int LONGEST_STYLED = 400;

    private static final int UUID_LENGTH = 36;
    private static final long UUID_DASHES = 1L << 8 | 1L << 13 | 1L << 18 | 1L << 23;

    private final NumberText numbers = new NumberText();
    private final TimeText times = new TimeText();
    private final NumberStyle style;
    private final NumberStyle withPoint;
    private final NumberStyle withComma;
    private final int scale;
    private final byte[] normalized = new byte[LONGEST_STYLED + Long.BYTES];

    /** Whether the last text fitted. */
    boolean fits;

    ValueParser(NumberStyle style, int scale) {
        this.style = style;
        this.withPoint = style.withPoint('.');
        this.withComma = style.withPoint(',');
        this.scale = scale;
    }

    /** The stored form of a value. Huge integers and UUIDs are only checked. */
    long parse(Spelling spelling, byte[] bytes, int start, int end) {
        int from = start;
        int to = end;
        while (from < to && bytes[from] == ' ') {
            from++;
        }
        while (from < to && bytes[to - 1] == ' ') {
            to--;
        }
        if (from == to) {
            return checked(false);
        }
        return switch (spelling) {
            case INTEGER -> number(numbers.integer(bytes, from, to));
            case REAL -> number(Double.doubleToRawLongBits(numbers.real(bytes, from, to)));
            case DECIMAL -> number(numbers.decimal(bytes, from, to, scale));

            case BOOLEAN -> truth(bytes, from, to);
            case HUGE_INTEGER -> checked(numbers.isHugeInteger(bytes, from, to));
            case POINT_INTEGER -> styled(withPoint, Spelling.INTEGER, bytes, from, to);
            case COMMA_INTEGER -> styled(withComma, Spelling.INTEGER, bytes, from, to);
            case POINT_REAL -> styled(withPoint, Spelling.REAL, bytes, from, to);
            case COMMA_REAL -> styled(withComma, Spelling.REAL, bytes, from, to);
            case TIME -> time(times.time(bytes, from, to));
            case YEAR_FIRST_DATE -> time(times.date(bytes, from, to, TimeText.Order.YEAR));
            case DAY_FIRST_DATE -> time(times.date(bytes, from, to, TimeText.Order.DAY));
            case MONTH_FIRST_DATE -> time(times.date(bytes, from, to, TimeText.Order.MONTH));
            case NAMED_DATE -> time(times.date(bytes, from, to, TimeText.Order.NAMED));
            case YEAR_FIRST_TIMESTAMP -> time(times.timestamp(bytes, from, to, TimeText.Order.YEAR));
            case DAY_FIRST_TIMESTAMP -> time(times.timestamp(bytes, from, to, TimeText.Order.DAY));
            case MONTH_FIRST_TIMESTAMP -> time(times.timestamp(bytes, from, to, TimeText.Order.MONTH));
            case NAMED_TIMESTAMP -> time(times.timestamp(bytes, from, to, TimeText.Order.NAMED));
            case NANOSECOND_TIMESTAMP -> time(times.nanoseconds(bytes, from, to));
            case ZONED_TIMESTAMP -> time(times.instant(bytes, from, to));
            case UUID -> checked(isUuid(bytes, from, to));
            default -> checked(false);
        };
    }

    /** Copies a styled number to {@link #normalized} with SQL's separators, and returns its length or -1. */
    int normalize(byte[] bytes, int start, int end) {
        int from = start;
        int to = end;
        while (from < to && bytes[from] == ' ') {
            from++;
        }
        while (from < to && bytes[to - 1] == ' ') {
            to--;
        }
        return to - from > LONGEST_STYLED ? -1 : style.normalize(bytes, from, to, normalized);
    }

    private long styled(NumberStyle written, Spelling plain, byte[] bytes, int from, int to) {
        int length = to - from > LONGEST_STYLED ? -1 : written.normalize(bytes, from, to, normalized);
        return length < 1 || normalized[0] == ' ' ? checked(false) : parse(plain, normalized, 0, length);
    }

    /** Whether the last text, which fitted this spelling, was a time with digits that its type does not hold. */
    boolean wasCut(Spelling spelling) {
        return spelling != Spelling.NANOSECOND_TIMESTAMP && times.wasCut();
    }

    byte[] normalized() {
        return normalized;
    }

    private long truth(byte[] bytes, int from, int to) {
        boolean yes = NumberText.isWord(bytes, from, to, "true")
                || NumberText.isWord(bytes, from, to, "t")
                || NumberText.isWord(bytes, from, to, "yes");
        fits = yes
                || NumberText.isWord(bytes, from, to, "false")
                || NumberText.isWord(bytes, from, to, "f")
                || NumberText.isWord(bytes, from, to, "no");
        return yes ? 1 : 0;
    }

    private static boolean isUuid(byte[] bytes, int from, int to) {
        boolean sound = to - from == UUID_LENGTH;
        for (int at = 0; sound && at < UUID_LENGTH; at++) {
            sound = (UUID_DASHES >>> at & 1) == 1 ? bytes[from + at] == '-' : HexFormat.isHexDigit(bytes[from + at]);
        }
        return sound;
    }

    private long number(long value) {
        fits = numbers.fits;
        return value;
    }

    private long time(long value) {
        fits = value != TimeText.INVALID;
        return value;
    }

    private long checked(boolean sound) {
        fits = sound;
        return 0;
    }
}
