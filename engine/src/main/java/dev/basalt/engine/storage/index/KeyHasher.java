package dev.basalt.engine.storage.index;

import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.ByteVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.ShortVector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import dev.basalt.engine.vector.WideVector;
import java.util.Arrays;

/** Hashes and compares the values of one key, on one thread. */
public final class KeyHasher {
    private final OrderKeys[] orderKeys;
    private final FlatVector[] keys;
    private long[] hashes = {};
    private long[] ofColumn = {};

    public KeyHasher(TableKey key) {
        orderKeys = new OrderKeys[key.values().size()];
        keys = new FlatVector[orderKeys.length];
        Arrays.setAll(
                orderKeys, column -> new OrderKeys(key.values().get(column).type()));
    }

    /** Moves on to a batch of the key's values. */
    public KeyHasher open(Batch values) {
        int count = values.size();
        hashes = Words.ensure(hashes, count);
        ofColumn = Words.ensure(ofColumn, count);
        for (int column = 0; column < keys.length; column++) {
            keys[column] = orderKeys[column].of(values.column(column), count);
            Hashing.of(keys[column], count, column == 0 ? hashes : ofColumn);
            if (column > 0) {
                Hashing.combine(hashes, ofColumn, count);
            }
        }
        return this;
    }

    public int hash(int row) {
        return (int) (hashes[row] >>> Integer.SIZE);
    }

    public boolean hasNull(int row) {
        for (FlatVector key : keys) {
            if (key.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** The order keys of one of the values. */
    public FlatVector keys(int column) {
        return keys[column];
    }

    /** Whether one value of a row, which is not NULL, equals one in a vector of order keys. */
    public boolean matches(int column, int row, FlatVector others, int other) {
        return !others.isNull(other)
                && switch (keys[column]) {
                    case LongVector longs -> longs.values()[row] == ((LongVector) others).values()[other];
                    case IntVector ints -> ints.values()[row] == ((IntVector) others).values()[other];
                    case ShortVector shorts -> shorts.values()[row] == ((ShortVector) others).values()[other];
                    case ByteVector bytes -> bytes.values()[row] == ((ByteVector) others).values()[other];
                    case WideVector wide ->
                        wide.low(row) == ((WideVector) others).low(other)
                                && wide.high(row) == ((WideVector) others).high(other);
                    case ViewVector views -> matches(views, row, (ViewVector) others, other);
                };
    }

    private static boolean matches(ViewVector views, int row, ViewVector others, int other) {
        return views.head(row) == others.head(other)
                && Views.equalTails(
                        views.head(row), views.tail(row), views.buffers(), others.tail(other), others.buffers());
    }
}
