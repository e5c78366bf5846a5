package dev.basalt.engine.execute.sort;

import dev.basalt.engine.execute.exchange.BlockReader;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Sink;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.execute.store.ChunkCollector;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parallel sort. Each task turns its rows into sorted runs, which stay in memory until they fill half of the sort's room, and
 * go to disk from then on. Splitters then cut all runs into key ranges that each fit the CPU's cache, and each range is a morsel,
 * merged by another radix sort, which beats a heap of runs.
 */
public final class Sort {
    private static final int RUN_ROWS = 1 << 18;
    private static final int RANGE_ROWS = 1 << 16;
    private static final int LEAST_ROWS = 1 << 10;

    /** What the sorter needs for each row, beside the row. */
    private static final int SORTER_BYTES = 32;

    /**
     * A spilled run is cut into about this many blocks, within the bounds below. Small blocks waste less, since the two at a
     * range's ends also hold rows of other ranges.
     */
    private static final int BLOCKS_PER_RUN = 512;

    private static final int LEAST_BLOCK_BYTES = 1 << 13;
    private static final int MOST_BLOCK_ROWS = 1 << 12;

    private static final int INDEX_SHARE = 24;
    private static final int MOST_DOUBLINGS = 4;

    private final List<Column> layout;
    private final List<Layout> layouts;
    private final List<SortKey> keys;
    private final Plan.@Nullable GroupLimit groupLimit;
    private final boolean wholeRanges;
    private final QueryContext context;
    private final Reservation memory;
    private final BufferList buffers = new BufferList();
    private final List<SortedRun> runs = new ArrayList<>();
    private final Random staggers = new Random(0);
    private final AtomicLong indexBytes = new AtomicLong();
    private final Splitters splitters;
    /**
     * Splitters that may cut between any two rows. They use all sort keys, so spilled runs also use them to index their blocks.
     */
    private final Splitters anywhere;

    private final Spill spill;
    private final int rowWidth;

    private boolean hasSpilled;

    /** The bytes that a task may use beside the runs in memory; fixed when it is first asked for. */
    private long workspace;

    /** Unless it is a plain sort, no morsel ends between two rows that agree on the first {@code uncutKeys} keys. */
    private Sort(
            QueryContext context,
            List<Column> layout,
            List<SortKey> keys,
            int uncutKeys,
            Plan.@Nullable GroupLimit groupLimit,
            boolean wholeRanges,
            Profile profile) {
        this.wholeRanges = wholeRanges;
        this.layout = layout;
        this.layouts = Column.layouts(layout);
        this.keys = keys;
        this.groupLimit = groupLimit;
        this.context = context;
        this.memory = context.reserve(MemoryTag.ORDER_BY, owner());
        memory.onClose(this::forget);
        this.splitters = new Splitters(keys.subList(0, uncutKeys), layout, groupLimit == null && !wholeRanges);
        this.anywhere = new Splitters(keys, layout, true);
        this.spill = new Spill(context, memory, profile);
        this.rowWidth = layouts.stream().mapToInt(Layout::width).sum() + SORTER_BYTES;
    }

    public static Flow plan(Plan.Sort plan, Flow input) {
        return sorted(input, plan.keys(), input.context().profile(plan));
    }

    public static Flow sorted(Flow input, List<SortKey> keys, Profile profile) {
        return new Sort(input.context(), input.layout(), keys, keys.size(), null, false, profile)
                .connect(profile, input);
    }

    /** The rows sorted within their groups, in batches of any size that each hold only whole groups. */
    public static Flow wholeGroups(Flow input, List<Column> groups, List<SortKey> keys, Profile profile) {
        return new Sort(input.context(), input.layout(), groupsFirst(groups, keys), groups.size(), null, true, profile)
                .connect(profile, input);
    }

    /**
     * As {@link #wholeGroups}, unless a group is too large for memory. The flow is then empty, and all its rows have gone to
     * {@code overflow}, in order.
     *
     * @param workBytes what the flow's reader needs for each row of a batch
     */
    public static Flow wholeGroupsOr(
            Sink overflow, Flow input, List<Column> groups, List<SortKey> keys, long workBytes, Profile profile) {
        return new Sort(input.context(), input.layout(), groupsFirst(groups, keys), groups.size(), null, true, profile)
                .connect(profile, input, overflow, workBytes);
    }

    public static Flow plan(Plan.GroupLimit plan, Flow input) {
        return new Sort(
                        input.context(),
                        input.layout(),
                        groupsFirst(plan.groups(), plan.keys()),
                        plan.groups().size(),
                        plan,
                        false,
                        input.context().profile(plan))
                .connect(input.context().profile(plan), input);
    }

    /** A sort that another operator {@link #writer writes} and {@link #read reads}. It ends when {@code owner} is closed. */
    static Sort within(
            Reservation owner, QueryContext context, List<Column> layout, List<SortKey> keys, Profile profile) {
        Sort sort = new Sort(context, layout, keys, keys.size(), null, false, profile);
        owner.onClose(sort.memory::close);
        return sort;
    }

    Sink.Writer writer() {
        return new RunWriter();
    }

