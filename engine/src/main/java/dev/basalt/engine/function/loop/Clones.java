package dev.basalt.engine.function.loop;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Defines a loop's class again for each shape that it is used with, on first use. Each clone has its own type profile,
 * so the JIT inlines the one lambda that it calls, and reads its shape into static finals, which the JIT folds. A loop
 * class must not name itself in a signature, nor hold a lambda or a nested class.
 */
final class Clones {
    /** The clones hang on the class of the lambda that they call, so those of an application go with its class loader. */
    private static final ClassValue<Map<Object, Constructor<?>>> BY_SHAPE = new ClassValue<>() {
        @Override
        protected Map<Object, Constructor<?>> computeValue(Class<?> lambda) {
            return new ConcurrentHashMap<>();
        }
    };

    private Clones() {}

    /** Calls the only constructor of the clone for {@code shape}, which no other loop class may use. The last argument is the lambda. */
    static <T> T create(Class<T> face, Class<? extends T> loop, Object shape, Object... arguments) {
        try {
            Map<Object, Constructor<?>> clones = BY_SHAPE.get(arguments[arguments.length - 1].getClass());
            Constructor<?> constructor = clones.get(shape);
            if (constructor == null) {
                clones.putIfAbsent(shape, define(loop, shape));
                return create(face, loop, shape, arguments);
            }
            return face.cast(constructor.newInstance(arguments));
        } catch (ReflectiveOperationException | IOException e) {
            throw new LinkageError(loop.getName() + " cannot be cloned", e);
        }
    }

    /** The shape of the clone that owns the lookup. */
    static <T> T shape(MethodHandles.Lookup clone, Class<T> type) {
        try {
            return MethodHandles.classData(clone, ConstantDescs.DEFAULT_NAME, type);
        } catch (IllegalAccessException e) {
            throw new LinkageError("a loop cannot read its shape", e);
        }
    }

    private static Constructor<?> define(Class<?> loop, Object shape) throws IOException, IllegalAccessException {
        try (InputStream code = Objects.requireNonNull(loop.getResourceAsStream(loop.getSimpleName() + ".class"))) {
            return MethodHandles.lookup()
                    .defineHiddenClassWithClassData(code.readAllBytes(), shape, true)
                    .lookupClass()
                    .getDeclaredConstructors()[0];
        }
    }
}
