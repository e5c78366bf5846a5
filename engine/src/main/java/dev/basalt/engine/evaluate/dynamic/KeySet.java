package dev.basalt.engine.evaluate.dynamic;

import dev.basalt.engine.kernel.Branchless;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.kernel.OrderKeys;
import dev.basalt.engine.kernel.SharedBits;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.RowFlags;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which values within a {@link KeyFilter}'s bounds pass. Once published, a set does not change. */
public sealed interface KeySet extends Serializable {
    /** Whether a value within these inclusive bounds may pass. */
    default boolean mayHaveBetween(@Nullable Value low, @Nullable Value high) {
        return true;
    }

    /** All of them. */
    record Any() implements KeySet {}

    /** Exactly these, which become a membership filter as an IN list does. */
    record Listed(List<Value> values) implements KeySet {
        public static final int MAX_VALUES = 1024;

        @Override
        public boolean mayHaveBetween(@Nullable Value low, @Nullable Value high) {
            return values.stream()
                    .anyMatch(value -> (low == null || Value.compare(low, value) <= 0)
                            && (high == null || Value.compare(value, high) <= 0));
        }

        @Override
        public String toString() {
            return "set of " + values.size();
        }
    }

    /** Exactly the narrow order keys {@code base + i}, for each set bit {@code i} below {@code span}. The last word is clear. */
    record Bitmap(long base, long span, long[] words) implements KeySet {
        /** 16 MiB. */
        public static final long MAX_SPAN = 1L << 27;

        /** The longs that a bitmap of this span takes. */
        public static int wordsFor(long span) {
            return (int) (span >>> 6) + 2;
        }

        /** Adds keys within the span; threads may do so together. Neighbours in one word cost one atomic write. */
        public void add(long[] keys, int count) {
            for (int i = 0; i < count; ) {
                int word = (int) ((keys[i] - base) >>> 6);
                long mask = 0;
                do {
                    mask |= 1L << (keys[i++] - base);
                } while (i < count && (keys[i] - base) >>> 6 == word);
                SharedBits.set(words, word, mask);
            }
        }

        /** As {@link #add}, to words that no other thread writes, which stand for the same keys. */
        public void addAlone(long[] keys, int count, long[] into) {
            for (int i = 0; i < count; i++) {
                long offset = keys[i] - base;
                into[(int) (offset >>> 6)] |= 1L << offset;
            }
        }

        /** Adds the keys of another bitmap, all of which lie within the span. */
        void addAll(Bitmap other) {
            for (int word = 0; word < wordsFor(other.span); word++) {
                long bits = other.words[word];
                if (bits != 0) {
                    int skipped = Long.numberOfTrailingZeros(bits);
                    long offset = other.base + ((long) word << 6) + skipped - base;
                    words[(int) (offset >>> 6)] |= bits >>> skipped << offset;
                    words[(int) (offset >>> 6) + 1] |= bits >>> skipped >>> 1 >>> ~offset;
                }
            }
        }

        /** Sets the bit of each key that is in the set. {@code offsets} is scratch space. */
        public void test(long[] keys, int count, int[] offsets, long[] bits) {
            offsets(keys, count, offsets);
            long[] present = words;
            byte[] flags = RowFlags.borrow(count);
            for (int row = 0; row < count; row++) {
                flags[row] = (byte) (present[offsets[row] >>> 6] >>> offsets[row]);
            }
            RowFlags.pack(flags, count, bits);
        }

        /** Each key's bit. That of a key out of range is in the last word. This is a loop of its own because it vectorizes. */
        public void offsets(long[] keys, int count, int[] offsets) {
            long first = base + Long.MIN_VALUE;
            long beyond = (words.length - 1L) * Long.SIZE + Long.MIN_VALUE;
            for (int row = 0; row < count; row++) {
                offsets[row] = (int) Math.min(keys[row] - first, beyond);
            }
        }

        @Override
        public boolean mayHaveBetween(@Nullable Value low, @Nullable Value high) {
            long from = low == null ? base : Math.max(base, OrderKeys.of(low).bits());
            long to = Math.min(
                    base + span - 1,
                    high == null ? Long.MAX_VALUE : OrderKeys.of(high).bits());
            if (from > to) {
                return false;
            }
            int word = (int) ((from - base) >>> 6);
            long rest = words[word] & (-1L << (from - base));
            while (rest == 0 && word < (to - base) >>> 6) {
                rest = words[++word];
            }
            return rest != 0 && ((long) word << 6) + Long.numberOfTrailingZeros(rest) <= to - base;
        }

        public long size() {
            return Validity.countValid(words, (int) span);
        }

        /** Whether any key satisfies the test. With more than {@code Listed.MAX_VALUES} keys it returns true without testing. */
        boolean mayHaveAny(LongPredicate test) {
            int keys = 0;
            for (int word = 0; word < words.length && keys <= Listed.MAX_VALUES; word++) {
                keys += Long.bitCount(words[word]);
            }
            if (keys > Listed.MAX_VALUES) {
                return true;
            }
            for (int word = 0; word < wordsFor(span); word++) {
                for (long rest = words[word]; rest != 0; rest &= rest - 1) {
                    if (test.test(base + ((long) word << 6) + Long.numberOfTrailingZeros(rest))) {
                        return true;
                    }
                }
            }
            return false;
        }

        void forEach(LongConsumer action) {
            BitSet.valueOf(Arrays.copyOf(words, wordsFor(span))).stream().forEach(bit -> action.accept(base + bit));
        }

