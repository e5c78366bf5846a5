package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.spill.Extent;
import dev.basalt.engine.execute.spill.SpillReader;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.States;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Merges one partition at a time in a table that it reuses, and gives the groups while they are still in the cache. */
final class GroupReader implements Source.Reader {
    /** The most groups that the index is sized for beforehand; repeated keys may leave far fewer than there are rows. */
    private static final int PRESIZED_GROUPS = 1 << 16;

    private static final int KEYS_PER_COPY = 1 << 11;

    private final Grouping grouping;
    private final StringHeap heap;
    private final GroupTable table;
    private final KeyDecoder[] decoders;
    private final Accumulator[] accumulators;
    private final FlatVector[] results;
    private final Batch output;
    private final int batchRows;

    /** Where in a row the states have views, if a result may be a copy of their bytes. */
    private final int[] stateViews;

    private int[] addresses = {};
    private int[] sources = {};

    /** The morsel's groups, if they were finished already. Otherwise the table has them. */
    private @Nullable KeyRows sortedPage;

    private int emitted;
    private List<Extent> extents = List.of();
    private int pass;
    private int passes;
    private @Nullable SpillReader spilled;
    private @Nullable GroupColumns columns;

    GroupReader(Grouping grouping) {
        this.grouping = grouping;
        this.heap = grouping.newHeap();
        this.table = new GroupTable(
                grouping.layout,
                grouping.stride,
                grouping.directTables().isEmpty() ? GroupTable.HASHED : Grouping.RANGE_BITS,
                heap,
                grouping.memory);
        this.decoders = grouping.layout.parts.stream()
                .map(part -> new KeyDecoder(part, grouping.buffers))
                .toArray(KeyDecoder[]::new);
        this.accumulators = grouping.newAccumulators();
        this.results = grouping.calls.stream()
                .map(call -> FlatVector.create(call.output().type()))
                .toArray(FlatVector[]::new);
        this.output = new Batch(decoders.length + results.length);
        this.batchRows = BatchSizes.rowsOfWidth(grouping.context, (long) grouping.stride * Long.BYTES);
        this.stateViews = IntStream.range(0, results.length)
                .filter(call -> results[call] instanceof ViewVector)
                .flatMap(this::viewsOf)
                .toArray();
    }

    @Override
    public void start(int morsel) {
        heap.release(grouping.memory::free);
        freeSortedPage();
        sortedPage = grouping.sortedPage(morsel);
        emitted = 0;
        if (sortedPage != null) {
            return;
        }
        if (grouping.hasSpilled()) {
            startSpilled(morsel);
            return;
        }
        if (!grouping.directTables().isEmpty()) {
            mergeRange(morsel << Grouping.RANGE_BITS);
            return;
        }
        List<KeyRows> pages = grouping.pages(morsel);
        table.clear((int) Math.min(pages.stream().mapToLong(KeyRows::count).sum(), PRESIZED_GROUPS));
        for (KeyRows page : pages) {
            TaskContext.checkpoint();
            merge(page);
            grouping.memory.free(page.words());
        }
    }

    @Override
    public @Nullable Batch next() {
        while (emitted == table.groups() && pass + 1 < passes) {
            mergePass(pass + 1);
        }
        KeyRows groups = sortedPage == null ? table.contents() : sortedPage;
        long[] rows = groups.words();
        int count = rowsThatFit(rows, Math.min(batchRows, groups.count() - emitted));
        if (count == 0) {
            return null;
        }
        addresses = Selections.ensure(addresses, count);
        for (int i = 0; i < count; i++) {
            addresses[i] = (emitted + i) * grouping.stride;
        }
        emitted += count;
        for (int key = 0; key < decoders.length; key++) {
            output.setColumn(key, decoders[key].decode(rows, addresses, count));
        }
        for (int call = 0; call < results.length; call++) {
            results[call].reset(count);
            accumulators[call].finish(new States(rows, addresses, grouping.offsets[call], heap), count, results[call]);
            if (results[call] instanceof ViewVector views) {
                views.clearNulls(count);
            }
            output.setColumn(decoders.length + call, results[call]);
        }
        return output.setSize(count);
    }

