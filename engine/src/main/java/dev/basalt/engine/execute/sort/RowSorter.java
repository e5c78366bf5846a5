package dev.basalt.engine.execute.sort;

import dev.basalt.engine.kernel.KeySorter;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Vector;
import java.util.BitSet;
import java.util.List;

/** Sorts a batch's rows by some of its columns, with a {@link KeySorter}. */
public final class RowSorter {
    private final int[] indexes;
    private final Vector[] columns;
    private final KeySorter sorter;

    public RowSorter(List<SortKey> keys, List<Column> layout) {
        indexes = keys.stream().mapToInt(key -> layout.indexOf(key.column())).toArray();
        columns = new Vector[indexes.length];
        sorter = new KeySorter(keys.stream()
                .map(key -> new KeySorter.Key(key.column().type(), key.descending(), key.nullsFirst()))
                .toList());
    }

    /** The batch's row numbers in order, ties as they came. They hold until the next call. */
    public int[] sort(Batch batch) {
        return sort(batch, 0, false);
    }

    /** See {@link KeySorter#sort}. */
    public int[] sort(Batch batch, int groupKeys, boolean peers) {
        for (int key = 0; key < indexes.length; key++) {
            columns[key] = batch.column(indexes[key]);
        }
        return sorter.sort(columns, batch.size(), groupKeys, peers);
    }

    BitSet groupStarts() {
        return sorter.groupStarts();
    }

    public BitSet peerStarts() {
        return sorter.peerStarts();
    }
}
