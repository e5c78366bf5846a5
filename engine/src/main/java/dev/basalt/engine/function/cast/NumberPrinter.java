package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.loop.Bodies.rows;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.ShortDecimals;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Type;
import java.math.BigDecimal;
import java.math.MathContext;

/** Writes numbers as DuckDB does. */
public final class NumberPrinter {
    private static final int CHUNK_DIGITS = Type.MAX_NARROW_PRECISION;
    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final int GREATEST_PLAIN_EXPONENT = 15;

    private NumberPrinter() {}

    /** The cast of an integer or decimal type. Up to eight digits go straight into the result's view. */
    static Body exact(Type type) {
        int scale = type.scale();
        int leastDigits = scale > 0 && scale == type.precision() ? scale : scale + 1;
        long bound = scale < Long.BYTES ? TextBuilder.EIGHT_DIGITS : 0;
        return rows(row -> {
            long value = row.bits(0);
            if (value > -bound && value < bound && row.high(0) == value >> (Long.SIZE - 1)) {
                setShort(row, value, scale, leastDigits);
            } else {
                row.set(exact(row.builder(), row.wide(0), scale, leastDigits));
            }
        });
    }

    @Inlined
    private static void setShort(ArgumentRow row, long value, int scale, int leastDigits) {
        long digits = TextBuilder.eightDigits(Math.abs(value));
        int length = Math.max(Long.BYTES - (Long.numberOfTrailingZeros(digits) >>> 3), leastDigits);
        long first = (digits | TextBuilder.ZEROS) >>> -(length << 3);
        long rest = 0;
        if (scale > 0) {
            long whole = ~(-1L << ((length - scale) << 3));
            rest = first >>> (Long.SIZE - Byte.SIZE);
            first = (first & whole) | '.' * (whole + 1) | (first & ~whole) << Byte.SIZE;
            length++;
        }
        if (value < 0) {
            rest = rest << Byte.SIZE | first >>> (Long.SIZE - Byte.SIZE);
            first = first << Byte.SIZE | '-';
            length++;
        }
        row.setShortText(first, rest, length);
    }

    /** Writes an integer or decimal, and uses the value up. */
    static TextBuilder exact(TextBuilder text, Int128 value, int scale, int leastDigits) {
        if (value.signum() < 0) {
            text.appendByte('-');
        }
        digits(text, value, leastDigits);
        if (scale > 0) {
            text.insertBeforeLast(scale, '.');
        }
        return text;
    }

    /** Writes 128 bits as a number without a sign, and uses {@code scratch} up. */
    public static TextBuilder unsigned(TextBuilder text, long high, long low, Int128 scratch) {
        if (high >= 0) {
            digits(text, scratch.set(high, low), 1);
            return text;
        }
        long last = 2 * scratch.set(high >>> 1, high << 63 | low >>> 1).divideBy(Int128.powerOfTen(CHUNK_DIGITS) / 2)
                + (low & 1);
        digits(text, scratch, 1);
        return text.appendNumber(last, CHUNK_DIGITS);
    }

    private static void digits(TextBuilder text, Int128 value, int width) {
        if (value.fitsLong() && value.low() != Long.MIN_VALUE) {
            text.appendNumber(Math.abs(value.low()), width);
        } else {
            long last = Math.abs(value.divideBy(Int128.powerOfTen(CHUNK_DIGITS)));
            digits(text, value, width - CHUNK_DIGITS);
            text.appendNumber(last, CHUNK_DIGITS);
        }
    }

    /** Writes the fewest digits that read back as the same DOUBLE or, if {@code single}, FLOAT. */
    public static TextBuilder real(TextBuilder text, double value, boolean single) {
        if (!Double.isFinite(value)) {
            return text.appendAscii(Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf");
        }
        if (!single && ShortDecimals.append(text, value)) {
            return text;
        }
        String shortest = single ? Float.toString((float) value) : Double.toString(value);
        int mark = shortest.indexOf('E');
        if (mark < 0) {
            return text.appendAscii(shortest);
        }
        int point = shortest.indexOf('.');
        if (mark == point + 2
                && shortest.charAt(point + 1) != '0'
                && Math.abs(value) < (single ? Float.MIN_NORMAL : Double.MIN_NORMAL)) {
            // The JDK never prints fewer than two digits, even where one would do.
            BigDecimal shorter = new BigDecimal(shortest).round(new MathContext(1));
            if ((single ? shorter.floatValue() : shorter.doubleValue()) == value) {
                return text.appendAscii(shorter.toString().replace('E', 'e'));
            }
        }
        if (value < 0) {
            text.appendByte('-');
        }
        int decimals = mark == point + 2 && shortest.charAt(point + 1) == '0' ? 0 : mark - point - 1;
        long digits = (long) shortest.charAt(point - 1) - '0';
        for (int i = 1; i <= decimals; i++) {
            digits = 10 * digits + shortest.charAt(point + i) - '0';
        }
        return real(text, digits, decimals, Integer.parseInt(shortest, mark + 1, shortest.length(), 10));
    }

    /** Writes digits, of which all but the first are decimals, times a power of ten. */
    private static TextBuilder real(TextBuilder text, long digits, int decimals, int exponent) {
        if (exponent < LEAST_PLAIN_EXPONENT || exponent > GREATEST_PLAIN_EXPONENT) {
            text.appendNumber(digits);
            if (decimals > 0) {
                text.insertBeforeLast(decimals, '.');
            }
            return text.appendAscii(exponent < 0 ? "e-" : "e+").appendNumber(Math.abs(exponent), 2);
        }
        int places = decimals - exponent;
        text.appendNumber(digits, places + 1);
        if (places <= 0) {
            text.appendNumber(0, 1 - places);
        }
        text.insertBeforeLast(Math.max(places, 1), '.');
        return text;
    }
}
