package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.value.Int128;
import dev.basalt.engine.function.value.Quotients;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.WideVector;
import java.util.List;

/**
 * The exact sum or mean of 128-bit values. The state is the sum wrapped to 128 signed bits (low, high), twice the number
 * of wraps plus 1 once a row was seen, and for a mean the count. Only the final sum can overflow, whatever the order.
 */
final class WideSum implements Accumulator {
    private final Type input;
    private final Type result;
    private final boolean mean;
    private final Int128 total = new Int128();

    WideSum(Type input, Type result) {
        this.input = input;
        this.result = result;
        mean = !result.isExact();
    }

    @Override
    public List<Layout> state() {
        return Words.longs(mean ? 4 : 3);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        WideVector values = (WideVector) arguments[0];
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            add(rows, at, values.high(i), values.low(i));
            rows[at + 2] |= 1;
            if (mean) {
                rows[at + 3]++;
            }
        }
    }

    private static void add(long[] rows, int at, long high, long low) {
        long before = rows[at + 1];
        long after = before + high + Int128.carry(rows[at], low);
        rows[at] += low;
        rows[at + 1] = after;
        if (((before ^ after) & (high ^ after)) < 0) {
            rows[at + 2] += high < 0 ? -2 : 2;
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        long[] source = from.rows();
        long[] rows = into.rows();
        for (int i = 0; i < count; i++) {
            int other = Words.at(from, i);
            int at = Words.at(into, i);
            add(rows, at, source[other + 1], source[other]);
            rows[at + 2] = (rows[at + 2] + (source[other + 2] & ~1L)) | (source[other + 2] & 1);
            if (mean) {
                rows[at + 3] += source[other + 3];
            }
        }
    }

    @Override
    public void finish(States states, int count, FlatVector values) {
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            long wraps = rows[at + 2] >> 1;
            total.set(rows[at + 1], rows[at]);
            if ((rows[at + 2] & 1) == 0) {
                values.setNull(i);
            } else if (mean) {
                Words.setReal(
                        ((LongVector) values).values(), i, Quotients.mean(wraps, total, input.scale(), rows[at + 3]));
            } else if (wraps == 0 && total.fits(result)) {
                ((WideVector) values).set(i, total.high(), total.low());
            } else {
                throw ErrorCode.OUT_OF_RANGE.error("overflow: the sum does not fit " + result);
            }
        }
    }
}
