package dev.basalt.engine.session.prepare;

import dev.basalt.engine.connector.FileRead;
import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.transaction.Snapshot;
import dev.basalt.engine.transaction.Transaction;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One try at a statement: its transaction, and the one snapshot that it reads. It ends with the statement's result. */
public final class StatementAttempt implements AutoCloseable {
    private final Transaction transaction;
    private final boolean isPart;
    private @Nullable Snapshot snapshot;
    private boolean closed;
    private Map<FileRead, TableSource> files = Map.of();

    public StatementAttempt(Transaction transaction) {
        this(transaction, false);
    }

    private StatementAttempt(Transaction transaction, boolean isPart) {
        this.transaction = transaction;
        this.isPart = isPart;
    }

    /** An attempt at one step of this statement. It sees the steps before it, and leaves the commit to this one. */
    public StatementAttempt part() {
        return new StatementAttempt(transaction, true);
    }

    public Transaction transaction() {
        return transaction;
    }

    public boolean isAutoCommit() {
        return !isPart && transaction.kind() == Transaction.Kind.AUTO_COMMIT;
    }

    /** Taken when it is first asked for, so that {@code SELECT 1} does not fix a transaction's moment. */
    public synchronized Snapshot snapshot() {
        if (closed) {
            throw new IllegalStateException("the statement has ended");
        }
        if (snapshot == null) {
            snapshot = transaction.snapshot();
        }
        return snapshot;
    }

    /** Sets the files that a plan's {@link FileReference}s stand for. */
    public void useFiles(Map<FileRead, TableSource> listed) {
        files = listed;
    }

    TableSource files(FileReference reference) {
        return Objects.requireNonNull(files.get(reference.call()));
    }

    /** Makes changes that count all together, or if the work fails not at all. */
    public <T> T changing(Supplier<T> work) {
        try {
            T result = work.get();
            TaskContext.checkpoint();
            if (isAutoCommit()) {
                transaction.commit();
            } else {
                transaction.endStatement();
            }
            return result;
        } catch (RuntimeException | Error e) {
            if (!isAutoCommit()) {
                transaction.undoStatement();
            }
            throw e;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (snapshot != null) {
            snapshot.close();
            snapshot = null;
        }
        if (isAutoCommit()) {
            transaction.close();
        }
    }
}
