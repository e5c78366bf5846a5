package dev.basalt.engine.execute.aggregate;

import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.kernel.Subset;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.StringHeap;
import java.util.Arrays;
import java.util.List;

/**
 * Feeds several aggregates where a table has very few groups. Row after row would then add to the same words, and each addition
 * would wait for the one before. So it sorts the batch's rows by group, once, and each aggregate takes one group's rows in a plain loop.
 */
final class FewGroupsUpdater {
    private static final int MOST_GROUPS = 16;

    /** Each call to an aggregate costs about as much as this many rows. */
    private static final int LEAST_ROWS_PER_GROUP = 64;

    /** Sorting costs about what one aggregate saves. */
    private static final int LEAST_CALLS = 3;

    private final List<CallUpdater> updaters;
    private final int stride;
    private final int[] inputs;
    private final Subset subset;
    private final Batch flat;

    /** A stretch for each group, as long as the batch. */
    private int[] sorted = {};

    /** By a group's address, where its next row goes in {@link #sorted}. */
    private int[] ends = {};

    private int[] rows = {};
    private int[] sameAddress = {};

    FewGroupsUpdater(List<CallUpdater> all, int stride, int width) {
        this.updaters = all.stream().filter(CallUpdater::prefersOneGroup).toList();
        this.stride = stride;
        this.inputs =
                updaters.stream().flatMapToInt(CallUpdater::inputs).distinct().toArray();
        this.subset = new Subset(inputs);
        this.flat = new Batch(width);
    }

    /** Feeds the calls that {@linkplain CallUpdater#prefersOneGroup prefer one group}, or returns false if that would not pay. */
    boolean update(Batch batch, GroupTable table, int[] addresses, StringHeap heap) {
        int groups = table.groups();
        int count = batch.size();
        if (updaters.size() < LEAST_CALLS
                || groups > MOST_GROUPS
                || count < groups * LEAST_ROWS_PER_GROUP
                || Scratch.isTight()) {
            return false;
        }
        sort(addresses, count, groups);
        for (int column : inputs) {
            flat.setColumn(column, batch.flat(column));
        }
        flat.setSize(count);
        for (int group = 0; group < groups; group++) {
            int size = ends[group * stride] - group * count;
            if (size > 0) {
                System.arraycopy(sorted, group * count, rows, 0, size);
                Arrays.fill(sameAddress, 0, size, group * stride);
                Batch ofGroup = subset.of(flat, rows, size);
                for (CallUpdater updater : updaters) {
                    updater.update(ofGroup, table.rows(), sameAddress, heap, true);
                }
            }
        }
        return true;
    }

    private void sort(int[] addresses, int count, int groups) {
        sorted = Selections.ensure(sorted, groups * count);
        ends = Selections.ensure(ends, groups * stride);
        rows = Selections.ensure(rows, count);
        sameAddress = Selections.ensure(sameAddress, count);
        for (int group = 0; group < groups; group++) {
            ends[group * stride] = group * count;
        }
        int[] into = sorted;
        int[] next = ends;
        for (int row = 0; row < count; row++) {
            into[next[addresses[row]]++] = row;
        }
    }
}
