package dev.basalt.engine.function;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.vector.FlatVector;
import java.util.List;
import java.util.Optional;

/**
 * An aggregate function's loops. Its state is a few longs inside each group's row, all zero at first. An instance serves
 * one thread. The operator has dealt with FILTER, DISTINCT and, unless the function has {@link Trait#SEES_NULLS}, NULLs.
 */
public interface Accumulator {
    /**
     * The parts of the state, in order: {@link Layout#LONG} takes one word, and {@link Layout#VIEW} two that name bytes
     * in the operator's heap. From these parts comes the state's one serialized form, for spill and shuffle alike.
     */
    List<Layout> state();

    /**
     * Whether copying a state's words copies the state, and {@link #merge} leaves its source as it was. That holds unless a
     * view names bytes that change. Windows build trees of such states, and aggregate each frame anew otherwise.
     */
    default boolean hasPlainState() {
        return !state().contains(Layout.VIEW);
    }

    /** This function as an order statistic, if it is one. */
    default Optional<OrderStatistic> asOrderStatistic() {
        return Optional.empty();
    }

    /** Another way to compute this function over moving frames, if its state is not plain. */
    default Optional<FrameStatistic> asFrameStatistic() {
        return Optional.empty();
    }

    /** Adds row {@code i} of the arguments to state {@code i}. States may repeat. */
    void update(FlatVector[] arguments, int count, States states);

    /** Adds all the rows to one state, which is also every state of {@code states}. */
    default void updateOne(FlatVector[] arguments, int count, States states) {
        update(arguments, count, states);
    }

    /** Whether {@link #updateOne} is so much quicker than {@link #update} that it pays to sort a batch's rows by their states. */
    default boolean prefersOneState() {
        return false;
    }

    /** Adds state {@code i} of {@code from}, which is not used again, to that of {@code into}. They share buffers. */
    void merge(States from, int count, States into);

    /** Writes the value of state {@code i} to row {@code i} of {@code result}, which has been reset. The states stay usable. */
    void finish(States states, int count, FlatVector result);
}
