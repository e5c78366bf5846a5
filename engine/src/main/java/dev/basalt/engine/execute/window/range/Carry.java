package dev.basalt.engine.execute.window.range;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.execute.window.frame.RowRuns;
import dev.basalt.engine.execute.window.frame.WindowWorkArea;
import dev.basalt.engine.memory.Reservation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Summarizes the rows that are not loaded. A <em>run</em> is a partition or a group of peers, and a <em>cut</em> is the boundary
 * between two cells of a {@link RangedWindow}. For each cut that divides a run, this holds the sum of the run's rows on one side
 * of it. A sum is a count or an aggregate's state.
 */
public final class Carry<T> {
    private static final int ENTRY_BYTES = 32;

    private final Side side;
    private final Function<WindowWorkArea, RowRuns> runsOf;
    private final Sum<T> sum;
    private final Reservation memory;

    /** By cut. Until {@link #accumulate}, each is only of the cell next to the cut. */
    private final List<T> sums;

    /** By cut, whether the run fills all of that cell, and so may go on beyond it. */
    private final boolean[] goesOn;

    enum Side {
        BEFORE,
        AFTER
    }

    interface Sum<T> {
        T nothing();

        /** The sum of some loaded rows, at least one. */
        T of(WindowWorkArea space, int from, int to);

        T add(T earlier, T later);

        default long bytes(T sum) {
            return 0;
        }
    }

    /** Makes the carries of one window, and hands each to {@code made}. */
    public record Maker(int cells, Reservation memory, Consumer<Carry<?>> made) {
        <T> Carry<T> make(Side side, Function<WindowWorkArea, RowRuns> runs, Sum<T> sum) {
            Carry<T> carry = new Carry<>(side, runs, sum, this);
            made.accept(carry);
            return carry;
        }
    }

    private Carry(Side side, Function<WindowWorkArea, RowRuns> runsOf, Sum<T> sum, Maker maker) {
        this.side = side;
        this.runsOf = runsOf;
        this.sum = sum;
        this.memory = maker.memory;
        memory.grow((maker.cells + 1L) * ENTRY_BYTES);
        this.sums = new ArrayList<>(Collections.nCopies(maker.cells + 1, sum.nothing()));
        this.goesOn = new boolean[maker.cells + 1];
    }

    /** Sums a cell, whose rows are loaded with the one before and the one after, if there are such. Threads take different cells. */
    void survey(int cell, WindowWorkArea space, int from, int to) {
        RowRuns runs = runsOf.apply(space);
        if (side == Side.BEFORE && to < space.size && runs.start(to) < to) {
            set(cell + 1, sum.of(space, Math.max(from, runs.start(to)), to));
            goesOn[cell + 1] = runs.start(to) <= from;
        } else if (side == Side.AFTER && from > 0 && runs.end(from - 1) > from) {
            set(cell, sum.of(space, from, Math.min(to, runs.end(from - 1))));
            goesOn[cell] = runs.end(from - 1) >= to;
        }
    }

    /** Adds the cells' sums up along each run, once all are surveyed. */
    void accumulate() {
        for (int i = 1; i < sums.size(); i++) {
            TaskContext.checkpoint();
            int cut = side == Side.BEFORE ? i : sums.size() - 1 - i;
            if (goesOn[cut]) {
                set(
                        cut,
                        side == Side.BEFORE
                                ? sum.add(sums.get(cut - 1), sums.get(cut))
                                : sum.add(sums.get(cut), sums.get(cut + 1)));
            }
        }
    }

    /** For a window that streams, and so has one run and one cut: moves the cut past the first so many loaded rows. */
    public void advance(WindowWorkArea space, int rows) {
        set(0, sum.add(sums.getFirst(), sum.of(space, 0, rows)));
    }

    /** The sum of the rows that are not loaded, of the first loaded run or of the last. */
    T beyond(LoadedRange span) {
        return sums.get(side == Side.BEFORE ? span.firstCell() : span.endCell());
    }

    /** Where the loaded rows of the first run end, or those of the last start. */
    int edge(WindowWorkArea space) {
        RowRuns runs = runsOf.apply(space);
        return side == Side.BEFORE ? runs.end(0) : runs.start(space.size - 1);
    }

    private void set(int cut, T value) {
        memory.grow(sum.bytes(value));
        memory.shrink(sum.bytes(sums.set(cut, value)));
    }
}
