package dev.basalt.bridge;

import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.type.Layout;
import dev.basalt.engine.type.Type;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Estimates the bytes of a record's strings, arrays and collections. It reads fields, so no accessor is called for it. */
final class RecordWeigher {
    private static final int VALUE_BYTES = 16;

    private final RecordShape shape;
    private final int[] components;
    private final Type[] types;

    /** Weighs those of the given components whose size can vary. */
    RecordWeigher(RecordShape shape, List<Field> fields, IntStream candidates) {
        this.shape = shape;
        this.components = candidates
                .filter(index -> fields.get(index).refusal() == null
                        && fields.get(index).type().layout() == Layout.VIEW)
                .toArray();
        this.types = IntStream.of(components)
                .mapToObj(index -> fields.get(index).type())
                .toArray(Type[]::new);
    }

    long bytes(Object record) {
        long bytes = 0;
        for (int index = 0; index < components.length; index++) {
            bytes += bytes(shape.stored(record, components[index]), types[index]);
        }
        return bytes;
    }

    /** The type leads the way, so the walk ends even where objects refer to each other. */
    private static long bytes(@Nullable Object value, Type type) {
        long bytes = VALUE_BYTES;
        if (value instanceof String text) {
            bytes += text.length();
        } else if (value instanceof byte[] blob) {
            bytes += blob.length;
        } else if (value instanceof Map<?, ?> map && type.kind() == Type.Kind.MAP) {
            bytes += sum(map.keySet(), type.element().member(0))
                    + sum(map.values(), type.element().member(1));
        } else if (value instanceof Collection<?> elements && type.isList()) {
            bytes += sum(elements, type.element());
        } else if (value instanceof Object[] elements && type.isList()) {
            bytes += sum(Arrays.asList(elements), type.element());
        } else if (value instanceof Record && type.kind() == Type.Kind.STRUCT) {
            RecordShape parts = RecordShape.of(value.getClass());
            for (int part = 0; part < Math.min(parts.size(), type.members().size()); part++) {
                bytes += type.member(part).layout() == Layout.VIEW
                        ? bytes(parts.stored(value, part), type.member(part))
                        : VALUE_BYTES;
            }
        } else if (value != null && value.getClass().isArray()) {
            bytes += (long) Long.BYTES * Array.getLength(value);
        }
        return bytes;
    }

    private static long sum(Collection<?> values, Type type) {
        if (type.layout() != Layout.VIEW) {
            return (long) VALUE_BYTES * values.size();
        }
        long bytes = 0;
        for (Object value : values) {
            bytes += bytes(value, type);
        }
        return bytes;
    }
}
