package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.OrderStatistic;
import dev.basalt.engine.function.States;
import dev.basalt.engine.function.loop.Lanes;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LittleEndian;
import java.util.Arrays;
import java.util.Optional;

/** Exact quantiles of values of up to 64 bits. The buffer holds their order keys, among which finishing selects in place. */
final class NarrowQuantile extends Collector {
    private final Type type;
    private final Quantiles quantiles;
    private final OrderKeys orderKeys;
    private final dev.basalt.engine.kernel.Words widener = new dev.basalt.engine.kernel.Words();
    private final int[] indexes;
    private final FlatVector picked;
    private int[] sizes = {};

    NarrowQuantile(Type type, Quantiles quantiles) {
        this.type = type;
        this.quantiles = quantiles;
        orderKeys = new OrderKeys(type);
        indexes = new int[quantiles.picks()];
        picked = FlatVector.create(type);
    }

    @Override
    public Optional<OrderStatistic> asOrderStatistic() {
        return Optional.of(quantiles);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        long[] keys = keys(arguments[0], count);
        for (int i = 0; i < count; i++) {
            int at = buffer.open(states, i, 0).extend(Long.BYTES);
            LittleEndian.putLong(buffer.bytes(), at, keys[i]);
        }
    }

    @Override
    public void updateOne(FlatVector[] arguments, int count, States states) {
        long[] keys = keys(arguments[0], count);
        int at = buffer.open(states, 0, 0).extend(count * Long.BYTES);
        byte[] bytes = buffer.bytes();
        for (int i = 0; i < count; i++) {
            LittleEndian.putLong(bytes, at + i * Long.BYTES, keys[i]);
        }
    }

    /** The order keys, except that -0.0 has the key just below that of 0.0, and so comes back with its sign. */
    private long[] keys(FlatVector values, int count) {
        long[] keys = widener.of(orderKeys.of(values, count), count);
        if (type.isFloating()) {
            int width = type.layout().width();
            Object bits = Lanes.array(values);
            for (int i = 0; i < count; i++) {
                if (keys[i] == 0 && Lanes.get(width, bits, i) != 0) {
                    keys[i] = -1;
                }
            }
        }
        return keys;
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        sizes = Selections.ensure(sizes, count);
        picked.reset(count * indexes.length);
        for (int state = 0; state < count; state++) {
            int size = buffer.open(states, first + state, 0).size() / Long.BYTES;
            sizes[state] = size;
            if (size == 0) {
                continue;
            }
            for (int pick = 0; pick < indexes.length; pick++) {
                indexes[pick] = quantiles.index(pick, size);
            }
            Arrays.sort(indexes);
            Selection.select(buffer.bytes(), buffer.start(), size, indexes);
            for (int pick = 0; pick < indexes.length; pick++) {
                Lanes.set(
                        type.layout().width(),
                        Lanes.array(picked),
                        state * indexes.length + pick,
                        Selection.get(buffer.bytes(), buffer.start(), quantiles.index(pick, size)));
            }
        }
        OrderKeys.restore(type, picked, count * indexes.length);
        quantiles.combine(picked, sizes, count, result, first);
    }
}
