package dev.basalt.engine.storage.log;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.file.Header;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Appends commits to the log. The log is made for the first commit, and goes when a checkpoint has all of them. Only one thread at a
 * time may call the methods that do not say otherwise.
 */
public final class LogWriter implements AutoCloseable {
    private final DatabaseFile database;
    private volatile @Nullable LogFile file;

    /** The position while there is no log. */
    private volatile Header.LogPosition start;

    /** The next generation, once a checkpoint has made it ready. */
    private @Nullable LogFile next;

    LogWriter(DatabaseFile database, @Nullable LogFile file, Header.LogPosition start) {
        this.database = database;
        this.file = file;
        this.start = start;
    }

    /** Where the next commit will be. Any thread may ask. */
    public Header.LogPosition position() {
        LogFile log = file;
        return log == null ? start : log.position();
    }

    /** Returns when they are synced. They last all together or not at all. */
    public void append(List<byte[]> commits) {
        opened().append(commits);
    }

    /**
     * Makes the next generation's file, if its name is free. A checkpoint does that while commits go on. Without room for the file, the
     * checkpoint goes on in this generation, since it may be what makes room.
     */
    public void prepareNext() {
        if (file != null && next == null && position().offset() > 0 && isOnlyGeneration()) {
            try {
                next = LogFile.create(
                        database, position().generation() + 1, database.header().logSalt());
            } catch (BasaltException full) {
                database.requireSound();
            }
        }
    }

    /** Moves on to the next generation if that is ready, and returns the position. */
    public Header.LogPosition cut() {
        LogFile old = file;
        LogFile fresh = next;
        next = null;
        if (old != null && fresh != null) {
            try {
                old.append(List.of());
                file = fresh;
            } catch (BasaltException full) {
                database.requireSound();
            } finally {
                (file == fresh ? old : fresh).close();
            }
        }
        return position();
    }

    /** Deletes the generation before this one, once a checkpoint has its commits. Commits may go on. */
    public void dropPrevious() {
        if (next == null && isOnlyGeneration()) {
            delete(position().generation() + 1);
        }
    }

    /** Deletes the log if the last checkpoint has all of it, which leaves the database file whole by itself. */
    public void endIfNeedless() {
        Header.LogPosition end = position();
        if (file != null && end.equals(database.header().log())) {
            Header.LogPosition later = new Header.LogPosition(end.generation() + 2 - end.generation() % 2, 0);
            database.change(header -> header.withLog(later, 0));
            start = later;
            close();
            delete(0);
            delete(1);
        }
    }

    @Override
    public void close() {
        LogFile log = file;
        file = null;
        if (log != null) {
            log.close();
        }
        if (next != null) {
            next.close();
            next = null;
        }
    }

    private LogFile opened() {
        LogFile log = file;
        if (log == null) {
            long salt = DatabaseFile.randomNumber();
            delete(start.generation() + 1);
            log = LogFile.create(database, start.generation(), salt);
            try {
                database.change(header -> header.withLog(header.log(), salt));
            } catch (RuntimeException | Error e) {
                log.close();
                throw e;
            }
            file = log;
        }
        return log;
    }

    private boolean isOnlyGeneration() {
        return position().generation() == database.header().log().generation();
    }

    private void delete(long generation) {
        database.requireWritable();
        try {
            database.disk().delete(database.logPath(generation));
        } catch (IOException e) {
            // Its generation shows that it is stale, and the next log of that name replaces it.
        }
    }
}
