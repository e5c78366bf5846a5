package dev.basalt.engine.function.numeric;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.binary;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.function.loop.Bodies.unary;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.HUGEINT;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.SMALLINT;
import static dev.basalt.engine.type.Type.Kind.TINYINT;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.ImplicitCasts;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Type.Kind;
import java.util.List;

/** The operators on the bits of integers and of bit strings. */
public final class Bitwise {
    private Bitwise() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares("&", "The bits that are set in both.", "6 & 3", "2")) {
            add(
                    functions,
                    binary((a, b) -> a & b),
                    rows(row -> row.setWide(row.high(0) & row.high(1), row.bits(0) & row.bits(1))));
            UnsignedHuge.addBinary(
                    functions,
                    row -> UnsignedHuge.set(
                            row, UnsignedHuge.high(row, 0) & UnsignedHuge.high(row, 1), row.bits(0) & row.bits(1)),
                    NEVER_FAILS);
            BitFunctions.addOperator(functions, (a, b) -> a & b);
        }
        if (functions.declares("|", "The bits that are set in either.", "6 | 3", "7")) {
            add(
                    functions,
                    binary((a, b) -> a | b),
                    rows(row -> row.setWide(row.high(0) | row.high(1), row.bits(0) | row.bits(1))));
            UnsignedHuge.addBinary(
                    functions,
                    row -> UnsignedHuge.set(
                            row, UnsignedHuge.high(row, 0) | UnsignedHuge.high(row, 1), row.bits(0) | row.bits(1)),
                    NEVER_FAILS);
            BitFunctions.addOperator(functions, (a, b) -> a | b);
        }
        if (functions.declares("xor", "The bits that are set in just one.", "xor(6, 3)", "5")) {
            add(
                    functions,
                    binary((a, b) -> a ^ b),
                    rows(row -> row.setWide(row.high(0) ^ row.high(1), row.bits(0) ^ row.bits(1))));
            UnsignedHuge.addBinary(
                    functions,
                    row -> UnsignedHuge.set(
                            row, UnsignedHuge.high(row, 0) ^ UnsignedHuge.high(row, 1), row.bits(0) ^ row.bits(1)),
                    NEVER_FAILS);
            BitFunctions.addOperator(functions, (a, b) -> a ^ b);
        }
        if (functions.declares("~", "Flips every bit.", "~5", "-6")) {
            for (Kind kind : ImplicitCasts.INTEGERS) {
                Type type = Type.of(kind);
                long ones = type.isUnsigned() ? type.maximum().longValue() : -1;
                long highOnes = type.isUnsigned() ? 0 : -1;
                Body body = type.layout().isNarrow()
                        ? unary(value -> value ^ ones)
                        : rows(row -> row.setWide(row.high(0) ^ highOnes, ~row.bits(0)));
                functions.add(List.of(kind), kind, body, NEVER_FAILS);
            }
            UnsignedHuge.addUnary(functions, row -> row.setWide(~row.high(0), ~row.bits(0)), NEVER_FAILS);
            BitFunctions.addComplement(functions);
        }
        if (functions.declares(
                "<<", "Shifts left. Neither side may be negative, and no bit may be lost.", "1 << 4", "16")) {
            Body narrow = binary(Bitwise::shiftLeft);
            Arithmetic.addIntegers(functions, narrow, narrow, rows(Bitwise::shiftLeft));
            UnsignedHuge.addBinary(functions, UnsignedHuge::shiftLeft);
            BitFunctions.addShift(functions, true);
        }
        if (functions.declares(
                ">>", "Shifts right; 0 if the count is negative or not less than the type's width.", "16 >> 4", "1")) {
            for (Kind kind : ImplicitCasts.INTEGERS) {
                Type type = Type.of(kind);
                int width = ImplicitCasts.valueBits(type) + (type.isUnsigned() ? 0 : 1);
                Body body = type.layout().isNarrow()
                        ? binary((value, count) -> count < 0 || count >= width ? 0 : value >> count)
                        : rows(row -> row.set(
                                isBelow(row.wide(1), width)
                                        ? row.wide(0).shiftRight((int) row.bits(1))
                                        : row.scratch().set(0)));
                functions.add(List.of(kind, kind), kind, body, NEVER_FAILS);
            }
            UnsignedHuge.addBinary(functions, UnsignedHuge::shiftRight, NEVER_FAILS);
            BitFunctions.addShift(functions, false);
        }
        if (functions.declares("bit_count", "The number of bits that are set.", "bit_count(7)", "3")) {
            for (Kind kind : List.of(TINYINT, SMALLINT, INTEGER, BIGINT)) {
                long ones = -1L >>> -Byte.SIZE * Type.of(kind).layout().width();
                functions.add(List.of(kind), TINYINT, unary(value -> Long.bitCount(value & ones)), NEVER_FAILS);
            }
            Body wide =
                    rows(row -> row.set(row.scratch().set(Long.bitCount(row.high(0)) + Long.bitCount(row.bits(0)))));
            functions.add(List.of(HUGEINT), TINYINT, wide);
            BitFunctions.addCount(functions);
        }
        BitFunctions.declare(functions);
    }

    private static void add(Declarations<Body> functions, Body narrow, Body wide) {
        Arithmetic.addIntegers(functions, narrow, narrow, wide, NEVER_FAILS);
    }

    private static boolean isBelow(Int128 count, int limit) {
        return count.high() == 0 && Long.compareUnsigned(count.low(), limit) < 0;
    }

    private static void shiftLeft(ArgumentRow row) {
        Int128 value = row.wide(0);
        Int128 count = row.wide(1);
        if (value.signum() < 0 || count.signum() < 0) {
            throw negativeShift();
        }
        int room = value.high() != 0
                ? Long.numberOfLeadingZeros(value.high())
                : Long.SIZE + Long.numberOfLeadingZeros(value.low());
        if (value.signum() == 0) {
            row.set(value);
        } else if (isBelow(count, room)) {
            row.set(value.shiftLeft((int) count.low()));
        } else {
            row.fail();
        }
    }

    private static long shiftLeft(long value, long count) {
        if ((value | count) < 0) {
            throw negativeShift();
        }
        if (value != 0 && count >= Long.numberOfLeadingZeros(value)) {
            throw new ArithmeticException();
        }
        return value << count;
    }

    private static BasaltException negativeShift() {
        return ErrorCode.OUT_OF_RANGE.error("neither side of << may be negative");
    }
}
