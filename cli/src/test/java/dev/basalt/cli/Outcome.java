package dev.basalt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;

/** What a run of the command line, away from any terminal, leaves behind. */
record Outcome(int status, String out, String err) {
    static final Path NO_START_UP = Path.of("no such file");

    static Outcome of(String... arguments) {
        return withInput("", arguments);
    }

    static Outcome withInput(String input, String... arguments) {
        return on(new Screen.Pipe(), input, arguments);
    }

    static Outcome on(Screen screen, String input, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new CommandLine(
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        out,
                        new PrintWriter(err),
                        screen,
                        NO_START_UP,
                        unused -> {})
                .run(List.of(arguments));
        return new Outcome(status, out.toString(), err.toString());
    }
}
