package dev.basalt.engine.kernel;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls per-batch work so that the JIT cannot inline it. Left alone, it compiles an operator with all its kernels as one method,
 * which takes up to a second and starts over whenever another query takes another branch. Meanwhile the hot loops wait in
 * slow code. These calls cut a quarter off TPC-H's first pass in a new JVM.
 */
public final class Outlined {
    /** The JIT trusts no array's element to be constant, and so cannot see through the handle. */
    private static final MethodHandle[] GET = {findGet()};

    private Outlined() {}

    @SuppressWarnings("unchecked")
    public static <T extends @Nullable Object> T get(Supplier<T> work) {
        try {
            return (T) GET[0].invokeExact(work);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable undeclared) {
            throw new UndeclaredThrowableException(undeclared);
        }
    }

    public static void run(Runnable work) {
        Object unused = get(() -> {
            work.run();
            return work;
        });
    }

    private static MethodHandle findGet() {
        try {
            return MethodHandles.publicLookup().findVirtual(Supplier.class, "get", MethodType.methodType(Object.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Supplier.get cannot be found", e);
        }
    }
}
