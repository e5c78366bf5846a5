package dev.basalt.engine.vector;

import dev.basalt.engine.type.Type;
import java.util.Arrays;

/** Structs, as one vector per field. Where a row is NULL its fields are too, so a field can be used as it is. */
public final class StructVector extends NestedVector {
    private static final int LEAST_BY_FIELD = 2;

    private final StructPacker byField = new StructPacker();
    private final Vector[] fields;
    private final FlatVector[] flatFields;
    private final boolean[] nested;

    public StructVector(Type type) {
        super(type);
        flatFields = type.members().stream()
                .map(field -> FlatVector.create(field.type()))
                .toArray(FlatVector[]::new);
        fields = Arrays.copyOf(flatFields, flatFields.length, Vector[].class);
        nested = new boolean[fields.length];
        for (int index = 0; index < nested.length; index++) {
            nested[index] = type.member(index).isNested();
        }
    }

    /** Readies the vector for a new batch, all rows valid. Every field must then be set. */
    public void reset(int count) {
        start(count);
    }

    public Vector field(int index) {
        return fields[index];
    }

    /** Borrows a field. */
    public void setField(int index, Vector borrowed) {
        fields[index] = borrowed;
    }

    @Override
    void pack(Packer with, ViewVector into, int count) {
        Arrays.setAll(flatFields, index -> fields[index].flat(count));
        if (count >= LEAST_BY_FIELD && byField.pack(flatFields, nested, into, count)) {
            return;
        }
        for (int row = 0; row < count; row++) {
            for (int index = 0; index < fields.length; index++) {
                with.part(flatFields[index], row, nested[index]);
            }
            with.flush(into, row);
        }
    }
}
