package dev.basalt.engine.execute.window.frame;

import dev.basalt.engine.evaluate.Selector;
import dev.basalt.engine.execute.pipeline.QueryContext;
import dev.basalt.engine.kernel.Gatherer;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.vector.Batch;
import java.util.List;
import java.util.stream.Stream;

/** Finds the rows that differ from the one before in any of some columns. */
public final class RunBoundaries {
    private static final int STEP = 1 << 11;

    private final int[] indexes;
    private final Selector differs;
    private final Gatherer[] gatherers;
    private final Batch pairs;
    private final int[] earlier = new int[STEP];
    private final int[] later = new int[STEP];

    public RunBoundaries(List<Column> keys, List<Column> layout, QueryContext context) {
        indexes = keys.stream().mapToInt(layout::indexOf).toArray();
        differs = Selector.differing(keys.stream().map(Column::type).toList(), context.evaluation());
        gatherers = Stream.generate(Gatherer::new).limit(2L * indexes.length).toArray(Gatherer[]::new);
        pairs = new Batch(gatherers.length);
    }

    /** Sets the bits of those rows. */
    void mark(Batch rows, long[] bits) {
        for (int from = 1; indexes.length > 0 && from < rows.size(); from += STEP) {
            int count = Math.min(STEP, rows.size() - from);
            Selections.ascending(earlier, from - 1, count);
            Selections.ascending(later, from, count);
            for (int side = 0; side < gatherers.length; side++) {
                pairs.setColumn(
                        side,
                        gatherers[side].gather(rows.column(indexes[side / 2]), side % 2 == 0 ? earlier : later, count));
            }
            int found = differs.select(pairs.setSize(count));
            int[] selection = differs.selection();
            for (int i = 0; i < found; i++) {
                int row = from + selection[i];
                bits[row >>> 6] |= 1L << row;
            }
        }
    }
}
