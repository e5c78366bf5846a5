package dev.basalt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.disk.DatabasePaths;
import dev.basalt.engine.syntax.parse.Scripts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Cuts input into SQL statements and the shell's commands. A command starts with a dot, where a statement could, and ends with its line. */
final class Script {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private Script() {}

    /** A statement or a command, and where it starts in the script. */
    record Step(String text, int offset) {
        boolean isCommand() {
            return text.startsWith(".");
        }

        boolean isExplain() {
            return text.regionMatches(true, 0, "EXPLAIN", 0, "EXPLAIN".length());
        }

        int end() {
            return offset + text.length();
        }
    }

    static List<Step> steps(String script) {
        List<Step> steps = new ArrayList<>();
        int from = 0;
        Iterator<Scripts.Piece> pieces = Scripts.split(script).iterator();
        while (pieces.hasNext()) {
            Scripts.Piece piece = pieces.next();
            Step step = new Step(piece.sql(), from + piece.offset());
            if (step.isCommand()) {
                // A command is not SQL: a quote in it opens nothing, so the rest is cut anew.
                int lineEnd = script.indexOf('\n', step.offset());
                from = lineEnd < 0 ? script.length() : lineEnd;
                step = new Step(script.substring(step.offset(), from), step.offset());
                pieces = Scripts.split(script.substring(from)).iterator();
            }
            steps.add(step);
        }
        return steps;
    }

    /** Whether no statement, quote or comment is left open. */
    static boolean isComplete(String script) {
        int afterCommands = steps(script).stream()
                .filter(Step::isCommand)
                .mapToInt(Step::end)
                .max()
                .orElse(0);
        return Scripts.isComplete(script.substring(afterCommands));
    }

    /** As in SQL, a path may start at the home folder. */
    static Path path(String typed) {
        return Path.of(typed.startsWith("~/") ? System.getProperty("user.home") + typed.substring(1) : typed);
    }

    static String read(String path) throws UsageException {
        try {
            DatabasePaths.requireReadable(path(path));
            return decode(Files.readAllBytes(path(path)));
        } catch (IOException | InvalidPathException e) {
            throw unreadable("\"" + path + "\"", e);
        }
    }

    static String read(InputStream standardInput) throws UsageException {
        try {
            return decode(standardInput.readAllBytes());
        } catch (IOException e) {
            throw unreadable("standard input", e);
        }
    }

    private static String decode(byte[] bytes) throws CharacterCodingException {
        String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    private static UsageException unreadable(String source, Exception cause) {
        String reason = switch (cause) {
            case NoSuchFileException noSuchFileException -> "there is no such file";
            case AccessDeniedException accessDeniedException -> "permission is denied";
            case CharacterCodingException characterCodingException -> "it is not UTF-8 text";
            default -> String.valueOf(cause.getMessage());
        };
        return new UsageException(source + " cannot be read: " + reason + ".", cause);
    }
}
