package dev.basalt.cli;

import dev.basalt.engine.error.NameSuggestions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The arguments, parsed by hand because a library's start-up would be paid by every query. */
record Arguments(Action action, List<Input> inputs, Format format, String location, Map<String, String> settings) {
    static final String USAGE = """
            Usage: basalt [-c SQL | -f FILE]... [--format FORMAT] [--spark MASTER]

            Runs SQL in a fresh in-memory database. Without -c or -f it reads standard
            input, or starts a shell on a terminal.

              -c, --command SQL    run these statements
              -f, --file FILE      run the statements in this file
                  --format FORMAT  table (the default), csv, json or markdown
                  --spark MASTER   run queries on Spark, such as local[*] or spark://HOST:7077
                  --conf KEY=TEXT  give Spark one of its spark.* settings
                  --classpath      print the class path that a JDBC client needs
              -h, --help           print this text
                  --version        print the version

            Exit status: 0 for success, 1 if a statement fails, 2 for wrong usage.

            Example: basalt -c "SELECT count(*) FROM 'trips.parquet'"
            """;

    private static final List<String> NAMES =
            List.of("--command", "--conf", "--spark", "--file", "--format", "--help", "--version");

    enum Action {
        RUN,
        HELP,
        VERSION
    }

    sealed interface Input {
        record Text(String sql) implements Input {}

        record File(String path) implements Input {}
    }

    static Arguments parse(List<String> arguments) throws UsageException {
        List<Input> inputs = new ArrayList<>();
        Format format = Format.TABLE;
        // spark-submit passes its master on as a system property.
        String master = Boolean.getBoolean("SPARK_SUBMIT") ? System.getProperty("spark.master") : null;
        Map<String, String> settings = new LinkedHashMap<>();
        Deque<String> rest = new ArrayDeque<>(arguments);
        while (!rest.isEmpty()) {
            String name = rest.pop();
            int equals = name.indexOf('=');
            if (name.startsWith("--") && equals > 0) {
                rest.push(name.substring(equals + 1));
                name = name.substring(0, equals);
            }
            switch (name) {
                case "-c", "--command" -> inputs.add(new Input.Text(value(name, rest)));
                case "-f", "--file" -> inputs.add(new Input.File(value(name, rest)));
                case "--format" -> format = Format.named(value(name, rest));
                case "--spark" -> master = value(name, rest);
                case "--conf" -> {
                    String[] setting = value(name, rest).split("=", 2);
                    if (setting.length < 2 || !setting[0].startsWith("spark.")) {
                        throw new UsageException(
                                "--conf needs a Spark setting and its value, such as spark.executor.memory=8g.");
                    }
                    settings.put(setting[0], setting[1]);
                }
                case "-h", "--help" -> {
                    return new Arguments(Action.HELP, List.of(), format, "", Map.of());
                }
                case "--version" -> {
                    return new Arguments(Action.VERSION, List.of(), format, "", Map.of());
                }
                case "--classpath" -> throw new UsageException("--classpath goes with no other option than --spark.");
                default ->
                    throw new UsageException(
                            name.startsWith("-")
                                    ? "there is no option " + name + "." + NameSuggestions.suggestion(name, NAMES)
                                    : "unexpected argument \"" + name
                                            + "\"; SQL follows -c, and a file of SQL follows -f.");
            }
        }
        if (master == null && !settings.isEmpty()) {
            throw new UsageException("--conf needs --spark.");
        }
        return new Arguments(Action.RUN, inputs, format, master == null ? "" : "spark:" + master, settings);
    }

    private static String value(String option, Deque<String> rest) throws UsageException {
        if (rest.isEmpty()) {
            throw new UsageException(option + " needs a value.");
        }
        return rest.pop();
    }
}
