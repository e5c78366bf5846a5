package dev.basalt.engine.session;

import dev.basalt.engine.catalog.Catalog;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.execute.pipeline.Lane;
import dev.basalt.engine.execute.pipeline.Workers;
import dev.basalt.engine.memory.MemoryBudget;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** An in-memory database: the tables, views, memory budget and worker threads that its sessions share. */
public final class Database implements AutoCloseable {
    private final MemoryBudget memory = MemoryBudget.shared();
    private final Catalog catalog = new Catalog(memory);
    private final Workers workers = new Workers();
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
    private final ChangeLock changeLock = new ChangeLock();
    private final Backend backend;
    private boolean closed;

    public Database() {
        this(new LocalBackend());
    }

    /** The backend closes with the database. */
    public Database(Backend backend) {
        this.backend = backend;
    }

    public synchronized Session connect() {
        if (closed) {
            throw ErrorCode.INVALID_INPUT.error("the database is closed");
        }
        Session session = new Session(this);
        sessions.add(session);
        return session;
    }

    public MemoryBudget memory() {
        return memory;
    }

    /** Stops running statements, drops the tables and ends the threads. */
    @Override
    public void close() {
        requireOutsideFunction();
        synchronized (this) {
            closed = true;
        }
        List.copyOf(sessions).forEach(Session::close);
        backend.close();
        workers.close();
        catalog.close();
        memory.close();
    }

    /** Closing waits for statements to end, so none of them can do it. */
    void requireOutsideFunction() {
        Lane caller = Lane.current();
        if (caller != null && caller.holdsUp(workers)) {
            throw ErrorCode.INVALID_INPUT.error(
                    "a function cannot close the database or a connection whose statement has called it");
        }
    }

    public Catalog catalog() {
        return catalog;
    }

    ChangeLock changeLock() {
        return changeLock;
    }

    Backend backend() {
        return backend;
    }

    Workers workers() {
        return workers;
    }

    void forget(Session session) {
        sessions.remove(session);
    }
}
