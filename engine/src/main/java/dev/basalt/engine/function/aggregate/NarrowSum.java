package dev.basalt.engine.function.aggregate;

import static dev.basalt.engine.type.Type.Kind.USMALLINT;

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
 * The exact sum or mean of values of up to 64 bits. A subclass per width has the loops. The state is one of:
 *
 * <ul>
 *   <li>sum of up to 16 bits: twice the sum, plus 1 once a row was seen;
 *   <li>mean of up to 16 bits: the sum, then the count;
 *   <li>other sums: the sum wrapped to a signed long, then twice the number of wraps plus 1 once a row was seen;
 *   <li>other means: the wrapped sum, twice the number of wraps, then the count.
 * </ul>
 */
abstract class NarrowSum implements Accumulator {
    private final Type input;
    private final Type result;
    private final boolean small;
    private final boolean mean;
    private final Int128 total = new Int128();

    NarrowSum(Type input, Type result) {
        this.input = input;
        this.result = result;
        small = input.layout().width() <= Short.BYTES || input.kind() == USMALLINT;
        mean = !result.isExact();
    }

    abstract void updateSmallSum(FlatVector argument, int count, long[] rows, int[] addresses, int offset);

    abstract void updateSmallMean(FlatVector argument, int count, long[] rows, int[] addresses, int offset);

    abstract void updateSum(FlatVector argument, int count, long[] rows, int[] addresses, int offset);

    abstract void updateMean(FlatVector argument, int count, long[] rows, int[] addresses, int offset);

    /** The sum of the values, each shifted right by so many bits, wrapped to a long. */
    abstract long wrappedTotal(FlatVector argument, int count, int shift);

    /** Adds to a wrapped sum, and counts a wrap in the next word. */
    static void addWrapping(long[] rows, int at, long value) {
        long before = rows[at];
        long after = before + value;
        rows[at] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            rows[at + 1] += value < 0 ? -2 : 2;
        }
    }

    @Override
    public final List<Layout> state() {
        return Words.longs((small ? 1 : 2) + (mean ? 1 : 0));
    }

    @Override
    public final void update(FlatVector[] arguments, int count, States states) {
        if (small && mean) {
            updateSmallMean(arguments[0], count, states.rows(), states.addresses(), states.offset());
        } else if (small) {
            updateSmallSum(arguments[0], count, states.rows(), states.addresses(), states.offset());
        } else if (mean) {
            updateMean(arguments[0], count, states.rows(), states.addresses(), states.offset());
        } else {
            updateSum(arguments[0], count, states.rows(), states.addresses(), states.offset());
        }
    }

    @Override
    public final void updateOne(FlatVector[] arguments, int count, States states) {
        if (count == 0) {
            return;
        }
        long wrapped = wrappedTotal(arguments[0], count, 0);
        long wraps = 0;
        if (input.layout() == Layout.LONG) {
            // Two plain sums vectorize where one with a carry does not. That of the upper halves cannot wrap.
            long upper = wrappedTotal(arguments[0], count, Integer.SIZE);
            total.set(upper).shiftLeft(Integer.SIZE).add(wrapped - (upper << Integer.SIZE));
            wraps = total.high() - (wrapped >> 63);
        }
        add(states.rows(), Words.at(states, 0), wrapped, wraps, count);
    }

    @Override
    public final boolean prefersOneState() {
        return true;
    }

    @Override
    public final void merge(States from, int count, States into) {
        long[] rows = from.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(from, i);
            add(into.rows(), Words.at(into, i), wrapped(rows, at), wraps(rows, at), seen(rows, at));
        }
    }

    @Override
    public final void finish(States states, int count, FlatVector values) {
        long[] rows = states.rows();
        for (int i = 0; i < count; i++) {
            int at = Words.at(states, i);
            long seen = seen(rows, at);
            long low = wrapped(rows, at);
            total.set(wraps(rows, at) + (low >> 63), low);
            if (seen == 0) {
                values.setNull(i);
            } else if (!mean) {
                ((WideVector) values).set(i, total.high(), low);
            } else if (result.isFloating()) {
                Words.setReal(((LongVector) values).values(), i, Quotients.mean(total, input.scale(), seen));
            } else {
                long remainder = total.divideBy(seen);
                ((LongVector) values).values()[i] = total.low() + (remainder > seen / 2 ? 1 : 0);
            }
        }
    }

    private void add(long[] rows, int at, long wrapped, long wraps, long seen) {
        if (small) {
            rows[at] += mean ? wrapped : 2 * wrapped;
        } else {
            addWrapping(rows, at, wrapped);
            rows[at + 1] += 2 * wraps;
        }
        if (mean) {
            rows[at + (small ? 1 : 2)] += seen;
        } else {
            rows[at + (small ? 0 : 1)] |= Long.signum(seen);
        }
    }

    private long wrapped(long[] rows, int at) {
        return small && !mean ? rows[at] >> 1 : rows[at];
    }

    private long wraps(long[] rows, int at) {
        return small ? 0 : rows[at + 1] >> 1;
    }

    /** The count of a mean; for a sum, 1 if it saw any row. */
    private long seen(long[] rows, int at) {
        return mean ? rows[at + (small ? 1 : 2)] : rows[at + (small ? 0 : 1)] & 1;
    }
}
