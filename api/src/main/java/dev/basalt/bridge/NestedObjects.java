package dev.basalt.bridge;

import dev.basalt.engine.type.Type;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a list, map or struct as Java collections, arrays or records. */
final class NestedObjects {
    private NestedObjects() {}

    /** Gives null if the target cannot hold this kind of value. */
    static @Nullable Object read(JavaColumnReader column, int row, java.lang.reflect.Type target) {
        Class<?> erased = JavaTypes.erase(target);
        JavaColumnReader[] parts = column.parts(row);
        return switch (column.type().kind()) {
            case LIST -> list(parts[0], target);
            case MAP -> erased.isAssignableFrom(Map.class) ? map(parts[0], parts[1], target) : null;
            default ->
                struct(column.type().members().stream().map(Type.Member::name).toList(), parts, target);
        };
    }

    private static @Nullable Object list(JavaColumnReader elements, java.lang.reflect.Type target) {
        Class<?> erased = JavaTypes.erase(target);
        List<@Nullable Object> list = new ArrayList<>(elements.size());
        for (int index = 0; index < elements.size(); index++) {
            list.add(elements.get(index, JavaTypes.argument(target, 0), "an element"));
        }
        if (erased.isArray()) {
            Object array = Array.newInstance(erased.getComponentType(), list.size());
            for (int index = 0; index < list.size(); index++) {
                Array.set(array, index, list.get(index));
            }
            return array;
        }
        if (erased == Set.class) {
            return new LinkedHashSet<>(list);
        }
        return erased.isInstance(list) ? list : null;
    }

    private static Object map(JavaColumnReader keys, JavaColumnReader values, java.lang.reflect.Type target) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int index = 0; index < keys.size(); index++) {
            map.put(
                    keys.get(index, JavaTypes.argument(target, 0), "a key"),
                    values.get(index, JavaTypes.argument(target, 1), "a value"));
        }
        return map;
    }

    /** Fields without names are a list. */
    private static @Nullable Object struct(
            List<String> names, JavaColumnReader[] fields, java.lang.reflect.Type target) {
        Class<?> erased = JavaTypes.erase(target);
        if (erased.isRecord()) {
            return new RecordMapper(erased, names).map(fields, 0);
        }
        boolean named = !names.contains("");
        if (!erased.isAssignableFrom(named ? Map.class : List.class)) {
            return null;
        }
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int index = 0; index < fields.length; index++) {
            map.put(
                    named ? names.get(index) : String.valueOf(index),
                    fields[index].get(0, JavaTypes.argument(target, named ? 1 : 0), "a field"));
        }
        return named ? map : new ArrayList<>(map.values());
    }
}
