package dev.basalt.engine.execute.exchange;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.dictionary.ColumnHasher;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.vector.Batch;
import java.util.Arrays;
import java.util.List;

/** Chooses each row's partition from its keys, the same in every JVM and for every encoding. */
public final class HashRouter {
    private final int[] indexes;
    private final ColumnHasher[] hashers;
    private final int partitions;
    private final long seed;
    private long[] hashes = {};
    private int[] routes = {};

    /** Rows that one seed has put together are spread again by another, and so are they by every hash table. */
    public HashRouter(List<Column> keys, List<Column> layout, int partitions, long seed, EvaluationContext context) {
        this.indexes = keys.stream().mapToInt(layout::indexOf).toArray();
        this.hashers =
                keys.stream().map(key -> new ColumnHasher(key.type(), context)).toArray(ColumnHasher[]::new);
        this.partitions = partitions;
        this.seed = Hashing.ofWord(seed + 1);
    }

    /** One partition per row, in an array that holds until the next call. */
    public int[] route(Batch batch) {
        int count = batch.size();
        hashes = Words.ensure(hashes, count);
        routes = Selections.ensure(routes, count);
        Arrays.fill(hashes, 0, count, seed);
        for (int key = 0; key < indexes.length; key++) {
            Hashing.combine(hashes, hashers[key].hash(batch.column(indexes[key]), count), count);
        }
        for (int row = 0; row < count; row++) {
            routes[row] = (int) ((hashes[row] >>> 32) * partitions >>> 32);
        }
        return routes;
    }
}
