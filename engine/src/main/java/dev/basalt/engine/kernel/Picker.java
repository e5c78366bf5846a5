package dev.basalt.engine.kernel;

import dev.basalt.engine.context.Inlined;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.ConstantVector;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Scratch;
import dev.basalt.engine.vector.Value;
import dev.basalt.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A growing list of row numbers and NULLs, and the vector that they pick from another. */
public final class Picker {
    private final Type type;
    private final Gatherer gatherer = new Gatherer();
    private int[] rows = {};
    private int size;
    private int[] nulls = {};
    private int nullCount;
    private @Nullable ConstantVector allNull;

    public Picker(Type type) {
        this.type = type;
    }

    public int size() {
        return size;
    }

    /** Keeps only the first picks. */
    public void truncate(int kept) {
        size = kept;
        while (nullCount > 0 && nulls[nullCount - 1] >= kept) {
            nullCount--;
        }
    }

    public void add(int row) {
        makeRoom(1);
        rows[size++] = row;
    }

    @Inlined
    public void addRange(int from, int to) {
        makeRoom(to - from);
        for (int i = 0; i < to - from; i++) {
            rows[size + i] = from + i;
        }
        size += to - from;
    }

    public void addNull() {
        if (nullCount == nulls.length) {
            nulls = Scratch.extend(nulls, 2 * nullCount + 8);
        }
        nulls[nullCount++] = size;
        add(0);
    }

    /** The picked rows of a source that has {@code count}. They borrow from it, and hold until the next call. */
    public Vector from(Vector source, int count) {
        if (nullCount == size) {
            if (allNull == null) {
                allNull = new ConstantVector(Value.nullOf(type), size);
            }
            return allNull.extend(size);
        }
        if (nullCount == 0) {
            return gatherer.gather(source, rows, size);
        }
        FlatVector picked = gatherer.gatherFlat(source.flat(count), rows, size);
        for (int i = 0; i < nullCount; i++) {
            picked.setNull(nulls[i]);
        }
        return picked;
    }

    private void makeRoom(int more) {
        if (more > rows.length - size) {
            grow(more);
        }
    }

    private void grow(int more) {
        rows = Scratch.extend(rows, Math.max(ListBuilder.checkSize((long) size + more), size + (size >> 1)));
    }
}
