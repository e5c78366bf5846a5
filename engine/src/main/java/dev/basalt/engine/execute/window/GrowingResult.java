package dev.basalt.engine.execute.window;

import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.function.Accumulator;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.StringHeap;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.Views;
import java.util.function.IntConsumer;

/**
 * The results of an aggregate whose value grows with its frame, as a list does. Together they may be far larger than the rows, so
 * they are computed in pieces, each in the memory of the one before. Only the rows of the last piece have their values.
 */
public final class GrowingResult {
    final ViewVector values;
    private final StringHeap heap;
    private final Frames frames;
    private final IntConsumer writer;
    private int end;

    /** The writer puts the value of a row's frame in that row of {@code values}, whose bytes are in the heap. */
    public GrowingResult(ViewVector values, StringHeap heap, Frames frames, IntConsumer writer) {
        this.values = values;
        this.heap = heap;
        this.frames = frames;
        this.writer = writer;
    }

    static boolean isOf(WindowCall call) {
        if (call.aggregate() == null || call.output().type().layout() != Layout.VIEW) {
            return false;
        }
        Accumulator accumulator = call.aggregate().newAccumulator();
        boolean sorted = call.distinct() || !call.order().isEmpty();
        return !accumulator.hasPlainState()
                && (accumulator.asOrderStatistic().isEmpty()
                        || call.arguments().getFirst().type().layout() == Layout.VIEW)
                && (sorted || !call.frame().equals(Frame.PARTITION));
    }

    /** The row after the last piece. */
    int end() {
        return end;
    }

    /** Computes the first piece of the rows from {@code from} up to {@code to}, which is all of them if they fit. */
    void start(int from, int to, long bytes) {
        int[] order = frames.visitingOrder();
        boolean inOrder = true;
        int count = 0;
        for (int index = 0; index < frames.size(); index++) {
            int row = order[index];
            if (row >= from && row < to) {
                inOrder &= row == from + count;
                order[count++] = row;
            }
        }
        end = from;
        if (inOrder) {
            advance(to, bytes);
            return;
        }
        // Frames that jump are quickest in another order, which serves only if all their values fit.
        long taken = 0;
        int done = 0;
        for (; done < count && taken < bytes; done++) {
            if (done > 0 && frames.same(order[done], order[done - 1])) {
                repeat(order[done - 1], order[done]);
            } else {
                taken += write(order[done]);
            }
        }
        end = done == count ? to : from;
    }

    /** Replaces the last piece by the next, which ends at {@code to} or once its values have this many bytes. */
    void advance(int to, long bytes) {
        heap.clear();
        long taken = write(end);
        for (end++; end < to; end++) {
            if (frames.same(end, end - 1)) {
                repeat(end - 1, end);
            } else if (taken < bytes) {
                taken += write(end);
            } else {
                break;
            }
        }
    }

    private int write(int row) {
        writer.accept(row);
        return values.isNull(row) ? 0 : Views.length(values.values()[2 * row]);
    }

    private void repeat(int source, int target) {
        long[] views = values.values();
        views[2 * target] = views[2 * source];
        views[2 * target + 1] = views[2 * source + 1];
        if (values.isNull(source)) {
            values.setNull(target);
        }
    }
}
