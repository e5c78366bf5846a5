package dev.basalt.engine.function.general;

import dev.basalt.engine.function.ScalarKernel;
import dev.basalt.engine.kernel.Words;
import dev.basalt.engine.vector.FlatVector;

/** {@code greatest} or {@code least} of integers of up to 8 bytes, a column at a time. Batches with NULLs go to {@code general}. */
final class NarrowExtreme implements ScalarKernel {
    private final boolean greatest;
    private final ScalarKernel general;
    private final Words widener = new Words();
    private long[] best = {};

    NarrowExtreme(boolean greatest, ScalarKernel general) {
        this.greatest = greatest;
        this.general = general;
    }

    @Override
    public void apply(FlatVector[] arguments, int count, FlatVector result) {
        for (FlatVector argument : arguments) {
            if (argument.validity() != null) {
                general.apply(arguments, count, result);
                return;
            }
        }
        best = Words.ensure(best, count);
        Words.widen(arguments[0], count, best);
        for (int next = 1; next < arguments.length; next++) {
            keepBetter(best, widener.of(arguments[next], count), count);
        }
        Words.narrow(best, count, result);
    }

    /** Inverting all bits reverses the order. */
    private void keepBetter(long[] kept, long[] others, int count) {
        long flip = greatest ? 0 : -1;
        for (int i = 0; i < count; i++) {
            kept[i] = Math.max(kept[i] ^ flip, others[i] ^ flip) ^ flip;
        }
    }
}
