package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.States;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.RowPacker;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;

/** Any aggregate with ORDER BY. It collects the rows with their sort key, which is a further argument, and aggregates them when it finishes. */
public final class OrderedAccumulator extends Collector {
    private final RowPacker packer;
    private final RangeAggregator aggregator;
    private final KeyedRows entries = new KeyedRows();
    private final Gatherer gatherer = new Gatherer();
    private final Slice key = new Slice();

    public OrderedAccumulator(BoundAggregate function) {
        packer = new RowPacker(function.signature().parameters());
        aggregator = new RangeAggregator(function);
    }

    @Override
    public void update(FlatVector[] arguments, int count, States states) {
        ViewVector keys = (ViewVector) arguments[arguments.length - 1];
        ViewVector rows = packer.pack(count, arguments);
        for (int i = 0; i < count; i++) {
            KeyedRows.append(buffer.open(states, i, 0), keys.read(i, key), rows.read(i, slice));
        }
    }

    @Override
    void finish(States states, int first, int count, FlatVector result) {
        int[] order = entries.sort(states, first, count);
        int size = entries.offsets()[count];
        result.copy(
                aggregator.apply(
                        packer.unpack(gatherer.gatherFlat(entries.rows(), order, size), size),
                        entries.offsets(),
                        count),
                0,
                first,
                count);
    }
}
