package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.spill.Extent;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.spill.SpilledPartitions;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.AggregateCall;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.StringHeap;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one aggregation, as its threads share them. {@link GroupWriter}s hand in rows of keys and states; as a
 * source, it merges those one partition per morsel and gives the keys and then the aggregates.
 */
final class Grouping implements Source {
    /** With no more groups than this per thread, partitioning is not worth its pages. */
    private static final int FEW_GROUPS = 1 << 13;

    /** A smaller input is not worth the step that sorted pages need. */
    private static final int LEAST_SORTED_ROWS = 1 << 17;

    private static final int ALWAYS_DIRECT_BITS = 12;
    private static final int MAX_DIRECT_BITS = 20;

    /** A direct table may have so many if each thread has about a row for each key. */
    private static final int MAX_DENSE_BITS = 22;

    /** Large direct tables are merged in ranges of keys that differ in so many bits. */
    static final int RANGE_BITS = 13;

    private static final int FEW_PARTITIONS = 16;
    private static final int MANY_PARTITIONS = 256;
    private static final int PAGE_WORDS = 1 << 12;
    private static final int ROWS_PER_PARTITION = 1 << 15;

    final KeyLayout layout;
    final List<AggregateCall> calls;

    /** Where each call's state begins in a row. */
    final int[] offsets;

    final int stride;
    final boolean isDirect;

    /** Whether writers start by trying {@link AscendingKeys}. */
    final boolean triesOrder;

    /** An estimate. */
    final double rowsPerThread;

    final BufferList buffers = new BufferList();
    final Reservation memory;
    final QueryContext context;
    final Spill spill;

    /** What a row consists of, in order: words, and views. */
    final List<Layout> rowParts = new ArrayList<>();

    private final SpilledPartitions spilled;
    private final int pageWords;
    private volatile boolean hasSpilled;
    private long enoughGroups = Long.MAX_VALUE;
    private volatile boolean hasEnough;

    private final int partitions;
    private final List<GroupPartitioner> partitioners = new ArrayList<>();
    private final List<KeyRows> unpartitioned = new ArrayList<>();
    private final List<GroupTable> directTables = new ArrayList<>();
    private final SortedPages sorted = new SortedPages();

    /** Whether the sorted pages are the result. */
    private boolean isSorted;

    Grouping(KeyLayout layout, List<AggregateCall> calls, double inputRows, QueryContext context, Profile profile) {
        this.layout = layout;
        this.calls = calls;
        this.rowsPerThread = inputRows / context.options().threads();
        this.context = context;
        this.memory = context.reserve(MemoryTag.HASH_TABLE, "a grouping");
        memory.onClose(buffers::clear);
        this.spill = new Spill(context, memory, profile);
        rowParts.addAll(Collections.nCopies(layout.plainWords, Layout.LONG));
        rowParts.addAll(Collections.nCopies((layout.words - layout.plainWords) / 2, Layout.VIEW));
        this.offsets = new int[calls.size()];
        int words = layout.words;
        for (int call = 0; call < offsets.length; call++) {
            offsets[call] = words;
            for (Layout part : calls.get(call).function().newAccumulator().state()) {
                words += part.width() / Long.BYTES;
                rowParts.add(part);
            }
        }
        this.stride = words;
        this.isDirect = layout.bits <= ALWAYS_DIRECT_BITS
                || (layout.bits <= MAX_DENSE_BITS
                        && 1 << layout.bits <= (layout.bits <= MAX_DIRECT_BITS ? 16 * inputRows : rowsPerThread)
                        && (4L * stride * Long.BYTES << layout.bits) <= spill.roomPerThread());
        this.triesOrder = !isDirect && layout.words == 1 && !layout.parts.isEmpty() && inputRows >= LEAST_SORTED_ROWS;
        double handedIn =
                isDirect ? Math.min(inputRows, (double) context.options().threads() * (1 << layout.bits)) : inputRows;
        long wanted = Math.max(
                (long) (handedIn / ROWS_PER_PARTITION), 4L * context.options().threads());
        this.partitions = Integer.highestOneBit(Math.clamp(2 * wanted, FEW_PARTITIONS, MANY_PARTITIONS));
        this.pageWords = Math.clamp(spill.roomPerThread() / Long.BYTES / 8 / partitions, PAGE_WORDS / 16, PAGE_WORDS);
        this.spilled = new SpilledPartitions(spill, partitions, memory);
    }

    /** Whether writers should move their groups to disk. The one group of an aggregation without keys gains nothing by it. */
    boolean isShortOfMemory() {
        return !layout.parts.isEmpty() && spill.isNeededFor(memory.held());
    }

    /** Lets it ignore its input once it has so many groups. It must be called before the rows flow. */
    void stopAt(long groups) {
        enoughGroups = groups;
    }

    boolean hasEnough() {
        return hasEnough;
    }

