package dev.basalt.engine.session;

import dev.basalt.engine.connector.Catalog;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.transaction.AttachedCatalogs;
import dev.basalt.engine.transaction.Transaction;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A session's open transaction, if it has one. A statement that fails in it <em>aborts</em> it: nothing more runs until it is rolled
 * back, wholly or to a savepoint. Safe for any thread.
 */
public final class TransactionControl {
    private final AttachedCatalogs catalogs;
    private final Catalog temp;
    private @Nullable Transaction open;
    private boolean aborted;
    private boolean begunReadOnly;
    private boolean closed;
    private final AtomicLong rollbacks = new AtomicLong();
    private volatile boolean autoCommit = true;
    private volatile boolean serializable;
    private volatile boolean readOnly;

    TransactionControl(AttachedCatalogs catalogs, Catalog temp) {
        this.catalogs = catalogs;
        this.temp = temp;
    }

    public boolean isAutoCommit() {
        return autoCommit;
    }

    /** Without auto-commit, a statement that finds no transaction begins one. The caller ends any that is open. */
    public void setAutoCommit(boolean wanted) {
        autoCommit = wanted;
    }

    public boolean isSerializable() {
        return serializable;
    }

    /** It applies to the transactions that begin from now on. */
    public void setSerializable(boolean wanted) {
        serializable = wanted;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    /** A read-only connection changes only its temporary objects, and writes no file. */
    public void setReadOnly(boolean wanted) {
        readOnly = wanted;
    }

    /** Counts the times that changes were dropped, so that an appender can drop the rows that it has not stored yet. */
    long rollbacks() {
        return rollbacks.get();
    }

    public synchronized boolean isOpen() {
        return open != null;
    }

    synchronized @Nullable Transaction current() {
        return open;
    }

    /** The transaction of a statement that starts now, or null if the statement is to have one of its own. */
    synchronized @Nullable Transaction join() {
        if (open == null && !autoCommit) {
            begin(false);
        }
        requireNotAborted();
        return open;
    }

    Transaction beginAutoCommit() {
        return new Transaction(catalogs, temp, Transaction.Kind.AUTO_COMMIT);
    }

    /** Fails if the transaction has ended or been aborted since a statement joined it. */
    synchronized void requireUsable(Transaction joined) {
        if (open != joined) {
            throw ErrorCode.TRANSACTION.error("another thread has ended the transaction");
        }
        requireNotAborted();
    }

    void requireWritable(String catalog) {
        if (!catalog.equals(AttachedCatalogs.TEMP)) {
            catalogs.requireWritable(catalog);
            requireNotReadOnly();
        }
    }

    synchronized void requireNotReadOnly() {
        if (readOnly || (open != null && begunReadOnly)) {
            throw ErrorCode.READ_ONLY.error("the " + (readOnly ? "connection" : "transaction") + " is read-only");
        }
    }

    /** Notes that a statement of the transaction has failed. */
    synchronized void abort(Transaction joined) {
        aborted |= open == joined;
    }

    /** With {@code strict}, committing an aborted transaction fails; otherwise it only rolls back, as DuckDB's COMMIT does. */
    void run(Statement.Control control, boolean strict) {
        switch (control) {
            case Statement.Begin begin -> begin(begin.readOnly());
            case Statement.Commit commit -> end(true, strict);
            case Statement.Rollback rollback when rollback.savepoint() == null -> end(false, strict);
            default -> runWithin(control);
        }
    }

    /** Rolls back, and lets no transaction begin any more. */
    void close() {
        Transaction ended;
        synchronized (this) {
            closed = true;
            ended = open;
            open = null;
        }
        if (ended != null) {
            ended.close();
        }
    }

    private synchronized void begin(boolean asReadOnly) {
        if (closed) {
            throw ErrorCode.INVALID_INPUT.error("the connection is closed");
        }
        if (open != null) {
            aborted = true;
            throw ErrorCode.TRANSACTION.error("a transaction is open already");
        }
        open = new Transaction(
                catalogs, temp, serializable ? Transaction.Kind.SERIALIZABLE : Transaction.Kind.SNAPSHOT);
        aborted = false;
        begunReadOnly = asReadOnly;
    }

    private void end(boolean commit, boolean strict) {
        Transaction ended;
        boolean failed;
        synchronized (this) {
            ended = open;
            failed = aborted;
            open = null;
            aborted = false;
        }
        if ((!commit || failed) && (ended != null || !autoCommit)) {
            rollbacks.incrementAndGet();
        }
        if (ended == null) {
            if (autoCommit) {
                throw ErrorCode.TRANSACTION.error("there is no transaction to " + (commit ? "commit" : "roll back"));
            }
        } else if (commit && !failed) {
            try {
                ended.commit();
            } catch (RuntimeException | Error e) {
                rollbacks.incrementAndGet();
                throw e;
            }
        } else {
            ended.close();
            if (commit && strict) {
                throw ErrorCode.TRANSACTION.error(
                        "the transaction was rolled back, because one of its statements had failed");
            }
        }
    }

    private synchronized void runWithin(Statement.Control control) {
        Transaction transaction = control instanceof Statement.Rollback ? open : join();
        if (transaction == null) {
            throw ErrorCode.TRANSACTION.error("savepoints need an open transaction");
        }
        // It stays aborted if the savepoint does not exist. A rollback to one that does rescues it.
        aborted = true;
        switch (control) {
            case Statement.Savepoint savepoint -> transaction.savepoint(savepoint.name());
            case Statement.Release release -> transaction.release(release.savepoint());
            case Statement.Rollback rollback -> transaction.rollBackTo(Objects.requireNonNull(rollback.savepoint()));
            default -> throw new IllegalArgumentException(control.toString());
        }
        aborted = false;
    }

    private void requireNotAborted() {
        if (open != null && aborted) {
            throw ErrorCode.TRANSACTION.error(
                    "the transaction is aborted, because one of its statements has failed; roll it back");
        }
    }
}
