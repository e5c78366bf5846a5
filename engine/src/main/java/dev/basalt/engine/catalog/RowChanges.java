package dev.basalt.engine.catalog;

import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.LongVector;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Applies an UPDATE or DELETE to copies of a table's batches, which it must be given in order. The changes are batches with the
 * numbers of rows, ascending, and then any new values. Of several changes to one row, the first counts.
 */
final class RowChanges {
    private final List<Batch> changes;
    private int batch;
    private int row;
    private long applied;

    RowChanges(List<Batch> changes) {
        this.changes = changes.stream().filter(change -> change.size() > 0).toList();
    }

    /** How many rows have been changed. */
    long applied() {
        return applied;
    }

    /** The number of the next row to change, or the greatest number if there is none. */
    long next() {
        return batch < changes.size() ? number(row) : Long.MAX_VALUE;
    }

    /** The stored batch, whose first row has number {@code first}, with new vectors for the columns that change. */
    Batch update(Batch stored, long first, List<Integer> columns) {
        Batch result = new Batch(stored.width())
                .pick(stored, IntStream.range(0, stored.width()).toArray());
        columns.forEach(column ->
                result.setColumn(column, FlatVector.create(stored.column(column).layout(), stored.size())));
        int done = 0;
        while (next() < first + stored.size()) {
            int start = (int) (next() - first);
            int count = run(stored.size() - start);
            for (int index = 0; index < columns.size(); index++) {
                FlatVector target = result.flat(columns.get(index));
                target.copy(stored.flat(columns.get(index)), done, done, start - done);
                target.copy(changes.get(batch).flat(index + 1), row, start, count);
            }
            done = start + count;
            pass(count, first + done);
        }
        for (int column : columns) {
            result.flat(column).copy(stored.flat(column), done, done, stored.size() - done);
        }
        return result;
    }

    /** A copy of the stored batch's remaining rows. */
    Batch delete(Batch stored, long first) {
        int[] kept = new int[stored.size()];
        int count = 0;
        for (int position = 0; position < kept.length; position++) {
            if (next() == first + position) {
                pass(1, first + position + 1);
            } else {
                kept[count++] = position;
            }
        }
        Batch rest = new Batch(stored.width()).setSize(count);
        for (int index = 0; index < rest.width(); index++) {
            FlatVector column = FlatVector.create(stored.column(index).layout(), count);
            column.gather(stored.flat(index), kept, count);
            rest.setColumn(index, column);
        }
        // Gathered strings still point into the old batch's bytes.
        return rest.copy();
    }

    /** How many of the next changes in their batch are to consecutive rows, up to a limit. */
    private int run(int limit) {
        int most = Math.min(limit, changes.get(batch).size() - row);
        int count = 1;
        while (count < most && number(row + count) == number(row) + count) {
            count++;
        }
        return count;
    }

    /** Moves past the changes to the rows before {@code end}, of which {@code count} have just been applied. */
    private void pass(int count, long end) {
        applied += count;
        while (next() < end) {
            if (++row == changes.get(batch).size()) {
                batch++;
                row = 0;
            }
        }
    }

    private long number(int position) {
        return ((LongVector) changes.get(batch).column(0)).values()[position];
    }
}
