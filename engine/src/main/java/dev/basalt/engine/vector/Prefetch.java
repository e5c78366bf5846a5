package dev.basalt.engine.vector;

/**
 * Brings scattered data into the cache. A loop that branches on what it loads, as on a string's length, or does much for each row,
 * waits for one miss after another. In a loop that only loads, the misses overlap.
 */
public final class Prefetch {
    private static final int LEAST_ROWS = 32;

    /** The processor loads ahead by itself where strings follow each other more closely than this. */
    private static final int LONGEST_STEP = 1 << 9;

    /** Strings that lie within so many bytes are soon all in the cache. */
    private static final int CACHED_BYTES = 1 << 16;

    private static final int WORDS_PER_LINE = 8;

    /** Takes what was loaded, so that the JIT keeps the loads. */
    @SuppressWarnings("UnusedVariable")
    private static int sink;

    private Prefetch() {}

    /** The strings of some rows, unless the first few of them lie in the order of the rows, which the processor sees for itself. */
    public static void ifScattered(long[] views, int from, int count, byte[][] buffers) {
        if (count >= LEAST_ROWS && isScattered(views, from)) {
            int sum = 0;
            for (int at = 2 * from; at < 2 * (from + count); at += 2) {
                sum += ends(views[at], views[at + 1], buffers);
            }
            keep(sum);
        }
    }

    /** The strings whose views start at {@code words[stride * rows[i] + offset]}, for {@code i} in a range. */
    public static void listed(long[] words, int stride, int offset, int[] rows, int from, int to, byte[][] buffers) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            int at = stride * rows[i] + offset;
            sum += ends(words[at], words[at + 1], buffers);
        }
        keep(sum);
    }

    /** The rows of {@code stride} words that start at {@code addresses[i]}, for {@code i} in a range: their ends, and the middle of a long one. */
    public static void rows(long[] words, int stride, int[] addresses, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += words[addresses[i] + stride - 1] + words[addresses[i]];
            if (stride > WORDS_PER_LINE + 1) {
                sum += words[addresses[i] + stride / 2];
            }
        }
        keep((int) sum);
    }

    /** The word at an offset from each address. */
    public static void words(long[] words, int offset, int[] addresses, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += words[addresses[i] + offset];
        }
        keep((int) sum);
    }

    /** The slots of a hash table that the high bits of some hashes name. */
    public static void slots(long[] table, long[] hashes, int count, int shift) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += table[(int) (hashes[i] >>> shift)];
        }
        keep((int) sum);
    }

    /** Every cache line of a range of bytes. */
    public static void range(byte[] bytes, int from, int to) {
        int sum = 0;
        for (int at = from; at < to; at += WORDS_PER_LINE * Long.BYTES) {
            sum += bytes[at];
        }
        keep(sum);
    }

    private static boolean isScattered(long[] views, int from) {
        int jumps = 0;
        long last = 0;
        long least = Long.MAX_VALUE;
        long greatest = 0;
        for (int at = 2 * from; at < 2 * (from + LEAST_ROWS); at += 2) {
            if (!Views.isInline(views[at])) {
                long place = Long.rotateLeft(views[at + 1], Integer.SIZE);
                jumps += Math.abs(place - last) > LONGEST_STEP ? 1 : 0;
                least = Math.min(least, place);
                greatest = Math.max(greatest, place);
                last = place;
            }
        }
        return jumps > LEAST_ROWS / 4 && greatest - least > CACHED_BYTES;
    }

    /** It hardly ever writes, since threads would contend for the field. */
    private static void keep(int sum) {
        if (sum == Integer.MIN_VALUE) {
            sink = sum;
        }
    }

    /** The first byte and the last, since most strings reach into a second line of the cache. */
    private static int ends(long head, long tail, byte[][] buffers) {
        if (Views.isInline(head)) {
            return 0;
        }
        byte[] bytes = buffers[Views.buffer(tail)];
        return bytes[Views.offset(tail)] + bytes[Views.offset(tail) + Views.length(head) - 1];
    }
}
