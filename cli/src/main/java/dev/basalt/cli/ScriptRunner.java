package dev.basalt.cli;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.ErrorText;
import dev.basalt.engine.session.Metadata;
import dev.basalt.engine.session.Result;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.vector.Batch;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Runs the statements and commands of scripts on one session, and prints each query's result. */
final class ScriptRunner implements AutoCloseable {
    /** Ends the recursion of a file that reads itself. */
    private static final int MAX_READ_DEPTH = 32;

    private final CurrentDatabase database;
    private final Output output;
    private final PrintWriter err;
    private final Screen screen;
    private Style style = Style.STANDARD;
    private boolean showsChanges;
    private boolean timed;
    private int readDepth;

    enum Ending {
        DONE,
        FAILED,
        QUIT
    }

    ScriptRunner(CurrentDatabase database, Writer out, PrintWriter err, Screen screen) {
        this.database = database;
        this.output = new Output(out, screen);
        this.err = err;
        this.screen = screen;
        this.showsChanges = screen instanceof Screen.Terminal;
    }

    Metadata schema() {
        return database.session().metadata();
    }

    void restyle(UnaryOperator<Style> change) {
        style = change.apply(style);
    }

    /** Stops at the first step that fails, and explains why. */
    Ending run(String script, Cancellation cancellation) throws IOException {
        for (Script.Step step : Script.steps(script)) {
            try {
                if (step.isCommand()) {
                    Ending ending = obey(step.text(), cancellation);
                    if (ending != Ending.DONE) {
                        return ending;
                    }
                } else {
                    execute(step, cancellation);
                }
            } catch (UsageException e) {
                return fail("Error: " + e.getMessage());
            } catch (RuntimeException | OutOfMemoryError e) {
                return fail(ErrorText.of(BasaltException.from(e), script, step.offset()));
            }
        }
        return Ending.DONE;
    }

    private void execute(Script.Step statement, Cancellation cancellation) throws IOException, UsageException {
        long start = System.nanoTime();
        Result result;
        try (ProgressBar progress = new ProgressBar(screen, err, cancellation::progress)) {
            result = database.session().execute(statement.text(), List.of(), cancellation);
            if (result instanceof Rows rows) {
                print(rows, statement.isExplain(), progress::close);
            }
        } finally {
            output.endStatement();
        }
        if (showsChanges && result instanceof Result.Count count && count.isOfRows()) {
            err.println(count.rows() + (count.rows() == 1 ? " row affected" : " rows affected"));
        }
        if (timed) {
            err.println(String.format(Locale.ROOT, "Time: %.3f s", (System.nanoTime() - start) / 1e9));
        }
    }

    private void print(Rows rows, boolean plan, Runnable beforeOutput) throws IOException, UsageException {
        try (rows) {
            output.print((out, target) -> {
                // Nothing is printed for a query that fails before its first row.
                Batch batch = rows.next();
                Printer printer =
                        style.printer(new ResultColumns(rows.names(), rows.types(), rows.zone()), plan, out, target);
                if (printer.streams()) {
                    beforeOutput.run();
                }
                printer.begin();
                for (; batch != null; batch = rows.next()) {
                    printer.add(batch);
                    out.flush();
                }
                beforeOutput.run();
                printer.end();
            });
        }
    }

    private void show(String text) throws IOException, UsageException {
        output.print((out, target) -> out.write(target instanceof Screen.Pipe ? text : TerminalText.escapeLines(text)));
        output.endStatement();
    }

    private Ending obey(String line, Cancellation cancellation) throws IOException, UsageException {
        String[] words = line.strip().replaceFirst(";$", "").split("\\s+", 2);
        Command command = Command.named(words[0]);
        String argument = words.length > 1 ? words[1].strip() : "";
        command.check(argument);
        switch (command) {
            case CHANGES -> showsChanges = command.isOn(argument);
            case HEADERS -> style = style.withHeaders(command.isOn(argument));
            case HELP -> show(Command.help());
            case MAXROWS -> {
                if (argument.isEmpty()) {
                    show((style.wholeRows() == Integer.MAX_VALUE ? -1 : style.wholeRows()) + "\n");
                } else {
                    style = style.withMaxRows(argument.equals("-1") ? Integer.MAX_VALUE : command.count(argument));
                }
            }
            case MAXWIDTH -> {
                if (argument.isEmpty()) {
                    show(style.maxWidth() + "\n");
                } else {
                    style = style.withMaxWidth(command.count(argument));
                }
            }
            case MODE -> style = style.withFormat(Format.named(argument));
            case ONCE, OUTPUT -> output.redirect(unquoted(argument), command == Command.ONCE);
            case OPEN -> {
                String path = argument.replaceFirst("^--?readonly(\\s+|$)|\\s+--?readonly$", "");
                if (path.startsWith("-")) {
                    throw command.misused();
                }
                database.open(unquoted(path), !path.equals(argument));
            }
            case SCHEMA -> show(CatalogCommands.schema(database.session(), unquoted(argument)));
            case TABLES -> {
                print(CatalogCommands.tables(database.session()), false, () -> {});
                output.endStatement();
            }
            case TIMER -> timed = command.isOn(argument);
            case READ -> {
                return read(unquoted(argument), cancellation);
            }
            case QUIT -> {
                return Ending.QUIT;
            }
        }
        return Ending.DONE;
    }

    private static String unquoted(String argument) {
        return argument.replaceFirst("^(['\"])(.*)\\1$", "$2");
    }

    private Ending read(String path, Cancellation cancellation) throws IOException, UsageException {
        if (readDepth == MAX_READ_DEPTH) {
            throw new UsageException(".read is nested " + MAX_READ_DEPTH + " deep; does \"" + path + "\" read itself?");
        }
        readDepth++;
        try {
            return run(Script.read(path), cancellation);
        } finally {
            readDepth--;
        }
    }

    /** Closes the file that results go to, if there is one. */
    @Override
    public void close() throws UsageException {
        output.redirect("", false);
    }

    private Ending fail(String message) {
        err.println(Ink.ALERT.on(screen, TerminalText.escapeLines(message)));
        return Ending.FAILED;
    }
}
