package dev.basalt.engine.context;

import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.vector.Scratch;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * What code deep inside a statement needs to know of it, without being handed it through every call: whether it has been
 * cancelled, and what memory it may use. Outside a statement, no check has any effect.
 */
public final class TaskContext {
    private static final ThreadScope<TaskContext> CURRENT = new ThreadScope<>();

    private static final MemoryBudget OUTSIDE_STATEMENTS =
            new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

    private final Runnable check;
    private final MemoryBudget budget;
    private final Scratch scratch;
    private final LongConsumer plan;
    private long charged;

    /**
     * For a statement's own thread.
     *
     * @param check throws once the statement is cancelled
     * @param plan counts bytes that the statement's plan gains, or with a negative number loses
     */
    public TaskContext(Runnable check, MemoryBudget budget, LongConsumer plan) {
        this(check, budget, Scratch.ofStatement(budget), plan);
    }

    /** For a task, whose vectors are counted in {@code scratch}. */
    public TaskContext(Runnable check, MemoryBudget budget, Scratch scratch) {
        this(check, budget, scratch, bytes -> {});
    }

    private TaskContext(Runnable check, MemoryBudget budget, Scratch scratch, LongConsumer plan) {
        this.plan = plan;
        this.scratch = scratch;
        this.check = check;
        this.budget = budget;
    }

    public <T> T over(Supplier<T> work) {
        return CURRENT.with(this, () -> scratch.over(work));
    }

    /** Fails if the statement has been cancelled. It costs a few nanoseconds. */
    public static void checkpoint() {
        TaskContext current = CURRENT.get();
        if (current != null) {
            current.check.run();
        }
    }

    /** Counts bytes that the plan gains, or with a negative number loses. It has no effect in a task. */
    public static void chargePlan(long bytes) {
        TaskContext current = bytes == 0 ? null : CURRENT.get();
        if (current != null) {
            current.plan.accept(bytes);
            current.charged += bytes;
        }
    }

    /** The sum of what {@link #chargePlan} has counted. */
    public static long chargedToPlan() {
        TaskContext current = CURRENT.get();
        return current == null ? 0 : current.charged;
    }

    /** The statement's budget, or outside a statement one for the whole process. */
    public static MemoryBudget budget() {
        TaskContext current = CURRENT.get();
        return current == null ? OUTSIDE_STATEMENTS : current.budget;
    }
}
