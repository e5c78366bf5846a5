package dev.basalt.engine.execute.window.frame;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Validity;

/**
 * Consecutive rows that belong together, such as partitions or peers.
 *
 * @param starts run {@code i} has the rows from {@code starts[i]} up to {@code starts[i + 1]}
 * @param ofRow each row's run
 */
@SuppressWarnings("ArrayRecordComponent")
public record RowRuns(int count, int[] starts, int[] ofRow) {
    /** A set bit starts a run. */
    static RowRuns of(long[] bits, int rows, Reservation memory) {
        int[] starts = memory.ints(Validity.countValid(bits, rows) + 1L);
        int[] ofRow = memory.ints(rows);
        int count = 0;
        for (int row = 0; row < rows; row++) {
            starts[count] = row;
            count += Validity.bit(bits, row);
            ofRow[row] = count - 1;
        }
        starts[count] = rows;
        return new RowRuns(count, starts, ofRow);
    }

    /** The first row of this row's run. */
    public int start(int row) {
        return starts[ofRow[row]];
    }

    /** The row after this row's run. */
    public int end(int row) {
        return starts[ofRow[row] + 1];
    }
}
