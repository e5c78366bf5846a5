package dev.basalt.cli;

import static java.util.Objects.requireNonNullElse;

import dev.basalt.format.storage.StandardOutput;
import java.io.Console;
import java.io.IOException;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/**
 * Finds out about this process's screen. It asks JLine's provider and opens no JLine terminal, which would take over the
 * keyboard and the signals, and stop a job that runs in the background.
 */
final class SystemScreen {
    private SystemScreen() {}

    @SuppressWarnings("SystemConsoleNull") // Java 25 has no console unless both streams are terminals.
    static Screen find() {
        Console console = System.console();
        if (console == null || !console.isTerminal()) {
            return StandardOutput.isTerminal() ? new Screen.Display() : new Screen.Pipe();
        }
        try {
            TerminalProvider provider = TerminalProvider.load("ffm");
            boolean smart = provider.isSystemStream(SystemStream.Error) && understandsEscapes();
            return new Screen.Terminal(
                    () -> provider.systemStreamWidth(SystemStream.Output),
                    smart,
                    smart && requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty());
        } catch (IOException | RuntimeException | LinkageError _) {
            return new Screen.Terminal(() -> 0, false, false);
        }
    }

    /** Windows Terminal sets no TERM, but a variable of its own. */
    private static boolean understandsEscapes() {
        String type = System.getenv("TERM");
        return type == null ? System.getenv("WT_SESSION") != null : !type.equals("dumb");
    }
}
