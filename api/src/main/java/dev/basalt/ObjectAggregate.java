package dev.basalt;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function whose state is any object, such as a set or a sketch. The engine keeps a state as the bytes that {@link #write}
 * gives, which count against the memory limit, spill to disk and travel between Spark's executors.
 *
 * <p>Threads aggregate parts of a group, and their states are then merged. A state is used by one thread at a time, so {@link #add} and
 * {@link #merge} may change it and return it. A value may be added to several states, of which only one counts, so neither may have any
 * other effect. NULL arguments are skipped, and a group without values gives NULL.
 *
 * @param <S> the state, which is never null
 * @param <A> the argument
 * @param <R> the result
 */
public interface ObjectAggregate<S, A, R> {
    /** {@return a new state, without any value} */
    S start();

    /**
     * Adds a value.
     *
     * @param state the state so far
     * @param value the argument in one row
     * @return the next state
     */
    S add(S state, A value);

    /**
     * Combines two parts of a group.
     *
     * @param left one part's state
     * @param right the other's
     * @return the state of both
     */
    S merge(S left, S right);

    /**
     * Gives a group's result.
     *
     * @param state the state of all its values
     * @return the result, or null for NULL
     */
    @Nullable
    R finish(S state);

    /**
     * Serializes a state.
     *
     * @param state the state
     * @param out where its bytes go
     * @throws IOException if it cannot be written, which fails the query
     */
    void write(S state, DataOutput out) throws IOException;

    /**
     * Makes a state again.
     *
     * @param in the bytes that {@link #write} gave, all of which must be read
     * @return a state that is equal to the one written
     * @throws IOException if it cannot be read, which fails the query
     */
    S read(DataInput in) throws IOException;
}
