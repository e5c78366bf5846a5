package dev.basalt.engine.kernel;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.PairVector;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;

/** The {@link OrderKeys} of a vector, for loops that test single values for equality. NULL equals NULL. */
public final class KeyColumn {
    private final OrderKeys orderKeys;
    private final Words widener = new Words();
    private FlatVector keys;
    private long[] words = {};
    private boolean isNarrow;
    private int count;
    private long[] hashes = {};
    private boolean isHashed;

    public KeyColumn(Type type) {
        orderKeys = new OrderKeys(type);
        keys = FlatVector.create(type);
    }

    public KeyColumn open(Vector values, int size) {
        keys = orderKeys.of(values, size);
        count = size;
        isHashed = false;
        isNarrow = keys.layout().isNarrow();
        words = isNarrow ? widener.of(keys, size) : ((PairVector) keys).values();
        return this;
    }

    public boolean isNull(int row) {
        return keys.isNull(row);
    }

    public boolean matches(int row, KeyColumn other, int otherRow) {
        if (isNull(row) || other.isNull(otherRow)) {
            return isNull(row) && other.isNull(otherRow);
        }
        if (isNarrow) {
            return words[row] == other.words[otherRow];
        }
        long tail = words[2 * row + 1];
        long otherTail = other.words[2 * otherRow + 1];
        return words[2 * row] == other.words[2 * otherRow]
                && (keys instanceof ViewVector views
                        ? Views.equalTails(
                                words[2 * row], tail, views.buffers(), otherTail, ((ViewVector) other.keys).buffers())
                        : tail == otherTail);
    }

    public long hash(int row) {
        if (!isHashed) {
            hashes = Words.ensure(hashes, count);
            Hashing.of(keys, count, hashes);
            isHashed = true;
        }
        return hashes[row];
    }
}
