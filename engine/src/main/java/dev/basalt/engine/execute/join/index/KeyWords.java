package dev.basalt.engine.execute.join.index;

import dev.basalt.engine.evaluate.EvaluationContext;
import dev.basalt.engine.evaluate.dictionary.ColumnHasher;
import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Computes the words of a {@link KeyScheme} for one side's batches, on one thread. */
public final class KeyWords {
    private final KeyScheme scheme;
    private final int[] indexes;
    private final OrderKeys[] orderKeys;
    private final ColumnHasher[] hashers;
    private final Words widener = new Words();
    private long[] words = {};
    private long[] matchable = {};

    public KeyWords(KeyScheme scheme, int[] indexes, EvaluationContext context) {
        this.scheme = scheme;
        this.indexes = indexes;
        this.orderKeys = scheme.keys().stream()
                .map(key -> new OrderKeys(key.left().type()))
                .toArray(OrderKeys[]::new);
        this.hashers = scheme.keys().stream()
                .map(key -> new ColumnHasher(key.left().type(), context))
                .toArray(ColumnHasher[]::new);
    }

    /** One word per row, which holds until the next call. It means nothing in rows that are not {@link #matchable}. */
    public long[] of(Batch batch) {
        int count = batch.size();
        if (scheme.form() == KeyScheme.Form.SINGLE) {
            return widener.of(orderKeys[0].of(batch.column(indexes[0]), count), count);
        }
        words = Words.ensure(words, count);
        Arrays.fill(words, 0, count, 0);
        for (int key = 0; key < indexes.length; key++) {
            if (scheme.isExact()) {
                addDigit(
                        orderKeys[key].of(batch.column(indexes[key]), count),
                        scheme.ranges().get(key),
                        count);
            } else {
                Hashing.combine(
                        /* hashes= */ words, /* words= */ hashers[key].hash(batch.column(indexes[key]), count), count);
            }
        }
        for (int i = 0; !scheme.isExact() && i < count; i++) {
            words[i] |= 1;
        }
        return words;
    }

    /** The rows that have no NULL in a key where that matches nothing; absent if that is all rows. */
    public long @Nullable [] matchable(Batch batch) {
        int count = batch.size();
        matchable = Selections.ensureBits(matchable, count);
        Selections.fill(matchable, count, true);
        for (int key = 0; key < indexes.length; key++) {
            if (!scheme.keys().get(key).nullMatches()) {
                Validity.intersect(matchable, batch.column(indexes[key]).validity(), count);
            }
        }
        return Validity.countValid(matchable, count) == count ? null : matchable;
    }

    private void addDigit(FlatVector keys, KeyRange range, int count) {
        long[] values = widener.of(keys, count);
        long[] validity = keys.validity();
        long low = range.low();
        long span = range.span();
        for (int i = 0; i < count; i++) {
            long offset = values[i] - low;
            long digit = span + ((offset - span) & -Branchless.lessUnsigned(offset, span));
            if (validity != null) {
                digit += (span + 1 - digit) & (Validity.bit(validity, i) - 1);
            }
            words[i] = words[i] * (span + KeyScheme.EXTRA_CODES) + digit;
        }
    }
}
