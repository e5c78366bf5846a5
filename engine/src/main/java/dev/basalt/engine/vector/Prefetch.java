package dev.basalt.engine.vector;

/**
 * Brings the bytes of long strings into the cache. A loop that compares, hashes or copies strings branches on each one's length, and so
 * waits for one miss after another. In a loop that only loads, the misses overlap.
 */
public final class Prefetch {
    private static final int LEAST_ROWS = 32;

    /** Takes what was loaded, so that the JIT keeps the loads. */
    @SuppressWarnings("UnusedVariable")
    private static int sink;

    private Prefetch() {}

    /** The strings of some rows, unless the first few of them lie in the order of the rows, which the processor sees for itself. */
    public static void ifScattered(long[] views, int from, int count, byte[][] buffers) {
        if (count >= LEAST_ROWS && isScattered(views, from)) {
            int sum = 0;
            for (int at = 2 * from; at < 2 * (from + count); at += 2) {
                sum += firstByte(views[at], views[at + 1], buffers);
            }
            keep(sum);
        }
    }

    /** The strings whose views start at {@code words[stride * rows[i] + offset]}, for {@code i} in a range. */
    public static void listed(long[] words, int stride, int offset, int[] rows, int from, int to, byte[][] buffers) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            int at = stride * rows[i] + offset;
            sum += firstByte(words[at], words[at + 1], buffers);
        }
        keep(sum);
    }

    private static boolean isScattered(long[] views, int from) {
        int jumps = 0;
        long last = 0;
        for (int at = 2 * from; at < 2 * (from + LEAST_ROWS); at += 2) {
            if (!Views.isInline(views[at])) {
                long place = Long.rotateLeft(views[at + 1], Integer.SIZE);
                jumps += Math.abs(place - last) > Short.MAX_VALUE ? 1 : 0;
                last = place;
            }
        }
        return jumps > LEAST_ROWS / 4;
    }

    /** It hardly ever writes, since threads would contend for the field. */
    private static void keep(int sum) {
        if (sum == Integer.MIN_VALUE) {
            sink = sum;
        }
    }

    private static int firstByte(long head, long tail, byte[][] buffers) {
        return Views.isInline(head) ? 0 : buffers[Views.buffer(tail)][Views.offset(tail)];
    }
}
