package dev.basalt.engine.execute.window.range;

import dev.basalt.engine.execute.collect.CollectedRows;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.spill.Spill;
import dev.basalt.engine.execute.window.WindowResults;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window over sorted rows that need not fit in memory. The rows are cut into cells of about equal bytes, and a few cells
 * make a range. A thread computes one range at a time. It also loads the cells on either side that the range's frames need, which
 * {@link MarginCheck} decides. For unbounded frames, a first pass stores counts and partial aggregates of the rows further out in a
 * {@link Carry}.
 */
public final class RangedWindow implements Source {
    private static final int CELLS = 8;
    private static final int MOST_CELL_ROWS = 1 << 16;

    /** A range of this shape stays in a core's cache. */
    private static final int QUICK_CELLS = 16;

    private static final int QUICK_CELL_ROWS = 1 << 11;

    /** All threads' ranges take this part of the room, which leaves some for their margins and for the next operator. */
    private static final int ROOM_SHARE = 3;

    private static final int LEAST_BYTES = 1 << 18;

    /** Forced spilling makes up to so many ranges. */
    private static final int FORCED_RANGES = 32;

    private final Plan.Window plan;
    private final CollectedRows rows;
    private final Supplier<WindowResults> newResults;
    private final QueryContext context;
    private final Reservation memory;
    private final List<Carry<?>> carries = new ArrayList<>();
    private List<CarriedCall> calls = List.of();
    private long total;

    /** The first row of each cell, and then the end. */
    private long[] cuts = {0};

    private int cellsPerRange = CELLS;
    private int cells;

    public RangedWindow(
            Plan.Window plan,
            CollectedRows rows,
            Supplier<WindowResults> newResults,
            QueryContext context,
            Reservation memory) {
        this.plan = plan;
        this.rows = rows;
        this.newResults = newResults;
        this.context = context;
        this.memory = memory;
    }

    /** Whether no call needs all of its partition at hand. */
    public static boolean canCompute(Plan.Window plan) {
        return plan.calls().stream().allMatch(call -> CarriedAggregate.canCarry(call) || MarginCheck.isBounded(call));
    }

    /** Whether ranges are quicker even where all rows fit in memory: the threads share them, and they need only narrow margins. */
    public static boolean isQuicker(Plan.Window plan, long rows) {
        return rows > 2L * QUICK_CELLS * QUICK_CELL_ROWS
                && plan.calls().stream().allMatch(call -> MarginCheck.staysWithin(call, QUICK_CELL_ROWS - 1));
    }

    /** Sizes the cells, once all rows are collected, and returns how many ranges are to be surveyed. */
    public int cut(Profile profile) {
        total = rows.rows();
        if (context.options().forceSpilling()) {
            cellsPerRange = 2;
            cuts = rows.cuts(Long.MAX_VALUE, 1, Math.clamp(total / cellsPerRange / FORCED_RANGES, 1, MOST_CELL_ROWS));
        } else {
            long room = (new Spill(context, memory, profile).room() - memory.held())
                    / context.options().threads();

            long rangeBytes = Math.max(room / ROOM_SHARE, LEAST_BYTES);
            boolean isQuick = isQuicker(plan, total);
            int most = isQuick ? QUICK_CELLS : CELLS;
            cuts = rows.cuts(
                    rangeBytes / most, WindowResults.workBytes(plan), isQuick ? QUICK_CELL_ROWS : MOST_CELL_ROWS);
            // A row that is larger than a cell is a cell of its own.
            cellsPerRange = Math.clamp(rangeBytes / Math.max(rows.largestRowBytes(), 1), 1, most);
        }
        cells = cuts.length - 1;
        Carry.Maker maker = new Carry.Maker(cells, memory, carries::add);
        calls = plan.calls().stream().map(call -> CarriedCall.of(call, maker)).toList();
        profile.note(() -> "in " + morsels() + " ranges");
        return carries.isEmpty() ? 0 : morsels();
    }

    /** One thread's worker for the first pass. It loads a row more on each side, to see whether runs go on there. */
    public IntConsumer newSurveyor() {
        WindowResults results = newResults.get();
        CollectedRows.Cursor cursor = rows.cursor();
        return range -> {
            int first = range * cellsPerRange;
            int end = Math.min(cells, first + cellsPerRange);
            long from = Math.max(rowAt(first) - 1, 0);
            results.load(cursor, from, Math.min(rowAt(end) + 1, total));
            for (int cell = first; cell < end; cell++) {
                try (WindowWorkArea space = results.newWorkspace()) {
                    for (Carry<?> carry : carries) {
                        int number = cell;
                        Scratch.runBriefly(() -> carry.survey(
                                number, space, (int) (rowAt(number) - from), (int) (rowAt(number + 1) - from)));
                    }
                }
            }
            results.memory.close();
        };
    }

    public void finishSurvey() {
        carries.forEach(Carry::accumulate);
    }

    @Override
    public int morsels() {
        return Math.ceilDiv(cells, cellsPerRange);
    }

    @Override
    public Reader open() {
        return new RangeReader();
    }

    private long rowAt(int cut) {
        return cuts[Math.min(cut, cells)];
    }

    private final class RangeReader implements Reader {
        private final WindowResults results = newResults.get();
        private final WindowResults.Slices slices = results.slices();
        private final CollectedRows.Cursor cursor = rows.cursor();

        /** The margins, in cells. What one range needed is the first guess for the next. */
        private int before;

        private int after;

        @Override
        public void start(int range) {
            int first = range * cellsPerRange;
            int end = Math.min(cells, first + cellsPerRange);
            LoadedRange span;
            do {
                int low = Math.max(first - before, 0);
                int high = end + Math.min(after, cells - end);
                results.load(cursor, rowAt(low), rowAt(high));
                span = new LoadedRange(low, high, (int) (rowAt(first) - rowAt(low)), (int) (rowAt(end) - rowAt(low)));
            } while (widen(span));
            for (int call = 0; call < calls.size(); call++) {
                if (results.grows(call)) {
                    results.startGrowing(call, span.from(), span.to());
                    continue;
                }
                try (WindowWorkArea space = results.newWorkspace()) {
                    CarriedCall carried = calls.get(call);
                    LoadedRange loaded = span;
                    results.set(plan.calls().get(call), Scratch.briefly(() -> carried.compute(space, loaded)));
                }
            }
            slices.start(span.from(), span.to());
        }

        /** Widens the margins that the loaded rows reach beyond, and tells whether there are any. */
        private boolean widen(LoadedRange span) {
            MarginCheck reach = new MarginCheck(span);
            for (WindowCall call : plan.calls()) {
                try (WindowWorkArea space = results.newWorkspace()) {
                    Scratch.runBriefly(() -> reach.add(call, space));
                }
            }
            boolean earlier = reach.earlier() && span.firstCell() > 0;
            boolean later = reach.later() && span.endCell() < cells;
            before = earlier ? wider(before) : before;
            after = later ? wider(after) : after;
            return earlier || later;
        }

        private int wider(int margin) {
            return margin + margin / 2 + 1;
        }

        @Override
        public @Nullable Batch next() {
            return slices.next();
        }

        @Override
        public void close() {
            results.memory.close();
        }
    }
}
