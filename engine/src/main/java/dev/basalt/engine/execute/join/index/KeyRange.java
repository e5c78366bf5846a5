package dev.basalt.engine.execute.join.index;

import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;

/** The least and greatest narrow order key among some build rows; {@code low > high} where there is none. */
public record KeyRange(long low, long high) {
    public static final KeyRange EMPTY = new KeyRange(Long.MAX_VALUE, Long.MIN_VALUE);

    public static KeyRange of(FlatVector keys, int count, Words scratch) {
        long[] words = scratch.of(keys, count);
        long[] validity = keys.validity();
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            if (!Validity.isNull(validity, i)) {
                low = Math.min(low, words[i]);
                high = Math.max(high, words[i]);
            }
        }
        return new KeyRange(low, high);
    }

    public KeyRange union(KeyRange other) {
        return new KeyRange(Math.min(low, other.low), Math.max(high, other.high));
    }

    public boolean isEmpty() {
        return low > high;
    }

    /** How many keys the range holds, up to {@code Long.MAX_VALUE}. */
    public long span() {
        if (isEmpty()) {
            return 0;
        }
        return high - low < 0 || high - low == Long.MAX_VALUE ? Long.MAX_VALUE : high - low + 1;
    }
}
