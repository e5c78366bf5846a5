package dev.basalt.engine.disk;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The names of a database file and its logs. */
public final class DatabasePaths {
    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    private DatabasePaths() {}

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
                return path.toRealPath();
            }
            return path.resolveSibling("").toRealPath().resolve(path.getFileName());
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

    private static BasaltException refused(Path file, String reason) {
        return ErrorCode.IO.error("cannot open the database file '" + file + "': " + reason);
    }
}
