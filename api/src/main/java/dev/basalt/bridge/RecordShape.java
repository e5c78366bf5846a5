package dev.basalt.bridge;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A record class, taken apart and put together through its accessors and its canonical constructor. */
final class RecordShape {
    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return new RecordShape(type);
        }
    };

    private final Class<?> type;
    private final RecordComponent[] components;
    private final MethodHandle constructor;
    private final MethodHandle[] boxed;
    private final MethodHandle[] fields;
    /** For a primitive component: gives its value as a long or a double. */
    private final @Nullable MethodHandle[] unboxed;

    private RecordShape(Class<?> type) {
        if (!type.isRecord()) {
            throw ErrorCode.INVALID_INPUT.error(type.getName() + " is not a record class");
        }
        this.type = type;
        components = type.getRecordComponents();
        if (components.length == 0) {
            throw ErrorCode.INVALID_INPUT.error(type.getName() + " has no components");
        }
        boxed = new MethodHandle[components.length];
        unboxed = new MethodHandle[components.length];
        fields = new MethodHandle[components.length];
        try {
            Constructor<?> canonical = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            constructor = MethodHandles.lookup()
                    .unreflectConstructor(canonical)
                    .asFixedArity()
                    .asSpreader(Object[].class, components.length)
                    .asType(MethodType.methodType(Object.class, Object[].class));
            for (int index = 0; index < components.length; index++) {
                link(index);
            }
        } catch (ReflectiveOperationException | java.lang.reflect.InaccessibleObjectException e) {
            throw ErrorCode.INVALID_INPUT.error(
                    type.getName() + " cannot be reached; its module must open its package", e);
        }
    }

    static RecordShape of(Class<?> type) {
        return SHAPES.get(type);
    }

    int size() {
        return components.length;
    }

    String name(int component) {
        return components[component].getName();
    }

    java.lang.reflect.Type javaType(int component) {
        return components[component].getGenericType();
    }

    /** For each component, the index of the name that equals its own, or else does apart from case and underscores. */
    int[] match(List<String> names) {
        List<String> keys = names.stream().map(RecordShape::key).toList();
        int[] indexes = new int[size()];
        for (int index = 0; index < indexes.length; index++) {
            String name = name(index);
            boolean exact = names.contains(name);
            indexes[index] = exact ? names.indexOf(name) : keys.indexOf(key(name));
            if (indexes[index] < 0
                    || indexes[index] != (exact ? names.lastIndexOf(name) : keys.lastIndexOf(key(name)))) {
                throw ErrorCode.NAME.error("%s.%s matches %s of %s"
                        .formatted(type.getSimpleName(), name, indexes[index] < 0 ? "none" : "several", names));
            }
        }
        return indexes;
    }

    Object create(@Nullable Object[] values) {
        try {
            return (Object) constructor.invokeExact(values);
        } catch (Throwable e) {
            throw failure(e);
        }
    }

    @Nullable
    Object get(Object record, int component) {
        try {
            return (Object) boxed[component].invokeExact(record);
        } catch (Throwable e) {
            throw failure(e);
        }
    }

    /** A component's field, whatever its accessor makes of it. */
    @Nullable
    Object stored(Object record, int component) {
        try {
            return (Object) fields[component].invokeExact(record);
        } catch (Throwable e) {
            throw failure(e);
        }
    }

    /** Sets a row to a component, without boxing a number. */
    void write(Object record, int component, ColumnWriter column, int row) {
        MethodHandle primitive = unboxed[component];
        if (primitive == null) {
            column.set(row, get(record, component));
            return;
        }
        try {
            if (primitive.type().returnType() == long.class) {
                column.setLong(row, (long) primitive.invokeExact(record));
            } else {
                column.setDouble(row, (double) primitive.invokeExact(record));
            }
        } catch (Throwable e) {
            throw failure(e);
        }
    }

    private void link(int index) throws ReflectiveOperationException {
        Field field = type.getDeclaredField(name(index));
        field.setAccessible(true);
        fields[index] =
                MethodHandles.lookup().unreflectGetter(field).asType(MethodType.methodType(Object.class, Object.class));
        Method method = components[index].getAccessor();
        method.setAccessible(true);
        MethodHandle accessor = MethodHandles.lookup().unreflect(method);
        boxed[index] = accessor.asType(MethodType.methodType(Object.class, Object.class));
        unboxed[index] = switch (method.getReturnType().getName()) {
            case "byte", "short", "int", "long" -> accessor.asType(MethodType.methodType(long.class, Object.class));
            case "double" -> accessor.asType(MethodType.methodType(double.class, Object.class));
            default -> null;
        };
    }

    private BasaltException failure(Throwable cause) {
        return UserCode.failure("the record " + type.getSimpleName(), cause);
    }

    private static String key(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
