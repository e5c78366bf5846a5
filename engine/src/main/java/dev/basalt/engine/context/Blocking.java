package dev.basalt.engine.context;

import dev.basalt.engine.error.ErrorCode;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brackets a wait for something other than the processor, such as a server or another statement. If the thread is a worker,
 * another works in its place meanwhile. Call {@link #end} in a {@code finally}.
 */
public final class Blocking {
    /** A thread that wants to know. */
    public interface Listener {
        void blocks();

        void goesOn();
    }

    private Blocking() {}

    public static void begin() {
        if (Thread.currentThread() instanceof Listener listener) {
            listener.blocks();
        }
    }

    public static void end() {
        if (Thread.currentThread() instanceof Listener listener) {
            listener.goesOn();
        }
    }

    /** Waits on a monitor that the caller holds, for a notification or so long. An interrupt cancels the statement. */
    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    public static void await(Object monitor, long millis) {
        begin();
        try {
            monitor.wait(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("the thread was interrupted", e);
        } finally {
            end();
        }
    }

    public static <T extends @Nullable Object> T call(Supplier<T> wait) {
        begin();
        try {
            return wait.get();
        } finally {
            end();
        }
    }
}
