package dev.basalt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.syntax.lex.Confidential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive shell: reads statements with line editing and history, and goes on after an error. */
final class Shell {
    private static final int HISTORY_ENTRIES = 5000;

    private final ScriptRunner runner;
    private final LineReader reader;
    private volatile Cancellation running = new Cancellation();

    Shell(Terminal terminal, boolean colours, Path history, ScriptRunner runner) {
        this.runner = runner;
        this.reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(Shell::parse)
                .completer((editor, line, candidates) ->
                        new SqlCompleter(runner.schema()).complete(editor, line, candidates))
                .highlighter(new SqlHighlighter())
                .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
                .history(new DiscreetHistory())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "   ...> ")
                .option(LineReader.Option.DISABLE_HIGHLIGHTER, !colours)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
                .option(LineReader.Option.AUTO_REMOVE_SLASH, false)
                .option(LineReader.Option.INSERT_TAB, true)
                // It would change SQL at every ! and backslash.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .build();
        if (canKeep(history)) {
            reader.setVariable(LineReader.HISTORY_FILE, history);
        }
        // While a line is read, JLine puts its own handler in this one's place.
        terminal.handle(Terminal.Signal.INT, unused -> running.cancel("Ctrl-C was pressed"));
    }

    static void runOnSystemTerminal(Screen screen, ScriptRunner runner) throws IOException {
        // Asking the terminal about grapheme clusters would swallow what is typed meanwhile.
        // It is set as a property because spark-submit brings its own, older JLine.
        System.setProperty(TerminalBuilder.PROP_GRAPHEME_CLUSTER, "false");
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .encoding(UTF_8)
                .build()) {
            new Shell(terminal, screen.colours(), Path.of(System.getProperty("user.home"), ".basalt_history"), runner)
                    .run();
        }
    }

    void run() throws IOException {
        reader.getTerminal().writer().println(CommandLine.version() + ". Enter .help for help.");
        while (true) {
            try {
                String input = readInput();
                Cancellation cancellation = new Cancellation();
                running = cancellation;
                if (runner.run(input, cancellation) == ScriptRunner.Ending.QUIT) {
                    return;
                }
            } catch (UserInterruptException ignored) {
                // Ctrl-C drops what was typed.
            } catch (EndOfFileException unused) {
                return;
            }
        }
    }

    private String readInput() {
        try {
            return reader.readLine("basalt> ");
        } catch (IllegalStateException closed) {
            // When a signal ends the process, JLine closes the terminal under the reader.
            throw new EndOfFileException(closed);
        }
    }

    /** Leaves out the input that may hold a credential. */
    private static final class DiscreetHistory extends DefaultHistory {
        @Override
        public void add(Instant time, String line) {
            if (!Confidential.isIn(line)) {
                super.add(time, line);
            }
        }
    }

    private static ParsedLine parse(String input, int cursor, Parser.ParseContext context) {
        if (context == Parser.ParseContext.ACCEPT_LINE && !Script.isComplete(input)) {
            throw new EOFError(-1, -1, "the statement has no semicolon yet");
        }
        // JLine counts the cursor in code points.
        return InputLine.at(
                input, input.offsetByCodePoints(0, Math.min(cursor, input.codePointCount(0, input.length()))));
    }

    /** Statements may hold secrets, so a new history is for its owner's eyes alone. */
    private static boolean canKeep(Path history) {
        try {
            Files.createFile(
                    history, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            return true;
        } catch (UnsupportedOperationException ignored) {
            return true;
        } catch (IOException unused) {
            return Files.isWritable(history);
        }
    }
}
