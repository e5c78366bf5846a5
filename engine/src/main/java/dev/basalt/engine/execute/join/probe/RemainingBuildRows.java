package dev.basalt.engine.execute.join.probe;

import dev.basalt.engine.execute.join.build.JoinTable;
import dev.basalt.engine.execute.pipeline.BatchSizes;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.execute.pipeline.Source;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.JoinKind;
import dev.basalt.engine.vector.Batch;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The build rows that come out after the probe: the matched ones of a right semi join, and else the unmatched ones. */
public final class RemainingBuildRows implements Source {
    private static final int ROWS_PER_MORSEL = 1 << 13;

    private final JoinTable table;
    private final int batchSize;

    public RemainingBuildRows(JoinTable table, QueryContext context) {
        this.table = table;
        this.batchSize = BatchSizes.rows(context, table.spec().output());
    }

    @Override
    public int morsels() {
        return Math.ceilDiv(table.rows(), ROWS_PER_MORSEL);
    }

    @Override
    public Reader open() {
        PairBatch output = new PairBatch(table.spec().output(), table, Map.of());
        int unwanted = table.spec().kind() == JoinKind.RIGHT_SEMI ? 0 : 1;
        int[] positions = Selections.ensure(new int[0], batchSize);
        return new Reader() {
            private int position;
            private int end;

            @Override
            public void start(int morsel) {
                position = morsel * ROWS_PER_MORSEL;
                end = Math.min(table.rows(), position + ROWS_PER_MORSEL);
            }

            @Override
            public @Nullable Batch next() {
                byte[] matched = table.matched();
                int count = 0;
                for (; position < end && count < batchSize; position++) {
                    positions[count] = position;
                    count += matched[position] ^ unwanted;
                }
                return count == 0 ? null : output.nullProbe(count).build(positions, null);
            }
        };
    }
}
