package dev.basalt.engine.execute.window;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.collect.CollectedRows;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.execute.window.aggregate.FramedAggregate;
import dev.basalt.engine.execute.window.frame.Partitions;
import dev.basalt.engine.execute.window.frame.RunBoundaries;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.execute.window.function.Interpolation;
import dev.basalt.engine.execute.window.function.RankingFunctions;
import dev.basalt.engine.execute.window.function.ValueFunctions;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.StringHeap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some sorted rows, and the window's output columns for them. One thread loads the rows, and any compute a call each. */
public final class WindowResults {
    /** About what a row takes in {@link Partitions}, and in the frames, states and result of a call. */
    private static final int RUN_BYTES = 16;

    private static final int CALL_BYTES = 64;

    /** Growing results are computed at once while they fit this share of a thread's part of the limit. */
    private static final int GROWING_SHARE = 8;

    public final Reservation memory;
    final List<WindowCall> calls;
    private final Plan.Window plan;
    private final List<Column> layout;
    private final List<Column> output;
    private final QueryContext context;
    private final RunBoundaries partitionKeys;
    private final RunBoundaries orderKeys;
    private final Batch columns;
    private final boolean[] grows;
    private final List<GrowingResult> unfinished = new CopyOnWriteArrayList<>();
    private @Nullable Partitions partitions;

    /** The plan has only the calls whose columns are in {@code output}. */
    WindowResults(Plan.Window plan, List<Column> layout, List<Column> output, QueryContext context) {
        this.plan = plan;
        this.calls = plan.calls();
        this.layout = layout;
        this.output = output;
        this.context = context;
        this.memory = context.reserve(MemoryTag.WINDOW, "a window");
        this.partitionKeys = new RunBoundaries(plan.partition(), layout, context);
        this.orderKeys =
                new RunBoundaries(plan.order().stream().map(SortKey::column).toList(), layout, context);
        this.columns = new Batch(output.size());
        this.grows = new boolean[calls.size()];
        for (int call = 0; call < grows.length; call++) {
            grows[call] = GrowingResult.isOf(calls.get(call));
        }
    }

    /** About how many bytes it takes to compute the calls for one row, beside the row. */
    public static long workBytes(Plan.Window plan) {
        return RUN_BYTES + (long) CALL_BYTES * plan.calls().size();
    }

    /** Loads a copy of the collected rows from {@code from} up to {@code to}, in place of those before. */
    public void load(CollectedRows.Cursor rows, long from, long to) {
        Chunk copy = newChunk(to - from);
        rows.start(from, to);
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            TaskContext.checkpoint();
            copy.append(batch, 0, batch.size());
        }
        load(copy.batch());
    }

    /** Loads a copy of batches that have so many rows, in place of those before, and returns it. */
    Batch load(List<Batch> batches, int rows) {
        Chunk copy = newChunk(rows);
        batches.forEach(batch -> copy.append(batch, 0, batch.size()));
        load(copy.batch());
        return copy.batch();
    }

    private Chunk newChunk(long rows) {
        memory.close();
        BufferList strings = new BufferList();
        memory.onClose(strings::clear);
        return new Chunk(
                Column.layouts(layout), Partitions.requireFew(rows), new StringHeap(strings, memory::bytes), memory);
    }

    void load(Batch rows) {
        unfinished.clear();
        columns.setSize(rows.size());
        for (int ordinal = 0; ordinal < output.size(); ordinal++) {
            int source = layout.indexOf(output.get(ordinal));
            if (source >= 0) {
                columns.setColumn(ordinal, rows.column(source));
            }
        }
        partitions =
                rows.size() == 0 ? null : Partitions.find(rows, layout, plan.order(), partitionKeys, orderKeys, memory);
    }

    int size() {
        return columns.size();
    }

    /** A workspace over the loaded rows, of which there must be some. */
    public WindowWorkArea newWorkspace() {
        return new WindowWorkArea(Objects.requireNonNull(partitions), context, memory);
    }

    /** Computes a call for loaded rows that are whole partitions. */
    void compute(int call) {
        if (grows[call]) {
            startGrowing(call, 0, size());
            return;
        }
        try (WindowWorkArea space = newWorkspace()) {
            set(calls.get(call), Scratch.briefly(() -> compute(calls.get(call), space)));
        }
    }

    /** Whether the call has a {@link GrowingResult}. */
    public boolean grows(int call) {
        return grows[call];
    }

    /** Computes such a call for as many of these rows as fit, and leaves the others to the {@link Slices}. */
    public void startGrowing(int call, int from, int to) {
        WindowWorkArea space = newWorkspace();
        memory.onClose(space::close);
        long room = context.budget().limit() / context.options().threads() / GROWING_SHARE;
        Scratch.runBriefly(() -> {
            GrowingResult result = FramedAggregate.inPieces(calls.get(call), space);
            result.start(from, to, room / calls.size());
            set(calls.get(call), result.values);
            if (result.end() < to) {
                unfinished.add(result);
            } else {
                space.close();
            }
        });
    }

    /** Whether all results are there. If not, one thread must read the rows, in order. */
    boolean isComplete() {
        return unfinished.isEmpty();
    }

    public static FlatVector compute(WindowCall call, WindowWorkArea space) {
        if (call.function() == WindowFunction.AGGREGATE) {
            return FramedAggregate.compute(call, space);
        }
        if (call.function() == WindowFunction.FILL) {
            return Interpolation.compute(call, space);
        }
        return call.function().picksValue()
                ? ValueFunctions.compute(call, space)
                : RankingFunctions.compute(call, space, RankingFunctions.Outside.NOTHING);
    }

    public void set(WindowCall call, FlatVector result) {
        columns.setColumn(output.indexOf(call.output()), result);
    }

    /** Some rows of the output, as a copy that owns its memory. */
    Batch copy(int from, int count) {
        return columns.copy(from, count);
    }

    public Slices slices() {
        return new Slices();
    }

    /** Gives one thread a range of the output in small batches. */
    public final class Slices {
        private final Subset subset =
                new Subset(IntStream.range(0, output.size()).toArray());
        private final int[] rows = new int[BatchSizes.rows(context, output)];
        private int position;
        private int end;

        public void start(int from, int to) {
            position = from;
            end = to;
        }

        public @Nullable Batch next() {
            int count = Math.min(rows.length, end - position);
            for (int index = 0; index < unfinished.size() && count > 0; index++) {
                GrowingResult result = unfinished.get(index);
                if (result.end() == position) {
                    Scratch.runBriefly(() -> result.advance(end, BatchSizes.bytes(context) / unfinished.size()));
                }
                count = Math.min(count, result.end() - position);
            }
            Selections.ascending(rows, position, count);
            position += count;
            return count == 0 ? null : subset.of(columns, rows, count);
        }
    }
}
