package dev.basalt.engine.evaluate.dictionary;

import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Validity;
import org.jspecify.annotations.Nullable;

/** Cuts a dictionary down to the values that a batch's rows use, each once, in time that depends on the rows alone. */
final class DictionaryCompactor {
    private final Gatherer gatherer = new Gatherer();

    /** Each old code's new code plus one; all zero between calls. */
    private int[] renumbered = {};

    private int[] used = {};
    private int[] codes = {};
    private @Nullable DictionaryVector result;

    /** At least one row must be valid. The result borrows from the input, and holds until the next call. */
    DictionaryVector compact(DictionaryVector input, int count) {
        Dictionary dictionary = input.dictionary();
        if (renumbered.length < dictionary.size()) {
            renumbered = Scratch.replace(renumbered, Math.max(dictionary.size(), 2 * renumbered.length));
        }
        used = Selections.ensure(used, count);
        codes = Selections.ensure(codes, count);
        int size = renumber(input.codes(), input.validity(), count);
        for (int i = 0; i < size; i++) {
            renumbered[used[i]] = 0;
        }
        Dictionary compact = new Dictionary(gatherer.gatherFlat(dictionary.values(), used, size), size);
        if (result == null) {
            result = new DictionaryVector(compact);
        }
        result.share(compact, codes);
        result.shareValidity(input.validity());
        return result;
    }

    private int renumber(int[] oldCodes, long @Nullable [] validity, int count) {
        int size = 0;
        for (int row = 0; row < count; row++) {
            if (Validity.isNull(validity, row)) {
                codes[row] = 0;
                continue;
            }
            int old = oldCodes[row];
            if (renumbered[old] == 0) {
                used[size++] = old;
                renumbered[old] = size;
            }
            codes[row] = renumbered[old] - 1;
        }
        return size;
    }
}
