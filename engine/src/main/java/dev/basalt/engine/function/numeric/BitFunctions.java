package dev.basalt.engine.function.numeric;

import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BIT;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.value.BitStrings;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** The functions of bit strings, and their overloads of the bitwise operators. */
public final class BitFunctions {
    private BitFunctions() {}

    static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "get_bit", "The bit at a position, which counts from 0 on the left.", "get_bit('0100'::BIT, 1)", "1")) {
            functions.add(
                    List.of(BIT, INTEGER), INTEGER, rows(row -> row.set(BitStrings.get(row.text(0), position(row)))));
        }
        if (functions.declares(
                "set_bit", "A bit string with the bit at a position replaced.", "set_bit('0100'::BIT, 3, 1)", "0101")) {
            functions.add(List.of(BIT, INTEGER, INTEGER), BIT, rows(BitFunctions::withBit));
        }
        if (functions.declares(
                "bit_position",
                "Where the first bit string starts in the second, from 1, or else 0.",
                "bit_position('01'::BIT, '1101'::BIT)",
                "3")) {
            functions.add(List.of(BIT, BIT), INTEGER, rows(BitFunctions::search), NEVER_FAILS);
        }
        if (functions.declares(
                "bitstring",
                "A bit string, padded to a length with zeros on the left.",
                "bitstring('11', 5)",
                "00011")) {
            Body padded = rows(BitFunctions::pad);
            functions.add(List.of(BIT, INTEGER), BIT, padded);
            functions.addGeneric(
                    List.of(VARCHAR, INTEGER),
                    BIT,
                    Implementation.of(List.of(Type.BIT, Type.INTEGER), Type.BIT, padded));
        }
    }

    static void addOperator(Declarations<Body> functions, IntBinaryOperator operation) {
        functions.add(List.of(BIT, BIT), BIT, site -> {
            Slice result = new Slice();
            return rows(row -> {
                        TextBuilder bits = row.builder().append(row.text(0));
                        BitStrings.combine(bits.toSlice(result), row.text(1), operation);
                        row.set(bits);
                    })
                    .kernel(site);
        });
    }

    static void addComplement(Declarations<Body> functions) {
        functions.add(
                List.of(BIT), BIT, rows(row -> row.set(moved(row, 0, BitStrings.length(row.text(0)), 1))), NEVER_FAILS);
    }

    /** The length stays. As with integers, a negative count fails to the left and leaves nothing to the right. */
    static void addShift(Declarations<Body> functions, boolean left) {
        functions.add(List.of(BIT, INTEGER), BIT, rows(row -> {
            long count = row.bits(1);
            int length = BitStrings.length(row.text(0));
            if (left && count < 0) {
                throw ErrorCode.OUT_OF_RANGE.error("the count of << may not be negative");
            }
            row.set(moved(row, left ? -count : count < 0 ? length : count, length, 0));
        }));
    }

    static void addCount(Declarations<Body> functions) {
        functions.add(List.of(BIT), BIGINT, rows(row -> row.set(BitStrings.count(row.text(0)))), NEVER_FAILS);
    }

    /** The length in units of so many bits, rounded up. */
    public static void addLength(Declarations<Body> functions, int unit) {
        functions.add(
                List.of(BIT),
                BIGINT,
                rows(row -> row.set(Math.ceilDiv(BitStrings.length(row.text(0)), unit))),
                NEVER_FAILS);
    }

    /** The first argument's bits so many places further right, in a string of this length, and flipped if {@code flip} is 1. */
    private static TextBuilder moved(ArgumentRow row, long places, int length, int flip) {
        Slice bits = row.text(0);
        TextBuilder result = BitStrings.zeros(row.builder(), length);
        for (long to = Math.max(places, 0), end = Math.min(length, places + BitStrings.length(bits)); to < end; to++) {
            BitStrings.set(result, (int) to, BitStrings.get(bits, (int) (to - places)) ^ flip);
        }
        return result;
    }

    private static int position(ArgumentRow row) {
        int length = BitStrings.length(row.text(0));
        if (row.bits(1) < 0 || row.bits(1) >= length) {
            throw ErrorCode.OUT_OF_RANGE.error("a string of %d bits has no bit %d".formatted(length, row.bits(1)));
        }
        return (int) row.bits(1);
    }

    private static void withBit(ArgumentRow row) {
        if (row.bits(2) >>> 1 != 0) {
            throw ErrorCode.INVALID_INPUT.error("a bit is 0 or 1, not " + row.bits(2));
        }
        TextBuilder bits = row.builder().append(row.text(0));
        BitStrings.set(bits, position(row), (int) row.bits(2));
        row.set(bits);
    }

    private static void pad(ArgumentRow row) {
        int own = BitStrings.length(row.text(0));
        if (row.bits(1) < own) {
            throw ErrorCode.INVALID_INPUT.error(
                    "a string of %d bits cannot be padded to %d".formatted(own, row.bits(1)));
        }
        row.set(moved(row, row.bits(1) - own, (int) row.bits(1), 0));
    }

    private static void search(ArgumentRow row) {
        Slice part = row.text(0);
        Slice whole = row.text(1);
        int length = BitStrings.length(part);
        for (int start = 0, last = BitStrings.length(whole) - length; start <= last; start++) {
            int same = 0;
            while (same < length && BitStrings.get(part, same) == BitStrings.get(whole, start + same)) {
                same++;
            }
            if (same == length) {
                row.set(start + 1L);
                return;
            }
            if (same > Short.MAX_VALUE) {
                TaskContext.checkpoint();
            }
        }
        row.set(0);
    }
}
