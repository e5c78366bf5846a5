package dev.basalt.engine.session;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.RowStream;
import org.jspecify.annotations.Nullable;

/** Lets any thread watch and stop a statement, before it starts, while it runs, or while its result is being read. */
public final class Cancellation {
    private volatile @Nullable String reason;
    private @Nullable RowStream execution;

    /** The statement fails with this reason, unless it has finished. */
    public synchronized void cancel(String why) {
        if (reason == null) {
            reason = why;
        }
        if (execution != null) {
            execution.cancel(ErrorCode.CANCELLED.error(reason));
        }
    }

    /** An estimate of the work that the latest statement has done, from 0 to 1. */
    public synchronized double progress() {
        return execution == null ? 0 : execution.progress();
    }

    void check() {
        String why = Thread.currentThread().isInterrupted() ? "the thread was interrupted" : reason;
        if (why != null) {
            throw ErrorCode.CANCELLED.error(why);
        }
    }

    synchronized void watch(RowStream started) {
        execution = started;
        if (reason != null) {
            cancel(reason);
        }
    }
}
