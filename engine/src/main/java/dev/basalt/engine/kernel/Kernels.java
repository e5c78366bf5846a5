package dev.basalt.engine.kernel;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Chooses between the SIMD kernels and their scalar twins, and is the only way to either. An interface {@code X} has the
 * twin {@code ScalarX} beside it and {@code SimdX} in the {@code simd} package, which is loaded by name so that nothing
 * else needs the incubator module.
 */
public final class Kernels {
    /** Vector API code is so slow until it is compiled that it costs a new JVM a second or two. Only long work pays that back. */
    private static final long COLD_ROWS = Long.getLong("basalt.simd.coldRows", 1_000_000_000);

    private static final AtomicLong ROWS_SEEN = new AtomicLong();
    private static final Kernels SCALAR = new Kernels(false);
    private static final Kernels SIMD = new Kernels(true);

    /** Scalar only because the JVM is new. */
    private static final Kernels COLD = new Kernels(false);

    private static final ClassValue<Object> SIMD_TWINS = new ClassValue<>() {
        @Override
        protected Object computeValue(Class<?> kernel) {
            return instantiate(Kernels.class.getPackageName() + ".simd.Simd" + kernel.getSimpleName());
        }
    };

    private static final ClassValue<Object> SCALAR_TWINS = new ClassValue<>() {
        @Override
        protected Object computeValue(Class<?> kernel) {
            return instantiate(kernel.getPackageName() + ".Scalar" + kernel.getSimpleName());
        }
    };

    private static volatile @Nullable Boolean available;

    private final boolean simd;

    private Kernels(boolean simd) {
        this.simd = simd;
    }

    public static Kernels scalar() {
        return SCALAR;
    }

    /** The SIMD kernels where the JVM has them, however cold they are. */
    public static Kernels fastest() {
        return simdAvailable() ? SIMD : SCALAR;
    }

    /** The kernels for a query that will read about {@code rows} rows. */
    public static Kernels choose(boolean simdWanted, long rows) {
        if (!simdWanted) {
            return SCALAR;
        }
        return ROWS_SEEN.addAndGet(Math.min(rows, COLD_ROWS)) >= COLD_ROWS ? fastest() : COLD;
    }

    /** The kernels for a caller who knows that one of them will run long enough to pay for its warm-up. */
    public Kernels forLongWork() {
        return equals(COLD) ? fastest() : this;
    }

    /** Whether the Vector API is loaded, and the processor has vectors that are wide enough to gain from it. */
    public static boolean simdAvailable() {
        Boolean known = available;
        if (known == null) {
            known = probe();
            available = known;
        }
        return known;
    }

    public boolean isSimd() {
        return simd;
    }

    /** The chosen twin of a kernel interface. Twins keep no state, and have a public constructor without arguments. */
    public <T> T get(Class<T> kernel) {
        return kernel.cast((simd ? SIMD_TWINS : SCALAR_TWINS).get(kernel));
    }

    private static boolean probe() {
        loadVectorModule();
        try {
            Class<?> shape = Class.forName("jdk.incubator.vector.VectorShape");
            // The module descriptor does not require it, since that would make users' compilers warn.
            Kernels.class.getModule().addReads(shape.getModule());
            Object preferred = shape.getMethod("preferredShape").invoke(null);
            return (int) shape.getMethod("vectorBitSize").invoke(preferred) >= 128;
        } catch (ReflectiveOperationException | LinkageError absent) {
            return false;
        }
    }

    /**
     * Adds the Vector API to a JVM that allows it, as the launcher's does. {@code --add-modules} would print a
     * warning and defeat the AOT cache, and this way a short query never pays for the module.
     */
    private static void loadVectorModule() {
        // An AOT cache cannot hold classes of a module that is added late.
        if (Boolean.getBoolean("basalt.training")) {
            return;
        }
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException | LinkageError ignored) {
            // The module is there only if the JVM was started with it.
        }
    }

    private static Object instantiate(String name) {
        try {
            return Class.forName(name).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the kernel " + name + " cannot be loaded", e);
        }
    }
}
