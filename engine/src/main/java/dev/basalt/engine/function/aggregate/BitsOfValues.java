package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.value.BitStrings;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.Value;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** {@code bitstring_agg}: a bit for each integer of a range, which is set if the integer occurs. The state is as {@link BitFold}'s. */
final class BitsOfValues implements Accumulator {
    private static final long MOST_BITS = 1_000_000_000;

    private final long least;
    private final long greatest;
    private final BitFold union = new BitFold((left, right) -> left | right);
    private final Slice state = new Slice();
    private final TextBuilder zeros = new TextBuilder();

    private BitsOfValues(long least, long greatest) {
        this.least = least;
        this.greatest = greatest;
    }

    static Implementation<Supplier<Accumulator>> bind(List<Argument> arguments) {
        Value least = arguments.get(1).requireConstant("the least value");
        Value greatest = arguments.get(2).requireConstant("the greatest value");
        if (!least.type().isInteger()
                || !greatest.type().isInteger()
                || least.isNull()
                || greatest.isNull()
                || greatest.bits() < least.bits()
                || Long.compareUnsigned(greatest.bits() - least.bits(), MOST_BITS) >= 0) {
            throw ErrorCode.INVALID_INPUT.error("bitstring_agg takes a range of 1 to " + MOST_BITS + " integers");
        }
        return Implementation.of(
                Collections.nCopies(3, Type.BIGINT),
                Type.BIT,
                () -> new BitsOfValues(least.bits(), greatest.bits()),
                Trait.IGNORES_DUPLICATES);
    }

    @Override
    public List<Layout> state() {
        return union.state();
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        long[] values = ((LongVector) arguments[0]).values();
        // Bits that are known to be set in one state, by their position modulo 64. It spares most rows of a small
        // range.
        long known = 0;
        for (int i = 0; i < count; i++) {
            known = i > 0 && Words.at(states, i) == Words.at(states, i - 1) && greatest - least < Long.SIZE ? known : 0;
            if (values[i] < least || values[i] > greatest) {
                throw ErrorCode.OUT_OF_RANGE.error("%d is not between %d and %d".formatted(values[i], least, greatest));
            }
            if ((known >>> values[i] & 1) != 0) {
                continue;
            }
            known |= 1L << values[i];
            int at = Words.at(states, i);
            if (BitFold.read(states, at, state).length() == 0) {
                BitFold.start(
                        BitStrings.zeros(zeros.clear(), greatest - least + 1).toSlice(state), states, at);
                BitFold.read(states, at, state);
            }
            BitStrings.set(state.array(), state.offset(), (int) (values[i] - least), 1);
            BitFold.changed(state, states, at);
        }
    }

    @Override
    public void merge(States from, int count, States into) {
        union.merge(from, count, into);
    }

    @Override
    public void finish(States states, int count, FlatVector result) {
        union.finish(states, count, result);
    }
}
