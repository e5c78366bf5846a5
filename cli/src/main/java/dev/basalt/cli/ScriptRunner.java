package dev.basalt.cli;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.plan.source.Field;
import dev.basalt.engine.session.Cancellation;
import dev.basalt.engine.session.ErrorText;
import dev.basalt.engine.session.Metadata;
import dev.basalt.engine.session.Rows;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Batch;
import dev.basalt.engine.vector.Value;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the statements and commands of scripts on one session, and prints each query's result. */
final class ScriptRunner {
    /** Ends the recursion of a file that reads itself. */
    private static final int MAX_READ_DEPTH = 32;

    private final Session session;
    private final Writer out;
    private final PrintWriter err;
    private final Screen screen;
    private Format format;
    private boolean timed;
    private int readDepth;

    enum Ending {
        DONE,
        FAILED,
        QUIT
    }

    ScriptRunner(Session session, Writer out, PrintWriter err, Screen screen, Format format) {
        this.session = session;
        this.out = out;
        this.err = err;
        this.screen = screen;
        this.format = format;
    }

    Metadata schema() {
        return session.metadata();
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

    private void execute(Script.Step statement, Cancellation cancellation) throws IOException {
        long start = System.nanoTime();
        try (ProgressBar progress = new ProgressBar(screen, err, cancellation::progress)) {
            if (session.execute(statement.text(), List.of(), cancellation) instanceof Rows rows) {
                print(rows, statement.isExplain(), progress::close);
            }
        }
        if (timed) {
            err.println(String.format(Locale.ROOT, "Time: %.3f s", (System.nanoTime() - start) / 1e9));
        }
    }

    private void print(Rows rows, boolean plan, Runnable beforeOutput) throws IOException {
        try (rows) {
            // Nothing is printed for a query that fails before its first row.
            Batch batch = rows.next();
            Printer printer =
                    format.printer(new ResultColumns(rows.names(), rows.types(), rows.zone()), plan, out, screen);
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
            out.flush();
        }
    }

    private Ending obey(String line, Cancellation cancellation) throws IOException, UsageException {
        String[] words = line.strip().replaceFirst(";$", "").split("\\s+", 2);
        Command command = Command.named(words[0]);
        String argument = words.length > 1 ? words[1].strip() : "";
        command.check(argument);
        switch (command) {
            case HELP -> out.append(Command.help()).flush();
            case MODE -> format = Format.named(argument);
            case TABLES -> print(tables(), false, () -> {});
            case TIMER ->
                timed = switch (argument) {
                    case "on" -> true;
                    case "off" -> false;
                    default -> throw command.misused();
                };
            case READ -> {
                return read(argument.replaceFirst("^(['\"])(.*)\\1$", "$2"), cancellation);
            }
            case QUIT -> {
                return Ending.QUIT;
            }
        }
        return Ending.DONE;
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

    private Rows tables() {
        Metadata schema = schema();
        return session.list(
                Stream.of("name", "kind", "columns")
                        .map(name -> new Field(name, Type.VARCHAR))
                        .toList(),
                schema.relations().stream()
                        .map(entry -> List.of(
                                Value.of(entry.name().name()),
                                Value.of(entry.isView() ? "view" : "table"),
                                Value.of(schema.columns(entry).stream()
                                        .map(column -> Identifiers.quoteIfNeeded(column.name()) + " " + column.type())
                                        .collect(Collectors.joining(", ")))))
                        .toList());
    }

    private Ending fail(String message) {
        err.println(Ink.ALERT.on(screen, TerminalText.escapeLines(message)));
        return Ending.FAILED;
    }
}
