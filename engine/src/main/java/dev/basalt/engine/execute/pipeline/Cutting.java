package dev.basalt.engine.execute.pipeline;

import dev.basalt.engine.kernel.BatchCutter;
import dev.basalt.engine.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Cuts batches down to what the next operator may copy at once. */
record Cutting(BatchCutter cutter) implements Transform {
    @Override
    public void accept(Batch input) {
        cutter.start(input);
    }

    @Override
    public @Nullable Batch next() {
        return cutter.next();
    }
}
