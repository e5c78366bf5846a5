package dev.basalt.engine.execute.join.index;

import dev.basalt.engine.memory.Reservation;

/** A bitmap that tells in constant time how many bits are set before a given one. */
final class RankedBits {
    final long[] words;
    private final int[] setBefore;

    /** The words are not pooled, since a dynamic filter may hold on to them. */
    RankedBits(int wordCount, Reservation memory) {
        memory.grow((long) wordCount * Long.BYTES);
        words = new long[wordCount];
        setBefore = memory.ints(wordCount);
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
