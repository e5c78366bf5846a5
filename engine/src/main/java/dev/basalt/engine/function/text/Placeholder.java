package dev.basalt.engine.function.text;

import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.DOUBLE;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.cast.NumberPrinter;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.numeric.UnsignedHuge;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Slice;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.regex.Matcher;

/** How a {@link Template} writes one argument: first its digits or characters, and then the sign, grouping and padding around them. */
final class Placeholder {
    private static final int DEFAULT_PRECISION = 6;
    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final int GROUP = 3;
    private static final double EXACT_IN_DOUBLE = 0x1p51;

    private final int argument;
    private final boolean isPrintf;
    private final String written;
    private final String flags;
    private final String group;
    private final int width;
    private final int precision;
    private final char code;
    private final int fill;

    /** As in a format's braces, or a space where the type decides. */
    private final char align;

    Placeholder(int argument, Matcher parts, boolean isPrintf) {
        this.argument = argument;
        this.isPrintf = isPrintf;
        written = parts.group();
        flags = part(parts, "flags", "");
        group = part(parts, "group", "").replaceFirst("^t", "");
        width = Integer.parseInt(part(parts, "width", "0"));
        precision = Integer.parseInt(part(parts, "precision", "-1"));
        code = part(parts, "code", " ").charAt(0);
        String side = isPrintf ? (flags.contains("-") ? "<" : "") : part(parts, "align", "");
        boolean zeros = flags.contains("0") && side.isEmpty();
        align = zeros ? '=' : side.isEmpty() ? (isPrintf ? '>' : ' ') : side.charAt(0);
        fill = zeros ? '0' : isPrintf ? ' ' : part(parts, "fill", " ").codePointAt(0);
    }

    /** {@code value} is empty scratch. */
    void write(ArgumentRow row, TextBuilder value, TextBuilder into) {
        Kind kind = row.type(argument).kind();
        boolean isText = kind == VARCHAR
                || (kind == BOOLEAN && (code == ' ' || code == 's'))
                || (kind != DOUBLE && code == 'c' && isPrintf);
        String prefix = "";
        if (isText) {
            text(row, kind, value);
        } else {
            boolean negative = kind == DOUBLE ? real(row.real(argument), value) : integer(row, value);
            prefix = negative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
            prefix = flags.contains("#") && "xXbBo".indexOf(code) >= 0
                    ? prefix + (code == 'o' ? "0" : "0" + code)
                    : prefix;
            group(value);
        }
        int missing = Math.max(width - prefix.length() - Utf8.length(value.array(), 0, value.length()), 0);
        int before = switch (align) {
            case '<', '=' -> 0;
            case '^' -> missing / 2;
            case '>' -> missing;
            default -> isText ? 0 : missing;
        };
        pad(into, before).appendAscii(prefix);
        pad(into, align == '=' ? missing : 0).append(value.array(), 0, value.length());
        pad(into, align == '=' ? 0 : missing - before);
    }

    private void text(ArgumentRow row, Kind kind, TextBuilder value) {
        if (kind == VARCHAR) {
            require(code == ' ' || code == 's', "a string");
            Slice text = row.text(argument);
            value.appendPart(text, 0, precision < 0 ? text.length() : Utf8.forward(text, 0, precision));
        } else if (code == 'c') {
            require(Utf8.isCharacter(row.bits(argument)), "this number");
            value.appendCodePoint((int) row.bits(argument));
        } else {
            value.appendAscii(row.bits(argument) != 0 ? "true" : "false");
        }
    }

    /** Writes the digits, and tells whether a minus belongs before them. C's codes other than the decimal ones know no sign. */
    private boolean integer(ArgumentRow row, TextBuilder value) {
        int radix = switch (code) {
            case 'x', 'X' -> 16;
            case 'o' -> 8;
            case 'b', 'B' -> 2;
            default -> 10;
        };
        require((radix != 10 || " diun".indexOf(code) >= 0) && (isPrintf || precision < 0), "an integer");
        Int128 rest = row.wide(argument);
        // A UHUGEINT needs the sign's bit, so it is halved, and its last bit goes into the last digit.
        int halved = row.type(argument).kind() == Kind.UHUGEINT ? 1 : 0;
        long lastBit = rest.low() & halved;
        if (halved == 1) {
            long high = UnsignedHuge.high(row, argument);
            rest.set(high >>> 1, high << 63 | rest.low() >>> 1);
        } else if (isPrintf && (radix != 10 || code == 'u') && rest.fitsLong()) {
            rest.set(0, rest.low());
        }
        boolean negative = rest.signum() < 0;
        do {
            char digit =
                    Character.forDigit((int) (Math.abs(rest.divideBy(radix >> halved)) << halved | lastBit), radix);
            halved = 0;
            lastBit = 0;
            value.insertBeforeLast(value.length(), code == 'X' ? Character.toUpperCase(digit) : digit);
        } while (rest.signum() != 0 || value.length() < precision);
        return negative;
    }

