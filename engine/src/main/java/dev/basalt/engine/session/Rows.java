package dev.basalt.engine.session;

import dev.basalt.engine.data.BasaltException;
import dev.basalt.engine.data.Batch;
import dev.basalt.engine.data.Type;
import dev.basalt.engine.data.Zone;
import dev.basalt.engine.execute.RowStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A query's result, computed as it is read. The query waits while much is unread; closing the result stops it. */
public final class Rows implements Result, AutoCloseable {
    private final List<String> names;
    private final List<Type> types;
    private final Zone zone = Zone.current();
    private final RowStream execution;
    private final Consumer<RowStream> onEnd;
    private final AtomicReference<@Nullable Runnable> afterwards = new AtomicReference<>();

    Rows(List<String> names, List<Type> types, RowStream execution, Consumer<RowStream> onEnd) {
        this.names = names;
        this.types = types;
        this.execution = execution;
        this.onEnd = onEnd;
    }

    public List<String> names() {
        return names;
    }

    public List<Type> types() {
        return types;
    }

    /** The time zone in which the query was planned, and in which its instants are to be shown. */
    public Zone zone() {
        return zone;
    }

    /** The next batch, which is flat, not empty and the caller's own; null after the last. */
    public @Nullable Batch next() {
        Batch batch = null;
        try {
            batch = execution.next();
        } finally {
            if (batch == null) {
                onEnd.accept(execution);
            }
        }
        if (batch == null) {
            finish();
        }
        return batch;
    }

    RowStream execution() {
        return execution;
    }

    /** Has something done once, when the result has been read to its end or is closed. */
    void afterwards(Runnable action) {
        afterwards.set(action);
    }

    private void finish() {
        Runnable action = afterwards.getAndSet(null);
        if (action != null) {
            action.run();
        }
    }

    /** Waits until the query has ended or has to wait for its reader, and fails if the query has. */
    void awaitBacklog() {
        try {
            execution.awaitBacklog();
        } catch (BasaltException failure) {
            close();
            throw failure;
        }
    }

    void allowBacklog(long bytes) {
        execution.allowBacklog(bytes);
    }

    @Override
    public void close() {
        execution.close();
        onEnd.accept(execution);
        finish();
    }
}
