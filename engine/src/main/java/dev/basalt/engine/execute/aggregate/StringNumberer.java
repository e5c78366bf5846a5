package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.evaluate.dictionary.DictionaryMapper;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.DictionaryVector;
import dev.basalt.engine.vector.IntVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns one column into its {@link StringNumbers}, on one thread. It looks a dictionary's entry up when a row first has it. */
final class StringNumberer {
    private static final int UNKNOWN = -1;

    private final StringNumbers numbers;
    private final IntVector result = new IntVector(new int[0]);
    private final Gatherer gatherer = new Gatherer();

    /** By the codes of the dictionary with this id. */
    private int[] known = {};

    private long knownId;
    private long lastId;
    private int[] missed = {};
    private int[] found = {};
    private long[] hashes = {};

    StringNumberer(StringNumbers numbers) {
        this.numbers = numbers;
    }

    /** The result has no NULL, and holds until the next call. */
    IntVector apply(Vector strings, int count) {
        result.reset(count);
        int[] into = result.values();
        if (!(strings instanceof DictionaryVector coded && remembers(coded.dictionary(), count))) {
            lookUp(strings, count, into);
            return result;
        }
        if (recall(coded.codes(), coded.validity(), count, into) < 0) {
            learn(coded, count, into);
            recall(coded.codes(), coded.validity(), count, into);
        }
        return result;
    }

    /** A dictionary that is far larger than the batch must first show that it outlasts it. */
    private boolean remembers(Dictionary dictionary, int count) {
        boolean isWorthIt =
                dictionary.id() == lastId || dictionary.size() <= (long) DictionaryMapper.MAX_VALUES_PER_ROW * count;
        lastId = dictionary.id();
        if (dictionary.id() != knownId && isWorthIt) {
            known = Selections.ensure(known, dictionary.size());
            Arrays.fill(known, 0, dictionary.size(), UNKNOWN);
            knownId = dictionary.id();
        }
        return dictionary.id() == knownId;
    }

    /** Negative if any is unknown. */
    private int recall(int[] codes, long @Nullable [] validity, int count, int[] into) {
        int[] byCode = known;
        for (int row = 0; row < count; row++) {
            into[row] = byCode[codes[row]];
        }
        for (int word = 0; validity != null && word < Validity.words(count); word++) {
            for (long nulls = ~validity[word] & -1L >>> Math.max((word + 1 << 6) - count, 0);
                    nulls != 0;
                    nulls &= nulls - 1) {
                into[(word << 6) + Long.numberOfTrailingZeros(nulls)] = 0;
            }
        }
        int all = 0;
        for (int row = 0; row < count; row++) {
            all |= into[row];
        }
        return all;
    }

    private void learn(DictionaryVector coded, int count, int[] recalled) {
        int[] codes = coded.codes();
        missed = Selections.ensure(missed, count);
        int size = 0;
        for (int row = 0; row < count; row++) {
            if (recalled[row] == UNKNOWN && known[codes[row]] == UNKNOWN) {
                known[codes[row]] = 0;
                missed[size++] = row;
            }
        }
        found = Selections.ensure(found, size);
        lookUp(gatherer.gather(coded, missed, size), size, found);
        for (int i = 0; i < size; i++) {
            known[codes[missed[i]]] = found[i];
        }
    }

    private void lookUp(Vector strings, int count, int[] into) {
        hashes = Words.ensure(hashes, count);
        numbers.number((ViewVector) strings.flat(count), count, hashes, into);
    }
}
