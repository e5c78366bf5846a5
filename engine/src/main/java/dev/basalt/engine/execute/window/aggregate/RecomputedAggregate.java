package dev.basalt.engine.execute.window.aggregate;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.window.frame.Frames;
import dev.basalt.engine.execute.window.frame.MovingFrame;
import dev.basalt.engine.execute.window.frame.Ranks;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.vector.Validity;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose state grows with its rows, as a list does, and so cannot be shared in a tree. One state takes the rows
 * of each frame. It is kept where the next frame is the same, or only adds rows at the end.
 */
final class RecomputedAggregate {
    private static final int[] ONLY_STATE = new int[WindowWorkArea.STEP];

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

    RecomputedAggregate(FramedAggregate aggregate, Frames frames) {
        this.aggregate = aggregate;
        this.frames = frames;
        this.space = aggregate.space;
        this.state = aggregate.newStates(1);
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
        if (extendsLast(row)) {
            addRange(frames.to[0][last], frames.to[0][row]);
        } else {
            state.restart();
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
