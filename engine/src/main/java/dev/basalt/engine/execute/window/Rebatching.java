package dev.basalt.engine.execute.window;

import dev.basalt.engine.execute.pipeline.Transform;
import dev.basalt.engine.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Cuts batches that have grown past the batch size. */
final class Rebatching implements Transform {
    private final int batchSize;
    private Batch input = new Batch(0);
    private int position;

    Rebatching(int batchSize) {
        this.batchSize = batchSize;
    }

    @Override
    public void accept(Batch batch) {
        input = batch;
        position = 0;
    }

    @Override
    public @Nullable Batch next() {
        int count = Math.min(batchSize, input.size() - position);
        position += count;
        return count == 0 ? null : count == input.size() ? input : input.copy(position - count, count);
    }
}
