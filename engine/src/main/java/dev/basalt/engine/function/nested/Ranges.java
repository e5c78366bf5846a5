package dev.basalt.engine.function.nested;

import static dev.basalt.engine.function.loop.Bodies.lists;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.INTERVAL;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMP;
import static dev.basalt.engine.type.Type.Kind.TIMESTAMPTZ;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.time.TimeArithmetic;
import dev.basalt.engine.function.value.Civil;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Intervals;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.type.Zone;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists of evenly spaced numbers or timestamps. A step of zero gives an empty list. */
final class Ranges {
    private Ranges() {}

    static void add(Declarations<Body> functions, boolean inclusive) {
        for (int arity = 1; arity <= 3; arity++) {
            functions.addList(
                    Collections.nCopies(arity, BIGINT),
                    Type.BIGINT,
                    lists((row, list) -> numbers(row, inclusive, list)));
        }
        functions.addList(
                List.of(TIMESTAMP, TIMESTAMP, INTERVAL),
                Type.TIMESTAMP,
                lists((row, list) -> times(row, null, inclusive, list)));
        functions.addList(
                List.of(TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL),
                Type.TIMESTAMPTZ,
                lists((row, list) -> times(row, row.zone(), inclusive, list)));
    }

    private static boolean numbers(ArgumentRow row, boolean inclusive, ListBuilder list) {
        long end = row.bits(Math.min(row.arity() - 1, 1));
        long step = row.arity() == 3 ? row.bits(2) : 1;
        long start = row.arity() == 1 ? 0 : row.bits(0);
        double steps = step == 0 ? 0 : Math.ceil(((double) end - (double) start) / (double) step);
        list.expect((long) Math.max(inclusive ? steps + 1 : steps, 0));
        for (long at = start; isBefore(at, end, Long.signum(step), inclusive); at += step) {
            list.addLong(at);
            if ((at + step < at) != (step < 0)) {
                break;
            }
        }
        return true;
    }

    /** The zone is that of instants, and null for plain timestamps. */
    private static boolean times(ArgumentRow row, @Nullable Zone zone, boolean inclusive, ListBuilder list) {
        long months = Intervals.months(row.bits(2));
        long days = Intervals.days(row.bits(2));
        long micros = row.high(2);
        boolean rises = months > 0 || days > 0 || micros > 0;
        boolean falls = (months | days | micros) < 0;
        if ((rises && falls) || !Civil.isFinite(row.bits(0)) || !Civil.isFinite(row.bits(1))) {
            throw ErrorCode.INVALID_INPUT.error(
                    "a series needs finite bounds, and a step that does not mix positive and negative parts");
        }
        for (long at = row.bits(0);
                isBefore(at, row.bits(1), Boolean.compare(rises, falls), inclusive);
                at = zone == null
                        ? TimeArithmetic.shift(at, months, days, micros)
                        : TimeArithmetic.shift(at, months, days, micros, zone)) {
            list.addLong(at);
        }
        return true;
    }

    private static boolean isBefore(long at, long end, int direction, boolean inclusive) {
        return direction != 0 && (at == end ? inclusive : Long.compare(end, at) == direction);
    }
}
