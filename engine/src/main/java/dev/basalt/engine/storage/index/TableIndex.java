package dev.basalt.engine.storage.index;

import dev.basalt.engine.memory.RefCounted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;

/**
 * Finds the ids of the rows that may have a key, by its hash. It is a few immutable runs, each more than twice as large as the next.
 * Nothing is ever taken out, so the caller checks that a row still exists and has the key, and builds a new index when most do not.
 */
public final class TableIndex extends RefCounted {
    /** No run is merged past this size, which bounds the time and memory that one insert can take. */
    private static final int LARGEST_MERGE = 1 << 24;

    private final IndexRun[] runs;

    /** The first {@code size} hashes, each with the id of its row. */
    public record Entries(int[] hashes, long[] ids, int size) {}

    public TableIndex() {
        this(new IndexRun[0]);
    }

    private TableIndex(IndexRun[] runs) {
        this.runs = runs;
    }

    public long size() {
        long size = 0;
        for (IndexRun run : runs) {
            size += run.ids.length;
        }
        return size;
    }

    /** The index with more entries. {@code reserve} is told the bytes of what is about to be allocated. */
    public TableIndex plus(List<Entries> added, LongConsumer reserve) {
        List<IndexRun> kept = new ArrayList<>(Arrays.asList(runs));
        List<Entries> parts = new ArrayList<>();
        int size = 0;
        for (Entries part : added) {
            parts.add(part);
            size += part.size();
            if (size >= LARGEST_MERGE) {
                push(kept, parts, size, reserve);
                size = 0;
            }
        }
        if (size > 0) {
            push(kept, parts, size, reserve);
        }
        return new TableIndex(kept.toArray(IndexRun[]::new));
    }

    /** Whether at least so many different rows, 1 or 2, have an entry with this hash and pass the test. */
    public boolean has(int hash, int rows, LongPredicate test) {
        long first = -1;
        for (IndexRun run : runs) {
            for (int at = run.start(hash), end = run.end(hash); at < end; at++) {
                if (run.hashes[at] == hash && run.ids[at] != first && test.test(run.ids[at])) {
                    if (rows == 1 || first >= 0) {
                        return true;
                    }
                    first = run.ids[at];
                }
            }
        }
        return false;
    }

    /** Whether two entries have this hash, without which no two rows can have the key. */
    public boolean hasTwoEntries(int hash) {
        int count = 0;
        for (IndexRun run : runs) {
            for (int at = run.start(hash), end = run.end(hash); at < end; at++) {
                count += run.hashes[at] == hash ? 1 : 0;
            }
        }
        return count > 1;
    }

    private static void push(List<IndexRun> runs, List<Entries> parts, int size, LongConsumer reserve) {
        int total = size;
        while (!runs.isEmpty() && runs.getLast().ids.length <= Math.min(2 * total, LARGEST_MERGE - total)) {
            IndexRun last = runs.removeLast();
            parts.add(new Entries(last.hashes, last.ids, last.ids.length));
            total += last.ids.length;
        }
        reserve.accept((long) IndexRun.ENTRY_BYTES * total);
        runs.add(new IndexRun(parts, total));
        parts.clear();
    }

    @Override
    protected long countParts(int change) {
        return countAll(runs, change);
    }
}
