package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.MovingFrame;
import dev.basalt.engine.execute.window.frame.Ranks;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose state grows with its rows, as a list does, and so cannot be shared in a tree. One state takes the rows
 * of each frame. It is kept where the next frame is the same, or only adds rows at the end. Small frames are computed many at a time.
 */
final class RecomputedAggregate {
    private static final int[] ONLY_STATE = new int[WindowWorkArea.STEP];

    private static final int SMALL_FRAME = 32;

    /** Such frames are computed together while their strings have no more bytes. */
    private static final int BYTES_AHEAD = 1 << 16;

    private final FramedAggregate aggregate;
    private final Frames frames;
    private final WindowWorkArea space;
    private final @Nullable Ranks ranks;
    private final @Nullable MovingFrame moving;
    /** For each row, the first from it on that is wanted. */
    private final int[] nextWanted;

    private final StateArray state;

    /** The row whose frame is in the state. */
    private int last = -1;

    private int listed;

    /** The row that was asked for last. */
    private int asked = -1;

    /** The values of the rows from {@code aheadFrom} up to {@code aheadTo}. */
    private @Nullable FlatVector ahead;

    private int aheadFrom;
    private int aheadTo;

    RecomputedAggregate(FramedAggregate aggregate, Frames frames) {
        this.aggregate = aggregate;
        this.frames = frames;
        this.space = aggregate.space;
        this.state = aggregate.newStates(Math.min(space.size + 1, WindowWorkArea.STEP));
        nextWanted = space.scratch.ints(space.size + 1L);
        nextWanted[space.size] = space.size;
        for (int row = space.size - 1; row >= 0; row--) {
            nextWanted[row] = Validity.bit(aggregate.wanted, row) != 0 ? row : nextWanted[row + 1];
        }
        boolean distinct = aggregate.call.distinct();
        ranks = distinct || !aggregate.call.order().isEmpty() ? aggregate.ranks() : null;
        moving = ranks == null
                ? null
                : new MovingFrame(
                        frames, distinct ? ranks.firstTies : ranks.indexes, aggregate.wanted, distinct, true, space);
    }

    /** Writes the value of a row's frame to that row of the result. */
    void write(int row) {
        if (row >= aheadTo
                && row > asked
                && row <= asked + SMALL_FRAME
                && moving == null
                && frames.ranges() == 1
                && row + 1 < space.size
                && !growsFromLast(row + 1)) {
            computeAhead(row);
        }
        asked = row;
        if (ahead != null && row >= aheadFrom && row < aheadTo) {
            aggregate.result.copy(ahead, row - aheadFrom, row, 1);
        } else {
            writeAlone(row);
        }
    }

    /** Gives each of the next small frames a state of its own. */
    private void computeAhead(int first) {
        int count = 0;
        int pairs = 0;
        long bytes = 0;
        for (int row = first; row < space.size && count < WindowWorkArea.STEP; row++, count++) {
            int from = frames.from[0][row];
            int size = Math.max(frames.to[0][row] - from, 0);
            if (size > SMALL_FRAME
                    || (count > 0 && growsFromLast(row))
                    || pairs + size > WindowWorkArea.STEP
                    || (bytes += bytesOf(from, size)) > BYTES_AHEAD) {
                break;
            }
            for (int added = from; added < from + size; added++) {
                aggregate.rows[pairs] = added;
                aggregate.states[pairs] = count;
                pairs += Validity.bit(aggregate.wanted, added);
            }
        }
        if (count > 1) {
            TaskContext.checkpoint();
            state.restart(count);
            state.update(aggregate.arguments, aggregate.rows, aggregate.states, pairs);
            Selections.ascending(aggregate.states, 0, count);
            ahead = state.finish(aggregate.states, count);
            aheadFrom = first;
            aheadTo = first + count;
            last = -1;
        }
    }

    /** Whether a frame is better computed from the one before: it is the same, or has the same start and more than a few rows. */
    private boolean growsFromLast(int row) {
        return frames.same(row, row - 1)
                || (frames.from[0][row] == frames.from[0][row - 1]
                        && frames.to[0][row] - frames.from[0][row] > SMALL_FRAME / 4);
    }

    private long bytesOf(int from, int count) {
        long bytes = 0;
        for (Vector argument : aggregate.arguments) {
            bytes += BatchCutter.bytes(argument, from, count);
        }
        return bytes;
    }

    private void writeAlone(int row) {
        ahead = null;
        aheadTo = 0;
        if (extendsLast(row)) {
            addRange(frames.to[0][last], frames.to[0][row]);
        } else {
            state.restart(1);
            addFrame(row);
        }
        flush();
        aggregate.result.copy(state.finish(ONLY_STATE, 1), 0, row, 1);
        last = row;
    }

    private boolean extendsLast(int row) {
        return last >= 0
                && moving == null
                && frames.ranges() == 1
                && frames.from[0][row] == frames.from[0][last]
                && frames.to[0][row] > frames.to[0][last];
    }

    private void addFrame(int row) {
        if (moving == null || ranks == null) {
            for (int range = 0; range < frames.ranges(); range++) {
                addRange(frames.from[range][row], frames.to[range][row]);
            }
            return;
        }
        moving.moveTo(row);
        for (int index = 0; index < moving.size(); index++) {
            add(ranks.rows[moving.select(index)]);
        }
    }

    private void addRange(int from, int to) {
        for (int row = nextWanted[from]; row < to; row = nextWanted[row + 1]) {
            add(row);
        }
    }

    private void add(int row) {
        aggregate.rows[listed++] = row;
        if (listed == WindowWorkArea.STEP) {
            flush();
        }
    }

    private void flush() {
        TaskContext.checkpoint();
        state.update(aggregate.arguments, aggregate.rows, ONLY_STATE, listed);
        listed = 0;
    }
}
