package dev.basalt.engine.plan.source;

import dev.basalt.engine.memory.MemoryBudget;
import java.util.concurrent.Executor;

/**
 * What a statement lends to a format for work outside of its pipelines, such as reading footers and encoding row groups.
 *
 * @param checkpoint throws once the statement is cancelled; any thread may run it
 * @param tempDirectory where to spill, or empty for nowhere
 */
public record FileContext(
        MemoryBudget memory,
        Executor executor,
        int threads,
        Runnable checkpoint,
        FileAccess access,
        String tempDirectory) {
    /** For work on the calling thread alone, which cannot be cancelled. */
    public static FileContext alone(MemoryBudget memory, String tempDirectory) {
        return new FileContext(memory, Runnable::run, 1, () -> {}, FileAccess.OPEN, tempDirectory);
    }
}
