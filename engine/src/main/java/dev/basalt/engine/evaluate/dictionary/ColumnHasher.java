package dev.basalt.engine.evaluate.dictionary;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;

/** Hashes one column, on one thread. The hashes are the same in every encoding, and a dictionary's are computed once. */
public final class ColumnHasher {
    private final OrderKeys keys;
    private final LongVector hashes = new LongVector(new long[0]);
    private final DictionaryMapper mapper;
    private final Batch input = new Batch(1);

    public ColumnHasher(Type type, EvaluationContext context) {
        keys = new OrderKeys(type);
        mapper = new DictionaryMapper(0, this::hashRows, true, context);
    }

    /** One hash per row, in an array that holds until the next call. */
    public long[] hash(Vector column, int count) {
        input.setColumn(0, column);
        LongVector result = (LongVector) mapper.evaluate(input.setSize(count)).flat(count);
        long[] validity = result.validity();
        if (validity != null) {
            Hashing.markNulls(validity, count, result.values());
        }
        return result.values();
    }

    private Vector hashRows(Batch batch) {
        hashes.reset(batch.size());
        Hashing.of(keys.of(batch.column(0), batch.size()), batch.size(), hashes.values());
        return hashes;
    }
}
