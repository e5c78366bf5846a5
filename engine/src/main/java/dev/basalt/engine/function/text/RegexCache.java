package dev.basalt.engine.function.text;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.function.regex.Regex;
import dev.basalt.engine.kernel.Hashing;
import dev.basalt.engine.vector.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The compiled expressions that one call has met on one thread. In a join with a table of patterns, the same few come again for each row. */
final class RegexCache {
    private static final int SLOTS = 1 << 10;
    private static final int MOST_BYTES = 4 << 20;

    /** Nothing counts these bytes, so they are a small share of the memory limit. */
    private static final int CACHES_PER_LIMIT = 512;

    private final long mostBytes = Math.min(MOST_BYTES, TaskContext.budget().limit() / CACHES_PER_LIMIT);

    private final @Nullable Entry[] entries = new Entry[SLOTS];
    private @Nullable Entry inUse;
    private int count;
    private long bytes;

    private static final class Entry {
        final byte[] expression;
        final Regex regex;
        long countedBytes;

        Entry(byte[] expression, Regex regex) {
            this.expression = expression;
            this.regex = regex;
        }
    }

    /** Null unless it has the expression. The one that it gave before must be out of use. */
    @Nullable
    Regex find(Slice expression) {
        // An expression grows while it is used, since its parts are compiled as they are needed.
        if (inUse != null) {
            long own = inUse.expression.length + inUse.regex.estimatedBytes();
            bytes += own - inUse.countedBytes;
            inUse.countedBytes = own;
        }
        if (bytes > 2 * mostBytes) {
            Arrays.fill(entries, null);
            count = 0;
            bytes = 0;
        }
        inUse = entries[slotOf(expression)];
        return inUse == null ? null : inUse.regex;
    }

    /** Keeps what {@link #find} has just missed, if there is room. */
    void add(Slice expression, Regex regex) {
        if (count < SLOTS / 2 && bytes < mostBytes) {
            inUse = new Entry(
                    Arrays.copyOfRange(
                            expression.array(), expression.offset(), expression.offset() + expression.length()),
                    regex);
            entries[slotOf(expression)] = inUse;
            count++;
        }
    }

    private int slotOf(Slice expression) {
        byte[] text = expression.array();
        int from = expression.offset();
        int to = from + expression.length();
        int hash = 0;
        for (int at = from; at < to; at++) {
            hash = 31 * hash + text[at];
        }
        int slot = (int) Hashing.ofWord(hash) & (SLOTS - 1);
        for (Entry entry = entries[slot];
                entry != null && !Arrays.equals(entry.expression, 0, entry.expression.length, text, from, to);
                entry = entries[slot]) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        return slot;
    }
}
