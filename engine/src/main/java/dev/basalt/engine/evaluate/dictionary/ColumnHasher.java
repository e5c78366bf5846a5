package dev.basalt.engine.evaluate.dictionary;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Vector;

/** Hashes one column, on one thread. The hashes are the same in every encoding, and a dictionary's are computed once. */
public final class ColumnHasher {
    private static final int LARGE_DICTIONARY = 1 << 14;

    /** A longer string is hashed once, however many rows have it. */
    private static final int LONGEST_PER_ROW = 256;

    private final OrderKeys keys;
    private final boolean holdsViews;
    private final LongVector hashes = new LongVector(new long[0]);
    private final DictionaryMapper mapper;
    private final Batch input = new Batch(1);
    private long served;
    private long rowsServed;

    public ColumnHasher(Type type, EvaluationContext context) {
        keys = new OrderKeys(type);
        holdsViews = type.layout() == Layout.VIEW;
        mapper = new DictionaryMapper(0, this::hashRows, true, context);
    }

    /** One hash per row, in an array that holds until the next call. */
    public long[] hash(Vector column, int count) {
        input.setColumn(
                0,
                column instanceof DictionaryVector coded && isLittleUsed(coded.dictionary(), count)
                        ? coded.flat(count)
                        : column);
        LongVector result = (LongVector) mapper.evaluate(input.setSize(count)).flat(count);
        long[] validity = result.validity();
        if (validity != null) {
            Hashing.markNulls(validity, count, result.values());
        }
        return result.values();
    }

    /** Whether the mapper would hash all of a dictionary that has so far served far fewer rows. A join's build side may never serve more. */
    private boolean isLittleUsed(Dictionary dictionary, int count) {
        rowsServed = (dictionary.id() == served ? rowsServed : 0) + count;
        served = dictionary.id();
        return dictionary.size() > Math.max(2 * rowsServed, LARGE_DICTIONARY)
                && dictionary.size() <= (long) DictionaryMapper.MAX_VALUES_PER_ROW * count
                && (!holdsViews || dictionary.longest() <= LONGEST_PER_ROW);
    }

    private Vector hashRows(Batch batch) {
        hashes.reset(batch.size());
        Hashing.of(keys.of(batch.column(0), batch.size()), batch.size(), hashes.values());
        return hashes;
    }
}
