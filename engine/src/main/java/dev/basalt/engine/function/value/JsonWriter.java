package dev.basalt.engine.function.value;

import dev.basalt.engine.vector.Slice;
import java.math.BigDecimal;

/** Writes JSON in the one form that DuckDB gives it: no spaces, the fewest escapes, and the shortest numbers. */
public final class JsonWriter {
    private static final int EXACT_DIGITS = 15;
    /** Smaller numbers are written with an exponent. */
    public static final int LEAST_PLAIN_EXPONENT = -6;

    private static final int GREATEST_PLAIN_EXPONENT = 20;
    private static final int INDENT = 4;

    private JsonWriter() {}

    public static TextBuilder write(JsonDocument json, int node, TextBuilder into) {
        return write(json, node, -1, into);
    }

    /** The key of an object's value, in its quotes. */
    public static TextBuilder writeKey(JsonDocument json, int member, TextBuilder into) {
        return json.keyHasEscapes(member)
                ? JsonStrings.quote(json.key(member), into)
                : into.appendByte('"').append(json.key(member)).appendByte('"');
    }

    /** One value per line. */
    public static TextBuilder writeIndented(JsonDocument json, TextBuilder into) {
        return write(json, 0, 0, into);
    }

    /** A string's characters, and any other value's JSON. */
    public static TextBuilder writeText(JsonDocument json, int node, TextBuilder into) {
        return json.isString(node) ? into.append(json.string(node)) : write(json, node, into);
    }

    public static TextBuilder real(double value, TextBuilder into) {
        if (ShortDecimals.append(into, value)) {
            return into;
        }
        String shortest = Double.toString(value);
        if (shortest.indexOf('E') < 0) {
            return into.appendAscii(shortest);
        }
        BigDecimal number = BigDecimal.valueOf(value).stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= LEAST_PLAIN_EXPONENT && exponent <= GREATEST_PLAIN_EXPONENT) {
            return into.appendAscii(number.toPlainString()).appendAscii(number.scale() > 0 ? "" : ".0");
        }
        return into.appendAscii(number.scaleByPowerOfTen(-exponent).toPlainString())
                .appendByte('e')
                .appendNumber(exponent);
    }

    /** A negative {@code indent} keeps all on one line. */
    private static TextBuilder write(JsonDocument json, int node, int indent, TextBuilder into) {
        return switch (json.shape(node)) {
            case NULL, TRUE, FALSE, STRING -> into.append(json.source(node));
            case ESCAPED_STRING -> JsonStrings.quote(json.string(node), into);
            case INTEGER -> {
                Slice digits = json.source(node);
                yield digits.length() == 2 && Utf8.byteAt(digits, 0) == '-' && Utf8.byteAt(digits, 1) == '0'
                        ? into.appendByte('0')
                        : into.append(digits);
            }
            case REAL -> real(json.source(node), into);
            case ARRAY, OBJECT -> container(json, node, indent, into);
        };
    }

    private static TextBuilder container(JsonDocument json, int node, int indent, TextBuilder into) {
        boolean isObject = json.shape(node) == JsonDocument.Shape.OBJECT;
        int inner = indent < 0 ? indent : indent + INDENT;
        into.appendByte(isObject ? '{' : '[');
        for (int child = json.firstChild(node); child < json.next(node); child = json.next(child)) {
            breakLine(inner, into.appendAscii(child == json.firstChild(node) ? "" : ","));
            if (isObject) {
                writeKey(json, child, into).appendAscii(indent < 0 ? ":" : ": ");
            }
            write(json, child, inner, into);
        }
        breakLine(json.next(node) > json.firstChild(node) ? indent : -1, into);
        return into.appendByte(isObject ? '}' : ']');
    }

    private static void breakLine(int indent, TextBuilder into) {
        for (int i = 0; i <= indent; i++) {
            into.appendByte(i == 0 ? '\n' : ' ');
        }
    }

    /** A short number without an exponent only loses its trailing zeros. */
    private static TextBuilder real(Slice written, TextBuilder into) {
        int zeros = 0;
        int mostZeros = 0;
        boolean hasExponent = false;
        for (int at = 0; at < written.length(); at++) {
            int next = Utf8.byteAt(written, at) | 0x20;
            if (next == 'i' || next == 'n') {
                return into.append(written);
            }
            hasExponent |= next == 'e';
            zeros = next == '0' ? zeros + 1 : 0;
            mostZeros = Math.max(mostZeros, zeros);
        }
        if (hasExponent || written.length() > EXACT_DIGITS + 1 || mostZeros >= -LEAST_PLAIN_EXPONENT) {
            double value = Double.parseDouble(written.toString());
            return Double.isFinite(value) ? real(value, into) : into.append(written);
        }
        int kept = written.length() - zeros;
        return into.appendPart(written, 0, Utf8.byteAt(written, kept - 1) == '.' ? kept + 1 : kept);
    }
}
