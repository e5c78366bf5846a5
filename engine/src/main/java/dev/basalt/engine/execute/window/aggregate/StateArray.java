package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.function.BoundAggregate;
import dev.basalt.engine.function.States;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.BufferList;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;

/** Numbered states of one aggregate, all empty at first. Each operation takes at most {@link WindowWorkArea#STEP} of them. */
public final class StateArray {
    private final Accumulator accumulator;
    private final long[] words;
    private final int stride;
    private final StringHeap heap;
    private final FlatVector finished;
    private final Gatherer[] gatherers;
    private final FlatVector[] gathered;
    private final int[] sources = new int[WindowWorkArea.STEP];
    private final int[] targets = new int[WindowWorkArea.STEP];
    private final States from;
    private final States into;

    public StateArray(BoundAggregate function, long count, Reservation memory) {
        accumulator = function.newAccumulator();
        stride = accumulator.state().stream().mapToInt(Layout::width).sum() / Long.BYTES;
        words = memory.longs(count * stride);
        Arrays.fill(words, 0, (int) (count * stride), 0);
        heap = new StringHeap(new BufferList(), memory::bytes, memory::free);
        finished = FlatVector.create(function.signature().result());
        gatherers = function.signature().parameters().stream()
                .map(type -> new Gatherer())
                .toArray(Gatherer[]::new);
        gathered = new FlatVector[gatherers.length];
        from = new States(words, sources, 0, heap);
        into = new States(words, targets, 0, heap);
    }

    /** Adds row {@code rows[i]} of the arguments to state {@code states[i]}. */
    public void update(Vector[] arguments, int[] rows, int[] states, int count) {
        if (count > 0) {
            for (int i = 0; i < arguments.length; i++) {
                gathered[i] = gatherers[i].gather(arguments[i], rows, count).flat(count);
            }
            address(states, count, targets);
            accumulator.update(gathered, count, into);
        }
    }

    /** Adds state {@code added[i]} to state {@code states[i]}, one pair after the other. */
    void merge(int[] added, int[] states, int count) {
        address(added, count, sources);
        address(states, count, targets);
        accumulator.merge(from, count, into);
    }

    void clear(int first, int count) {
        Arrays.fill(words, first * stride, (first + count) * stride, 0);
    }

    /** Empties the first states, and lets the bytes of all be used again. The others must not be used until they are emptied too. */
    public void restart(int count) {
        clear(0, count);
        heap.clear();
    }

    void copy(int source, int target, int count) {
        System.arraycopy(words, source * stride, words, target * stride, count * stride);
    }

    void copy(int source, int target) {
        Words.copyRow(words, source * stride, words, target * stride, stride);
    }

    /** The values of the listed states, which hold until the next call. */
    public FlatVector finish(int[] states, int count) {
        address(states, count, targets);
        finished.reset(count);
        accumulator.finish(into, count, finished);
        if (finished instanceof ViewVector views) {
            views.clearNulls(count);
        }
        return finished;
    }

    private void address(int[] states, int count, int[] addresses) {
        for (int i = 0; i < count; i++) {
            addresses[i] = states[i] * stride;
        }
    }
}