    /** The sorted rows, once all writers have finished. */
    Source read() {
        return merge(splitters, false);
    }

    private static List<SortKey> groupsFirst(List<Column> groups, List<SortKey> keys) {
        return Stream.concat(groups.stream().map(SortKey::ascending), keys.stream())
                .toList();
    }

    private Flow connect(Profile profile, Flow input) {
        input.into(profile, RunWriter::new);
        return Flow.from(context, profile, Source.later(() -> merge(splitters, wholeRanges)), layout)
                .holding(memory);
    }

    private Flow connect(Profile profile, Flow input, Sink overflow, long workBytes) {
        input.into(profile, RunWriter::new);
        AtomicReference<@Nullable Source> whole = new AtomicReference<>();
        Source cut = Source.later(() -> {
            Source groups = merge(splitters, true);
            if (largestRangeFits(workBytes)) {
                whole.set(groups);
                return null;
            }
            return merge(anywhere, false);
        });
        Flow.from(context, profile, cut, layout).into(profile, overflow);
        context.addStep(profile, () -> {
            if (whole.get() == null) {
                memory.close();
            }
        });
        return Flow.from(context, profile, Source.later(whole::get), layout).holding(memory);
    }

    /** A range is in memory twice while it is merged, and each thread has one. */
    private boolean largestRangeFits(long workBytes) {
        long rowBytes = hasSpilled ? rowWidth : SORTER_BYTES + memory.held() / Math.max(splitters.allRows(), 1);
        long rows = Math.min(splitters.largestRange() * context.options().threads(), splitters.allRows());
        return !spill.isNeededFor(memory.held()
                + rows * (2 * rowBytes + workBytes)
                + 2 * splitters.stringBytes(context.options().threads()));
    }

    private Source merge(Splitters cuts, boolean whole) {
        boolean copiesStrings = hasSpilled && layouts.contains(Layout.VIEW);
        // Other queries may have come since the workspace was fixed.
        long room = Math.min(workspace(), spill.roomPerThread() / 2);
        long rows = !hasSpilled
                ? rowsIn(room / 2, rowWidth, RANGE_ROWS)
                : Math.clamp(
                        (copiesStrings ? room / 6 : room / 3) / rowWidth,
                        1,
                        context.options().forceSpilling() ? LEAST_ROWS : RUN_ROWS);
        return new Merge(cuts, whole, cuts.choose(runs, rows, copiesStrings ? room / 5 : 0));
    }

    /** Drops the rows whose memory has been freed, since the query's steps keep this sort reachable until the query ends. */
    private void forget() {
        buffers.clear();
        runs.clear();
    }

    private String owner() {
        return wholeRanges ? "a window's partition" : "a sort";
    }

    private synchronized long workspace() {
        if (workspace == 0) {
            workspace = spill.roomPerThread() / 2;
        }
        return workspace;
    }

    private synchronized void add(SortedRun run) {
        runs.add(run);
        hasSpilled |= run instanceof SpilledRun;
    }

    /**
     * A spilled run keeps the first key of one block in this many. It doubles whenever the kept keys have taken another {@code 1
     * / INDEX_SHARE} of the memory limit.
     */
    private int keyStep() {
        long shares = indexBytes.get() / Math.max(context.budget().limit() / INDEX_SHARE, 1);
        return 1 << Math.min(shares, MOST_DOUBLINGS);
    }

    private int rowsIn(long bytes, long rowBytes, int most) {
        return Math.clamp(bytes / rowBytes, Math.clamp(BatchSizes.bytes(context) / rowBytes, 1, LEAST_ROWS), most);
    }

    private Chunk gathered(Chunk chunk, int[] order, int count, BufferList strings, Reservation from) {
        Chunk sorted = new Chunk(layouts, count, new StringHeap(strings, from::bytes), from);
        sorted.gather(chunk, order, count);
        chunk.free();
        return sorted;
    }

    private final class RunWriter implements Sink.Writer {
        private final ChunkSorter sorter = new ChunkSorter(keys, layout, groupLimit);
        private final ChunkCollector inMemory =
                new ChunkCollector(layouts, rowsIn(workspace() / 2, rowWidth, RUN_ROWS), buffers, memory, this::keep);

        private final Reservation pending = context.reserve(MemoryTag.ORDER_BY, owner());
        private boolean spills;
        private @Nullable Chunk chunk;

        @Override
        public void accept(Batch batch) {
            if (!spills) {
                inMemory.accept(batch);
                spills = spill.isNeededFor(
                        memory.held(), room() * context.options().threads());
                if (spills) {
                    inMemory.finish();
                }
                return;
            }
            for (int done = 0; done < batch.size(); ) {
                Chunk open = chunk != null ? chunk : newChunk();
                chunk = open;
                int count = Math.min(open.room(), batch.size() - done);
                open.append(batch, done, count);
                done += count;
                if (open.room() == 0 || spill.isNeededFor(pending.held(), room())) {
                    writeChunk();
                }
            }
        }

        @Override
        public void finish() {
            inMemory.finish();
            writeChunk();
        }

