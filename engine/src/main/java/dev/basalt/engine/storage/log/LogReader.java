package dev.basalt.engine.storage.log;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.file.Header;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the commits that a header's checkpoint lacks, and can go on as a writer adds more. It is for one thread at a time. */
public final class LogReader implements AutoCloseable {
    private final DatabaseFile database;
    private final Header.LogPosition start;
    private @Nullable LogFile file;
    private boolean hasSeenEnd;

    public LogReader(DatabaseFile database, Header header) {
        this.database = database;
        this.start = header.log();
        this.file = header.hasLog() ? open(start) : null;
    }

    /** Gives each commit that has come since the last call to an action. A torn last frame is passed over, and any other bad one is an error. */
    public void read(Consumer<ByteReader> action) {
        for (LogFile log = file; log != null; log = file) {
            ByteReader commits = log.read();
            if (commits == null && ((hasSeenEnd && !log.hasRest()) || !isFollowed(log))) {
                hasSeenEnd = true;
                return;
            }
            // A writer may have finished the frame meanwhile.
            commits = commits != null ? commits : log.read();
            if (commits == null) {
                throw log.damaged();
            }
            if (!commits.hasMore()) {
                file = open(new Header.LogPosition(log.position().generation() + 1, 0));
                log.close();
            }
            while (commits.hasMore()) {
                action.accept(commits.slice(commits.getNumber()));
            }
        }
    }

    /** Hands the log over for appending, once it has been read to its end. */
    public LogWriter toWriter() {
        if (file != null) {
            file.dropRest();
        }
        LogWriter writer = new LogWriter(database, file, start);
        file = null;
        return writer;
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }

    private boolean isFollowed(LogFile log) {
        try (LogFile next =
                LogFile.open(database, new Header.LogPosition(log.position().generation() + 1, 0))) {
            return (next != null && next.read() != null) || log.hasLaterFrame();
        }
    }

    private LogFile open(Header.LogPosition from) {
        LogFile log = LogFile.open(database, from);
        if (log == null) {
            Path path = LogFile.pathOf(database, from.generation());
            throw ErrorCode.CORRUPT_FILE.error(
                    "the database file '%s' has its latest commits in the log '%s', which is %s"
                            .formatted(
                                    database.path(),
                                    path,
                                    database.disk().exists(path) ? "damaged or another's" : "missing"));
        }
        return log;
    }
}
