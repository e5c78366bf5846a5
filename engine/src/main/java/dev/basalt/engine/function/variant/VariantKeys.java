package dev.basalt.engine.function.variant;

import dev.basalt.engine.function.cast.NumberPrinter;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import java.util.UUID;

/**
 * Writes bytes that compare as VARIANTs do. Values sort by their {@link Group} first, and within it by value, so that the integer 1
 * equals the decimal 1.0, and a date its midnight.
 */
final class VariantKeys {
    private static final int END = 0;
    private static final long NANOS_PER_DAY = 1000 * Intervals.MICROS_PER_DAY;

    private final TextBuilder digits = new TextBuilder();
    private final Int128 number = new Int128();

    private enum Group {
        BOOLEAN,
        NEGATIVE,
        ZERO,
        POSITIVE,
        REAL,
        VARCHAR,
        BLOB,
        UUID,
        TIMESTAMP,
        INSTANT,
        TIME,
        TIMETZ,
        INTERVAL,
        BIT,
        ARRAY,
        OBJECT,
        NULL
    }

    TextBuilder write(VariantReader variant, int node, int depth, TextBuilder key) {
        return switch (variant.tag(node)) {
            case VARIANT_NULL -> start(Group.NULL, key);
            case BOOL -> start(Group.BOOLEAN, key).appendByte((int) variant.bits(node));
            case INT8, INT16, INT32, INT64, INT128, UINT8, UINT16, UINT32, UINT64, UINT128, DECIMAL ->
                exact(variant, node, key);
            case FLOAT -> real(Float.intBitsToFloat((int) variant.bits(node)), key);
            case DOUBLE -> real(Double.longBitsToDouble(variant.bits(node)), key);
            case VARCHAR -> text(variant.text(node), start(Group.VARCHAR, key));
            case BLOB -> text(variant.text(node), start(Group.BLOB, key));
            case BITSTRING -> text(variant.text(node), start(Group.BIT, key));
            case UUID -> pair(Group.UUID, variant.high(node), variant.bits(node) ^ Long.MIN_VALUE, key);
            case DATE -> pair(Group.TIMESTAMP, variant.bits(node), 0, key);
            case TIMESTAMP_SEC, TIMESTAMP_MILIS, TIMESTAMP_MICROS ->
                timestamp(variant.bits(node), Intervals.MICROS_PER_DAY, key);
            case TIMESTAMP_NANOS -> timestamp(variant.bits(node), NANOS_PER_DAY, key);
            case TIMESTAMP_MICROS_TZ -> word(variant.bits(node), start(Group.INSTANT, key));
            case TIME_MICROS -> word(variant.bits(node), start(Group.TIME, key));
            case TIME_MICROS_TZ -> word(variant.bits(node), start(Group.TIMETZ, key));
            case INTERVAL ->
                pair(
                        Group.INTERVAL,
                        Intervals.wholeDays(variant.bits(node), variant.high(node)),
                        Intervals.restOfDay(variant.high(node)),
                        key);
            case ARRAY, OBJECT -> container(variant, node, VariantReader.below(depth), key);
        };
    }

    private TextBuilder container(VariantReader variant, int node, int depth, TextBuilder key) {
        boolean isObject = variant.tag(node) == VariantTag.OBJECT;
        start(isObject ? Group.OBJECT : Group.ARRAY, key);
        for (int at = variant.first(node), end = variant.end(node);
                at < end;
                at = variant.end(variant.value(node, at))) {
            if (isObject) {
                text(variant.key(at), start(Group.VARCHAR, key));
            }
            write(variant, variant.value(node, at), depth, key);
        }
        return key.appendByte(END);
    }

    /** The place of the first digit, and the digits without trailing zeros. A negative number has them inverted. */
    private TextBuilder exact(VariantReader variant, int node, TextBuilder key) {
        boolean isUnsigned = variant.tag(node) == VariantTag.UINT128;
        long high = variant.high(node) ^ (isUnsigned ? Long.MIN_VALUE : 0);
        long low = variant.bits(node);
        if ((high | low) == 0) {
            return start(Group.ZERO, key);
        }
        int flip = high < 0 && !isUnsigned ? -1 : 0;
        NumberPrinter.unsigned(
                digits.clear(), flip == 0 ? high : low == 0 ? -high : ~high, flip == 0 ? low : -low, number);
        int last = digits.length() - 1;
        while (digits.array()[last] == '0') {
            last--;
        }
        start(flip == 0 ? Group.POSITIVE : Group.NEGATIVE, key)
                .appendByte((Type.MAX_PRECISION
                                + digits.length()
                                - variant.type(node).scale())
                        ^ flip);
        for (int at = 0; at <= last; at++) {
            key.appendByte(digits.array()[at] ^ flip);
        }
        return key.appendByte(END ^ flip);
    }

    private static TextBuilder real(double value, TextBuilder key) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return word(bits ^ (bits >> 63 >>> 1), start(Group.REAL, key));
    }

    private static TextBuilder timestamp(long value, long perDay, TextBuilder key) {
        return Civil.isFinite(value)
                ? pair(
                        Group.TIMESTAMP,
                        Math.floorDiv(value, perDay),
                        Math.floorMod(value, perDay) * (NANOS_PER_DAY / perDay),
                        key)
                : pair(Group.TIMESTAMP, Long.signum(value) * Civil.INFINITE_DATE, 0, key);
    }

    /** A zero byte is followed by 255, and the end is two zeros. */
    private static TextBuilder text(Slice text, TextBuilder key) {
        for (int at = 0; at < text.length(); at++) {
            key.appendByte(Utf8.byteAt(text, at));
            if (Utf8.byteAt(text, at) == END) {
                key.appendByte(-1);
            }
        }
        return key.appendByte(END).appendByte(END);
    }

    private static TextBuilder pair(Group group, long first, long second, TextBuilder key) {
        return word(second, word(first, start(group, key)));
    }

    private static TextBuilder word(long value, TextBuilder key) {
        key.appendWord(Long.reverseBytes(value ^ Long.MIN_VALUE), Long.BYTES);
        return key;
    }

    private static TextBuilder start(Group group, TextBuilder key) {
        return key.appendByte(group.ordinal() + 1);
    }
}
