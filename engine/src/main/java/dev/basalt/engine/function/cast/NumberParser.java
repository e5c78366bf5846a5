package dev.basalt.engine.function.cast;

import static dev.basalt.engine.type.Type.Kind.FLOAT;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.numeric.UnsignedHuge;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;

/** Reads numbers of one type: a sign, digits that single underscores may group, a fraction and an exponent. */
@Inlined
final class NumberParser {
    private static final int LONG_DIGITS = Type.MAX_NARROW_PRECISION;
    private static final long HUGE_EXPONENT = 1L << 40;

    private final Type type;
    private final int scale;

    /** So many characters cannot overflow a long. It is 0 unless the type's stored integers, from {@link #least} to {@link #greatest}, are narrow. */
    private final int plainLength;

    private final long least;
    private final long greatest;

    // What scan found: the number is its digits, read as an integer, times ten to the exponent.
    private int firstDigit;
    private int digitCount;
    private long exponent;
    private boolean grouped;
    /** The digits as an integer, if there are at most 18. */
    private long mantissa;

    NumberParser(Type type) {
        this.type = type;
        boolean isNarrow = type.isExact()
                && type.isOwnKey()
                && type.layout().isNarrow()
                && type.maximum().bitLength() < Long.SIZE;
        this.scale = type.scale();
        this.plainLength = isNarrow ? LONG_DIGITS - scale : 0;
        this.least = isNarrow ? type.minimum().longValueExact() : 0;
        this.greatest = isNarrow ? type.maximum().longValueExact() : 0;
    }

    static void parseBoolean(ArgumentRow row) {
        TextCursor text = row.cursor(0);
        if (text.skipRest("true")
                || text.skipRest("t")
                || text.skipRest("yes")
                || text.skipRest("y")
                || text.skipRest("1")) {
            row.set(true);
        } else if (text.skipRest("false")
                || text.skipRest("f")
                || text.skipRest("no")
                || text.skipRest("n")
                || text.skipRest("0")) {
            row.set(false);
        } else {
            row.fail();
        }
    }

    void parseExact(ArgumentRow row) {
        if (!parsePlain(row)) {
            parseAnyExact(row);
        }
    }

    /** Most texts are a few digits, perhaps after a minus, and with no more of them after a point than the type keeps. */
    private boolean parsePlain(ArgumentRow row) {
        Slice text = row.text(0);
        byte[] bytes = text.array();
        int end = text.offset() + text.length();
        if (text.length() == 0 || text.length() > plainLength) {
            return false;
        }
        boolean isNegative = bytes[text.offset()] == '-';
        int first = text.offset() + (isNegative ? 1 : 0);
        int point = end;
        long value = 0;
        for (int at = first; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (bytes[at] == '.' && point == end) {
                point = at;
            } else {
                return false;
            }
        }
        int fraction = Math.max(end - point - 1, 0);
        if (point == first || fraction > scale) {
            return false;
        }
        for (int missing = scale - fraction; missing > 0; missing--) {
            value *= 10;
        }
        value = isNegative ? -value : value;
        if (value < least || value > greatest) {
            return false;
        }
        row.set(value);
        return true;
    }

    private void parseAnyExact(ArgumentRow row) {
        if (type.kind() == Type.Kind.UHUGEINT && UnsignedHugeCasts.parseDigits(row)) {
            return;
        }
        TextCursor text = row.cursor(0).trim();
        int marker = text.peek(1) | 0x20;
        if (!type.isDecimal() && text.peek() == '0' && (marker == 'x' || marker == 'b')) {
            text.moveTo(text.position() + 2);
            parseInRadix(row, text, marker == 'x' ? 16 : 2);
            return;
        }
        int sign = text.skipSign() ? -1 : 1;
        if (!scan(text)) {
            row.fail();
            return;
        }
        long shift = exponent + type.scale();
        Int128 value = row.scratch();
        if (digitCount <= LONG_DIGITS && shift >= -LONG_DIGITS) {
            value.set(sign * mantissa);
        } else {
            // Of the digits that are dropped, only the first decides the rounding.
            long kept = digitCount + Math.min(shift, 0);
            text.moveTo(firstDigit);
            value.set(0);
            for (int i = 0; i < kept; i++) {
                value.multiply(10).add(sign * nextDigit(text));
            }
            if (shift < 0 && kept >= 0 && nextDigit(text) >= 5) {
                value.add(sign);
            }
            shift = Math.max(shift, 0);
        }
        if (shift > Type.MAX_PRECISION && value.signum() != 0) {
            row.fail();
        } else {
            set(
                    row,
                    shift < 0
                            ? value.scaleDown((int) -shift)
                            : value.scaleUp((int) Math.min(shift, Type.MAX_PRECISION)));
        }
    }