    @Override
    public void close() {
        freeSortedPage();
        table.free();
        heap.release(grouping.memory::free);
    }

    private void freeSortedPage() {
        if (sortedPage != null) {
            grouping.memory.free(sortedPage.words());
            sortedPage = null;
        }
    }

    private IntStream viewsOf(int call) {
        IntStream.Builder words = IntStream.builder();
        int word = grouping.offsets[call];
        for (Layout part : accumulators[call].state()) {
            if (part == Layout.VIEW) {
                words.add(word);
            }
            word += part.width() / Long.BYTES;
        }
        return words.build();
    }

    /** How many of the next groups make a batch, going by the size of their states. */
    private int rowsThatFit(long[] rows, int most) {
        if (stateViews.length == 0) {
            return most;
        }
        long room = BatchSizes.bytes(grouping.context);
        int count = 0;
        for (; count < most && room > 0; count++) {
            for (int word : stateViews) {
                room -= Views.length(rows[(emitted + count) * grouping.stride + word]);
            }
        }
        return count;
    }

    private void mergeRange(int first) {
        table.clear(0);
        long[] page = grouping.memory.longs((long) KEYS_PER_COPY * grouping.stride);
        for (GroupTable own : grouping.directTables()) {
            for (int from = first; from < first + (1 << Grouping.RANGE_BITS); from += KEYS_PER_COPY) {
                TaskContext.checkpoint();
                sources = Selections.ensure(sources, KEYS_PER_COPY);
                merge(new KeyRows(
                        page, grouping.stride, own.copyRange(from, from + KEYS_PER_COPY, sources, page), null));
            }
        }
        grouping.memory.free(page);
    }

    /** A partition that might not fit is merged in passes, each of which takes the groups of some hashes. */
    private void startSpilled(int morsel) {
        extents = grouping.extents(morsel);
        long bytes = extents.stream()
                .mapToLong(extent -> extent.size() + extent.rows() * (3L * grouping.stride + 4) * Long.BYTES)
                .sum();
        passes = (int) Math.ceilDiv(bytes + 1, grouping.spill.roomPerThread());
        mergePass(0);
    }

    private void mergePass(int next) {
        if (spilled == null || columns == null) {
            spilled = new SpillReader(grouping.spill, grouping.rowParts, batchRows);
            columns = new GroupColumns(grouping);
        }
        pass = next;
        emitted = 0;
        heap.release(grouping.memory::free);
        table.clear((int) Math.min(extents.stream().mapToLong(Extent::rows).sum() / passes, PRESIZED_GROUPS));
        spilled.start(extents);
        for (Batch batch = spilled.next(); batch != null; batch = spilled.next()) {
            merge(columns.toRows(batch, pass, passes, heap));
        }
    }

    /** A row with a new key is copied whole, so only the others have states to merge. */
    private void merge(KeyRows page) {
        int stride = grouping.stride;
        int known = table.groups();
        addresses = Selections.ensure(addresses, page.count());
        sources = Selections.ensure(sources, page.count());
        table.findOrAdd(page, addresses);
        if (accumulators.length == 0 || table.groups() - known == page.count()) {
            return;
        }
        byte[] isRepeat = table.repeats();
        int repeats = 0;
        for (int i = 0; i < page.count(); i++) {
            addresses[repeats] = addresses[i];
            sources[repeats] = i * stride;
            repeats += isRepeat[i];
        }
        for (int call = 0; call < accumulators.length; call++) {
            int offset = grouping.offsets[call];
            accumulators[call].merge(
                    new States(page.words(), sources, offset, heap),
                    repeats,
                    new States(table.rows(), addresses, offset, heap));
        }
    }
}
