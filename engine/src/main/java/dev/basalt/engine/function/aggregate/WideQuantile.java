package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.OrderStatistic;
import dev.basalt.engine.function.States;
import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.kernel.Picker;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.ViewVector;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Exact quantiles of strings and other values of more than 64 bits, which it collects as a list and sorts in part. */
final class WideQuantile extends Collector {
    private final Quantiles quantiles;
    private final ListOf values;
    private final Unpacker unpacker;
    private final KeySorter sorter;
    private final Picker picks;
    private final ViewVector packed = new ViewVector(new long[0]);
    private final BitSet wanted = new BitSet();
    private int[] sizes = {};

    WideQuantile(Type type, Quantiles quantiles) {
        this.quantiles = quantiles;
        values = new ListOf(type);
        unpacker = new Unpacker(Type.list(type));
        sorter = new KeySorter(List.of(KeySorter.Key.ascending(type)));
        picks = new Picker(type);
    }

    @Override
    public Optional<OrderStatistic> asOrderStatistic() {
        return Optional.of(quantiles);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        values.update(arguments, count, states);
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        onto(states, packed, count);
        for (int state = 0; state < count; state++) {
            ListOf.write(buffer.open(states, first + state, 0), packed, state);
        }
        ListVector lists = unpacker.list(packed, count);
        int[] offsets = lists.offsets();
        wanted.clear();
        for (int state = 0; state < count; state++) {
            for (int pick = 0; pick < quantiles.picks() && offsets[state + 1] > offsets[state]; pick++) {
                wanted.set(offsets[state] + quantiles.index(pick, offsets[state + 1] - offsets[state]));
            }
        }
        int[] order = sorter.selectEach(lists.elements(), offsets, count, wanted);
        sizes = Selections.ensure(sizes, count);
        picks.truncate(0);
        for (int state = 0; state < count; state++) {
            sizes[state] = offsets[state + 1] - offsets[state];
            for (int pick = 0; pick < quantiles.picks(); pick++) {
                if (sizes[state] == 0) {
                    picks.addNull();
                } else {
                    picks.add(order[offsets[state] + quantiles.index(pick, sizes[state])]);
                }
            }
        }
        quantiles.combine(picks.from(lists.elements(), offsets[count]).flat(picks.size()), sizes, count, result, first);
    }
}
