package dev.basalt.format.text;

import java.io.Serializable;
import java.util.Optional;

/**
 * A text cut into ranges of equal length. A split has the records that start in its range, so its reader guesses where
 * the first of them starts. The reader of the split before finds that position for certain, and checks the guess.
 *
 * @param start the offset of the first record
 */
public record Splits(long start, long length, int count) implements Serializable {
    private static final long SHORTEST = 1 << 19;
    private static final long LONGEST = 1 << 23;
    private static final int WANTED = 32;
    private static final int MOST = 1 << 24;

    /** A window of this size stays in the second-level cache, with the index of its fields. */
    private static final int WINDOW_BYTES = 1 << 18;

    private static final int LARGEST_WINDOW = 1 << 21;
    private static final int ROWS_PER_WINDOW = 1 << 10;

    public static Splits whole(long start) {
        return new Splits(start, Long.MAX_VALUE, 1);
    }

    /** As many splits as the file allows, of the given length or else a fitting one. The last has at least the last {@code tail} bytes. */
    public static Splits of(TextFile file, long start, int tail, Optional<Long> given) {
        if (!file.isSeekable()) {
            return whole(start);
        }
        long bytes = Math.max(file.stored().size() - start - tail, 1);
        long length = Math.max(given.orElse(Math.clamp(bytes / WANTED, SHORTEST, LONGEST)), bytes / MOST);
        return new Splits(start, length, (int) Math.ceilDiv(bytes, length));
    }

    public long from(int split) {
        return start + split * length;
    }

    public long to(int split) {
        return isLast(split) ? Long.MAX_VALUE : from(split + 1);
    }

    public boolean isLast(int split) {
        return split == count - 1;
    }

    /** A window's size for rows of this length. */
    public int windowBytes(long rowBytes) {
        return (int) Math.min(length, Math.clamp(rowBytes * ROWS_PER_WINDOW, WINDOW_BYTES, LARGEST_WINDOW));
    }
}
