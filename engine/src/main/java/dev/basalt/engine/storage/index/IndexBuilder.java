package dev.basalt.engine.storage.index;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.Unpacking;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Adds any number of entries to an index in bounded memory, by sorting them into runs and merging those. It is for one thread. */
public final class IndexBuilder implements AutoCloseable {
    private static final int SORTED_AT_ONCE = 1 << 17;
    private static final int MERGED_AT_ONCE = 8;

    private final TableIndex index;
    private final Workspace owner;

    /** Holds just the runs below, so that those which have been merged are freed at once. */
    private @Nullable Workspace work;

    /** The runs so far, and the number of merges that each has been through. */
    private final List<IndexRun> runs = new ArrayList<>(0);

    private final List<Integer> levels = new ArrayList<>(0);
    private long[] codes = new long[1];
    private long[] ids = new long[1];
    private int count;
    private boolean outdates;
    private Entries few = Entries.NONE;

    /** The workspace holds the blocks of the index that it builds. */
    public IndexBuilder(TableIndex index, Workspace owner) {
        this.index = index;
        this.owner = owner;
    }

    public void add(long code, long id) {
        if (count == SORTED_AT_ONCE) {
            flush();
        }
        if (count == codes.length) {
            codes = Arrays.copyOf(codes, Math.min(8 * count, SORTED_AT_ONCE));
            ids = Arrays.copyOf(ids, codes.length);
        }
        codes[count] = code;
        ids[count++] = id;
    }

    /** Notes that a row no longer has the key of its entry. */
    public void outdate() {
        outdates = true;
    }

    /** {@code exists} tells whether the table has the row of an id. */
    public TableIndex build(LongPredicate exists) {
        if (runs.isEmpty()) {
            few = Entries.sorted(codes, ids, count);
            return count == 0 && !outdates ? index : index.plus(few, outdates, exists, owner);
        }
        flush();
        mergeFrom(0);
        return owner.hold(index.plus(runs.getFirst(), outdates, owner));
    }

    /** After {@link #build}, gives the code of each new entry to an action, in ascending order. */
    public void forEachNew(Unpacking unpacking, LongConsumer action) {
        forEach(few, action);
        for (IndexPage page : runs.isEmpty() ? new IndexPage[0] : runs.getFirst().pages) {
            TaskContext.checkpoint();
            forEach(page.entries(unpacking), action);
        }
    }

    /** As {@link #forEachNew}, but just once for each code that now has several entries. Only such a key can be there twice. */
    public void forEachShared(Unpacking unpacking, LongConsumer action) {
        TableIndex.Probe older = index.probe(unpacking);
        forEachNew(unpacking, new LongConsumer() {
            private long last;
            private boolean hasLast;
            private boolean isReported;

            @Override
            public void accept(long code) {
                boolean repeats = hasLast && code == last;
                isReported &= repeats;
                if (!isReported && (repeats || older.anyId(code, id -> true))) {
                    action.accept(code);
                    isReported = true;
                }
                last = code;
                hasLast = true;
            }
        });
    }

    @Override
    public void close() {
        if (work != null) {
            work.close();
        }
    }

    private static void forEach(Entries entries, LongConsumer action) {
        for (int at = entries.from; at < entries.to; at++) {
            action.accept(entries.codes[at]);
        }
    }

    private void flush() {
        runs.add(RunMerger.runOf(Entries.sorted(codes, ids, count), work()));
        levels.add(0);
        count = 0;
        while (runs.size() >= MERGED_AT_ONCE
                && levels.get(runs.size() - MERGED_AT_ONCE).equals(levels.getLast())) {
            mergeFrom(runs.size() - MERGED_AT_ONCE);
        }
    }

    private void mergeFrom(int first) {
        IndexRun merged = RunMerger.merge(runs.subList(first, runs.size()), work());
        runs.subList(first, runs.size()).clear();
        runs.add(merged);
        levels.subList(first + 1, levels.size()).clear();
        levels.set(first, levels.get(first) + 1);
        work().holdOnly(runs);
    }

    private Workspace work() {
        if (work == null) {
            work = owner.sibling();
        }
        return work;
    }
}
