package dev.basalt.engine.storage.index;

import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.plan.TableKey;
import dev.basalt.engine.storage.statistics.StableHash;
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

/**
 * Turns the values of a key into the codes that an index is sorted by, on one thread. A key of one narrow value is its own code, so ascending
 * keys give ascending codes. Any other key's code is a hash.
 */
public final class KeyCodes {
    private final boolean exact;
    private final OrderKeys[] orderKeys;
    private final FlatVector[] keys;
    private long[] codes = {};

    public KeyCodes(TableKey key) {
        exact = isExact(key);
        orderKeys = new OrderKeys[key.values().size()];
        keys = new FlatVector[orderKeys.length];
        Arrays.setAll(
                orderKeys, column -> new OrderKeys(key.values().get(column).type()));
    }

    /** Whether equal codes mean equal keys. */
    public static boolean isExact(TableKey key) {
        return key.values().size() == 1
                && key.values().getFirst().type().layout().isNarrow();
    }

    /** Moves on to a batch of the key's values. */
    public KeyCodes open(Batch values) {
        int count = values.size();
        codes = Words.ensure(codes, count);
        Arrays.fill(codes, 0, count, 0);
        for (int column = 0; column < keys.length; column++) {
            keys[column] = orderKeys[column].of(values.column(column), count);
            if (exact) {
                Words.widen(keys[column], count, codes);
            } else {
                StableHash.add(keys[column], 0, count, codes);
            }
        }
        return this;
    }

    public long code(int row) {
        return codes[row];
    }

    public boolean hasNull(int row) {
        for (FlatVector key : keys) {
            if (key.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a row, which has no NULL, has the same key as one of another batch. */
    public boolean matches(int row, KeyCodes others, int other) {
        if (codes[row] != others.codes[other] || others.hasNull(other)) {
            return false;
        }
        for (int column = 0; !exact && column < keys.length; column++) {
            if (!areEqual(keys[column], row, others.keys[column], other)) {
                return false;
            }
        }
        return true;
    }

    private static boolean areEqual(FlatVector keys, int row, FlatVector others, int other) {
        return switch (keys) {
            case LongVector longs -> longs.values()[row] == ((LongVector) others).values()[other];
            case IntVector ints -> ints.values()[row] == ((IntVector) others).values()[other];
            case ShortVector shorts -> shorts.values()[row] == ((ShortVector) others).values()[other];
            case ByteVector bytes -> bytes.values()[row] == ((ByteVector) others).values()[other];
            case WideVector wide ->
                wide.low(row) == ((WideVector) others).low(other)
                        && wide.high(row) == ((WideVector) others).high(other);
            case ViewVector views -> areEqual(views, row, (ViewVector) others, other);
        };
    }

    private static boolean areEqual(ViewVector views, int row, ViewVector others, int other) {
        return views.head(row) == others.head(other)
                && Views.equalTails(
                        views.head(row), views.tail(row), views.buffers(), others.tail(other), others.buffers());
    }
}
