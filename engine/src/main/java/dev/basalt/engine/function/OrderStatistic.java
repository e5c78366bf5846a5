package dev.basalt.engine.function;

import dev.basalt.engine.vector.FlatVector;

/** An aggregate that needs only a few of its first argument's values, by their positions in ascending order. A window finds those without reading each frame. */
public interface OrderStatistic {
    /** How many values one result needs. */
    int picks();

    /** The position, from 0, of one of them among {@code size} values. */
    int index(int pick, int size);

    /**
     * Writes {@code count} rows of the result from {@code first} on. Row {@code i} is of {@code sizes[i]} values, perhaps none, and its
     * picks start at {@code i * picks()}.
     */
    void combine(FlatVector picked, int[] sizes, int count, FlatVector result, int first);
}
