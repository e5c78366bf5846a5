package dev.basalt.engine.session.prepare;

import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;

/** What one statement's syntax tree and plan are estimated to take. */
public final class PlanMemory implements AutoCloseable {
    /** This much is not reserved, so that a full database still takes a DROP or a SET. */
    private static final long FREE_BYTES = 256 << 10;

    private static final long STEP_BYTES = 64 << 10;

    private final Reservation reservation;
    private long bytes;

    public PlanMemory(MemoryBudget budget) {
        this.reservation = budget.open(MemoryTag.METADATA, "the statement's plan");
    }

    /** A negative number gives bytes back. What is refused is not counted. */
    public void charge(long more) {
        long missing = bytes + more - FREE_BYTES - reservation.held();
        if (missing > 0) {
            reservation.grow(Math.max(missing, STEP_BYTES));
        } else if (more < 0) {
            reservation.shrink(-missing);
        }
        bytes += more;
    }

    public long bytes() {
        return bytes;
    }

    /** Gives all back. It may be charged again afterwards. */
    @Override
    public void close() {
        bytes = 0;
        reservation.close();
    }
}
