package dev.basalt.engine.vector;

import dev.basalt.engine.type.Type;

/**
 * Lists or maps. Row {@code i} has the elements from {@code offsets[i]} up to {@code offsets[i + 1]}. The offsets start
 * at 0 and a NULL row has no elements, so every element belongs to a row, and a function may run on them all.
 */
public final class ListVector extends NestedVector {
    private int[] offsets = {0};
    private Vector elements;

    public ListVector(Type type) {
        super(type);
        elements = FlatVector.create(type.element());
    }

    /** Readies the vector for a new batch, all rows valid, and returns the offsets to be filled in after the first. */
    public int[] reset(int count) {
        start(count);
        if (offsets.length <= count) {
            offsets = Scratch.replace(offsets, Math.max(count + 1, 2 * offsets.length));
        }
        return offsets;
    }

    /** Makes these the lists of another vector, with other elements in their places. */
    public ListVector wrap(ListVector shape, int count, Vector borrowed) {
        System.arraycopy(shape.offsets, 0, reset(count), 0, count + 1);
        shareValidity(shape.validity());
        elements = borrowed;
        return this;
    }

    public int[] offsets() {
        return offsets;
    }

    /** The elements of all rows, which may be many more than a batch has rows. */
    public Vector elements() {
        return elements;
    }

    /** Borrows the elements. */
    public void setElements(Vector borrowed) {
        elements = borrowed;
    }

    @Override
    void pack(Packer with, ViewVector into, int count) {
        FlatVector values = elements.flat(offsets[count]);
        boolean isNested = type().element().isNested();
        for (int row = 0; row < count; row++) {
            for (int element = offsets[row]; element < offsets[row + 1]; element++) {
                with.part(values, element, isNested);
            }
            with.endList();
            with.flush(into, row);
        }
    }
}
