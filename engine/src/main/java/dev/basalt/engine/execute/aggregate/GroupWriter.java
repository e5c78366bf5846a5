package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.exchange.BlockWriter;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates one task's rows in a table that fits the cache, and empties that into partitions whenever it is full. Where
 * nearly every key turns out to be new, it stops looking keys up for a while, and partitions the rows as they come.
 */
final class GroupWriter implements Sink.Writer {
    /** Looking keys up pays from about this many rows per group on. */
    private static final double USEFUL_REDUCTION = 1.3;

    /** How many times the table is filled without lookups before they are tried again. */
    private static final int BYPASSED_TABLES = 16;

    /** A small table with few strings is not worth emptying, however short memory is. */
    private static final int LEAST_SPILLED_BYTES = 1 << 19;

    /** All threads' caches of one kind may take the memory limit divided by this. */
    private static final int LIMITS_PER_CACHE = 32;

    /** The new groups of one batch may be this many times as large as a batch. */
    private static final int BATCHES_OF_STATES = 2;

    /** A heap is compacted once it is this many times as large as its strings in use. */
    private static final int GARBAGE_FACTOR = 3;

    private final Grouping grouping;
    private final int[] keyIndexes;
    private final Batch keys;
    private final Subset missedKeys;
    private final KeyEncoder encoder;
    private final List<GroupCache> caches;
    private final Reservation cacheMemory;
    private final GroupTable table;
    private final StringHeap heap;
    private final List<CallUpdater> updaters = new ArrayList<>();
    private final FewGroupsUpdater fewGroups;
    private final TableLimit limit;
    private final KeyRuns runs = new KeyRuns();

    /** Cuts batches smaller where groups are wide. Each row may start a group, whose states can be far wider than the row. */
    private final BatchCutter pieces;

    /** Null once the keys have failed to ascend. */
    private @Nullable AscendingKeys ascending;

    private @Nullable GroupPartitioner overflow;
    private @Nullable BlockWriter spillWriter;
    private @Nullable GroupColumns spillColumns;
    private int[] addresses = {};
    private int[] missedAddresses = {};
    private long rowsInTable;
    private long rowsToBypass;
    private long compactedAt = LEAST_SPILLED_BYTES;

    /** Feeds the calls with these numbers from batches of the given layout, and for each perhaps a dynamic filter. */
    GroupWriter(Grouping grouping, List<Column> input, List<Integer> calls, List<Integer> filters) {
        this.grouping = grouping;
        this.keyIndexes = grouping.layout.parts.stream()
                .mapToInt(part -> input.indexOf(part.column()))
                .toArray();
        this.keys = new Batch(keyIndexes.length);
        this.missedKeys = new Subset(IntStream.range(0, keyIndexes.length).toArray());
        this.encoder = new KeyEncoder(grouping.layout, grouping.context.evaluation());
        this.cacheMemory = grouping.context.reserve(MemoryTag.HASH_TABLE, "a grouping");
        long cacheBytes = grouping.context.budget().limit()
                / LIMITS_PER_CACHE
                / grouping.context.options().threads();
        this.caches = grouping.isDirect && keyIndexes.length == 1
                ? List.of()
                : List.of(
                        new CodeCache(grouping.layout, grouping.isDirect, cacheMemory, cacheBytes),
                        new CombinationCache(grouping.layout, grouping.rowsPerThread, cacheMemory, cacheBytes));
        this.heap = grouping.newHeap();
        this.table = new GroupTable(
                grouping.layout,
                grouping.stride,
                grouping.isDirect ? grouping.layout.bits : GroupTable.HASHED,
                heap,
                grouping.memory);
        this.limit = new TableLimit(grouping);
        this.ascending = grouping.triesOrder ? new AscendingKeys(table, grouping.memory) : null;
        int mostRows =
                BatchSizes.rowsOfWidth(grouping.context, (long) grouping.stride * Long.BYTES / BATCHES_OF_STATES);
        boolean isWide =
                keyIndexes.length > 0 && mostRows < grouping.context.options().batchSize();
        this.pieces = BatchCutter.byRows(isWide ? mostRows : Integer.MAX_VALUE);
        for (int call : calls) {
            updaters.add(new CallUpdater(
                    grouping.calls.get(call),
                    grouping.offsets[call],
                    input,
                    filters.isEmpty() ? null : filters.get(call),
                    grouping.context.evaluation()));
        }
        this.fewGroups = new FewGroupsUpdater(updaters, grouping.stride, input.size());
    }

    @Override
    public void startMorsel(int order) {
        if (ascending != null) {
            ascending.startMorsel();
        }
    }

    @Override
    public void accept(Batch batch) {
        if (grouping.hasEnough()) {
            return;
        }
        pieces.start(batch);
        for (Batch piece = pieces.next(); piece != null; piece = pieces.next()) {
            add(piece);
        }
    }

