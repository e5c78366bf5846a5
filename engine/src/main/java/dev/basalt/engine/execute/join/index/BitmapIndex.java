package dev.basalt.engine.execute.join.index;

import dev.basalt.engine.evaluate.dynamic.KeySet;
import dev.basalt.engine.memory.Reservation;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The direct index for keys in a modest range: one bit per possible key, and a key's ordinal is its bit's rank. At a
 * thirtieth of an array of row numbers, it mostly stays in the cache, and it serves as the dynamic filter too.
 */
public final class BitmapIndex implements KeyIndex {
    /** 1 MiB of bits is always acceptable; more only if a hash table would not be much smaller. */
    private static final long SMALL_SPAN = 1 << 23;

    private static final long SPAN_PER_ROW = 256;

    /** An atomic write to a word that other threads write too costs more than clearing and merging this many words. */
    private static final int WORDS_PER_ATOMIC_WRITE = 4;

    private static final int WORDS_PER_PIECE = 1 << 15;

    private final Reservation memory;
    private final int writers;
    private final boolean writersHaveCopies;
    private final Queue<long[]> copies = new ConcurrentLinkedQueue<>();
    private final RankedBits bits;
    private final KeySet.Bitmap bitmap;
    private boolean isDense;

    /** At most {@code writers} threads will add the rows' keys. */
    public BitmapIndex(KeyRange range, long rows, int writers, Reservation memory) {
        this.memory = memory;
        this.writers = writers;
        bits = new RankedBits(KeySet.Bitmap.wordsFor(range.span()), memory);
        bitmap = new KeySet.Bitmap(range.low(), range.span(), bits.words);
        long copiedWords = (long) writers * bits.words.length;
        writersHaveCopies = writers > 1
                && copiedWords <= WORDS_PER_ATOMIC_WRITE * rows
                && memory.hasPlentyFor(copiedWords * Long.BYTES);
    }

    public static boolean suits(KeyRange range, long rows) {
        return range.span() <= Math.clamp(rows * SPAN_PER_ROW, SMALL_SPAN, KeySet.Bitmap.MAX_SPAN);
    }

    public KeySet.Bitmap bitmap() {
        return bitmap;
    }

    @Override
    public void add(long[] words, int count, Hits scratch) {
        if (writers == 1) {
            bitmap.addAlone(words, count, bits.words);
        } else if (writersHaveCopies) {
            bitmap.addAlone(words, count, copyOf(scratch));
        } else {
            bitmap.add(words, count);
        }
    }

    private long[] copyOf(Hits writer) {
        long[] copy = writer.ownBits;
        if (copy == null) {
            copy = memory.longs(bits.words.length);
            Arrays.fill(copy, 0, bits.words.length, 0);
            copies.add(copy);
            writer.ownBits = copy;
        }
        return copy;
    }

    @Override
    public int pieces() {
        return copies.isEmpty() ? 0 : Math.ceilDiv(bits.words.length, WORDS_PER_PIECE);
    }

    @Override
    public void prepare(int piece) {
        long[] all = bits.words;
        int end = Math.min(all.length, (piece + 1) * WORDS_PER_PIECE);
        for (long[] copy : copies) {
            for (int word = piece * WORDS_PER_PIECE; word < end; word++) {
                all[word] |= copy[word];
            }
        }
    }

    @Override
    public int seal() {
        copies.forEach(memory::free);
        copies.clear();
        int distinct = bits.seal();
        isDense = distinct == bitmap.span();
        return distinct;
    }

    @Override
    public void find(long[] words, int count, boolean withOrdinals, Hits hits) {
        hits.ensure(count);
        int[] rows = hits.rows;
        int[] ordinals = hits.ordinals;
        long[] present = bits.words;
        bitmap.offsets(words, count, ordinals);
        int found = 0;
        for (int i = 0; i < count; i++) {
            int offset = ordinals[i];
            rows[found] = i;
            ordinals[found] = offset;
            found += (int) (present[offset >>> 6] >>> offset) & 1;
        }
        hits.count = found;
        if (withOrdinals && !isDense) {
            for (int i = 0; i < found; i++) {
                ordinals[i] = bits.rank(ordinals[i]);
            }
        }
    }

    @Override
    public String describe() {
        return "direct index over " + bitmap.span() + " keys";
    }
}
