package dev.basalt.engine.evaluate.dynamic;

import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a join's filter, or one task's part of it, from keys that stream past, in bounded memory and on one thread. */
public final class KeyCollector {
    /** With fewer bits per key, a Bloom filter passes too much to be worth its cost. */
    private static final int MOST_KEYS_PER_WORD = 16;

    private static final int BITMAP_BITS_PER_KEY = 64;

    private final Type type;
    private final boolean nullMatches;
    private final int maxWords;
    private final OrderKeys orderKeys;
    private final Set<Value> listed = new LinkedHashSet<>();
    private long[] batchWords = {};

    /** The narrow keys, or the hashes of others, until there are more than {@code maxWords}. */
    private long[] kept = {};

    private int keptCount;
    private KeySet.@Nullable Bloom overflow;
    private long count;
    private long low = Long.MAX_VALUE;
    private long high = Long.MIN_VALUE;
    private boolean sawNull;

    /** It holds at most twice {@code maxWords} longs, a power of two, and its filter at most half of that. */
    public KeyCollector(Type type, boolean nullMatches, int maxWords) {
        this.type = type;
        this.nullMatches = nullMatches;
        this.maxWords = maxWords;
        this.orderKeys = new OrderKeys(type);
    }

    public void add(Vector column, int rows) {
        FlatVector keys = orderKeys.of(column, rows);
        long[] validity = keys.validity();
        int valid = Validity.countValid(validity, rows);
        sawNull |= valid < rows;
        count += valid;
        for (int row = 0; count <= KeySet.Listed.MAX_VALUES && row < rows; row++) {
            if (!column.isNull(row)) {
                listed.add(column.get(type, row));
            }
        }
        batchWords = Words.ensure(batchWords, rows);
        if (isNarrow()) {
            Words.widen(keys, rows, batchWords);
        } else {
            Hashing.of(keys, rows, batchWords);
        }
        long[] words = validity == null ? batchWords : Words.validOnly(batchWords, validity, rows);
        for (int i = 0; i < valid; i++) {
            low = Math.min(low, words[i]);
            high = Math.max(high, words[i]);
        }
        if (overflow == null && keptCount + valid > maxWords) {
            overflow = bloomOfKept(maxWords);
        }
        if (overflow != null) {
            addTo(overflow, words, valid);
            return;
        }
        if (kept.length < keptCount + valid) {
            kept = Arrays.copyOf(kept, Math.min(2 * (keptCount + valid), maxWords));
        }
        System.arraycopy(words, 0, kept, keptCount, valid);
        keptCount += valid;
    }

    /** The filter, with room for the keys of this many like parts, with which it will be merged. */
    public KeyFilter finish(int parts) {
        boolean passesNull = nullMatches && sawNull;
        if (count <= KeySet.Listed.MAX_VALUES) {
            return KeyFilter.of(List.copyOf(listed), passesNull);
        }
        return isNarrow()
                ? new KeyFilter(valueOf(low), valueOf(high), keys(count * parts), passesNull)
                : new KeyFilter(null, null, keys(count * parts), passesNull);
    }

    private KeySet keys(long expected) {
        long last = high - low;
        if (overflow == null
                && isNarrow()
                && last >= 0
                && last < Math.min(expected * BITMAP_BITS_PER_KEY, (long) maxWords * Long.SIZE)) {
            KeySet.Bitmap bitmap = new KeySet.Bitmap(low, last + 1, new long[KeySet.Bitmap.wordsFor(last + 1)]);
            bitmap.add(kept, keptCount);
            return bitmap;
        }
        if (expected > (long) maxWords * MOST_KEYS_PER_WORD) {
            return new KeySet.Any();
        }
        return overflow != null ? overflow : bloomOfKept(Math.min(KeySet.Bloom.wordsFor(expected), maxWords));
    }

    private KeySet.Bloom bloomOfKept(int words) {
        KeySet.Bloom bloom = new KeySet.Bloom(new long[words]);
        addTo(bloom, kept, keptCount);
        kept = new long[0];
        return bloom;
    }

    private void addTo(KeySet.Bloom bloom, long[] words, int size) {
        if (isNarrow()) {
            Hashing.ofWords(words, size, words);
        }
        bloom.add(words, size);
    }

    private boolean isNarrow() {
        return type.layout().isNarrow();
    }

    private Value valueOf(long orderKey) {
        return OrderKeys.restore(type, Value.ofBits(OrderKeys.keyType(type), orderKey));
    }
}
