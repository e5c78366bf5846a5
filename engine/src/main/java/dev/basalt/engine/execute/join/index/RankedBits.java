package dev.basalt.engine.execute.join.index;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Scratch;

/** A bitmap that tells in constant time how many bits are set before a given one. */
final class RankedBits {
    final long[] words;
    private final int[] setBefore;

    /** The words last as long as the query, since a dynamic filter may hold on to them. There may be more than are asked for. */
    RankedBits(int wordCount, Reservation memory) {
        words = Scratch.replace(new long[0], wordCount, memory);
        setBefore = memory.ints(words.length);
    }

    /** Prepares {@link #rank} once all bits are set, and returns how many are. */
    int seal() {
        int total = 0;
        for (int word = 0; word < words.length; word++) {
            setBefore[word] = total;
            total += Long.bitCount(words[word]);
        }
        return total;
    }

    int rank(int bit) {
        return setBefore[bit >>> 6] + Long.bitCount(words[bit >>> 6] & ((1L << bit) - 1));
    }
}
