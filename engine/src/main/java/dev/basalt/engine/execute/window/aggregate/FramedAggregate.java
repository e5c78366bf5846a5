package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.execute.window.GrowingResult;
import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.Ranks;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.FrameStatistic;
import dev.basalt.engine.function.OrderStatistic;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over each row's frame. It takes the first way that applies:
 *
 * <ol>
 *   <li>a state per partition, where the frame is all of it;
 *   <li>{@link QuantileAggregate}, for quantiles;
 *   <li>{@link IncrementalAggregate}, for what follows from the values in order, such as the mode;
 *   <li>{@link RecomputedAggregate}, for results that grow with their rows;
 *   <li>{@link SortedAggregate}, for DISTINCT and ORDER BY;
 *   <li>a state per row, each with the one before added to it, where frames start with the partition;
 *   <li>{@link SlidingAggregate}, where frames only move forward;
 *   <li>a {@link SegmentTree}.
 * </ol>
 */
public final class FramedAggregate {
    final WindowCall call;
    final BoundAggregate function;
    final WindowWorkArea space;
    final Vector[] arguments;

    /** The rows that pass the filter, and whose arguments the function sees. */
    final long[] wanted;

    final FlatVector result;
    private final StringHeap heap;

    /** Scratch for one step's rows and states. */
    final int[] rows = new int[WindowWorkArea.STEP];

    final int[] states = new int[WindowWorkArea.STEP];

    private FramedAggregate(WindowCall call, WindowWorkArea space) {
        this.call = call;
        this.function = Objects.requireNonNull(call.aggregate());
        this.space = space;
        this.arguments = call.arguments().stream().map(space::vector).toArray(Vector[]::new);
        this.wanted = space.wanted(function.has(Trait.SEES_NULLS) ? List.of() : call.arguments(), call.filter());
        this.heap = space.newHeap();
        this.result = space.newResult(call.output().type(), heap);
    }

    public static FlatVector compute(WindowCall call, WindowWorkArea space) {
        FramedAggregate aggregate = new FramedAggregate(call, space);
        boolean sorted = call.distinct() || !call.order().isEmpty();
        if (call.frame().equals(Frame.PARTITION) && !sorted) {
            return aggregate.perPartition();
        }
        Frames frames = new Frames(call.frame(), space);
        Accumulator accumulator = aggregate.function.newAccumulator();
        Optional<OrderStatistic> statistic = accumulator.asOrderStatistic();
        if (statistic.isPresent()) {
            return new QuantileAggregate(aggregate, statistic.get(), frames).compute();
        }
        if (accumulator.asFrameStatistic().isPresent() || !accumulator.hasPlainState()) {
            return aggregate.frameByFrame(frames);
        }
        if (sorted) {
            return SortedAggregate.compute(aggregate, frames);
        }
        boolean takesAnyOrder = !aggregate.function.has(Trait.ORDER_SENSITIVE);
        if (takesAnyOrder && call.frame().start().side() == Frame.Side.UNBOUNDED && frames.ranges() == 1) {
            aggregate.running(frames);
        } else if (takesAnyOrder && SlidingAggregate.serves(frames)) {
            new SlidingAggregate(aggregate, frames).compute();
        } else {
            new SegmentTree(aggregate, frames).compute();
        }
        return aggregate.result;
    }

    /** For a call that has a {@link GrowingResult}. Nothing is computed yet. */
    public static GrowingResult inPieces(WindowCall call, WindowWorkArea space) {
        FramedAggregate aggregate = new FramedAggregate(call, space);
        Frames frames = new Frames(call.frame(), space);
        return new GrowingResult((ViewVector) aggregate.result, aggregate.heap, frames, aggregate.writer(frames));
    }

    private IntConsumer writer(Frames frames) {
        Accumulator accumulator = function.newAccumulator();
        Optional<OrderStatistic> picked = accumulator.asOrderStatistic();
        if (picked.isPresent()) {
            return new QuantileAggregate(this, picked.get(), frames)::write;
        }
        Optional<FrameStatistic> tracked = accumulator.asFrameStatistic();
        return tracked.isPresent()
                ? IncrementalAggregate.writer(this, tracked.get(), frames)
                : new RecomputedAggregate(this, frames)::write;
    }

    private FlatVector frameByFrame(Frames frames) {
        IntConsumer writer = writer(frames);
        int[] order = frames.visitingOrder();
        int[] sources = space.ints();
        for (int i = 0, written = 0; i < space.size; i++) {
            if (i == 0 || !frames.same(order[i], order[i - 1])) {
                written = order[i];
                writer.accept(written);
            }
            sources[order[i]] = written;
        }
        return space.gather(call.output().type(), result, sources);
    }

    StateArray newStates(long count) {
        return new StateArray(function, count, space.scratch);
    }

    /** Adds each wanted row to the state {@code stateOf[row]}, or without that array to the state with the row's own number. */
    void addRows(StateArray array, int @Nullable [] stateOf) {
        addRows(array, stateOf, wanted);
    }

    void addRows(StateArray array, int @Nullable [] stateOf, long[] added) {
        for (int first = 0; first < space.size; first += WindowWorkArea.STEP) {
            space.poll(first);
            int count = 0;
            for (int row = first, end = Math.min(space.size, first + WindowWorkArea.STEP); row < end; row++) {
                rows[count] = row;
                states[count] = stateOf == null ? row : stateOf[row];
                count += Validity.bit(added, row);
            }
            array.update(arguments, rows, states, count);
        }
    }

    /** Numbers the rows in the call's own order. With DISTINCT, equal rows are to take the number of the first. */
    Ranks ranks() {
        return new Ranks(call.order(), call.distinct() ? call.arguments() : List.of(), space);
    }

    private FlatVector perPartition() {
        int partitions = space.partitions.count();
        StateArray array = newStates(partitions);
        addRows(array, space.partitions.ofRow());
        for (int first = 0; first < partitions; first += WindowWorkArea.STEP) {
            int count = Math.min(WindowWorkArea.STEP, partitions - first);
            Selections.ascending(states, first, count);
            result.copy(array.finish(states, count), 0, first, count);
        }
        return space.gather(call.output().type(), result, space.partitions.ofRow());
    }

    private void running(Frames frames) {
        int empty = space.size;
        StateArray array = newStates(empty + 1L);
        addRows(array, null);
        int[] partitionOf = space.partitions.ofRow();
        for (int first = 1; first < space.size; first += WindowWorkArea.STEP) {
            int count = 0;
            for (int row = first, end = Math.min(space.size, first + WindowWorkArea.STEP); row < end; row++) {
                rows[count] = row - 1;
                states[count] = row;
                count += 1 - (partitionOf[row] - partitionOf[row - 1]);
            }
            array.merge(rows, states, count);
        }
        for (int first = 0; first < space.size; first += WindowWorkArea.STEP) {
            space.poll(first);
            int count = Math.min(WindowWorkArea.STEP, space.size - first);
            for (int i = 0; i < count; i++) {
                int end = frames.to[0][first + i];
                states[i] = end == frames.from[0][first + i] ? empty : end - 1;
            }
            result.copy(array.finish(states, count), 0, first, count);
        }
    }
}
