package dev.basalt.engine.execute.window.range;

import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Frame;
import dev.basalt.engine.plan.WindowCall;
import dev.basalt.engine.plan.WindowFunction;
import dev.basalt.engine.vector.LongVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a range's rows may need a row that is neither loaded nor summarized in a {@link Carry}. A frame's edge that
 * lands on an end of the loaded rows may truly lie beyond it.
 */
final class MarginCheck {
    private final LoadedRange span;
    private boolean earlier;
    private boolean later;

    MarginCheck(LoadedRange span) {
        this.span = span;
    }

    /** Whether each row's result depends only on rows near it, or on counts. */
    static boolean isBounded(WindowCall call) {
        return !readsFrame(call)
                || (call.frame().start().side() != Frame.Side.UNBOUNDED
                        && call.frame().end().side() != Frame.Side.UNBOUNDED);
    }

    /** Whether constants in the call say that each row's result depends only on rows at most so far from it. */
    static boolean staysWithin(WindowCall call, long rows) {
        if (!readsFrame(call)) {
            return call.function().picksValue()
                    && !call.ignoreNulls()
                    && isAtMost(call.arguments().get(1), rows);
        }
        Frame frame = call.frame();
        return frame.unit() == Frame.Unit.ROWS
                && frame.exclusion() == Frame.Exclusion.NO_OTHERS
                && Stream.of(frame.start(), frame.end())
                        .allMatch(edge -> edge.side() == Frame.Side.CURRENT_ROW || isAtMost(edge.value(), rows));
    }

    private static boolean isAtMost(@Nullable Expression offset, long rows) {
        return offset instanceof Expression.Constant(Value value)
                && !value.isNull()
                && value.bits() >= -rows
                && value.bits() <= rows;
    }

    boolean earlier() {
        return earlier;
    }

    boolean later() {
        return later;
    }

    void add(WindowCall call, WindowWorkArea space) {
        if (readsFrame(call)) {
            addFrames(call.frame(), CarriedAggregate.canCarry(call), space);
        } else if (call.function().picksValue()) {
            addNeighbours(call, space);
        }
    }

    private static boolean readsFrame(WindowCall call) {
        return call.function().readsFrame()
                || call.function() == WindowFunction.FILL
                || !call.order().isEmpty();
    }

    private void addFrames(Frame frame, boolean carried, WindowWorkArea space) {
        if (frame.exclusion() == Frame.Exclusion.GROUP || frame.exclusion() == Frame.Exclusion.TIES) {
            earlier |= space.peers.start(span.from()) == 0;
            later |= space.peers.end(span.to() - 1) == space.size;
        }
        boolean starts = wanders(frame, frame.start(), carried);
        boolean ends = wanders(frame, frame.end(), carried);
        if (starts || ends) {
            Frames frames = new Frames(
                    new Frame(frame.unit(), frame.start(), frame.end(), Frame.Exclusion.NO_OTHERS, frame.key()), space);
            if (starts) {
                addEdges(frames.from[0], space.size);
            }
            if (ends) {
                addEdges(frames.to[0], space.size);
            }
        }
    }

    /**
     * Whether this edge of a frame may lie in other cells without a {@link Carry} standing for them, so that all rows up to it
     * must be loaded.
     */
    private static boolean wanders(Frame frame, Frame.Edge edge, boolean carried) {
        return CarriedAggregate.endsARun(frame, edge) ? !carried : edge.value() != null;
    }

    private void addEdges(int[] edges, int size) {
        for (int row = span.from(); row < span.to(); row++) {
            earlier |= edges[row] == 0;
            later |= edges[row] == size;
        }
    }

    private void addNeighbours(WindowCall call, WindowWorkArea space) {
        long[] wanted = space.wanted(call.ignoreNulls() ? call.arguments().subList(0, 1) : List.of(), null);
        LongVector distances = (LongVector) space.flat(call.arguments().get(1));
        int sign = call.function() == WindowFunction.LAG ? -1 : 1;
        int firstEnd = space.partitions.end(0);
        int lastStart = space.partitions.start(space.size - 1);
        int wantedBefore = Validity.countValid(wanted, span.from());
        int allWanted = Validity.countValid(wanted, space.size);
        for (int row = span.from(); row < span.to(); row++) {
            long step = distances.isNull(row) ? 0 : sign * Math.max(distances.values()[row], -Long.MAX_VALUE);
            earlier |= row < firstEnd && -step > wantedBefore;
            wantedBefore += Validity.bit(wanted, row);
            later |= row >= lastStart && step > allWanted - wantedBefore;
        }
    }
}
