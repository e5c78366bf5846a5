package dev.basalt.format.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.type.Type;

/**
 * Reads numbers in their plain forms, on one thread. A plus sign or a leading zero does not fit, since a telephone number
 * or a postal code would not come back from a number.
 */
@Inlined
final class NumberText {
    private static final int LONG_DIGITS = Type.MAX_NARROW_PRECISION;

    static final long EXACT_DOUBLES = 1L << 53;

    private static final int LARGEST_EXPONENT_DIGITS = 4;

    /** Whether the last text was a number of the wanted kind. */
    boolean fits;

    // What scan found.
    private long mantissa;
    private int digits;
    private int fractionDigits;

    long integer(byte[] bytes, int from, int to) {
        int start = bytes[from] == '-' ? from + 1 : from;
        // Nineteen digits fit 64 bits without a sign.
        fits = to - start <= LONG_DIGITS + 1
                && scan(bytes, start, to) == to
                && fractionDigits < 0
                && (mantissa >= 0 || (mantissa == Long.MIN_VALUE && start > from));
        return start > from ? -mantissa : mantissa;
    }

    boolean isHugeInteger(byte[] bytes, int from, int to) {
        int start = bytes[from] == '-' ? from + 1 : from;
        return scan(bytes, start, to) == to && fractionDigits < 0 && digits <= Type.MAX_PRECISION;
    }

    /** The unscaled value of a number that needs no rounding. */
    long decimal(byte[] bytes, int from, int to, int scale) {
        int start = bytes[from] == '-' ? from + 1 : from;
        fits = scan(bytes, start, to) == to;
        int shift = scale - Math.max(fractionDigits, 0);
        fits &= shift >= 0 && digits + shift <= LONG_DIGITS;
        return fits ? (start > from ? -mantissa : mantissa) * Int128.powerOfTen(shift) : 0;
    }

    double real(byte[] bytes, int from, int to) {
        int start = bytes[from] == '-' ? from + 1 : from;
        int end = scan(bytes, start, to);
        // Where both the digits and the power of ten are exact, one division rounds correctly.
        fits = end == to && digits <= LONG_DIGITS && mantissa <= EXACT_DOUBLES;
        double magnitude = fits
                ? (double) mantissa / Int128.realPowerOfTen(Math.max(fractionDigits, 0))
                : unusualReal(bytes, start, end, to);
        return start > from ? -magnitude : magnitude;
    }

    private double unusualReal(byte[] bytes, int start, int end, int to) {
        if (end < 0) {
            boolean infinite = isWord(bytes, start, to, "inf") || isWord(bytes, start, to, "infinity");
            fits = infinite || isWord(bytes, start, to, "nan");
            return infinite ? Double.POSITIVE_INFINITY : Double.NaN;
        }
        // An integer that HUGEINT cannot hold is an identifier.
        fits = end == to ? fractionDigits >= 0 || digits <= Type.MAX_PRECISION : isExponent(bytes, end, to);
        double value = fits ? JavaDoubleParser.parseDouble(bytes, start, to - start) : 0;
        fits &= Double.isFinite(value);
        return value;
    }

    private static boolean isExponent(byte[] bytes, int from, int to) {
        int start = from + 1 < to && (bytes[from + 1] == '-' || bytes[from + 1] == '+') ? from + 2 : from + 1;
        boolean sound = (bytes[from] | 0x20) == 'e' && start < to && to - start <= LARGEST_EXPONENT_DIGITS;
        for (int at = start; sound && at < to; at++) {
            sound = TextCursor.isDigit(bytes[at]);
        }
        return sound;
    }

    /** Whether a text is a lower-case word in any case. */
    static boolean isWord(byte[] bytes, int from, int to, String word) {
        boolean same = to - from == word.length();
        for (int at = from; same && at < to; at++) {
            same = (bytes[at] | 0x20) == word.charAt(at - from);
        }
        return same;
    }

    /** Reads digits with at most one point among them. Returns where they end, or -1 for no digit or a leading zero. */
    private int scan(byte[] bytes, int from, int to) {
        long value = 0;
        int point = -1;
        int at = from;
        for (; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (bytes[at] == '.' && point < 0) {
                point = at;
            } else {
                break;
            }
        }
        mantissa = value;
        fractionDigits = point < 0 ? -1 : at - point - 1;
        digits = at - from - (point < 0 ? 0 : 1);
        return digits == 0 || (bytes[from] == '0' && digits - Math.max(fractionDigits, 0) > 1) ? -1 : at;
    }
}
