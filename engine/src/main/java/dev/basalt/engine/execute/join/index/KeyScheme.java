package dev.basalt.engine.execute.join.index;

import dev.basalt.engine.plan.JoinKey;
import java.util.List;

/**
 * How a row's keys become the one word that an index holds, chosen once the build side's ranges are known. A word is
 * exact wherever that can be done. Otherwise it is a hash, and matches are verified as part of the residual condition.
 *
 * @param words the range of the build side's words
 */
public record KeyScheme(Form form, List<JoinKey> keys, List<KeyRange> ranges, KeyRange words) {
    /** Beside a key's own values, a digit has a code for keys out of range and one for NULL. */
    static final int EXTRA_CODES = 2;

    public enum Form {
        /** The one key itself. */
        SINGLE,
        /** The keys as the digits of a number; zero without keys. */
        PACKED,
        /** An odd hash. */
        HASHED
    }

    public static KeyScheme choose(List<JoinKey> keys, List<KeyRange> ranges) {
        if (keys.stream().allMatch(key -> key.left().type().layout().isNarrow())) {
            boolean leavesFreeWord = keys.size() == 1
                    && ranges.getFirst().high() - ranges.getFirst().low() != -1;
            if (leavesFreeWord && !keys.getFirst().nullMatches()) {
                return new KeyScheme(Form.SINGLE, keys, ranges, ranges.getFirst());
            }
            double combinations = 1;
            long exact = 1;
            for (KeyRange range : ranges) {
                combinations *= range.span() + (double) EXTRA_CODES;
                exact *= range.span() + EXTRA_CODES;
            }
            if (combinations < 0x1p62) {
                return new KeyScheme(Form.PACKED, keys, ranges, new KeyRange(0, exact - 1));
            }
        }
        return new KeyScheme(Form.HASHED, keys, ranges, new KeyRange(Long.MIN_VALUE, Long.MAX_VALUE));
    }

    public boolean isExact() {
        return form != Form.HASHED;
    }

    /** A word that no build row has. */
    public long freeWord() {
        return form == Form.HASHED ? 0 : words.low() - 1;
    }
}