        /** The workspace, or less if the operators below have since taken more, as a scan of large pages does. */
        private long room() {
            int threads = context.options().threads();
            return Math.min(workspace(), spill.room(pending.held() * threads) / threads / 2);
        }

        private void keep(Chunk full) {
            int count = sorter.sort(full, false);
            add(new SortedRun.InMemory(gathered(full, sorter.order(), count, buffers, memory)));
        }

        /** Half of the workspace is left for strings, if there are any. */
        private Chunk newChunk() {
            int rows = rowsIn(layouts.contains(Layout.VIEW) ? room() / 2 : room(), rowWidth, 4 * RUN_ROWS);
            return new Chunk(
                    layouts,
                    context.options().forceSpilling() ? LEAST_ROWS : rows,
                    new StringHeap(new BufferList(), pending::bytes),
                    pending);
        }

        private void writeChunk() {
            if (chunk != null) {
                long rowBytes = rowWidth + stringBytes(chunk) / chunk.size();
                int count = sorter.sort(chunk, false);
                int blockRows = Math.clamp(
                        Math.max(chunk.size() / BLOCKS_PER_RUN, LEAST_BLOCK_BYTES / rowBytes), 1, MOST_BLOCK_ROWS);
                int step = keyStep();
                SpilledRun.Shape shape =
                        new SpilledRun.Shape(layouts, blockRows, rowBytes, step, staggers.nextInt(blockRows * step));
                Batch rows = chunk.batch();
                SpilledRun run = Scratch.briefly(
                        () -> new SpilledRun(rows, sorter.order(), count, shape, anywhere, spill, pending));
                chunk = null;
                pending.close();
                memory.grow(run.retainedBytes());
                indexBytes.addAndGet(run.retainedBytes());
                add(run);
            }
        }

        private long stringBytes(Chunk rows) {
            long bytes = 0;
            for (int column = 0; column < layouts.size(); column++) {
                if (rows.column(column) instanceof ViewVector views) {
                    for (int row = 0; row < rows.size(); row++) {
                        bytes += views.isNull(row) ? 0 : Views.length(views.head(row));
                    }
                }
            }
            return bytes;
        }
    }

    private final class Merge implements Source {
        private final Splitters cuts;
        private final boolean inOneBatch;
        private final int ranges;

        Merge(Splitters cuts, boolean inOneBatch, int ranges) {
            this.cuts = cuts;
            this.inOneBatch = inOneBatch;
            this.ranges = ranges;
        }

        @Override
        public int morsels() {
            return ranges;
        }

        @Override
        public Reader open() {
            return new RangeReader(cuts, inOneBatch);
        }
    }

    private final class RangeReader implements Source.Reader {
        private final ChunkSorter sorter = new ChunkSorter(keys, layout, groupLimit);
        private final OrderedRows rows = new OrderedRows(layout.size(), BatchSizes.rows(context, layout));
        private final BlockReader blocks = new BlockReader(layouts);
        private final Reservation held = context.reserve(MemoryTag.ORDER_BY, owner());
        private final Splitters cuts;
        private final boolean inOneBatch;
        private @Nullable Batch whole;

        RangeReader(Splitters cuts, boolean inOneBatch) {
            this.cuts = cuts;
            this.inOneBatch = inOneBatch;
        }

        @Override
        public void start(int morsel) {
            close();
            // Strings stay where they are if all are in memory, and are otherwise copied and go with the range.
            BufferList strings = hasSpilled ? new BufferList() : buffers;
            List<SortedRun.Index> indexes = IntStream.range(0, runs.size())
                    .mapToObj(run -> runs.get(run).locate(run, morsel, cuts))
                    .toList();
            long most = indexes.stream().mapToLong(SortedRun.Index::mostRows).sum();
            long least = indexes.stream().mapToLong(SortedRun.Index::leastRows).sum();
            StringHeap heap = new StringHeap(strings, held::bytes);
            // With many runs, the blocks at a range's ends hold mostly rows of other ranges.
            Chunk merged =
                    new Chunk(layouts, Math.toIntExact(Math.min(most, least + workspace() / 2 / rowWidth)), heap, held);
            for (int run = 0; run < runs.size(); run++) {
                merged = withRoom(merged, indexes.get(run).mostRows(), heap);
                runs.get(run).appendRange(run, morsel, cuts, indexes.get(run), merged, blocks);
            }
            int count = sorter.sort(merged, true);
            if (inOneBatch) {
                whole = gathered(merged, sorter.order(), count, strings, held).batch();
            } else {
                rows.start(merged.batch(), sorter.order(), 0, count);
            }
        }

        private Chunk withRoom(Chunk chunk, int more, StringHeap heap) {
            if (chunk.room() >= more) {
                return chunk;
            }
            Chunk larger = new Chunk(layouts, Math.toIntExact(chunk.size() * 5L / 4 + more), heap, held);
            larger.append(chunk.batch(), 0, chunk.size());
            chunk.free();
            return larger;
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = inOneBatch ? whole : rows.next();
            whole = null;
            return batch;
        }

        @Override
        public void close() {
            held.close();
        }
    }
}
