package dev.basalt.engine.vector;

import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Lists or structs as columns of their parts, which is how readers and functions make and use them. Their flat form is
 * {@link Packed}, and is computed only for an operator that keeps, hashes or compares them. {@link Unpacker} leads back.
 */
public abstract sealed class NestedVector extends ValidityHolder implements Vector permits ListVector, StructVector {
    private final Type type;
    private final ViewVector packed = new ViewVector(new long[0]);
    private final Packer packer = new Packer();
    private final @Nullable Scratch owner = Scratch.current();
    private int rows;
    private int packedRows;

    NestedVector(Type type) {
        this.type = type;
    }

    public final Type type() {
        return type;
    }

    @Override
    public final int capacity() {
        return rows;
    }

    @Override
    public final Layout layout() {
        return Layout.VIEW;
    }

    @Override
    public final FlatVector flat(int count) {
        if (packedRows < count) {
            packedRows = 0;
            Scratch.onBehalfOf(owner, () -> {
                packed.reset(count);
                packer.clear();
                pack(packer, packed, count);
            });
            packed.shareValidity(validity());
            packedRows = count;
        }
        return packed;
    }

    @Override
    public final Value get(Type asType, int row) {
        return flat(rows).get(asType, row);
    }

    final void start(int count) {
        rows = count;
        packedRows = 0;
        shareValidity(null);
    }

    abstract void pack(Packer with, ViewVector into, int count);
}
