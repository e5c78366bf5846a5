package dev.basalt.engine.execute.window;

import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.Flow;
import dev.basalt.engine.execute.pipeline.OrderedOperator;
import dev.basalt.engine.execute.pipeline.Profile;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.execute.window.range.CarriedAggregate;
import dev.basalt.engine.execute.window.range.CarriedCall;
import dev.basalt.engine.execute.window.range.Carry;
import dev.basalt.engine.execute.window.range.LoadedRange;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window over rows in the order of the input, as they go by. It keeps only the rows that the frames and offsets
 * reach, and a {@link Carry} of those before them. Rows whose results need later rows wait for those, or for the end.
 */
final class StreamingWindow implements OrderedOperator, Source {
    /**
     * The largest offset, in rows, of a call that can stream. With a larger one the window collects all rows, which can then
     * spill.
     */
    private static final long FURTHEST = 1 << 16;

    /** The same for a {@link GrowingResult}, which is computed for a whole batch here, and is about so many times its size. */
    private static final int FURTHEST_GROWING = 8;

    private final Plan.Window plan;

    private final int[] inputIndexes;
    private final Margins margins;
    private final boolean onlyNumbers;

    private final Reservation memory;
    private final WindowResults results;
    private final List<Carry<?>> carries = new ArrayList<>();
    private final List<CarriedCall> calls;

    /** The first {@link #done} of these rows have been given out, and are kept for the rows after them to see. */
    private final List<Batch> kept = new ArrayList<>();

    private int keptRows;
    private long keptBytes;
    private long givenBytes;
    private int done;
    private long rowsGiven;

    /** How many rows before and after its own a row's results depend on, apart from what is carried. */
    private record Margins(int before, int after) {
        static final Margins NONE = new Margins(0, 0);

        static Optional<Margins> of(WindowCall call) {
            if (call.distinct() || !call.order().isEmpty()) {
                return Optional.empty();
            }
            return switch (call.function()) {
                // Without an order all rows are peers, so the ranks are the same in any part of them.
                case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> Optional.of(NONE);
                case LAG, LEAD ->
                    call.ignoreNulls()
                            ? Optional.empty()
                            : reaching(call.arguments().get(1), call.function() == WindowFunction.LAG);
                case FIRST_VALUE, LAST_VALUE, NTH_VALUE, AGGREGATE -> ofFrame(call);
                case NTILE, FILL -> Optional.empty();
            };
        }

        private static Optional<Margins> ofFrame(WindowCall call) {
            Frame frame = call.frame();
            boolean carried = frame.start().side() == Frame.Side.UNBOUNDED;
            if (frame.unit() != Frame.Unit.ROWS
                    || frame.end().side() == Frame.Side.UNBOUNDED
                    || frame.exclusion() == Frame.Exclusion.GROUP
                    || frame.exclusion() == Frame.Exclusion.TIES
                    || (carried && !CarriedAggregate.canCarry(call))) {
                return Optional.empty();
            }
            return ofEdge(frame.start())
                    .flatMap(start -> ofEdge(frame.end()).map(start::and))
                    .filter(margins -> margins.before + margins.after <= FURTHEST_GROWING || !GrowingResult.isOf(call));
        }

        private static Optional<Margins> ofEdge(Frame.Edge edge) {
            return edge.value() == null
                    ? Optional.of(NONE)
                    : reaching(edge.value(), edge.side() == Frame.Side.PRECEDING);
        }

        private static Optional<Margins> reaching(Expression distance, boolean backwards) {
            if (!(distance instanceof Expression.Constant(Value value))
                    || value.isNull()
                    || value.bits() > FURTHEST
                    || value.bits() < -FURTHEST) {
                return Optional.empty();
            }
            int ahead = (int) (backwards ? -value.bits() : value.bits());
            return Optional.of(new Margins(Math.max(-ahead, 0), Math.max(ahead, 0)));
        }

        Margins and(Margins other) {
            return new Margins(Math.max(before, other.before), Math.max(after, other.after));
        }
    }

    private StreamingWindow(Plan.Window plan, Flow input, List<Column> output) {
        this.plan = plan;

        this.inputIndexes = input.indexes(output);
        this.margins = plan.calls().stream()
                .map(call -> Margins.of(call).orElseThrow())
                .reduce(Margins.NONE, Margins::and);
        this.memory = input.context().reserve(MemoryTag.WINDOW, "a window");
        this.results = new WindowResults(plan, input.layout(), output, input.context());
        this.onlyNumbers = plan.calls().stream().allMatch(call -> call.function() == WindowFunction.ROW_NUMBER);
        Carry.Maker maker = new Carry.Maker(1, memory, carries::add);
        this.calls = plan.calls().stream()
                .<CarriedCall>map(call -> switch (call.function()) {
                    case ROW_NUMBER -> (space, span) -> numbers(rowsGiven - span.from(), space.size);
                    case FIRST_VALUE, LAST_VALUE, AGGREGATE -> CarriedCall.of(call, maker);
                    default -> (space, span) -> WindowResults.compute(call, space);
                })
                .toList();
    }

