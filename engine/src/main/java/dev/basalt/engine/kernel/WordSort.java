package dev.basalt.engine.kernel;

import dev.basalt.engine.context.TaskContext;
import java.util.Arrays;

/** A stable most-significant-digit radix sort of signed words, each with a row number. It looks only at bits that differ. */
public final class WordSort {
    private static final int INSERTION_LIMIT = 24;
    private static final int MAX_DIGIT_BITS = 11;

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
        long low = words[from];
        long high = low;
        for (int i = from; i < to; i++) {
            low = Math.min(low, words[i]);
            high = Math.max(high, words[i]);
        }
        if (low == high) {
            return;
        }
        int digitBits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(high - low) - digitBits);
        int buckets = (int) ((high - low) >>> shift) + 1;
        int[] ends = distribute(words, rows, from, to, low, shift, buckets, depth);
        for (int bucket = 0, start = from; shift > 0 && bucket < buckets; start = ends[bucket++]) {
            if (ends[bucket] - start > 1) {
                sort(words, rows, start, ends[bucket], depth + 1);
            }
        }
    }

    private int[] distribute(long[] words, int[] rows, int from, int to, long low, int shift, int buckets, int depth) {
        int[] next = Selections.ensure(countsByDepth[depth], buckets);
        countsByDepth[depth] = next;
        Arrays.fill(next, 0, buckets, 0);
        for (int i = from; i < to; i++) {
            next[(int) ((words[i] - low) >>> shift)]++;
        }
        for (int bucket = 0, start = from; bucket < buckets; bucket++) {
            int count = next[bucket];
            next[bucket] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            int at = next[(int) ((words[i] - low) >>> shift)]++;
            spareWords[at] = words[i];
            spareRows[at] = rows[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
        return next;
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
