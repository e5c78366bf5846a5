package dev.basalt.engine.disk;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The names of a database file and its logs, and the checks that keep other readers and writers of files away from them. */
public final class DatabasePaths {
    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    /** The byte, far beyond the file's end, that its writer locks. */
    public static final long WRITER_LOCK = 1L << 62;

    /** The logs take turns at these endings. */
    private static final List<String> LOG_SUFFIXES = List.of(".wal", ".wal2");

    private DatabasePaths() {}

    public static List<Path> logsOf(Path file) {
        return LOG_SUFFIXES.stream()
                .map(suffix -> file.resolveSibling(file.getFileName() + suffix))
                .toList();
    }

    /** Whether this is a database file that this process has open, or the name of one of its logs. */
    public static boolean isInUseHere(Path path) {
        return LocalDisk.INSTANCE.isOpen(path)
                || ownerOfLog(path).filter(LocalDisk.INSTANCE::isOpen).isPresent();
    }

    /** To be called before a file is opened, since closing it would drop this process's locks on a database. */
    public static void requireReadable(Path path) throws IOException {
        if (isInUseHere(path)) {
            throw new FileSystemException(path.toString(), null, "it is an open database's file or log");
        }
    }

    /** To be called before a file is written, replaced or deleted. */
    public static void requireReplaceable(Path path) throws IOException {
        requireReadable(path);
        if (hasWriter(path) || ownerOfLog(path).filter(DatabasePaths::hasWriter).isPresent()) {
            throw new FileSystemException(
                    path.toString(), null, "it is the file or log of a database that another process is writing");
        }
    }

    /**
     * The file's own name, without links, so that its log is found by whatever name it is opened. The file need not exist, but its
     * folder must.
     */
    public static Path real(Path file) {
        try {
            Path path = file.toAbsolutePath();
            // A link may lead to a file that is yet to be made.
            for (int links = 0; Files.isSymbolicLink(path); links++) {
                if (links == MOST_LINKS) {
                    throw refused(file, "its links lead in a circle");
                }
                path = path.resolveSibling(Files.readSymbolicLink(path));
            }
            if (Files.exists(path)) {
                if (!Files.isRegularFile(path)) {
                    throw refused(file, Files.isDirectory(path) ? "it is a folder" : "it is not a regular file");
                }
                return requireNoLog(file, path.toRealPath());
            }
            return requireNoLog(file, path.resolveSibling("").toRealPath().resolve(path.getFileName()));
        } catch (NoSuchFileException e) {
            throw refused(file, "its folder does not exist");
        } catch (AccessDeniedException e) {
            throw refused(file, "permission is denied");
        } catch (IOException e) {
            throw refused(file, String.valueOf(e.getMessage()));
        }
    }

    /** Whether two {@linkplain #real real} paths name one file, as two hard links do. */
    public static boolean isSame(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException noSuchFile) {
            return false;
        }
    }

    private static Path requireNoLog(Path file, Path real) {
        if (ownerOfLog(real).filter(Files::isRegularFile).isPresent()) {
            throw refused(file, "its name is that of the log of the file beside it");
        }
        return real;
    }

    private static boolean hasWriter(Path path) {
        return Files.isRegularFile(path) && LocalDisk.INSTANCE.isLockedElsewhere(path, WRITER_LOCK);
    }

    private static Optional<Path> ownerOfLog(Path path) {
        String name = String.valueOf(path.getFileName());
        return LOG_SUFFIXES.stream()
                .filter(name::endsWith)
                .findFirst()
                .map(suffix -> path.resolveSibling(name.substring(0, name.length() - suffix.length())));
    }

    private static BasaltException refused(Path file, String reason) {
        return ErrorCode.IO.error("cannot open the database file '" + file + "': " + reason);
    }
}
