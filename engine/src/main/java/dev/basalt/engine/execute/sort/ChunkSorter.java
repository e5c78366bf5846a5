package dev.basalt.engine.execute.sort;

import dev.basalt.engine.execute.store.Chunk;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.SortKey;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a chunk's rows in order, on one thread, and drops those that a limit on their group rules out. */
final class ChunkSorter {
    private final RowSorter sorter;
    private final Plan.@Nullable GroupLimit limit;
    private int[] order = {};

    ChunkSorter(List<SortKey> keys, List<Column> layout, Plan.@Nullable GroupLimit limit) {
        this.sorter = new RowSorter(keys, layout);
        this.limit = limit;
    }

    /** Returns how many rows are kept. An offset applies only to {@code wholeGroups}. */
    int sort(Chunk chunk, boolean wholeGroups) {
        if (limit == null) {
            order = sorter.sort(chunk.batch());
            return chunk.size();
        }
        order = sorter.sort(chunk.batch(), limit.groups().size(), limit.ties());
        BitSet starts = sorter.groupStarts();
        long first = wholeGroups ? limit.offset() : 0;
        int kept = 0;
        for (int i = 0, start = 0, index = 0; i < chunk.size(); i++) {
            start = starts.get(i) ? i : start;
            index = !limit.ties() || sorter.peerStarts().get(i) ? i - start : index;
            if (index >= first && index - limit.offset() < limit.limit()) {
                order[kept++] = order[i];
            }
        }
        return kept;
    }

    /** The kept rows of the last sort. */
    int[] order() {
        return order;
    }
}
