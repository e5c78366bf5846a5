package dev.basalt.engine.plan.source;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;

/**
 * What a reader gets from its query.
 *
 * @param memory where buffers come from; it is closed, and its arrays are recycled, after the reader is
 */
public record ScanOptions(Reservation memory, Kernels kernels, SharedPages sharedPages) {
    public ScanOptions(Reservation memory, Kernels kernels) {
        this(memory, kernels, SharedPages.NONE);
    }

    public ScanOptions withMemory(Reservation other) {
        return new ScanOptions(other, kernels, sharedPages);
    }
}
