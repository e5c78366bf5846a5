package dev.basalt.cli;

import static java.util.Objects.requireNonNullElse;

import dev.basalt.Basalt;
import dev.basalt.QueryException;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.session.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** One run of the program, from its arguments to its exit status. */
final class CommandLine {
    static final int SUCCESS = 0;
    static final int FAILURE = 1;
    static final int WRONG_USAGE = 2;

    private final InputStream in;
    private final Writer out;
    private final PrintWriter err;
    private final Screen screen;
    private final Path usualStartUp;
    private final Consumer<Runnable> onExit;

    /** @param onExit takes what must run even if a signal ends the process, so that no log or temporary file is left */
    CommandLine(
            InputStream in, Writer out, PrintWriter err, Screen screen, Path usualStartUp, Consumer<Runnable> onExit) {
        this.usualStartUp = usualStartUp;
        this.in = in;
        this.out = out;
        this.err = err;
        this.screen = screen;
        this.onExit = onExit;
    }

    static String version() {
        return "Basalt "
                + requireNonNullElse(CommandLine.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    int run(List<String> arguments) {
        try {
            Arguments options = Arguments.parse(arguments);
            return switch (options.action()) {
                case HELP -> print(Arguments.USAGE);
                case VERSION -> print(version() + "\n");
                case RUN -> runSql(options);
            };
        } catch (UsageException e) {
            return fail(WRONG_USAGE, "basalt: " + e.getMessage() + "\nTry 'basalt --help'.");
        } catch (IOException e) {
            // A reader such as head has all that it wants. Java tells this from a full disk only by the message.
            boolean closedPipe =
                    String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
            return closedPipe ? SUCCESS : fail(FAILURE, "basalt: the output cannot be written: " + e.getMessage());
        } catch (QueryException e) {
            return fail(FAILURE, String.valueOf(e.getMessage()));
        } catch (RuntimeException | Error e) {
            return fail(FAILURE, String.valueOf(BasaltException.from(e).getMessage()));
        }
    }

    private int runSql(Arguments options) throws UsageException, IOException {
        // All are read first, so that a misspelled file name is found before anything has run.
        String startUpFile =
                requireNonNullElse(options.startUp(), Files.isRegularFile(usualStartUp) ? usualStartUp.toString() : "");
        String startUp = startUpFile.isEmpty() ? "" : Script.read(startUpFile);
        List<String> scripts = new ArrayList<>();
        for (Arguments.Input input : options.inputs()) {
            scripts.add(
                    switch (input) {
                        case Arguments.Input.Text text -> text.sql();
                        case Arguments.Input.File file -> Script.read(file.path());
                    });
        }
        if (scripts.isEmpty() && !(screen instanceof Screen.Terminal)) {
            scripts.add(Script.read(in));
        }
        try (CurrentDatabase database = new CurrentDatabase(
                        Basalt.open(options.location(), options.settings()),
                        options.location().startsWith("spark:"));
                ScriptRunner runner = new ScriptRunner(database, out, err, screen)) {
            onExit.accept(database::close);
            ScriptRunner.Ending started = runner.run(startUp, new Cancellation());
            if (started != ScriptRunner.Ending.DONE) {
                return started == ScriptRunner.Ending.QUIT
                        ? SUCCESS
                        : fail(
                                FAILURE,
                                "basalt: the start-up file \"" + startUpFile
                                        + "\" has failed; -no-init leaves it out.");
            }
            runner.restyle(options.style());
            if (scripts.isEmpty()) {
                Shell.runOnSystemTerminal(screen, runner);
            }
            for (String script : scripts) {
                ScriptRunner.Ending ending = runner.run(script, new Cancellation());
                if (ending != ScriptRunner.Ending.DONE) {
                    return ending == ScriptRunner.Ending.FAILED ? FAILURE : SUCCESS;
                }
            }
            return SUCCESS;
        }
    }

    private int print(String text) throws IOException {
        out.write(text);
        out.flush();
        return SUCCESS;
    }

    private int fail(int status, String message) {
        err.println(TerminalText.escapeLines(message));
        return status;
    }
}
