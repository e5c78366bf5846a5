package dev.basalt.bridge;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Coercion;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.lang.reflect.Array;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns Java collections, arrays, maps and records into lists, maps and structs. */
final class NestedValues {
    private NestedValues() {}

    static boolean isNested(@Nullable Object object) {
        return object instanceof Collection
                || object instanceof Map
                || object instanceof Record
                || (object != null && object.getClass().isArray() && !(object instanceof byte[]));
    }

    /** In the type that the contents have. */
    static Value of(Object object, Caster caster) {
        return of(object, typeOf(object), caster.exact());
    }

    /** Each part goes straight to its own type. A struct takes a record or a map by name, and a list by position. */
    static Value of(@Nullable Object object, Type type, Caster caster) {
        if (object == null || !isNested(object) || !type.isNested()) {
            return object instanceof LocalDateTime time && type.equals(Type.TIMESTAMP_NS)
                    ? JavaValues.nanoseconds(time)
                    : caster.cast(
                            isNested(object) ? of(Objects.requireNonNull(object), caster) : JavaValues.scalar(object),
                            type);
        }
        List<? extends @Nullable Object> parts = switch (type.kind()) {
            case LIST -> elements(object, type);
            case MAP -> entries(object, type);
            default -> fields(object, type);
        };
        List<Value> values = new ArrayList<>(parts.size());
        for (Object part : parts) {
            values.add(of(part, type.member(type.isList() ? 0 : values.size()), caster));
        }
        if (type.kind() == Type.Kind.MAP) {
            List<Value> keys = values.stream()
                    .map(entry -> entry.parts().getFirst())
                    .filter(key -> !key.isNull())
                    .toList();
            if (new HashSet<>(keys).size() < values.size()) {
                throw ErrorCode.INVALID_INPUT.error("a map's keys must be distinct and not NULL");
            }
        }
        return Value.ofParts(type, values);
    }

    private static Type typeOf(@Nullable Object object) {
        if (object == null || !isNested(object)) {
            return JavaValues.scalar(object).type();
        }
        return switch (object) {
            case Record unused -> DecimalPlaces.fitted(JavaTypes.of(object.getClass()), Stream.of(object));
            case Map<?, ?> map -> Type.map(commonType(map.keySet()), commonType(map.values()));
            default -> Type.list(commonType(elements(object, Type.NULL)));
        };
    }

    private static Type commonType(Collection<? extends @Nullable Object> objects) {
        Type common = Type.NULL;
        for (Object object : objects) {
            Type before = common;
            Type type = typeOf(object);
            common = type.equals(before)
                    ? before
                    : Coercion.common(List.of(Argument.of(before), Argument.of(type)))
                            .orElseThrow(() -> ErrorCode.CONVERSION.error(
                                    "one collection cannot hold both " + before + " and " + type));
        }
        return common;
    }

    private static List<@Nullable Object> elements(Object object, Type type) {
        if (object instanceof Collection<?> collection) {
            return new ArrayList<>(collection);
        }
        if (!object.getClass().isArray()) {
            throw mismatch(object, type);
        }
        List<@Nullable Object> elements = new ArrayList<>();
        for (int index = 0; index < Array.getLength(object); index++) {
            elements.add(Array.get(object, index));
        }
        return elements;
    }

    private static List<?> entries(Object object, Type type) {
        if (!(object instanceof Map<?, ?> map)) {
            throw mismatch(object, type);
        }
        return map.entrySet().stream()
                .map(entry -> new Object[] {entry.getKey(), entry.getValue()})
                .toList();
    }

    private static List<@Nullable Object> fields(Object object, Type type) {
        List<String> names = type.members().stream().map(Type.Member::name).toList();
        List<@Nullable Object> fields = new ArrayList<>();
        if (object instanceof Record) {
            RecordShape shape = RecordShape.of(object.getClass());
            int[] indexes = shape.match(names);
            fields.addAll(Collections.nCopies(names.size(), null));
            for (int index = 0; index < indexes.length; index++) {
                fields.set(indexes[index], shape.get(object, index));
            }
        } else if (object instanceof Map<?, ?> map
                && Set.copyOf(names)
                        .containsAll(map.keySet().stream().map(String::valueOf).toList())) {
            names.forEach(name -> fields.add(map.get(name)));
        } else {
            fields.addAll(elements(object, type));
        }
        if (fields.size() != names.size()) {
            throw mismatch(object, type);
        }
        return fields;
    }

    private static BasaltException mismatch(Object object, Type type) {
        return ErrorCode.CONVERSION.error("this " + object.getClass().getSimpleName() + " does not fit " + type);
    }
}
