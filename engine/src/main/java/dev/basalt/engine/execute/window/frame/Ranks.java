package dev.basalt.engine.execute.window.frame;

import dev.basalt.engine.execute.sort.RowSorter;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.plan.Expression;
import dev.basalt.engine.plan.Expressions;
import dev.basalt.engine.plan.SortKey;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Numbers the rows in the order that a call asks for. The numbers are less than the number of rows. */
public final class Ranks {
    /** What a {@link RowSorter} allocates per row: two orders and two arrays of words, and a widened copy of each key. */
    private static final int SORTER_BYTES = 24;

    /** Each row's position, which no other row has. */
    public final int[] indexes;

    /** For each row, the position of the first that ties with it. */
    public final int[] firstTies;

    /** The row at each position. */
    public final int[] rows;

    /** Orders by the keys, then by the further inputs, and then as the window does. Constants among the inputs are ignored. */
    public Ranks(List<SortKey> keys, List<Expression> further, WindowWorkArea space) {
        List<SortKey> all = new ArrayList<>(keys);
        Expressions.columns(further).forEach(column -> all.add(SortKey.ascending(column)));
        List<Column> layout = all.stream().map(SortKey::column).toList();
        RowSorter sorter = sorter(all, layout, space);
        rows = sorter.sort(new Batch(layout.stream().map(space::vector).toArray(Vector[]::new), space.size), 0, true);
        indexes = space.ints();
        firstTies = space.ints();
        for (int index = 0, first = 0; index < space.size; index++) {
            first = sorter.peerStarts().get(index) ? index : first;
            indexes[rows[index]] = index;
            firstTies[rows[index]] = first;
        }
    }

    static RowSorter sorter(List<SortKey> keys, List<Column> layout, WindowWorkArea space) {
        space.scratch.grow((long) space.size * (SORTER_BYTES + Long.BYTES * keys.size()));
        return new RowSorter(keys, layout);
    }
}
