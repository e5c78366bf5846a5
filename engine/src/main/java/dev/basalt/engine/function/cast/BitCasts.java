package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;

import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.BitStrings;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import dev.basalt.engine.vector.Slice;

/** Casts from and to BIT. A number stands for its stored bits, and a shorter string is padded with zeros on the left. */
final class BitCasts {
    private BitCasts() {}

    static boolean exists(Type from, Type to) {
        Type other = from.kind() == Kind.BIT ? to : from;
        return (from.kind() == Kind.BIT || to.kind() == Kind.BIT) && (other.kind() == Kind.BLOB || widthOf(other) > 0);
    }

    static Implementation<Body> between(Type from, Type to) {
        if (from.kind() == Kind.BLOB) {
            return Conversions.cast(from, to, rows(BitCasts::fromBytes));
        }
        if (to.kind() == Kind.BLOB) {
            return Conversions.cast(from, to, rows(BitCasts::toBytes), NEVER_FAILS);
        }
        return to.kind() == Kind.BIT
                ? Conversions.cast(from, to, rows(BitCasts::fromNumber), NEVER_FAILS)
                : Conversions.cast(from, to, rows(row -> toNumber(row, to)));
    }

    private static int widthOf(Type type) {
        if (type.isUnsigned()) {
            return ImplicitCasts.valueBits(type);
        }
        return type.isInteger() || type.isFloating() || type.kind() == Kind.BOOLEAN || type.kind() == Kind.UHUGEINT
                ? Byte.SIZE * type.layout().width()
                : 0;
    }

    static void print(ArgumentRow row) {
        Slice bits = row.text(0);
        TextBuilder text = row.builder();
        for (int index = 0, length = BitStrings.length(bits); index < length; index++) {
            text.appendByte('0' + BitStrings.get(bits, index));
        }
        row.set(text);
    }

    /** Reads binary digits, or hexadecimal ones after an x. As in DuckDB, the empty text is one zero. */
    static void parse(ArgumentRow row) {
        Slice text = row.text(0);
        int first = text.length() > 1 && Utf8.byteAt(text, 0) == 'x' ? 1 : 0;
        int perDigit = first == 0 ? 1 : 4;
        TextBuilder bits = BitStrings.zeros(row.builder(), Math.max((long) perDigit * (text.length() - first), 1));
        for (int at = first; at < text.length(); at++) {
            int digit = Character.digit(Utf8.byteAt(text, at), 1 << perDigit);
            if (digit < 0) {
                row.fail();
                return;
            }
            for (int bit = 0; bit < perDigit; bit++) {
                BitStrings.set(bits, perDigit * (at - first) + bit, digit >> (perDigit - 1 - bit) & 1);
            }
        }
        row.set(bits);
    }

    private static void fromBytes(ArgumentRow row) {
        Slice bytes = row.text(0);
        if (bytes.length() == 0) {
            row.fail();
            return;
        }
        TextBuilder bits = BitStrings.zeros(row.builder(), (long) Byte.SIZE * bytes.length());
        for (int index = 0; index < Byte.SIZE * bytes.length(); index++) {
            BitStrings.set(bits, index, Utf8.byteAt(bytes, index >> 3) >> (7 - (index & 7)) & 1);
        }
        row.set(bits);
    }

    private static void toBytes(ArgumentRow row) {
        Slice bits = row.text(0);
        TextBuilder bytes = row.builder();
        int length = BitStrings.length(bits);
        for (int index = 0, pending = 0; index < length; index++) {
            pending = pending << 1 | BitStrings.get(bits, index);
            if ((length - 1 - index) % Byte.SIZE == 0) {
                bytes.appendByte(pending);
            }
        }
        row.set(bytes);
    }

    private static void fromNumber(ArgumentRow row) {
        int width = widthOf(row.type(0));
        long high = row.high(0) ^ (row.type(0).kind() == Kind.UHUGEINT ? Long.MIN_VALUE : 0);
        TextBuilder bits = BitStrings.zeros(row.builder(), width);
        for (int bit = 0; bit < width; bit++) {
            BitStrings.set(bits, width - 1 - bit, (int) ((bit < Long.SIZE ? row.bits(0) : high) >>> bit) & 1);
        }
        row.set(bits);
    }

    private static void toNumber(ArgumentRow row, Type to) {
        Slice bits = row.text(0);
        int length = BitStrings.length(bits);
        if (length > widthOf(to)) {
            row.fail();
            return;
        }
        long high = 0;
        long low = 0;
        for (int index = 0; index < length; index++) {
            high = high << 1 | low >>> 63;
            low = low << 1 | BitStrings.get(bits, index);
        }
        if (to.layout().isNarrow()) {
            row.set(to.kind() == Kind.BOOLEAN ? Long.signum(low) : low);
        } else {
            row.setWide(high ^ (to.kind() == Kind.UHUGEINT ? Long.MIN_VALUE : 0), low);
        }
    }
}
