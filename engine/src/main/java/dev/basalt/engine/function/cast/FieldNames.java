package dev.basalt.engine.function.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.function.value.Utf8;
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

    /** As {@link #find}, but ASCII letters match in either case. */
    int findInAnyCase(Slice name) {
        int found = find(name);
        for (int field = 0; found < 0 && field < names.length; field++) {
            int same = 0;
            while (names[field].length == name.length()
                    && same < name.length()
                    && Utf8.lowerAscii(names[field][same]) == Utf8.lowerAscii(Utf8.byteAt(name, same))) {
                same++;
            }
            found = same == name.length() && same == names[field].length ? field : -1;
        }
        return found;
    }

    Slice name(int field, Slice into) {
        return into.wrap(names[field], 0, names[field].length);
    }
}
