package dev.basalt.format.parquet.write;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.format.bytes.Buffers;
import java.util.Arrays;

/** One primitive column of the row group that is being collected: its levels and its values. */
final class ColumnBuffer {
    final ColumnShape shape;
    final Values values;
    private final Reservation memory;
    private int[] repetitions = {};
    private int[] definitions = {};
    private int entries;

    /** The rows of a vector that give values. */
    private int[] valued = {};

    ColumnBuffer(ColumnShape shape, Reservation memory) {
        this.shape = shape;
        this.values = Values.of(StoredType.of(shape.type()), shape.path().getFirst(), memory);
        this.memory = memory;
    }

    int entries() {
        return entries;
    }

    /** Only of a column that lies in a list. */
    int[] repetitions() {
        return repetitions;
    }

    int[] definitions() {
        return definitions;
    }

    /** Adds the rows of a top-level column without NULLs. */
    void appendAll(FlatVector vector, int count) {
        definitions = Buffers.extend(memory, definitions, entries, count);
        Arrays.fill(definitions, entries, entries + count, shape.definition());
        values.append(vector, null, count);
        entries += count;
    }

    /** Adds entries as {@link Shredder} describes them. */
    void append(FlatVector vector, int[] indexes, int[] levels, int count) {
        if (shape.repetition() > 0) {
            repetitions = Buffers.extend(memory, repetitions, entries, count);
            System.arraycopy(levels, 0, repetitions, entries, count);
        }
        definitions = Buffers.extend(memory, definitions, entries, count);
        valued = Buffers.ensure(memory, valued, count);
        int found = 0;
        for (int i = 0; i < count; i++) {
            int index = indexes[i];
            definitions[entries + i] = index < 0 ? ~index : shape.definition();
            valued[found] = index;
            found += ~index >>> 31;
        }
        values.append(vector, valued, found);
        entries += count;
    }
}
