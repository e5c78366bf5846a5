package dev.basalt.engine.function.general;

import static dev.basalt.engine.function.Trait.VOLATILE;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.NULL;

import dev.basalt.engine.context.Blocking;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** {@code sleep_ms}. Its statement can still be cancelled, and another thread does the database's work meanwhile. */
public final class Sleep {
    private static final long NANOS_BETWEEN_CHECKS = TimeUnit.MILLISECONDS.toNanos(10);

    private Sleep() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "sleep_ms", "Waits so many milliseconds, and gives NULL.", "sleep_ms(1) IS NULL", "true")) {
            functions.add(List.of(BIGINT), NULL, rows(Sleep::sleep), VOLATILE);
        }
    }

    private static void sleep(ArgumentRow row) {
        long start = System.nanoTime();
        long nanos = TimeUnit.MILLISECONDS.toNanos(Math.max(row.bits(0), 0));
        Blocking.begin();
        try {
            for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
                TaskContext.checkpoint();
                LockSupport.parkNanos(Math.min(left, NANOS_BETWEEN_CHECKS));
            }
        } finally {
            Blocking.end();
        }
        row.setNull();
    }
}
