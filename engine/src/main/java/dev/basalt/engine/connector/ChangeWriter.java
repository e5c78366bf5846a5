package dev.basalt.engine.connector;

import dev.basalt.engine.vector.Batch;
import java.util.List;

/**
 * Takes one statement's changes to a table. Many threads call it at once, and it takes over their batches, which are flat. The engine
 * checks all constraints but the unique keys. {@code order} is the position of a batch's morsel in the input; a morsel's batches come in order.
 */
public interface ChangeWriter extends AutoCloseable {
    /** Names, before any insert, the positions of the columns that the table {@linkplain Table#fillsOmittedColumns is to fill}. They arrive as NULL. */
    default void omit(List<Integer> columns) {}

    /** A copy of some borrowed rows, to be given to {@link #insert}. It may lie in the vectors of a batch that the writer has done with. */
    default Batch copyForInsert(Batch rows, int from, int count) {
        return rows.copy(from, count);
    }

    /** The batch has all of the table's columns. */
    void insert(int order, Batch rows);

    /** The batch has row ids, and then the assigned columns. */
    void update(int order, Batch rows);

    /** The batch has row ids. */
    void delete(Batch rows);

    /** Takes what a task has written through the table's {@link RowWriters}. Those rows are not among the ones that it counts. */
    default void receive(byte[] message) {
        throw new UnsupportedOperationException("the table has no writers for tasks");
    }

    /** Says that a morsel has no more batches. */
    default void endMorsel(int order) {}

    /**
     * Makes the changes a part of the transaction, and returns how many rows they have changed. A row that is named twice changes
     * once, and one that the transaction has deleted is passed over. It fails with a {@link DuplicateKey} if two rows then have a key that must be unique.
     */
    long finish();

    @Override
    void close();
}
