package dev.basalt.engine.data;

import dev.basalt.engine.data.memory.MemoryBudget;
import java.util.function.Supplier;

/**
 * What code deep inside a statement needs to know of it, without being handed it through every call: whether it has been
 * cancelled, and what memory it may use. Outside a statement, no check has any effect.
 */
public final class Supervision {
    private static final ScopedValue<Supervision> CURRENT = ScopedValue.newInstance();

    /** However low the limit, a vector may take this much. */
    private static final long LEAST_SCRATCH = 32 << 20;

    private static final MemoryBudget UNSUPERVISED =
            new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

    private final Runnable check;
    private final MemoryBudget budget;

    /** @param check throws once the statement is cancelled */
    public Supervision(Runnable check, MemoryBudget budget) {
        this.check = check;
        this.budget = budget;
    }

    public <T> T over(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    /** Fails if the statement has been cancelled. It costs a few nanoseconds. */
    public static void checkpoint() {
        if (CURRENT.isBound()) {
            CURRENT.get().check.run();
        }
    }

    /** The statement's budget, or outside a statement one for the whole process. */
    public static MemoryBudget budget() {
        return CURRENT.isBound() ? CURRENT.get().budget : UNSUPERVISED;
    }

    /** Vectors are reused from batch to batch and are not reserved from the budget, so each is held to a quarter of it. */
    static void requireScratch(long bytes) {
        if (bytes > LEAST_SCRATCH
                && CURRENT.isBound()
                && bytes > CURRENT.get().budget.limit() / 4) {
            throw ErrorCode.OUT_OF_MEMORY.error("an expression's values for one batch need over " + (bytes >> 20)
                    + " MiB, which is more than a quarter of memory_limit; lower batch_size or raise the limit");
        }
    }
}
