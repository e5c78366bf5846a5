package dev.basalt.engine.storage.index;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.RefCounted;
import java.util.List;

/** Some entries of a {@link TableIndex}, grouped by the high bits of their hashes into buckets of a few entries. */
final class IndexRun extends RefCounted {
    static final int ENTRY_BYTES = Integer.BYTES + Long.BYTES + 1;

    private static final int ENTRIES_PER_BUCKET = 4;

    final int[] hashes;
    final long[] ids;

    /** Bucket {@code i} has the entries from {@code starts[i]} up to {@code starts[i + 1]}. */
    private final int[] starts;

    private final int shift;

    /** Sorts the entries of all the parts into one run. */
    IndexRun(List<TableIndex.Entries> parts, int size) {
        int buckets = Integer.highestOneBit(Math.max(size / ENTRIES_PER_BUCKET, 2));
        shift = Integer.SIZE - Integer.numberOfTrailingZeros(buckets);
        hashes = new int[size];
        ids = new long[size];
        starts = new int[buckets + 1];
        parts.forEach(this::count);
        for (int bucket = 1; bucket <= buckets; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        parts.forEach(this::place);
    }

    int start(int hash) {
        return starts[hash >>> shift];
    }

    int end(int hash) {
        return starts[(hash >>> shift) + 1];
    }

    private void count(TableIndex.Entries part) {
        TaskContext.checkpoint();
        int[] own = part.hashes();
        for (int i = 0; i < part.size(); i++) {
            starts[own[i] >>> shift]++;
        }
    }

    /** Fills each bucket from its end, which leaves {@link #starts} at its start. */
    private void place(TableIndex.Entries part) {
        TaskContext.checkpoint();
        int[] ownHashes = part.hashes();
        long[] ownIds = part.ids();
        for (int i = 0; i < part.size(); i++) {
            int at = --starts[ownHashes[i] >>> shift];
            hashes[at] = ownHashes[i];
            ids[at] = ownIds[i];
        }
    }

    @Override
    protected long countParts(int change) {
        return (long) ENTRY_BYTES * ids.length;
    }
}
