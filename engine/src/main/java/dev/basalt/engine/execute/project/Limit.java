package dev.basalt.engine.execute.project;

import dev.basalt.engine.execute.pipeline.OrderedOperator;
import dev.basalt.engine.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Skips so many rows and passes the next ones on. It keeps none, and the pipeline before it stops once it has enough. */
public final class Limit implements OrderedOperator {
    private long toSkip;
    private long toPass;

    public Limit(long limit, long offset) {
        this.toSkip = offset;
        this.toPass = limit;
    }

    @Override
    public @Nullable Batch apply(Batch input) {
        int skipped = (int) Math.min(toSkip, input.size());
        int count = (int) Math.min(toPass, input.size() - skipped);
        toSkip -= skipped;
        toPass -= count;
        return count == 0 ? null : count == input.size() ? input : input.copy(skipped, count);
    }

    @Override
    public boolean isSatisfied() {
        return toPass == 0;
    }
}
