package dev.basalt.engine.kernel.membership;

import dev.basalt.engine.kernel.Hashing;

/** One of a family of multiplicative hash functions. Only the high bits of a hash depend on the whole key. */
record KeyHash(long multiplier, long pairMultiplier) {
    /** The family's member of that number, the same on every run. */
    static KeyHash number(int number) {
        return new KeyHash(Hashing.ofWord(2L * number + 1) | 1, Hashing.ofWord(2L * number + 2) | 1);
    }

    long of(long key) {
        return key * multiplier;
    }

    long of(long first, long second) {
        long mixed = first * pairMultiplier;
        return of(mixed ^ mixed >>> 32 ^ second);
    }

    long of(ListKeys keys, int index) {
        long[] words = keys.words();
        return keys.arePairs() ? of(words[2 * index], words[2 * index + 1]) : of(words[index]);
    }

    /** The bits that number at least {@code count} slots, and at least two. */
    static int bitsFor(long count) {
        return Long.SIZE - Long.numberOfLeadingZeros(Math.max(count, 2) - 1);
    }
}
