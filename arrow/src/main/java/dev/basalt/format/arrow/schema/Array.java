package dev.basalt.format.arrow.schema;

import dev.basalt.engine.type.Type;
import java.io.Serializable;
import java.util.List;

/**
 * A column or a part of one.
 *
 * @param width the bytes of a value or of an offset, or the elements of a list of fixed size
 * @param scale that of a decimal which is too long for SQL's type
 * @param children for a dictionary, its codes and then its values, whose position is in the dictionary's own batches
 * @param dictionary the id of the dictionary, if the form is that
 * @param typeIds for a union, the number that stands for each child
 */
public record Array(
        Type type,
        ArrowLayout form,
        int width,
        int scale,
        Index position,
        List<Array> children,
        long dictionary,
        List<Integer> typeIds)
        implements Serializable {
    public Array(
            Type type, ArrowLayout form, int width, int scale, Index position, List<Array> children, long dictionary) {
        this(type, form, width, scale, position, children, dictionary, List.of());
    }

    /**
     * Where an array is in a record batch.
     *
     * @param buffer the number of its first buffer, not counting the data of views
     * @param views how many arrays of views come before it
     */
    public record Index(int node, int buffer, int views) implements Serializable {}
}