    private void add(Batch batch) {
        int count = batch.size();
        addresses = Selections.ensure(addresses, count);
        keys.pick(batch, keyIndexes);
        if (ascending != null && !ascending.add(encoder.encode(keys), addresses)) {
            startHashing();
        }
        boolean bypass = rowsToBypass > 0;
        int known = table.groups();
        int looked = count;
        if (keyIndexes.length == 0) {
            // The one group is at address 0, and so is every entry of a fresh array.
            table.findOrAdd(encoder.encode(keys.setSize(1)), addresses);
        } else if (bypass) {
            looked = lookUp(true);
        } else if (ascending == null) {
            looked = findGroups(count);
        }
        boolean byGroup = keyIndexes.length > 0 && fewGroups.update(batch, table, addresses, heap);
        for (CallUpdater updater : updaters) {
            if (!(byGroup && updater.prefersOneGroup())) {
                updater.update(batch, table.rows(), addresses, heap, keyIndexes.length == 0);
            }
        }
        if (keyIndexes.length == 0 && heap.retainedBytes() > compactedAt) {
            compact();
        }
        if (bypass) {
            rowsToBypass -= looked;
            overflow().add(table.contents());
            table.dropRows();
        } else if (ascending == null) {
            grouping.noteGroups(table.groups());
            rowsInTable += looked;
            if (limit.isReached(table.groups(), rowsInTable, (double) (table.groups() - known) / looked)) {
                flush();
            }
        } else {
            grouping.noteGroups(table.groups());
        }
        if (grouping.isShortOfMemory()
                && (grouping.context.options().forceSpilling()
                        || overflow != null
                        || (ascending != null && ascending.hasPages())
                        || heap.retainedBytes() > LEAST_SPILLED_BYTES)) {
            spill();
        }
    }

    @Override
    public void finish() {
        cacheMemory.close();
        if (grouping.hasSpilled()) {
            spill();
            table.free();
        } else if (ascending != null) {
            grouping.handIn(ascending.finish());
            table.free();
        } else {
            grouping.handIn(table, overflow);
        }
    }

    /** Moves the groups of ascending keys into the table's index, or into partitions if they are many. */
    private void startHashing() {
        List<KeyRows> pages = ascending == null ? List.of() : ascending.finish();
        ascending = null;
        boolean fit = pages.stream().mapToLong(KeyRows::count).sum() < limit.groups();
        for (KeyRows page : pages) {
            TaskContext.checkpoint();
            if (fit) {
                table.findOrAdd(page, new int[page.count()]);
                rowsInTable += page.count();
                grouping.memory.free(page.words());
            } else {
                overflow().take(page);
            }
        }
    }

    /** The one group of an aggregation without keys never spills, so the strings that its states have replaced are dropped here. */
    private void compact() {
        long[] row = table.rows();
        IntStream.Builder found = IntStream.builder();
        int word = 0;
        for (Layout part : grouping.rowParts) {
            if (part == Layout.VIEW && !Views.isInline(row[word])) {
                found.add(word);
            }
            word += part.width() / Long.BYTES;
        }
        int[] views = found.build().toArray();
        long live =
                IntStream.of(views).mapToLong(view -> Views.length(row[view])).sum();
        if (heap.retainedBytes() > GARBAGE_FACTOR * live) {
            grouping.memory.grow(live);
            List<byte[]> values = IntStream.of(views)
                    .mapToObj(view -> new Slice()
                            .read(row[view], row[view + 1], heap.buffers().array())
                            .toBytes())
                    .toList();
            heap.release(grouping.memory::free);
            for (int index = 0; index < views.length; index++) {
                row[views[index] + 1] = heap.store(values.get(index), 0, values.get(index).length);
            }
            grouping.memory.shrink(live);
        }
        compactedAt = heap.retainedBytes() + Math.max(live, LEAST_SPILLED_BYTES);
    }

    /** Returns the number of rows, in which a run of equal keys may count as one. */
    private int findGroups(int count) {
        for (GroupCache cache : caches) {
            if (cache.accepts(keys)) {
                findThrough(cache, count);
                return count;
            }
        }
        return lookUp(false);
    }

    /** As {@link #findGroups}, without a cache. */
    private int lookUp(boolean bypass) {
        KeyRows all = encoder.encode(keys);
        KeyRows heads = grouping.isDirect ? null : runs.collapse(all);
        KeyRows wanted = heads == null ? all : heads;
        int[] found = heads == null ? addresses : runs.addresses();
        if (bypass) {
            table.addAll(wanted, found);
        } else {
            table.findOrAdd(wanted, found);
        }
        if (heads != null) {
            runs.expand(addresses);
        }
        return wanted.count();
    }

    private void findThrough(GroupCache cache, int count) {
        int missed = cache.find(keys, addresses);
        if (missed > 0) {
            missedAddresses = Selections.ensure(missedAddresses, missed);
            table.findOrAdd(encoder.encode(missedKeys.of(keys, cache.missed(), missed)), missedAddresses);
            cache.learn(missedAddresses, missed, count, addresses);
        }
    }

    private void flush() {
        if (rowsInTable < USEFUL_REDUCTION * table.groups()) {
            rowsToBypass = (long) BYPASSED_TABLES * limit.groups();
        }
        overflow().add(table.contents());
        table.clear(table.groups());
        caches.forEach(GroupCache::clear);
        rowsInTable = 0;
    }

    /** Writes all groups to disk, and then frees their strings. */
    private void spill() {
        startHashing();
        if (table.groups() > 0) {
            flush();
        }
        if (overflow != null) {
            if (spillWriter == null) {
                spillWriter = grouping.newSpillWriter();
            }
            if (spillColumns == null) {
                spillColumns = new GroupColumns(grouping);
            }
            overflow.spill(spillColumns, spillWriter);
            overflow = null;
        }
        heap.release(grouping.memory::free);
    }

    private GroupPartitioner overflow() {
        if (overflow == null) {
            overflow = grouping.newPartitioner();
        }
        return overflow;
    }
}
