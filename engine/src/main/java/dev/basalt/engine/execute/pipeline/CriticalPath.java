package dev.basalt.engine.execute.pipeline;

import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/**
 * The processor time of all of a query's tasks, and that of the longest chain of them in which each waits for the one before. No number of
 * cores makes the query shorter than that chain. The {@link Scheduler} guards it until the query has ended.
 */
public final class CriticalPath {
    private final LongSupplier clock;
    private final boolean isMeasured;
    private long workNanos;
    private long lengthNanos;

    /** The clock gives the processor time of the thread that asks. */
    CriticalPath(LongSupplier clock) {
        this(clock, true);
    }

    private CriticalPath(LongSupplier clock, boolean isMeasured) {
        this.clock = clock;
        this.isMeasured = isMeasured;
    }

    /** One that stays at zero. */
    static CriticalPath unmeasured() {
        return new CriticalPath(() -> 0, false);
    }

    /** One that measures, if the JVM has the module that tells a thread's processor time. */
    public static CriticalPath measured() {
        return ModuleLayer.boot().findModule("java.management").isPresent()
                ? new CriticalPath(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime)
                : unmeasured();
    }

    public long workNanos() {
        return workNanos;
    }

    public long lengthNanos() {
        return lengthNanos;
    }

    /**
     * Called between morsels. With more threads than cores, one thread would take all of a short step's morsels before the system let the
     * others start, and its time would count as a serial part. So a measured thread offers its core to the others.
     */
    @SuppressWarnings("ThreadPriorityCheck")
    void offerCore() {
        if (isMeasured) {
            Thread.yield();
        }
    }

    long now() {
        return clock.getAsLong();
    }

    /** Counts work that follows a chain of the given length, and returns the length of the chain that ends with it. */
    long add(long before, long nanos) {
        workNanos += nanos;
        lengthNanos = Math.max(lengthNanos, before + nanos);
        return before + nanos;
    }
}