    /** The window's output if it can be computed in this way. The plan has only the calls that are in {@code output}. */
    static Optional<Flow> plan(Plan.Window whole, Flow input, List<Column> output, Profile profile) {
        List<WindowCall> calls =
                whole.calls().stream().map(StreamingWindow::withoutUnneededEnd).toList();
        if (!whole.partition().isEmpty()
                || !whole.order().isEmpty()
                || !calls.stream().allMatch(call -> Margins.of(call).isPresent())) {
            return Optional.empty();
        }
        StreamingWindow window =
                new StreamingWindow(new Plan.Window(whole.input(), List.of(), List.of(), calls), input, output);
        profile.note(() -> "streaming");
        return Optional.of(input.thenInOrder(profile, output, "a window", window)
                .followedBy(profile, window)
                .then(profile.timeOnly(), output, () -> new Rebatching(BatchSizes.rows(input.context(), output)))
                .holding(window.memory));
    }

    /** The first value of all rows is that of the rows up to the current one. */
    private static WindowCall withoutUnneededEnd(WindowCall call) {
        if (call.function() != WindowFunction.FIRST_VALUE
                || call.ignoreNulls()
                || !call.order().isEmpty()) {
            return call;
        }
        Frame frame = call.frame();
        boolean reachesAll = frame.end().side() == Frame.Side.UNBOUNDED
                || (frame.unit() != Frame.Unit.ROWS && frame.end().side() == Frame.Side.CURRENT_ROW);
        if (frame.start().side() != Frame.Side.UNBOUNDED
                || !reachesAll
                || frame.exclusion() != Frame.Exclusion.NO_OTHERS) {
            return call;
        }
        Frame running = new Frame(
                Frame.Unit.ROWS, frame.start(), new Frame.Edge(Frame.Side.CURRENT_ROW, null), frame.exclusion(), null);
        return new WindowCall(
                call.output(),
                call.function(),
                null,
                call.arguments(),
                false,
                false,
                call.filter(),
                List.of(),
                running);
    }

    @Override
    public @Nullable Batch apply(Batch input) {
        if (onlyNumbers) {
            return numbered(input);
        }
        // Waiting for as many new rows as the margins have keeps the work for each row constant.
        int fresh = keptRows + input.size() - done - margins.after;
        if (fresh <= margins.before + margins.after) {
            keep(input.copy());
            return null;
        }
        kept.add(input);
        keptRows += input.size();
        return compute(keptRows - margins.after);
    }

    private Batch numbered(Batch input) {
        FlatVector numbers = numbers(rowsGiven, input.size());
        rowsGiven += input.size();
        Vector[] columns = new Vector[inputIndexes.length];
        Arrays.setAll(columns, index -> inputIndexes[index] < 0 ? numbers : input.column(inputIndexes[index]));
        return new Batch(columns, input.size());
    }

    private static FlatVector numbers(long before, int count) {
        long[] numbers = new long[count];
        for (int row = 0; row < count; row++) {
            numbers[row] = before + row + 1;
        }
        return new LongVector(numbers);
    }

    private void keep(Batch rows) {
        memory.grow(rows.retainedBytes());
        keptBytes += rows.retainedBytes();
        kept.add(rows);
        keptRows += rows.size();
    }

    /** Gives the rows that are not yet done, up to {@code end}, and drops those that no later row reaches. */
    private Batch compute(int end) {
        return Scratch.briefly(() -> computeUpTo(end));
    }

    private Batch computeUpTo(int end) {
        Batch rows = results.load(kept, keptRows);
        LoadedRange span = new LoadedRange(0, 1, done, end);
        for (int call = 0; call < calls.size(); call++) {
            try (WindowWorkArea space = results.newWorkspace()) {
                results.set(plan.calls().get(call), calls.get(call).compute(space, span));
            }
        }
        Batch given = results.copy(done, end - done);
        rowsGiven += given.size();
        memory.shrink(givenBytes);
        givenBytes = 0;
        memory.grow(given.retainedBytes());
        givenBytes = given.retainedBytes();
        int dropped = Math.max(end - margins.before, 0);
        if (dropped > 0) {
            try (WindowWorkArea space = results.newWorkspace()) {
                carries.forEach(carry -> carry.advance(space, dropped));
            }
        }
        kept.clear();
        memory.shrink(keptBytes);
        keptBytes = 0;
        keptRows = 0;
        done = end - dropped;
        if (dropped < rows.size()) {
            keep(rows.copy(dropped, rows.size() - dropped));
        }
        results.memory.close();
        return given;
    }

    /** The rows that still wait at the end of the input. */
    @Override
    public int morsels() {
        return keptRows > done ? 1 : 0;
    }

    @Override
    public Reader open() {
        return new Reader() {
            private @Nullable Batch rest;

            @Override
            public void start(int morsel) {
                rest = compute(keptRows);
            }

            @Override
            public @Nullable Batch next() {
                Batch batch = rest;
                rest = null;
                return batch;
            }
        };
    }
}
