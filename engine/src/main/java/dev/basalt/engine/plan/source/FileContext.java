package dev.basalt.engine.plan.source;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.type.Zone;
import java.util.concurrent.Executor;

/**
 * What a statement lends to a format for work outside of its pipelines, such as reading footers and encoding row groups.
 *
 * @param jobs the context that such work runs in, on whichever thread
 * @param zone the statement's time zone, in which times without an offset are read and instants are written
 * @param tempDirectory where to spill, or empty for nowhere
 */
public record FileContext(
        MemoryBudget memory,
        Executor executor,
        int threads,
        TaskContext jobs,
        Zone zone,
        FileAccess access,
        String tempDirectory) {
    /** For work on the calling thread alone, which cannot be cancelled. */
    public static FileContext alone(MemoryBudget memory, Zone zone, String tempDirectory) {
        return alone(memory, zone, tempDirectory, () -> {});
    }

    /** For work on the calling thread alone, which stops once {@code check} throws. */
    public static FileContext alone(MemoryBudget memory, Zone zone, String tempDirectory, Runnable check) {
        return new FileContext(
                memory, Runnable::run, 1, new TaskContext(check, memory), zone, FileAccess.OPEN, tempDirectory);
    }
}
