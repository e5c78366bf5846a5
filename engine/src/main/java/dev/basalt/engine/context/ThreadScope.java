package dev.basalt.engine.context;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that a thread has for the length of a call, as with the {@code ScopedValue} that Java 21 lacks. */
public final class ThreadScope<V> {
    @SuppressWarnings("ThreadLocalUsage") // Each scope is itself a constant.
    private final ThreadLocal<@Nullable V> current = new ThreadLocal<>();

    /** Null outside any call of {@link #with}. */
    @Nullable
    public V get() {
        return current.get();
    }

    public <T extends @Nullable Object> T with(V value, Supplier<T> work) {
        V outer = current.get();
        current.set(value);
        try {
            return work.get();
        } finally {
            current.set(outer);
        }
    }
}