    private static long nextDigit(TextCursor text) {
        while (!text.atDigit()) {
            text.next();
        }
        return (long) text.next() - '0';
    }

    private void set(ArgumentRow row, Int128 value) {
        if (type.kind() != Type.Kind.UHUGEINT) {
            row.set(value);
        } else if (value.signum() < 0) {
            row.fail();
        } else {
            UnsignedHuge.set(row, value.high(), value.low());
        }
    }

    private void parseInRadix(ArgumentRow row, TextCursor text, int radix) {
        Int128 value = row.scratch().set(0);
        do {
            int digit = Character.digit(text.next(), radix);
            if (digit < 0) {
                row.fail();
                return;
            }
            value.multiply(radix).add(digit);
        } while (text.skip('_') || !text.atEnd());
        set(row, value);
    }

    void parseReal(ArgumentRow row) {
        TextCursor text = row.cursor(0).trim();
        int sign = text.skipSign() ? -1 : 1;
        if (scan(text)) {
            row.setReal(sign * magnitude(text, row));
            return;
        }
        text.moveTo(firstDigit);
        if (text.skipRest("inf") || text.skipRest("infinity")) {
            row.setReal(sign * Double.POSITIVE_INFINITY);
        } else if (text.skipRest("nan")) {
            row.setReal(Double.NaN);
        } else {
            row.fail();
        }
    }

    /** Where both the digits and the power of ten are exact, one operation rounds correctly (Clinger, 1990). */
    private double magnitude(TextCursor text, ArgumentRow row) {
        boolean single = type.kind() == FLOAT;
        if (digitCount <= (single ? 7 : 15) && Math.abs(exponent) <= (single ? 10 : 22)) {
            double power = Int128.realPowerOfTen((int) Math.abs(exponent));
            return exponent < 0 ? (double) mantissa / power : (double) mantissa * power;
        }
        if (grouped) {
            String digits = text.since(firstDigit).replace("_", "");
            return single ? JavaFloatParser.parseFloat(digits) : JavaDoubleParser.parseDouble(digits);
        }
        byte[] bytes = row.text(0).array();
        int length = text.position() - firstDigit;
        return single
                ? JavaFloatParser.parseFloat(bytes, firstDigit, length)
                : JavaDoubleParser.parseDouble(bytes, firstDigit, length);
    }

    /** Reads the rest of the text, and tells whether it is an unsigned number. */
    private boolean scan(TextCursor text) {
        firstDigit = text.position();
        digitCount = 0;
        grouped = false;
        mantissa = 0;
        scanDigits(text);
        int wholeDigits = digitCount;
        if (text.skip('.')) {
            scanDigits(text);
        }
        exponent = (long) wholeDigits - digitCount;
        if (text.skip('e') || text.skip('E')) {
            boolean negative = text.skipSign();
            if (!text.atDigit()) {
                return false;
            }
            long written = 0;
            while (text.atDigit()) {
                written = Math.min(10 * written + text.next() - '0', HUGE_EXPONENT);
            }
            exponent += negative ? -written : written;
        }
        return digitCount > 0 && text.atEnd();
    }

    private void scanDigits(TextCursor text) {
        while (text.atDigit()) {
            mantissa = 10 * mantissa + text.next() - '0';
            digitCount++;
            if (text.peek() == '_' && TextCursor.isDigit(text.peek(1))) {
                text.next();
                grouped = true;
            }
        }
    }
}
