package dev.basalt.format.parquet.footer;

import dev.basalt.engine.type.Type;
import java.util.stream.Stream;

/**
 * A primitive column.
 *
 * @param name its path in the schema, for messages
 * @param index the position of its chunk in a row group
 * @param width the bytes of a PLAIN value: 0 where they vary, and 1 for a boolean, once that is unpacked
 * @param repetition the number of lists and maps that it lies in
 * @param nested whether it is a part of a list, map or struct
 */
public record Leaf(
        String name,
        int index,
        Type type,
        Physical physical,
        int width,
        Conversion conversion,
        int definition,
        int repetition,
        boolean nested)
        implements SchemaNode {
    /** Whether pages have definition levels. */
    public boolean optional() {
        return definition > 0;
    }

    /** Whether the values must be UTF-8. */
    public boolean isText() {
        return type.kind() == Type.Kind.VARCHAR || type.kind() == Type.Kind.JSON;
    }

    @Override
    public Stream<Leaf> leaves() {
        return Stream.of(this);
    }
}
