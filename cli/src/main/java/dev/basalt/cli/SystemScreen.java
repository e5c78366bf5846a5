package dev.basalt.cli;

import static java.util.Objects.requireNonNullElse;

import dev.basalt.format.storage.local.StandardOutput;
import java.io.IOException;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/**
 * Finds out about this process's screen. It asks JLine's provider and opens no JLine terminal, which would take over the
 * keyboard and the signals, and stop a job that runs in the background.
 */
final class SystemScreen {
    private SystemScreen() {}

    @SuppressWarnings("SystemConsoleNull") // Java 21 and 25 have no console unless both streams are terminals.
    static Screen find() {
        if (System.console() == null) {
            return withoutKeyboard();
        }
        try {
            TerminalProvider provider = TerminalProvider.load(Runtime.version().feature() > 21 ? "ffm" : "jni");
            if (!provider.isSystemStream(SystemStream.Input) || !provider.isSystemStream(SystemStream.Output)) {
                return withoutKeyboard();
            }
            boolean smart = provider.isSystemStream(SystemStream.Error) && understandsEscapes();
            return new Screen.Terminal(
                    () -> provider.systemStreamWidth(SystemStream.Output),
                    smart,
                    smart && requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty());
        } catch (IOException | RuntimeException | LinkageError ignored) {
            return new Screen.Terminal(() -> 0, false, false);
        }
    }

    private static Screen withoutKeyboard() {
        return StandardOutput.isTerminal() ? new Screen.Display() : new Screen.Pipe();
    }

    /** Windows Terminal sets no TERM, but a variable of its own. */
    private static boolean understandsEscapes() {
        String type = System.getenv("TERM");
        return type == null ? System.getenv("WT_SESSION") != null : !type.equals("dumb");
    }
}
