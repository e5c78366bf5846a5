package dev.basalt.cli;

import dev.basalt.engine.disk.DatabasePaths;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Where results go: to standard output, or to the file of {@code .output} or {@code .once}. */
final class Output {
    private final Target standard;
    private Target current;
    private boolean once;

    /** @param path empty for standard output */
    private record Target(Writer writer, Screen screen, String path) {}

    /** Something that is printed. */
    interface Text {
        void print(Writer out, Screen screen) throws IOException;
    }

    Output(Writer out, Screen screen) {
        this.standard = new Target(out, screen, "");
        this.current = standard;
    }

    /** Empties a file and sends results to it, or without a path to standard output. */
    void redirect(String path, boolean onlyOnce) throws UsageException {
        if (path.startsWith("|") || path.startsWith("-")) {
            throw new UsageException(
                    "results go to a file, and not to a program; for a file of that name, write ./" + path);
        }
        Target next = standard;
        if (!path.isEmpty() && !path.equals("stdout") && !path.equals("/dev/stdout")) {
            try {
                Path file = Script.path(path);
                DatabasePaths.requireReplaceable(file);
                Screen screen = isDevice(file) ? new Screen.Display() : new Screen.Pipe();
                next = new Target(Files.newBufferedWriter(file), screen, path);
            } catch (IOException | InvalidPathException e) {
                throw unwritable(path, e);
            }
        }
        Target old = current;
        current = next;
        once = onlyOnce;
        if (old != standard) {
            try {
                old.writer.close();
            } catch (IOException e) {
                throw unwritable(old.path, e);
            }
        }
    }

    /** A file that cannot be written fails the statement, whereas standard output ends the program. */
    void print(Text text) throws IOException, UsageException {
        try {
            text.print(current.writer, current.screen);
            current.writer.flush();
        } catch (IOException e) {
            if (current == standard) {
                throw e;
            }
            throw unwritable(current.path, e);
        }
    }

    /** Ends {@code .once}, after a statement or a command that prints. */
    void endStatement() throws UsageException {
        if (once) {
            redirect("", false);
        }
    }

    /** A device may be a terminal, which must not obey the data. */
    private static boolean isDevice(Path file) {
        try {
            return !Files.isRegularFile(file) && file.toRealPath().startsWith("/dev");
        } catch (IOException absentOrPipe) {
            return false;
        }
    }

    private static UsageException unwritable(String path, Exception cause) {
        String reason = switch (cause) {
            case NoSuchFileException missing -> "its folder does not exist";
            case AccessDeniedException denied -> "permission is denied";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> String.valueOf(cause.getMessage());
        };
        return new UsageException("\"" + path + "\" cannot be written: " + reason + ".", cause);
    }
}
