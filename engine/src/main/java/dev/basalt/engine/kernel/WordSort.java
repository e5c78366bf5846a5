package dev.basalt.engine.kernel;

import dev.basalt.engine.context.TaskContext;
import java.util.Arrays;

/** A stable most-significant-digit radix sort of signed words, each with a row number. It looks only at bits that differ. */
public final class WordSort {
    private static final int INSERTION_LIMIT = 24;
    private static final int MAX_DIGIT_BITS = 11;
    private static final int LEAST_ROWS_IN_TWO_PASSES = 1 << 12;

    private final int[][] countsByDepth = new int[Long.SIZE][0];
    private long[] spareWords = {};
    private int[] spareRows = {};

    public void sort(long[] words, int[] rows, int from, int to) {
        if (to - from > INSERTION_LIMIT) {
            TaskContext.checkpoint();
            spareWords = Words.ensure(spareWords, to);
            spareRows = Selections.ensure(spareRows, to);
        }
        sort(words, rows, from, to, 0);
    }

    private void sort(long[] words, int[] rows, int from, int to, int depth) {
        if (to - from <= INSERTION_LIMIT) {
            insertionSort(words, rows, from, to);
            return;
        }
        if (isSorted(words, from, to)) {
            return;
        }
        long low = words[from];
        long high = low;
        for (int i = from; i < to; i++) {
            low = Math.min(low, words[i]);
            high = Math.max(high, words[i]);
        }
        if (to - from >= LEAST_ROWS_IN_TWO_PASSES && high - low >>> MAX_DIGIT_BITS != 0) {
            sortInTwoPasses(words, rows, from, to, low, high, depth);
            return;
        }
        int digitBits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(high - low) - digitBits);
        int buckets = (int) ((high - low) >>> shift) + 1;
        int[] ends = starts(words, from, to, low, shift, -1, buckets, depth);
        move(words, rows, from, to, low, shift, -1, ends, spareWords, spareRows);
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
        for (int bucket = 0, start = from; shift > 0 && bucket < buckets; start = ends[bucket++]) {
            if (ends[bucket] - start > 1) {
                sort(words, rows, start, ends[bucket], depth + 1);
            }
        }
    }

    /**
     * Sorts by the two highest digits, the lower first, and then each run that ties on those. That leaves few runs, where one digit would
     * leave a small one for every bucket.
     */
    private void sortInTwoPasses(long[] words, int[] rows, int from, int to, long low, long high, int depth) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(high - low);
        int digitBits = Math.min(MAX_DIGIT_BITS, Math.ceilDiv(bits, 2));
        int shift = Math.max(0, bits - 2 * digitBits);
        int mask = (1 << digitBits) - 1;
        move(
                words,
                rows,
                from,
                to,
                low,
                shift,
                mask,
                starts(words, from, to, low, shift, mask, mask + 1, depth),
                spareWords,
                spareRows);
        int upper = shift + digitBits;
        move(
                spareWords,
                spareRows,
                from,
                to,
                low,
                upper,
                mask,
                starts(spareWords, from, to, low, upper, mask, mask + 1, depth),
                words,
                rows);
        for (int start = from, end; shift > 0 && start < to; start = end) {
            long digits = words[start] - low >>> shift;
            end = start + 1;
            while (end < to && words[end] - low >>> shift == digits) {
                end++;
            }
            if (end - start > 1) {
                sort(words, rows, start, end, depth + 1);
            }
        }
    }

    /** Where each digit's words will start. */
    private int[] starts(long[] words, int from, int to, long low, int shift, int mask, int buckets, int depth) {
        int[] next = Selections.ensure(countsByDepth[depth], buckets);
        countsByDepth[depth] = next;
        Arrays.fill(next, 0, buckets, 0);
        for (int i = from; i < to; i++) {
            next[(int) (words[i] - low >>> shift) & mask]++;
        }
        for (int bucket = 0, start = from; bucket < buckets; bucket++) {
            int count = next[bucket];
            next[bucket] = start;
            start += count;
        }
        return next;
    }

    /** Moves each word to the next place for its digit, which leaves the digits' ends in {@code next}. */
    private static void move(
            long[] words,
            int[] rows,
            int from,
            int to,
            long low,
            int shift,
            int mask,
            int[] next,
            long[] intoWords,
            int[] intoRows) {
        for (int i = from; i < to; i++) {
            int at = next[(int) (words[i] - low >>> shift) & mask]++;
            intoWords[at] = words[i];
            intoRows[at] = rows[i];
        }
    }

    private static boolean isSorted(long[] words, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (words[i] < words[i - 1]) {
                return false;
            }
        }
        return true;
    }

    private static void insertionSort(long[] words, int[] rows, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = rows[i];
            int at = i;
            for (; at > from && words[at - 1] > word; at--) {
                words[at] = words[at - 1];
                rows[at] = rows[at - 1];
            }
            words[at] = word;
            rows[at] = row;
        }
    }
}
