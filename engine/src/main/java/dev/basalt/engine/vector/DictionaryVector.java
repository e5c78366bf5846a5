package dev.basalt.engine.vector;

import dev.basalt.engine.memory.Scribble;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows as codes into a {@link Dictionary}. Its validity is the whole truth: a row whose code names a NULL entry is NULL
 * here too. A NULL row's code is some valid code.
 */
public final class DictionaryVector extends ValidityHolder implements Vector {
    private final FlatVector decoded;
    private final @Nullable Scratch owner = Scratch.current();
    private Dictionary dictionary;
    private int[] ownCodes = {};
    private int[] codes = ownCodes;
    private int decodedRows;

    public DictionaryVector(Dictionary dictionary) {
        this.dictionary = dictionary;
        this.decoded = FlatVector.create(dictionary.values().layout());
    }

    /** One row for each of the dictionary's values, in their order. */
    public static DictionaryVector ofEveryValue(Dictionary dictionary) {
        DictionaryVector vector = new DictionaryVector(dictionary);
        int[] codes = new int[dictionary.size()];
        for (int code = 0; code < codes.length; code++) {
            codes[code] = code;
        }
        vector.share(dictionary, codes);
        vector.shareValidity(dictionary.values().validity());
        return vector;
    }

    public Dictionary dictionary() {
        return dictionary;
    }

    public int[] codes() {
        return codes;
    }

    /** Readies the vector for a new batch, all rows valid, and returns the codes to be filled in. */
    public int[] reset(Dictionary next, int count) {
        if (ownCodes.length < count) {
            ownCodes = Scratch.replace(ownCodes, Math.max(count, 2 * ownCodes.length));
        }
        if (Scribble.ENABLED) {
            Arrays.fill(ownCodes, (int) Scribble.PATTERN);
        }
        share(next, ownCodes);
        return ownCodes;
    }

    /** Readies the vector for a new batch with borrowed codes, all rows valid. */
    public void share(Dictionary next, int[] borrowedCodes) {
        dictionary = next;
        codes = borrowedCodes;
        decodedRows = 0;
        shareValidity(null);
    }

    @Override
    public int capacity() {
        return codes.length;
    }

    @Override
    public Layout layout() {
        return decoded.layout();
    }

    @Override
    public FlatVector flat(int count) {
        if (decodedRows < count) {
            if (decoded.capacity() < count) {
                Scratch.onBehalfOf(owner, () -> decoded.reset(count));
            }
            decoded.reset(count);
            decoded.gatherValues(dictionary.values(), codes, count);
            decoded.shareValidity(validity());
            decodedRows = count;
        }
        return decoded;
    }

    @Override
    public Value get(Type type, int row) {
        return isNull(row) ? Value.nullOf(type) : dictionary.values().get(type, codes[row]);
    }
}
