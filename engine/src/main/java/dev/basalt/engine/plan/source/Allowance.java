package dev.basalt.engine.plan.source;

import dev.basalt.engine.memory.Reservation;
import org.jspecify.annotations.Nullable;

/** The memory that a query can spare for shortcuts. */
public interface Allowance {
    /** An empty reservation that lasts as long as the query, and may grow to so many bytes. Null if those cannot be spared. */
    @Nullable
    Reservation reserve(long mostBytes);
}
