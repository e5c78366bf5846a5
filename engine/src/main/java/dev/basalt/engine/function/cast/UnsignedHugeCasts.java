package dev.basalt.engine.function.cast;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;

import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.numeric.UnsignedHuge;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;

/** Casts from and to UHUGEINT. Those of exact numbers go by way of HUGEINT, since no other type holds more. */
final class UnsignedHugeCasts {

    private UnsignedHugeCasts() {}

    /** The other type is a number or BOOLEAN. */
    static Implementation<Body> between(Type from, Type to) {
        if (from.isFloating()) {
            return Conversions.cast(from, to, rows(UnsignedHugeCasts::fromReal));
        }
        if (to.isFloating() || to.kind() == Kind.BOOLEAN) {
            Implementation<Body> real =
                    Conversions.cast(from, Type.DOUBLE, rows(UnsignedHugeCasts::toReal), NEVER_FAILS);
            return Conversions.chain(real, Conversions.between(Type.DOUBLE, to));
        }
        Body flip = rows(row -> {
            if ((row.high(0) < 0) == (to.kind() == Kind.UHUGEINT)) {
                row.fail();
            } else {
                row.setWide(row.high(0) ^ Long.MIN_VALUE, row.bits(0));
            }
        });
        return to.kind() == Kind.UHUGEINT
                ? Conversions.chain(Conversions.between(from, Type.HUGEINT), Conversions.cast(Type.HUGEINT, to, flip))
                : Conversions.chain(Conversions.cast(from, Type.HUGEINT, flip), Conversions.between(Type.HUGEINT, to));
    }

    private static void fromReal(ArgumentRow row) {
        double whole = Math.rint(row.real(0));
        if (!(whole >= 0 && whole < 0x1p128)) {
            row.fail();
            return;
        }
        // The stored form of the upper half is what lies beyond 2^127.
        boolean upper = whole >= 0x1p127;
        Int128 rest = row.scratch().setWhole(upper ? whole - 0x1p127 : whole);
        row.setWide(rest.high() ^ (upper ? 0 : Long.MIN_VALUE), rest.low());
    }

    private static void toReal(ArgumentRow row) {
        long high = UnsignedHuge.high(row, 0);
        long low = row.bits(0);
        // Halving keeps the last bit, so that ties round correctly.
        row.setReal(
                high >= 0
                        ? row.scratch().set(high, low).toDouble()
                        : 2
                                * row.scratch()
                                        .set(high >>> 1, high << 63 | low >>> 1 | low & 1)
                                        .toDouble());
    }

    /** Tells whether the text is nothing but digits. Other notations are read as a HUGEINT. */
    static boolean parseDigits(ArgumentRow row) {
        TextCursor text = row.cursor(0).trim();
        text.skip('+');
        boolean any = text.atDigit();
        long high = 0;
        long low = 0;
        while (text.atDigit()) {
            long digit = (long) text.next() - '0';
            long carry = Int128.carry(10 * low, digit);
            high = UnsignedHuge.highOfProduct(high, low, 0, 10) + carry;
            low = 10 * low + digit;
            if (carry != 0 && high == 0) {
                throw new ArithmeticException();
            }
        }
        if (any && text.atEnd()) {
            UnsignedHuge.set(row, high, low);
        }
        return any && text.atEnd();
    }
}
