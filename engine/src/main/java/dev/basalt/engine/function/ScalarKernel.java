package dev.basalt.engine.function;

import dev.basalt.engine.kernel.Kernels;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.Optional;

/**
 * A scalar function's loop. An instance serves one call on one thread, so it may keep scratch space. The evaluator has
 * dealt with constants, dictionaries and selections: every argument is flat, and every row is wanted.
 */
public interface ScalarKernel {
    /**
     * Computes {@code count} rows into {@code result}, which has been reset.
     *
     * <p>Unless the function has {@link Trait#SEES_NULLS}, the result is already NULL wherever an argument is. Such rows
     * may be skipped or computed, but their arguments hold leftovers, on which the kernel must not fail. It may make
     * further rows NULL. A string result lies in the result's own heap or in an argument's buffers, never in scratch.
     */
    void apply(FlatVector[] arguments, int count, FlatVector result);

    /** Makes a kernel for each thread that runs a call. */
    interface Factory {
        /** {@code constants} has the value of each argument that is the same in every row, such as a LIKE pattern. */
        ScalarKernel create(List<Optional<Value>> constants, Kernels kernels);
    }
}