    /** Tells it that some writer has so many different groups. */
    void noteGroups(int groups) {
        if (groups >= enoughGroups) {
            hasEnough = true;
        }
    }

    boolean hasSpilled() {
        return hasSpilled;
    }

    BlockWriter newSpillWriter() {
        hasSpilled = true;
        return spilled.newWriter(1);
    }

    List<Extent> extents(int morsel) {
        return spilled.extents(morsel);
    }

    StringHeap newHeap() {
        return new StringHeap(buffers, memory::bytes, memory::free);
    }

    Accumulator[] newAccumulators() {
        return calls.stream().map(call -> call.function().newAccumulator()).toArray(Accumulator[]::new);
    }

    GroupPartitioner newPartitioner() {
        return new GroupPartitioner(layout, stride, partitions, pageWords, memory);
    }

    /** Takes over a writer's last groups, and those that it has partitioned before. */
    void handIn(GroupTable table, @Nullable GroupPartitioner overflow) {
        if (isDirect && overflow == null) {
            synchronized (this) {
                directTables.add(table);
            }
            return;
        }
        if (overflow == null && table.groups() <= FEW_GROUPS) {
            synchronized (this) {
                unpartitioned.add(table.contents());
            }
            return;
        }
        GroupPartitioner partitioner = overflow == null ? newPartitioner() : overflow;
        partitioner.add(table.contents());
        table.free();
        synchronized (this) {
            partitioners.add(partitioner);
        }
    }

    /** Takes over the groups of a writer whose keys have all ascended. */
    synchronized void handIn(List<KeyRows> pages) {
        sorted.addAll(pages);
    }

    /** Adds what has to come after all writers. Sorted pages that cannot be the result are partitioned there, like other groups. */
    void addClosingStep(Profile profile) {
        if (triesOrder) {
            context.addParallelStep(profile, this::settleSortedPages, () -> {
                GroupPartitioner partitioner = newPartitioner();
                synchronized (this) {
                    partitioners.add(partitioner);
                }
                return page -> partitioner.take(sorted.pages().get(page));
            });
        }
    }

    /** Returns the number of sorted pages that are left to partition. */
    private synchronized int settleSortedPages() {
        boolean areApart = sorted.sortApart();
        if (sorted.groups() <= FEW_GROUPS) {
            unpartitioned.addAll(sorted.pages());
            return 0;
        }
        isSorted = areApart && !hasSpilled && partitioners.isEmpty() && unpartitioned.isEmpty();
        if (isSorted) {
            sorted.mergeEdges(this);
        }
        return isSorted ? 0 : sorted.pages().size();
    }

    /** A morsel's finished groups, unless they have to be merged. */
    synchronized @Nullable KeyRows sortedPage(int morsel) {
        return isSorted ? sorted.pages().get(morsel) : null;
    }

    @Override
    public synchronized int morsels() {
        if (isSorted) {
            return sorted.pages().size();
        }
        if (!hasSpilled && directTables.stream().anyMatch(table -> table.groups() > FEW_GROUPS)) {
            return 1 << (layout.bits - RANGE_BITS);
        }
        directTables.forEach(table -> unpartitioned.add(table.contents()));
        directTables.clear();
        if (layout.parts.isEmpty()) {
            // Without keys there is one group, even if there are no rows.
            unpartitioned.add(new KeyRows(new long[stride], stride, 1, null));
        }
        if (hasSpilled) {
            spillTheRest();
            return partitions;
        }
        if (partitioners.isEmpty()) {
            return 1;
        }
        unpartitioned.forEach(partitioners.getFirst()::add);
        return partitions;
    }

    @Override
    public Reader open() {
        return new GroupReader(this);
    }

    /** The writers' tables, if each morsel is a range of their keys. Otherwise there are none. */
    synchronized List<GroupTable> directTables() {
        return directTables;
    }

    synchronized List<KeyRows> pages(int morsel) {
        return partitioners.isEmpty()
                ? unpartitioned
                : partitioners.stream()
                        .flatMap(partitioner -> partitioner.pages(morsel).stream())
                        .toList();
    }

    /** Writers that finished before another had to spill have left their groups in memory. */
    private void spillTheRest() {
        partitioners.add(newPartitioner());
        unpartitioned.forEach(partitioners.getLast()::add);
        GroupColumns columns = new GroupColumns(this);
        BlockWriter writer = newSpillWriter();
        partitioners.forEach(partitioner -> partitioner.spill(columns, writer));
    }

    synchronized String describe() {
        return (isDirect ? "direct array, " : isSorted ? "sorted input, " : "hash table, ")
                + layout.describe()
                + (directTables.isEmpty() ? "" : ", merged in ranges of keys")
                + (partitioners.isEmpty() ? "" : ", merged in " + partitions + " partitions");
    }
}
