package dev.basalt.jdbc;

import dev.basalt.engine.context.DaemonThreads;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.Result;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.session.SqlStatement;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a script or batch, from its start to its result's last row. The timeout counts only the time that the
 * caller spends waiting for the engine, so a slow reader of a streamed result never runs into it.
 */
final class StatementExecution {
    /** One thread serves all timeouts, and exists only while there are some. */
    private static final ScheduledThreadPoolExecutor TIMER = newTimer();

    private final Cancellation cancellation = new Cancellation();
    private final int timeoutSeconds;
    private long remainingNanos;
    private volatile boolean timedOut;

    // The statement in hand, which errors point into.
    private String script = "";
    private int offset;

    /** A timeout of zero is none. */
    StatementExecution(int timeoutSeconds) {
        this.timeoutSeconds = timeoutSeconds;
        this.remainingNanos = TimeUnit.SECONDS.toNanos(timeoutSeconds);
    }

    Result execute(Session session, String text, SqlStatement piece, List<Value> parameters) throws SQLException {
        script = text;
        offset = piece.offset();
        return await(() -> session.execute(piece, parameters, cancellation));
    }

    @Nullable
    Batch next(Rows rows) throws SQLException {
        return this.<@Nullable Batch>await(rows::next);
    }

    Cancellation cancellation() {
        return cancellation;
    }

    /** May be called by any thread. */
    void cancel() {
        cancellation.cancel("the statement was cancelled");
    }

    <T extends @Nullable Object> T await(Supplier<T> work) throws SQLException {
        long start = System.nanoTime();
        Future<?> alarm =
                timeoutSeconds == 0 ? null : TIMER.schedule(this::expire, remainingNanos, TimeUnit.NANOSECONDS);
        try {
            if (alarm != null && remainingNanos <= 0) {
                expire();
            }
            return work.get();
        } catch (BasaltException e) {
            throw timedOut && e.code() == ErrorCode.CANCELLED
                    ? new SQLTimeoutException(e.getMessage(), e.code().sqlState(), e)
                    : SqlExceptions.of(e, script, offset);
        } finally {
            if (alarm != null) {
                alarm.cancel(false);
                remainingNanos -= System.nanoTime() - start;
            }
        }
    }

    private void expire() {
        timedOut = true;
        cancellation.cancel("the statement ran past its timeout of " + timeoutSeconds + " s");
    }

    private static ScheduledThreadPoolExecutor newTimer() {
        var timer = new ScheduledThreadPoolExecutor(1, new DaemonThreads("basalt-timeouts"));
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(10, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }
}
