package dev.basalt.engine.function;

import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Vector;
import java.util.function.IntToLongFunction;

/** How a window gets an aggregate of a frame from the frame's values in order, which it keeps up as rows enter and leave. */
public sealed interface FrameStatistic {
    /** The results that depend only on how often each value occurs. */
    enum OfCounts implements FrameStatistic {
        DISTINCT_VALUES,
        ENTROPY
    }

    /** An aggregate of the most frequent values. Of those that are equally frequent, the one that occurs first comes first. */
    non-sealed interface OfFrequent extends FrameStatistic {
        /** How many of them it needs at most. */
        int wanted();

        /** Writes one row of the result, from {@code size} values and how often each occurs. */
        void write(Vector values, int[] counts, int size, FlatVector result, int row);
    }

    /** An aggregate of the first argument in the rows with the best keys. */
    non-sealed interface OfBest extends FrameStatistic {
        /** How many rows it needs at most. */
        int wanted();

        /** Whether the best key, which is the argument before the last, is the greatest. */
        boolean greatest();

        /** Writes one row of the result from {@code size} values, the best first. */
        void write(Vector values, int size, FlatVector result, int row);
    }

    /** An aggregate that searches among values of up to 64 bits. */
    non-sealed interface OfSorted extends FrameStatistic {
        /** Writes one row of the result. {@code sorted} gives the stored value at each of {@code size} positions, in ascending order. */
        void write(IntToLongFunction sorted, int size, FlatVector result, int row);
    }
}
