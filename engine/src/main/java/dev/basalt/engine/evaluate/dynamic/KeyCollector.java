package dev.basalt.engine.evaluate.dynamic;

import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.plan.Plan;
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

    private static final int BITMAP_BITS_PER_KEY = 256;

    /** All parts together may take 1 MiB as bitmaps, however few their keys. */
    private static final long SMALL_SPAN = 1 << 23;

    /** Nearer to the ends of a long, the arithmetic of {@link #window} could overflow. */
    private static final long FARTHEST_KEY = 1L << 62;

    private final Plan.JoinFilter join;
    private final Type type;
    private final int maxWords;
    private final OrderKeys orderKeys;
    private final Set<Value> listed = new LinkedHashSet<>();
    private final Words compactor = new Words();
    private long[] batchWords = {};

    /** The narrow keys, or the hashes of others, until there are more than {@code maxWords}. */
    private long[] kept = {};

    private int keptCount;
    /** After that, a bitmap of {@code maxWords} around the narrow keys, for as long as they fit. Its base is a multiple of 64. */
    private KeySet.@Nullable Bitmap window;

    private KeySet.@Nullable Bloom overflow;
    private long count;
    private long low = Long.MAX_VALUE;
    private long high = Long.MIN_VALUE;
    private boolean sawNull;

    /** It holds at most twice {@code maxWords} longs, a power of two, and its filter at most half of that. */
    public KeyCollector(Plan.JoinFilter join, int maxWords) {
        this.join = join;
        this.type = join.key().type();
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
        long[] words = compactor.validOnly(batchWords, validity, rows);
        for (int i = 0; i < valid; i++) {
            low = Math.min(low, words[i]);
            high = Math.max(high, words[i]);
        }
        if (overflow == null && (window != null || keptCount + valid > maxWords)) {
            if (isNarrow() && low > -FARTHEST_KEY && high < FARTHEST_KEY && (high >> 6) - (low >> 6) < maxWords) {
                widenedWindow().add(words, valid);
                return;
            }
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
        KeyFilter keys = ofKeys(parts);
        if (!join.isOrder() || keys.hasNoValues()) {
            return keys;
        }
        // An order passes all values that stand in it to any key.
        boolean isUpper = join.relation().holds(-1);
        return new KeyFilter(isUpper ? null : keys.minimum(), isUpper ? keys.maximum() : null, new KeySet.Any(), false);
    }

    private KeyFilter ofKeys(int parts) {
        boolean passesNull = join.nullMatches() && sawNull;
        if (count <= KeySet.Listed.MAX_VALUES) {
            return KeyFilter.of(List.copyOf(listed), passesNull);
        }
        return isNarrow()
                ? new KeyFilter(valueOf(low), valueOf(high), keys(parts), passesNull)
                : new KeyFilter(null, null, keys(parts), passesNull);
    }

    /** The room that is left lies evenly on both sides, so keys that rise or fall move it only a few times. */
    private KeySet.Bitmap widenedWindow() {
        KeySet.Bitmap old = window;
        if (old != null && low >= old.base() && high < old.base() + old.span()) {
            return old;
        }
        long span = (long) maxWords * Long.SIZE;
        long base = ((low >> 6) - (maxWords - 1 - ((high >> 6) - (low >> 6))) / 2) << 6;
        KeySet.Bitmap moved = new KeySet.Bitmap(base, span, new long[KeySet.Bitmap.wordsFor(span)]);
        if (old != null) {
            moved.addAll(old);
        }
        moved.add(kept, keptCount);
        kept = new long[0];
        keptCount = 0;
        window = moved;
        return moved;
    }

    private KeySet keys(int parts) {
        long expected = count * parts;
        long last = high - low;
        if (window != null
                || (overflow == null
                        && isNarrow()
                        && last >= 0
                        && last
                                < Math.min(
                                        Math.max(expected * BITMAP_BITS_PER_KEY, SMALL_SPAN / parts),
                                        (long) maxWords * Long.SIZE))) {
            KeySet.Bitmap bitmap = new KeySet.Bitmap(low, last + 1, new long[KeySet.Bitmap.wordsFor(last + 1)]);
            bitmap.add(kept, keptCount);
            if (window != null) {
                bitmap.addAll(window);
            }
            // Merged with another part, a range would take in the gap between them.
            return parts == 1 && bitmap.size() == bitmap.span() ? new KeySet.Any() : bitmap;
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
        if (window != null) {
            window.forEach(key -> bloom.add(Hashing.ofWord(key)));
            window = null;
        }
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
