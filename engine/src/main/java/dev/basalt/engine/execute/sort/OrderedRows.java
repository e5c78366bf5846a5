package dev.basalt.engine.execute.sort;

import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.vector.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives rows of a large batch in a given order, a batch at a time. */
final class OrderedRows {
    private final Gatherer[] gatherers;
    private final Batch output;
    private final int[] rows;
    private Batch source = new Batch(0);
    private int[] order = {};
    private int position;
    private int end;

    OrderedRows(int width, int batchSize) {
        gatherers = new Gatherer[width];
        Arrays.setAll(gatherers, unused -> new Gatherer());
        output = new Batch(width);
        rows = new int[batchSize];
    }

    /** Starts on the rows {@code sorted[from]} up to {@code to}. */
    void start(Batch batch, int[] sorted, int from, int to) {
        source = batch;
        order = sorted;
        position = from;
        end = to;
    }

    @Nullable
    Batch next() {
        int count = Math.min(rows.length, end - position);
        if (count <= 0) {
            return null;
        }
        System.arraycopy(order, position, rows, 0, count);
        position += count;
        for (int column = 0; column < gatherers.length; column++) {
            output.setColumn(column, gatherers[column].gather(source.column(column), rows, count));
        }
        return output.setSize(count);
    }
}
