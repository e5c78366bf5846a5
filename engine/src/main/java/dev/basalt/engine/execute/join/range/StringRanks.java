package dev.basalt.engine.execute.join.range;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.ViewVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers strings by their positions among an even sample of a join's build rows, so that those with a long common start still
 * differ. A greater string never has a smaller number.
 */
final class StringRanks {
    /** The size of the sample, which is small enough for a binary search to stay in the CPU's cache. */
    static final int SAMPLE = 1 << 15;

    private static final int KEPT_BYTES = 128;
    private static final int ARRAY_OVERHEAD = 24;

    private final List<byte[]> collected = new ArrayList<>();
    private byte[][] sorted = {};

    /** Adds every {@code stride}th string to the sample, from row {@code first} up to {@code count}. */
    void add(ViewVector strings, int first, int count, int stride, Reservation memory) {
        Slice slice = new Slice();
        for (int row = first; row < count; row += stride) {
            if (!strings.isNull(row)) {
                strings.read(row, slice);
                memory.grow(ARRAY_OVERHEAD + (long) length(slice));
                collected.add(Arrays.copyOfRange(slice.array(), slice.offset(), slice.offset() + length(slice)));
            }
        }
    }

    void seal() {
        sorted = collected.stream().sorted(Arrays::compareUnsigned).toArray(byte[][]::new);
        collected.clear();
    }

    /** Odd for a string of the sample, and even for one between two. Equal strings take the same way, and so get the same number. */
    long of(Slice string) {
        int end = string.offset() + length(string);
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            int order = Arrays.compareUnsigned(
                    sorted[middle], 0, sorted[middle].length, string.array(), string.offset(), end);
            if (order == 0) {
                return 2L * middle + 1;
            }
            low = order < 0 ? middle + 1 : low;
            high = order < 0 ? high : middle;
        }
        return 2L * low;
    }

    private static int length(Slice string) {
        return Math.min(string.length(), KEPT_BYTES);
    }
}
