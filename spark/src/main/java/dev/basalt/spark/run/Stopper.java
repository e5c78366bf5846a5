package dev.basalt.spark.run;

import dev.basalt.engine.error.BasaltException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a query's cancellation on to whatever the driver is waiting for. */
final class Stopper {
    private @Nullable BasaltException reason;
    private Consumer<BasaltException> current = basaltException -> {};

    synchronized void stop(BasaltException why) {
        if (reason == null) {
            reason = why;
        }
        current.accept(reason);
    }

    /** {@code stop} must not block, and must do no harm once its work has ended. */
    synchronized void watch(Consumer<BasaltException> stop) {
        current = stop;
        if (reason != null) {
            stop.accept(reason);
        }
    }

    synchronized void check() {
        if (reason != null) {
            throw reason;
        }
    }
}