    private boolean real(double number, TextBuilder value) {
        require(" fFeEgG".indexOf(code) >= 0, "a floating-point number");
        double size = Math.abs(number);
        int indexes = precision < 0 ? DEFAULT_PRECISION : precision;
        if (!Double.isFinite(size) || (code == ' ' && precision < 0)) {
            NumberPrinter.real(value, size, false);
        } else if (code == 'f'
                && indexes <= Type.MAX_NARROW_PRECISION
                && size * Int128.realPowerOfTen(indexes) < EXACT_IN_DOUBLE) {
            fixed(size, indexes, value);
        } else {
            value.appendAscii(digits(new BigDecimal(size), indexes));
        }
        for (int at = 0; Character.isUpperCase(code) && at < value.length(); at++) {
            value.array()[at] = (byte) Character.toUpperCase(value.array()[at]);
        }
        return Double.doubleToLongBits(number) < 0;
    }

    /** Where the product lies halfway only because it was rounded, what was rounded away decides. */
    private static void fixed(double size, int indexes, TextBuilder value) {
        double unit = Int128.realPowerOfTen(indexes);
        double scaled = size * unit;
        double lost = scaled % 1 == 0.5 ? Math.signum(Math.fma(size, unit, -scaled)) : 0;
        value.appendNumber((long) Math.rint(scaled + lost / 2), indexes + 1);
        if (indexes > 0) {
            value.insertBeforeLast(indexes, '.');
        }
    }

    private String digits(BigDecimal exact, int indexes) {
        char style = Character.toLowerCase(code);
        if (style == 'f') {
            return exact.setScale(indexes, RoundingMode.HALF_EVEN).toPlainString();
        }
        int significant = style == 'e' ? indexes + 1 : Math.max(indexes, 1);
        BigDecimal rounded = exact.round(new MathContext(significant, RoundingMode.HALF_EVEN));
        int exponent = rounded.precision() - rounded.scale() - 1;
        boolean plain = style != 'e' && exponent >= LEAST_PLAIN_EXPONENT && exponent < significant;
        BigDecimal shown = plain
                ? rounded.setScale(Math.max(significant - 1 - exponent, 1), RoundingMode.UNNECESSARY)
                : rounded.scaleByPowerOfTen(-exponent).setScale(significant - 1, RoundingMode.UNNECESSARY);
        boolean dropsZeros = style == 'g' ? !flags.contains("#") : style == ' ' && plain && exponent < 0;
        String mantissa = (dropsZeros ? shown.stripTrailingZeros() : shown).toPlainString();
        return plain
                ? mantissa
                : mantissa + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }

    private void group(TextBuilder value) {
        int whole = 0;
        while (!group.isEmpty() && whole < value.length() && TextCursor.isDigit(value.array()[whole])) {
            whole++;
        }
        for (int at = whole - GROUP; at > 0; at -= GROUP) {
            require(group.charAt(0) < 0x80, "groups with this separator");
            value.insertBeforeLast(value.length() - at, group.charAt(0));
        }
    }

    private TextBuilder pad(TextBuilder into, int count) {
        for (int i = 0; i < count; i++) {
            into.appendCodePoint(fill);
        }
        return into;
    }

    private void require(boolean fits, String what) {
        if (!fits) {
            throw ErrorCode.INVALID_INPUT.error("the placeholder " + written + " cannot write " + what);
        }
    }

    private static String part(Matcher parts, String name, String otherwise) {
        return Objects.requireNonNullElse(parts.group(name), otherwise);
    }
}
