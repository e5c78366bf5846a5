package dev.basalt.engine.storage.log;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.storage.file.DatabaseFile;
import dev.basalt.engine.storage.file.Header;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the commits that a header's checkpoint lacks, and can go on as a writer adds more. It is for one thread at a time. */
public final class LogReader implements AutoCloseable {
    private final DatabaseFile database;
    private final Header.LogPosition start;
    private final long salt;

    /** How far the log had been synced before it was opened. */
    private final Header.LogPosition knownEnd;

    /** The generations before the current one, for a writer. */
    private final List<LogFile> ended = new ArrayList<>();

    private @Nullable LogFile file;
    private boolean hasSeenEnd;

    public LogReader(DatabaseFile database, Header header) {
        this.database = database;
        this.start = header.log();
        this.salt = header.logSalt();
        this.knownEnd = database.logEnd(header);
        this.file = header.hasLog() ? open(start) : null;
    }

    /** Gives each commit that has come since the last call to an action. A last frame that may be torn is passed over, and any other bad one is an error. */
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
                file = open(log.position().nextGeneration());
                if (database.isWritable()) {
                    ended.add(log);
                } else {
                    log.close();
                }
            }
            while (commits.hasMore()) {
                action.accept(commits.slice(commits.getNumber()));
            }
        }
    }

    /** Hands the log over for appending, once it has been read to its end. */
    public LogWriter toWriter() {
        ended.forEach(LogFile::settle);
        if (file != null) {
            file.settle();
        }
        LogWriter writer = new LogWriter(database, file, start);
        file = null;
        return writer;
    }

    @Override
    public void close() {
        ended.forEach(LogFile::close);
        if (file != null) {
            file.close();
        }
    }

    private boolean isFollowed(LogFile log) {
        if (log.position().isBefore(knownEnd)) {
            return true;
        }
        try (LogFile next = LogFile.open(database, log.position().nextGeneration(), salt)) {
            return (next != null && next.read() != null) || log.hasLaterFrame();
        }
    }

    private LogFile open(Header.LogPosition from) {
        LogFile log = LogFile.open(database, from, salt);
        if (log == null) {
            Path path = database.logPath(from.generation());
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
