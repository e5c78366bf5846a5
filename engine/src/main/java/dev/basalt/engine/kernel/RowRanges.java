package dev.basalt.engine.kernel;

import dev.basalt.engine.vector.Batch;
import java.util.stream.IntStream;

/** Takes ranges of rows from some columns of a batch, as a {@link Subset} does. */
public final class RowRanges {
    private final Subset subset;
    private int[] rows = {};

    public RowRanges(int[] columns) {
        subset = new Subset(columns);
    }

    public static RowRanges ofAll(int width) {
        return new RowRanges(IntStream.range(0, width).toArray());
    }

    /** The result borrows from the source, and holds until the next call. */
    public Batch of(Batch source, int from, int count) {
        rows = Selections.ensure(rows, count);
        Selections.ascending(rows, from, count);
        return subset.of(source, rows, count);
    }
}
