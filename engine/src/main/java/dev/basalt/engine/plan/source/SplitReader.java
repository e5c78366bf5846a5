package dev.basalt.engine.plan.source;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Dictionary;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads splits one after another, a batch at a time and column by column. A column that is not asked for in a batch
 * should cost next to nothing, and so should the rows outside a selection.
 */
public interface SplitReader extends AutoCloseable {
    /** Moves to the start of a split. The one before need not have been read to its end. */
    void start(int split);

    /** Every value that the column has in this split, if the source has that list. Asked before {@link #next}. */
    default @Nullable Dictionary completeDictionary(int column) {
        return null;
    }

    /**
     * A test, such as a Bloom filter, that fails only for values which the column does not have in this split. Null if the
     * source has none. Asked before {@link #next}.
     */
    default @Nullable Predicate<Value> mayHave(int column) {
        return null;
    }

    /** Divides all rows of this split into stretches, if the source has finer statistics. Asked before {@link #next}. */
    default List<PageRange> stretches(int column) {
        return List.of();
    }

    /** Passes over rows that follow the current batch. Asked only of a reader that has given {@link #stretches}, or whose source has {@link TableSource#cuts}. */
    default void skip(long rows) {
        for (long left = rows; left > 0; ) {
            left -= next((int) Math.min(left, Integer.MAX_VALUE));
        }
    }

    /** Moves to the next batch, of at most {@code maxRows} rows, and returns its size: 0 at the split's end. */
    int next(int maxRows);

    /**
     * Sets a bit for each row of the current batch that says whether a column lies from {@code low} to {@code high}, or if {@code negated} outside
     * that range, if it can tell that without decoding it. The bit of a NULL is clear. Asked only of a type whose stored integers are in its order. The column may still be read afterwards.
     */
    default boolean between(int column, long low, long high, boolean negated, long[] bits) {
        return false;
    }

    /**
     * Sets a bit for each row of the current batch whose string is NULL or may contain a text, and clears the others. It does so only if that
     * is quicker than reading {@code wanted} of the rows. The column may then be read more than once, and each vector holds until the next.
     */
    default boolean mayContain(int column, int wanted, byte[] text, long[] bits) {
        return false;
    }

    /**
     * Reads a column of the current batch, at most once unless {@link #mayContain} has allowed more. The vector holds until {@link #next} or {@link #start}.
     *
     * @param rows the wanted rows of the batch in ascending order, or null for all
     * @param count how many rows are wanted, at least 1; the vector has just those
     */
    Vector read(int column, int @Nullable [] rows, int count);

    /** Lends all rows of a split to an action, for a reader of so many columns that is no scan's. */
    default void forEachBatch(int split, int width, Consumer<Batch> action) {
        int batchRows = 4096;
        Batch batch = new Batch(width);
        start(split);
        for (int count = next(batchRows); count > 0; count = next(batchRows)) {
            TaskContext.checkpoint();
            for (int column = 0; column < width; column++) {
                batch.setColumn(column, read(column, null, count));
            }
            action.accept(batch.setSize(count));
        }
    }

    @Override
    void close();
}
