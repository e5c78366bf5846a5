package dev.basalt.engine.storage.log;

import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.file.Header;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Appends commits to the log. The log is made for the first commit, and goes when a checkpoint has all of them. Only one thread at a time
 * may call the methods that do not say otherwise.
 */
public final class LogWriter implements AutoCloseable {
    private final DatabaseFile database;
    private volatile @Nullable LogFile file;
    private volatile Header.LogPosition position;

    /** The next generation, once a checkpoint has made it ready. */
    private @Nullable LogFile next;

    LogWriter(DatabaseFile database, @Nullable LogFile file, Header.LogPosition start) {
        this.database = database;
        this.file = file;
        this.position = file == null ? start : file.position();
    }

    /** Where the next commit will be. Any thread may ask. */
    public Header.LogPosition position() {
        return position;
    }

    /** Returns when they are synced. They last all together or not at all. */
    public void append(List<byte[]> commits) {
        LogFile log = file;
        if (log == null) {
            delete(position.generation() + 1);
            log = LogFile.create(database, position.generation());
            try {
                database.change(header -> header.withLog(header.log(), true));
            } catch (RuntimeException | Error e) {
                log.close();
                throw e;
            }
            file = log;
        }
        log.append(commits);
        position = log.position();
    }

    /** Makes the next generation's file, if its name is free. A checkpoint does that while commits go on. */
    public void prepareNext() {
        if (file != null && next == null && position.offset() > 0 && isOnlyGeneration()) {
            next = LogFile.create(database, position.generation() + 1);
        }
    }

    /** Moves on to the next generation if that is ready, and returns the position. */
    public Header.LogPosition cut() {
        LogFile old = file;
        LogFile fresh = next;
        if (old != null && fresh != null) {
            Header.LogPosition start = fresh.position();
            old.append(List.of());
            position = start;
            file = fresh;
            next = null;
            old.close();
        }
        return position;
    }

    /** Deletes the generation before this one, once a checkpoint has its commits. Commits may go on. */
    public void dropPrevious() {
        if (next == null && isOnlyGeneration()) {
            delete(position.generation() + 1);
        }
    }

    /** Deletes the log if the last checkpoint has all of it, which leaves the database file whole by itself. */
    public void endIfNeedless() {
        if (file != null && next == null && position.equals(database.header().log())) {
            Header.LogPosition later = new Header.LogPosition(position.generation() + 2 - position.generation() % 2, 0);
            database.change(header -> header.withLog(later, false));
            position = later;
            close();
            delete(0);
            delete(1);
        }
    }

    @Override
    public void close() {
        Stream.of(file, next).flatMap(Stream::ofNullable).forEach(LogFile::close);
        file = null;
        next = null;
    }

    private boolean isOnlyGeneration() {
        return position.generation() == database.header().log().generation();
    }

    private void delete(long generation) {
        try {
            database.disk().delete(LogFile.pathOf(database, generation));
        } catch (IOException e) {
            // Its generation shows that it is stale, and the next log of that name replaces it.
        }
    }
}
