package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;

/** Runs an aggregate over each of some consecutive ranges of rows, such as the elements of lists. */
public final class RangeAggregator {
    private final Accumulator accumulator;
    private final boolean skipsNulls;
    private final int stride;
    private final StringHeap heap = new StringHeap();
    private final Gatherer[] gatherers;
    private final FlatVector[] gathered;
    private final FlatVector result;
    private long[] words = {};
    private int[] rows = {};
    private int[] addresses = {};
    private long[] wanted = {};

    public RangeAggregator(BoundAggregate function) {
        accumulator = function.newAccumulator();
        skipsNulls = !function.has(Trait.SEES_NULLS);
        stride = accumulator.state().stream().mapToInt(Layout::width).sum() / Long.BYTES;
        gatherers = function.signature().parameters().stream()
                .map(type -> new Gatherer())
                .toArray(Gatherer[]::new);
        gathered = new FlatVector[gatherers.length];
        result = FlatVector.create(function.signature().result());
    }

    /** Range {@code i} is from {@code offsets[i]} up to the next offset. The result holds until the next call. */
    public FlatVector apply(Vector[] arguments, int[] offsets, int count) {
        if (words.length < count * stride) {
            words = Scratch.replace(words, count * stride);
        }
        Arrays.fill(words, 0, count * stride, 0);
        heap.clear();
        int size = select(arguments, offsets, count);
        States states = new States(words, addresses, 0, heap);
        if (size > 0) {
            for (int i = 0; i < gathered.length; i++) {
                gathered[i] = (size == offsets[count] ? arguments[i] : gatherers[i].gather(arguments[i], rows, size))
                        .flat(size);
            }
            accumulator.update(gathered, size, states);
        }
        for (int range = 0; range < count; range++) {
            addresses[range] = range * stride;
        }
        result.reset(count);
        accumulator.finish(states, count, result);
        if (result instanceof ViewVector views) {
            views.clearNulls(count);
        }
        return result;
    }

    /** Lists the rows that the function sees, each with its state, and counts them. */
    private int select(Vector[] arguments, int[] offsets, int count) {
        int total = offsets[count];
        rows = Selections.ensure(rows, total);
        addresses = Selections.ensure(addresses, Math.max(total, count));
        wanted = Selections.ensureBits(wanted, total);
        Selections.fill(wanted, total, true);
        for (int i = 0; skipsNulls && i < gathered.length; i++) {
            Validity.intersect(wanted, arguments[i].validity(), total);
        }
        int size = 0;
        for (int range = 0; range < count; range++) {
            for (int row = offsets[range]; row < offsets[range + 1]; row++) {
                rows[size] = row;
                addresses[size] = range * stride;
                size += Validity.bit(wanted, row);
            }
        }
        return size;
    }
}
