package dev.basalt.engine.storage.index;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.RefCounted;
import dev.basalt.engine.storage.block.Block;
import dev.basalt.engine.storage.block.Workspace;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.encoding.ByteWriter;
import dev.basalt.engine.storage.encoding.Unpacking;
import dev.basalt.engine.storage.file.BlockAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;

/**
 * Finds the ids of the rows that may have a key, by its {@linkplain KeyCodes code}. It is the newest few entries, and some runs, each more
 * than twice as large as the next. Nothing is taken out of a run, so the caller checks that a row still exists and has the key, and builds a
 * new index when most do not. An entry may be there twice.
 */
public final class TableIndex extends RefCounted {
    /** Each insert copies the newest entries, so they become a run when there are more than this. */
    private static final int MOST_RECENT = 512;

    /** An insert merges no more than so many entries, or a few times its own, which bounds its time. */
    private static final long LARGEST_MERGE = 1 << 25;

    private final IndexRun[] runs;
    private final Entries recent;
    private final long size;
    private final boolean hasOutdated;

    public TableIndex() {
        this(new IndexRun[0], Entries.NONE, false);
    }

    private TableIndex(IndexRun[] runs, Entries recent, boolean hasOutdated) {
        this.runs = runs;
        this.recent = recent;
        this.hasOutdated = hasOutdated;
        long total = recent.size();
        for (IndexRun run : runs) {
            total += run.size;
        }
        this.size = total;
    }

    public static TableIndex read(ByteReader in, Workspace work) {
        return new TableIndex(
                in.getAll(() -> IndexRun.load(work.find(BlockAddress.read(in)), work))
                        .toArray(IndexRun[]::new),
                Entries.read(in, in.getNumber(IndexPage.FULL_SIZE), new Unpacking(Kernels.scalar())),
                in.getFlag());
    }

    public void write(ByteWriter out, Workspace work) {
        out.putAll(Arrays.asList(runs), run -> run.save(work).address().write(out));
        out.putNumber(recent.size());
        recent.write(out);
        out.putFlag(hasOutdated);
    }

    public long size() {
        return size;
    }

    /** Whether an update has changed a row's key. If not, a row that still exists has the code of its entry. */
    public boolean hasOutdated() {
        return hasOutdated;
    }

    public Probe probe(Unpacking work) {
        return new Probe(work);
    }

    /** This index if all of its blocks stay. */
    public TableIndex moved(UnaryOperator<Block> move) {
        IndexRun[] moved = Arrays.stream(runs).map(run -> run.moved(move)).toArray(IndexRun[]::new);
        return Arrays.equals(moved, runs) ? this : new TableIndex(moved, recent, hasOutdated);
    }

    /** One thread's look-ups. They are fastest for ascending codes. */
    public final class Probe {
        private final Unpacking work;
        private final int[] lastPages = new int[runs.length];

        private Probe(Unpacking work) {
            this.work = work;
        }

        /** Tests the id of each entry with this code, about the newest first, until one passes. Returns whether one has. */
        public boolean anyId(long code, LongPredicate test) {
            if (recent.anyId(code, test)) {
                return true;
            }
            for (int run = runs.length - 1; run >= 0; run--) {
                IndexPage[] pages = runs[run].pages;
                lastPages[run] = runs[run].pageOf(code, lastPages[run]);
                for (int page = lastPages[run]; page < pages.length && pages[page].firstCode <= code; page++) {
                    if (pages[page].anyId(code, test, work)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    /** The entries of deleted rows get into no run, so that a key which is deleted and inserted again and again does not pile up. */
    TableIndex plus(Entries added, boolean outdates, LongPredicate exists, Workspace work) {
        boolean fits = recent.size() + added.size() <= MOST_RECENT;
        Entries all = (fits ? recent : recent.withIds(exists)).merge(added);
        return fits || all.size() <= MOST_RECENT / 2
                ? new TableIndex(runs, all, hasOutdated || outdates)
                : new TableIndex(runs, Entries.NONE, hasOutdated).plus(RunMerger.runOf(all, work), outdates, work);
    }

    TableIndex plus(IndexRun added, boolean outdates, Workspace work) {
        int kept = runs.length;
        long total = added.size;
        long most = Math.max(LARGEST_MERGE, 4 * added.size);
        while (kept > 0 && runs[kept - 1].size <= Math.min(2 * total, most - total)) {
            total += runs[--kept].size;
        }
        List<IndexRun> merged = new ArrayList<>(Arrays.asList(runs).subList(kept, runs.length));
        merged.add(added);
        IndexRun[] next = Arrays.copyOf(runs, kept + 1);
        next[kept] = RunMerger.merge(merged, work);
        return new TableIndex(next, recent, hasOutdated || outdates);
    }

    @Override
    protected long countParts(int change) {
        return (long) Entries.BYTES_EACH * recent.codes.length + countAll(runs, change);
    }
}
