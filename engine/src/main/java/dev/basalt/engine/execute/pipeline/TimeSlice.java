package dev.basalt.engine.execute.pipeline;

import org.jspecify.annotations.Nullable;

/** Work that takes turns on a worker. It is its own node in the queue of {@link Workers}, so queueing it allocates nothing. */
public abstract class TimeSlice {
    @Nullable
    TimeSlice next;

    @Nullable
    Lane lane;

    long dueNanos;

    /** Whether it is to get a thread however many are running. */
    boolean urgent;

    /** Works until about the deadline, and tells whether it wants another turn. It does not throw. */
    public abstract boolean run(long deadlineNanos);
}
