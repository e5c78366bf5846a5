package dev.basalt.engine.execute.pipeline;

/** One thread's share of a {@link Step}. It runs in slices, perhaps on different threads, and never waits for another task. */
interface Task {
    enum Outcome {
        FINISHED,
        /** Its time slice is over. */
        YIELDED,
        /** It has arranged for {@code resume} to be called, and must not be touched until then. */
        SUSPENDED
    }

    Outcome run(long deadlineNanos, Runnable resume);

    /** Called once, however a task ends that a runner has taken. */
    default void close() {}
}
