package dev.basalt.engine.kernel;

import dev.basalt.engine.vector.Batch;
import java.util.Arrays;

/** Picks rows from some columns of a batch. Each column keeps its position, and the other positions stay empty. */
public final class Subset {
    private final int[] columns;
    private final Gatherer[] gatherers;
    private final Batch batch;

    public Subset(int[] columns) {
        this(
                columns,
                Batch.ofColumns(
                        Arrays.stream(columns).min().orElse(0),
                        Arrays.stream(columns).max().orElse(-1) + 1));
    }

    /** Gives its rows in {@code batch}, which subsets that are used one after another may share. */
    public Subset(int[] columns, Batch batch) {
        this.columns = columns;
        this.gatherers = new Gatherer[columns.length];
        Arrays.setAll(gatherers, unused -> new Gatherer());
        this.batch = batch;
    }

    /** The selected rows: the source itself where that is all of them. */
    public Batch of(Batch source, int[] selection, int count) {
        if (count == source.size()) {
            return source;
        }
        for (int i = 0; i < columns.length; i++) {
            batch.setColumn(columns[i], gatherers[i].gather(source.column(columns[i]), selection, count));
        }
        return batch.setSize(count);
    }
}
