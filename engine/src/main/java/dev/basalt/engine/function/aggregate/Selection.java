package dev.basalt.engine.function.aggregate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.vector.LittleEndian;
import java.util.concurrent.ThreadLocalRandom;

/** Moves the longs at some positions of a byte array to where sorting would put them, in linear expected time. */
final class Selection {
    private Selection() {}

    /** Of {@code size} longs from byte {@code start} on. The positions are in ascending order. */
    static void select(byte[] bytes, int start, int size, int[] indexes) {
        select(bytes, start, 0, size, indexes, 0, indexes.length);
    }

    static long get(byte[] bytes, int start, int index) {
        return LittleEndian.getLong(bytes, start + index * Long.BYTES);
    }

    private static void select(byte[] bytes, int start, int from, int to, int[] indexes, int firstIndex, int endIndex) {
        if (firstIndex == endIndex || to - from < 2) {
            return;
        }
        if (to - from > 1 << 16) {
            TaskContext.checkpoint();
        }
        long pivot = get(bytes, start, ThreadLocalRandom.current().nextInt(from, to));
        int less = partition(bytes, start, from, to, pivot);
        // Where nothing is less, the values that equal the pivot are set apart instead, so that each round makes
        // progress.
        int split = less > from ? less : pivot == Long.MAX_VALUE ? to : partition(bytes, start, from, to, pivot + 1);
        int middle = firstIndex;
        while (middle < endIndex && indexes[middle] < split) {
            middle++;
        }
        select(bytes, start, from, less, indexes, firstIndex, middle);
        select(bytes, start, split, to, indexes, middle, endIndex);
    }

    /** Moves the values below a bound to the front without a branch, and returns their end. */
    private static int partition(byte[] bytes, int start, int from, int to, long bound) {
        int end = from;
        for (int index = from; index < to; index++) {
            long value = get(bytes, start, index);
            LittleEndian.putLong(bytes, start + index * Long.BYTES, get(bytes, start, end));
            LittleEndian.putLong(bytes, start + end * Long.BYTES, value);
            long difference = value - bound;
            end += (int) ((difference ^ ((value ^ bound) & (difference ^ value))) >>> 63);
        }
        return end;
    }
}
