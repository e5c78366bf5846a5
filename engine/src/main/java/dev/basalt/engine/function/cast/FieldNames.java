package dev.basalt.engine.function.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Slice;
import java.util.Arrays;

/** Finds a struct's fields by the exact bytes of their names. It looks after the last one found first, since texts mostly keep the order. */
final class FieldNames {
    private final byte[][] names;
    private int last = -1;

    FieldNames(Type struct) {
        names = struct.members().stream()
                .map(field -> field.name().getBytes(UTF_8))
                .toArray(byte[][]::new);
    }

    /** The field's position, or -1. */
    int find(Slice name) {
        for (int tried = 1; tried <= names.length; tried++) {
            int field = (last + tried) % names.length;
            if (Arrays.equals(
                    names[field], 0, names[field].length, name.array(), name.offset(), name.offset() + name.length())) {
                last = field;
                return field;
            }
        }
        return -1;
    }
}
