package dev.basalt.engine.session;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.RowStream;
import dev.basalt.engine.memory.MemoryBudget;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.Batch;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A result that is complete before its first row is read, as that of a statement which had to commit first. */
final class HeldRows implements RowStream {
    private final Reservation memory;
    private final Queue<Batch> batches = new ArrayDeque<>();
    private @Nullable BasaltException stopped;

    HeldRows(MemoryBudget budget) {
        this.memory = budget.open(MemoryTag.COLUMN_DATA, "the unread result");
    }

    synchronized void add(Batch batch) {
        if (batch.size() == 0) {
            return;
        }
        memory.growForResult(batch.retainedBytes());
        batches.add(batch);
    }

    @Override
    public synchronized @Nullable Batch next() {
        if (stopped != null) {
            throw stopped;
        }
        Batch batch = batches.poll();
        memory.shrink(batch == null ? 0 : batch.retainedBytes());
        return batch;
    }

    @Override
    public double progress() {
        return 1;
    }

    /** The statement has taken effect, and so cannot fail any more. */
    @Override
    public void cancel(BasaltException reason) {}

    @Override
    public synchronized void close() {
        stopped = batches.isEmpty() ? stopped : ErrorCode.CANCELLED.error("the result was closed");
        batches.clear();
        memory.close();
    }
}