        @Override
        public String toString() {
            return "bitmap of " + size();
        }
    }

    /**
     * Those whose {@link Hashing hash} has its four bits set in one word, so a test is one load. The word comes from the
     * hash's high bits; a filter therefore doubles by repeating each word, and filters of different sizes can merge.
     */
    record Bloom(long[] words) implements KeySet {
        /** At least 16 bits per key keep false positives near 0.5%, up to a size of 16 MiB. */
        public static final long MAX_KEYS = 1 << 23;

        public static int wordsFor(long keys) {
            return (int) Long.highestOneBit(Math.max(keys / 4, 8) * 2 - 1);
        }

        /** Adds hashes; threads may do so together. */
        public void add(long[] hashes, int count) {
            for (int i = 0; i < count; i++) {
                add(hashes[i]);
            }
        }

        public void test(long[] hashes, int count, long[] bits) {
            byte[] flags = RowFlags.borrow(count);
            for (int row = 0; row < count; row++) {
                flags[row] = (byte) ~Branchless.nonZero(maskOf(hashes[row]) & ~words[wordOf(hashes[row])]);
            }
            RowFlags.pack(flags, count, bits);
        }

        @Override
        public String toString() {
            return "Bloom filter of " + (long) words.length * Long.BYTES + " bytes";
        }

        void add(long hash) {
            SharedBits.set(words, wordOf(hash), maskOf(hash));
        }

        private int wordOf(long hash) {
            return (int) (hash >>> (Integer.numberOfLeadingZeros(words.length) + 33));
        }

        private static long maskOf(long hash) {
            return 1L << (hash >>> 16) | 1L << (hash >>> 22) | 1L << (hash >>> 28) | 1L << (hash >>> 34);
        }
    }

    /** A set that passes what either does. Sets that cannot stay exact become a Bloom filter. */
    static KeySet union(KeySet one, KeySet other) {
        if (one instanceof Any || other instanceof Any) {
            return new Any();
        }
        if (one instanceof Listed first && other instanceof Listed second) {
            List<Value> values = Stream.concat(first.values.stream(), second.values.stream())
                    .distinct()
                    .toList();
            if (values.size() <= Listed.MAX_VALUES) {
                return new Listed(values);
            }
        } else if (!(one instanceof Bloom) && !(other instanceof Bloom)) {
            Bitmap bitmap = unionAsBitmap(one, other);
            if (bitmap != null) {
                return bitmap;
            }
        }
        return unionAsBloom(one, other);
    }

    /** One of the sets is a bitmap, so the keys of both are narrow. */
    private static @Nullable Bitmap unionAsBitmap(KeySet one, KeySet other) {
        long[] bounds = {Long.MAX_VALUE, Long.MIN_VALUE};
        for (KeySet set : List.of(one, other)) {
            LongConsumer widen = key -> {
                bounds[0] = Math.min(bounds[0], key);
                bounds[1] = Math.max(bounds[1], key);
            };
            if (set instanceof Bitmap bitmap) {
                widen.accept(bitmap.base);
                widen.accept(bitmap.base + bitmap.span - 1);
            } else {
                forEachListedKey(set, widen);
            }
        }
        long last = bounds[1] - bounds[0];
        if (last < 0 || last >= Bitmap.MAX_SPAN) {
            return null;
        }
        Bitmap union = new Bitmap(bounds[0], last + 1, new long[Bitmap.wordsFor(last + 1)]);
        for (KeySet set : List.of(one, other)) {
            if (set instanceof Bitmap bitmap) {
                union.addAll(bitmap);
            } else {
                forEachListedKey(set, key -> union.add(new long[] {key}, 1));
            }
        }
        return union;
    }

    private static void forEachListedKey(KeySet set, LongConsumer action) {
        ((Listed) set).values.forEach(value -> action.accept(OrderKeys.of(value).bits()));
    }

    /** The result is as large as the larger input. A smaller filter is widened by repeating each of its words. */
    private static Bloom unionAsBloom(KeySet one, KeySet other) {
        Bloom union = new Bloom(new long[Math.max(bloomWords(one), bloomWords(other))]);
        for (KeySet set : List.of(one, other)) {
            switch (set) {
                case Bloom(long[] words) -> {
                    int repeats = union.words.length / words.length;
                    Arrays.setAll(union.words, word -> union.words[word] | words[word / repeats]);
                }
                case Bitmap bitmap -> bitmap.forEach(key -> union.add(Hashing.ofWord(key)));
                case Listed listed -> listed.values.forEach(value -> union.add(hash(value)));
                case Any any -> throw new IllegalArgumentException("a Bloom filter cannot hold every value");
            }
        }
        return union;
    }

    private static int bloomWords(KeySet set) {
        return switch (set) {
            case Bloom bloom -> bloom.words.length;
            case Bitmap bitmap -> Bloom.wordsFor(Math.min(2 * bitmap.size(), Bloom.MAX_KEYS));
            case Listed listed -> Bloom.wordsFor(2L * Listed.MAX_VALUES);
            case Any any -> Bloom.wordsFor(2L * Listed.MAX_VALUES);
        };
    }

    private static long hash(Value value) {
        FlatVector key = FlatVector.create(value.type().layout(), 1);
        key.set(0, OrderKeys.of(value));
        long[] hash = new long[1];
        Hashing.of(key, 1, hash);
        return hash[0];
    }
}
