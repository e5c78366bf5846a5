package dev.basalt.format.parquet.write;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.kernel.Selections;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.Unpacker;
import dev.basalt.engine.vector.Validity;
import dev.basalt.engine.vector.Vector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.format.bytes.Buffers;
import dev.basalt.format.parquet.variant.VariantEncoder;
import dev.basalt.format.values.ColumnCast;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a column apart into primitive ones, a level of nesting at a time. Each level passes on a series of entries. An
 * entry has a repetition level and a <em>position</em>: its row in that level's vector or, once it has ended in a NULL or an
 * empty list, the complement of its definition level.
 */
final class Shredder {
    private final ColumnShape shape;
    private final Reservation memory;
    private final List<Shredder> parts;
    private final @Nullable ColumnBuffer column;
    private int[] indexes = {};
    private int[] innerIndexes = {};
    private int[] innerLevels = {};

    Shredder(ColumnShape shape, Reservation memory) {
        this.shape = shape;
        this.memory = memory;
        this.parts =
                shape.parts().stream().map(part -> new Shredder(part, memory)).toList();
        this.column = parts.isEmpty() ? new ColumnBuffer(shape, memory) : null;
    }

    Stream<ColumnBuffer> columns() {
        return column != null ? Stream.of(column) : parts.stream().flatMap(Shredder::columns);
    }

    /** Adds the rows of a top-level column. Its strings are borrowed until the columns have been written. */
    void append(FlatVector vector, int count) {
        if (column != null && vector.validity() == null && shape.given().equals(shape.type())) {
            column.appendAll(vector, count);
            return;
        }
        int[] rows = memory.ints(count);
        int[] levels = memory.ints(count);
        Selections.ascending(rows, 0, count);
        Arrays.fill(levels, 0, count, 0);
        append(vector, count, rows, levels, count);
        memory.free(rows);
        memory.free(levels);
    }

    /** What converts the values is new each time, since their strings are borrowed. */
    private Vector stored(Vector values, int rows) {
        if (shape.given().equals(Type.VARIANT)) {
            return new VariantEncoder(shape.path().getFirst()).encode((ViewVector) values.flat(rows), rows);
        }
        return shape.given().equals(shape.type())
                ? values
                : new ColumnCast(shape.given(), shape.type(), Kernels.scalar()).apply(values, rows);
    }

    private void append(Vector values, int rows, int[] given, int[] levels, int count) {
        Vector vector = stored(values, rows);
        int[] own = endNulls(vector.validity(), given, count);
        if (column != null) {
            column.append(vector.flat(rows), own, levels, count);
            return;
        }
        // An unpacker that was used again would overwrite strings that are still borrowed.
        Unpacker unpacker = new Unpacker(shape.type());
        if (shape.type().isList()) {
            appendLists(unpacker.list(vector, rows), rows, own, levels, count);
            return;
        }
        StructVector structs = unpacker.struct(vector, rows);
        for (int field = 0; field < parts.size(); field++) {
            parts.get(field).append(structs.field(field), rows, own, levels, count);
        }
    }

    private int[] endNulls(long @Nullable [] validity, int[] given, int count) {
        if (validity == null) {
            return given;
        }
        indexes = Buffers.ensure(memory, indexes, count);
        int ended = ~(shape.definition() - 1);
        for (int i = 0; i < count; i++) {
            int index = given[i];
            indexes[i] = index < 0 || Validity.bit(validity, index) != 0 ? index : ended;
        }
        return indexes;
    }

    private void appendLists(ListVector lists, int rows, int[] own, int[] levels, int count) {
        int[] offsets = lists.offsets();
        innerIndexes = Buffers.ensure(memory, innerIndexes, (long) count + offsets[rows]);
        innerLevels = Buffers.ensure(memory, innerLevels, (long) count + offsets[rows]);
        int made = 0;
        for (int i = 0; i < count; i++) {
            int index = own[i];
            int first = made;
            if (index < 0 || offsets[index] == offsets[index + 1]) {
                innerIndexes[made++] = index < 0 ? index : ~shape.definition();
            } else {
                for (int element = offsets[index]; element < offsets[index + 1]; element++) {
                    innerLevels[made] = shape.repetition() + 1;
                    innerIndexes[made++] = element;
                }
            }
            innerLevels[first] = levels[i];
        }
        parts.getFirst().append(lists.elements(), offsets[rows], innerIndexes, innerLevels, made);
    }
}
