package dev.basalt.engine.execute.join.index;

import dev.basalt.engine.evaluate.dynamic.KeySet;
import dev.basalt.engine.memory.Reservation;

/**
 * The direct index for keys in a modest range: one bit per possible key, and a key's ordinal is its bit's rank. At a
 * thirtieth of an array of row numbers, it mostly stays in the cache, and it serves as the dynamic filter too.
 */
public final class BitmapIndex implements KeyIndex {
    /** 1 MiB of bits is always acceptable; more only if a hash table would not be much smaller. */
    private static final long SMALL_SPAN = 1 << 23;

    private static final long SPAN_PER_ROW = 256;

    private final RankedBits bits;
    private final KeySet.Bitmap bitmap;
    private boolean isDense;

    public BitmapIndex(KeyRange range, Reservation memory) {
        bits = new RankedBits(KeySet.Bitmap.wordsFor(range.span()), memory);
        bitmap = new KeySet.Bitmap(range.low(), range.span(), bits.words);
    }

    public static boolean suits(KeyRange range, long rows) {
        return range.span() <= Math.clamp(rows * SPAN_PER_ROW, SMALL_SPAN, KeySet.Bitmap.MAX_SPAN);
    }

    public KeySet.Bitmap bitmap() {
        return bitmap;
    }

    @Override
    public void add(long[] words, int count, Hits scratch) {
        bitmap.add(words, count);
    }

    @Override
    public int seal() {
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
