package dev.basalt.engine.execute.scan;

import dev.basalt.engine.evaluate.Constants;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows of VALUES, as one morsel. */
public final class ValuesSource implements Source {
    private final Plan.Values values;
    private final int batchSize;

    public ValuesSource(Plan.Values values, int batchSize) {
        this.values = values;
        this.batchSize = batchSize;
    }

    @Override
    public int morsels() {
        return values.rows().isEmpty() ? 0 : 1;
    }

    @Override
    public Reader open() {
        return new Reader() {
            private final FlatVector[] columns = values.output().stream()
                    .map(column -> FlatVector.create(column.type()))
                    .toArray(FlatVector[]::new);
            private int done;

            @Override
            public void start(int morsel) {}

            @Override
            public @Nullable Batch next() {
                int most = Math.min(batchSize, values.rows().size() - done);
                if (most == 0) {
                    return null;
                }
                int count = evaluate(done, most, columns);
                done += count;
                return new Batch(Arrays.copyOf(columns, columns.length, Vector[].class), count);
            }
        };
    }

    /** Fills the vectors with rows until they are large enough for a batch, and returns how many. */
    private int evaluate(int first, int most, FlatVector[] columns) {
        for (FlatVector column : columns) {
            column.reset(most);
        }
        long room = Scratch.batchBytes();
        int count = 0;
        for (; count < most && room > 0; count++) {
            for (int column = 0; column < columns.length; column++) {
                Value value =
                        Constants.evaluate(values.rows().get(first + count).get(column));
                columns[column].set(count, value);
                room -= columns[column] instanceof ViewVector views ? views.lengths(count, 1) : 0;
            }
        }
        return count;
    }
}
