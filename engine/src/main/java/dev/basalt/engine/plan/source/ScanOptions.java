package dev.basalt.engine.plan.source;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.memory.Reservation;

/**
 * What a reader gets from its query.
 *
 * @param memory where buffers come from; it is closed, and its arrays are recycled, after the reader is
 */
public record ScanOptions(Reservation memory, Kernels kernels) {}
