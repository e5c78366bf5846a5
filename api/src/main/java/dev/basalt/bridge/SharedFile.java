package dev.basalt.bridge;

import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.session.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A database file that this JVM's connections share. Those that only read share a database of their own, which follows the
 * writer as one in another process would.
 */
final class SharedFile {
    /** Its lock is never held while a file opens or closes, so one file does not hold up another. */
    private static final List<SharedFile> ALL = new ArrayList<>();

    private final Path real;
    private final boolean readOnly;

    /** Held while the database opens or closes, so that a new connection waits for the close. */
    private final ReentrantLock changing = new ReentrantLock();

    /** The connections, with those that are being opened or closed. Guarded by {@link #ALL}. */
    private int users;

    private int connections;
    private @Nullable Database database;

    private SharedFile(Path real, boolean readOnly) {
        this.real = real;
        this.readOnly = readOnly;
    }

    static Lease lease(Path file, boolean readOnly, Map<String, String> settings) {
        SharedFile shared = enter(DatabasePaths.real(file), readOnly);
        try {
            return new Lease(shared.connect(file, settings), shared::disconnect);
        } catch (RuntimeException | Error e) {
            shared.leave();
            throw e;
        }
    }

    private static SharedFile enter(Path real, boolean readOnly) {
        synchronized (ALL) {
            SharedFile shared = ALL.stream()
                    .filter(known -> known.readOnly == readOnly && DatabasePaths.isSame(known.real, real))
                    .findFirst()
                    .orElseGet(() -> new SharedFile(real, readOnly));
            if (shared.users++ == 0) {
                ALL.add(shared);
            }
            return shared;
        }
    }

    private Database connect(Path file, Map<String, String> settings) {
        changing.lock();
        try {
            if (database == null) {
                database = new Database(file, readOnly, settings);
            }
            connections++;
            return database;
        } finally {
            changing.unlock();
        }
    }

    private void disconnect() {
        changing.lock();
        try {
            Database last = --connections == 0 ? database : null;
            if (last != null) {
                database = null;
                last.close();
            }
        } finally {
            changing.unlock();
            leave();
        }
    }

    private void leave() {
        synchronized (ALL) {
            if (--users == 0) {
                ALL.remove(this);
            }
        }
    }
}
