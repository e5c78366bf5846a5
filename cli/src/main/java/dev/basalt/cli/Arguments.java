package dev.basalt.cli;

import dev.basalt.engine.error.NameSuggestions;
import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The arguments, parsed by hand because a library's start-up would be paid by every query.
 *
 * @param style what the options change, after the start-up file has run
 * @param startUp the start-up file: null for the usual one, and empty for none
 */
record Arguments(
        Action action,
        List<Input> inputs,
        UnaryOperator<Style> style,
        @Nullable String startUp,
        String location,
        Map<String, String> settings) {
    static final String USAGE = """
            Usage: basalt [DATABASE] [-c SQL | -f FILE]... [--format FORMAT] [--spark MASTER]

            Runs SQL in the database file, which is made if there is none, or else in a fresh
            in-memory database. Without -c or -f it reads standard input, or starts a shell
            on a terminal.

              -c, --command SQL    run these statements
              -f, --file FILE      run the statements in this file
                  --readonly       only read the database file, which another process may write
                  --format FORMAT  table (the default), csv, json, markdown or line;
                                   also as -csv, -json, -markdown and -line
                  -noheader        leave the names of the columns out of CSV
                  -init FILE       run this file first, in place of ~/.basaltrc
                  -no-init         run no file first
                  --spark MASTER   run queries on Spark, such as local[*] or spark://HOST:7077
                  --conf KEY=TEXT  give Spark one of its spark.* settings
                  --classpath      print the class path that a JDBC client needs
              -h, --help           print this text
                  --version        print the version

            Exit status: 0 for success, 1 if a statement fails, 2 for wrong usage.

            Example: basalt -c "SELECT count(*) FROM 'trips.parquet'"
            """;

    private static final List<String> NAMES = List.of(
            "--command",
            "--conf",
            "--spark",
            "--file",
            "--format",
            "--help",
            "--readonly",
            "--version",
            "-csv",
            "-json",
            "-markdown",
            "-line",
            "-header",
            "-noheader",
            "-init",
            "-no-init");

    /** What is more likely a statement without its -c than the name of a new database file. */
    private static final Pattern STATEMENT = Pattern.compile(
            "(?is)[\\s(]*(select|from|with|values|create|insert|update|delete|drop|alter|copy|describe|summarize|show|explain|pragma|attach|call|set)(\\s.*)?|.*;\\s*");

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
        Format format = null;
        Boolean headers = null;
        String startUp = null;
        // spark-submit passes its master on as a system property.
        String master = Boolean.getBoolean("SPARK_SUBMIT") ? System.getProperty("spark.master") : null;
        Map<String, String> settings = new LinkedHashMap<>();
        String database = null;
        boolean readOnly = false;
        Deque<String> rest = new ArrayDeque<>(arguments);
        while (!rest.isEmpty()) {
            String name = rest.pop();
            int equals = name.indexOf('=');
            if (name.startsWith("--") && equals > 0) {
                if (name.startsWith("--readonly=")) {
                    throw new UsageException("--readonly takes no value.");
                }
                rest.push(name.substring(equals + 1));
                name = name.substring(0, equals);
            }
            switch (name) {
                case "-c", "--command" -> inputs.add(new Input.Text(value(name, rest)));
                case "-f", "--file" -> inputs.add(new Input.File(value(name, rest)));
                case "--format" -> format = Format.named(value(name, rest));
                case "-csv",
                        "--csv",
                        "-json",
                        "--json",
                        "-markdown",
                        "--markdown",
                        "-line",
                        "--line",
                        "-table",
                        "--table",
                        "-box",
                        "--box" -> format = Format.named(name.replace("-", ""));
                case "-header", "--header" -> headers = true;
                case "-noheader", "--noheader" -> headers = false;
                case "-init", "--init" -> startUp = value(name, rest);
                case "-no-init", "--no-init" -> startUp = "";
                case "--readonly", "-readonly" -> readOnly = true;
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
                    return new Arguments(Action.HELP, List.of(), UnaryOperator.identity(), "", "", Map.of());
                }
                case "--version" -> {
                    return new Arguments(Action.VERSION, List.of(), UnaryOperator.identity(), "", "", Map.of());
                }
                case "--classpath" -> throw new UsageException("--classpath goes with no other option than --spark.");
                default -> database = databaseNamed(name, database);
            }
        }
        if (master == null && !settings.isEmpty()) {
            throw new UsageException("--conf needs --spark.");
        }
        if (database == null || database.equals(":memory:")) {
            if (readOnly) {
                throw new UsageException("--readonly needs a database file.");
            }
            return new Arguments(
                    Action.RUN,
                    inputs,
                    restyling(format, headers),
                    startUp,
                    master == null ? "" : "spark:" + master,
                    settings);
        }
        if (master != null) {
            throw new UsageException("on Spark, a database file is opened with ATTACH.");
        }
        return new Arguments(
                Action.RUN,
                inputs,
                restyling(format, headers),
                startUp,
                "file:" + database,
                readOnly ? Map.of("access_mode", "read_only") : Map.of());
    }

    private static UnaryOperator<Style> restyling(@Nullable Format format, @Nullable Boolean headers) {
        return style -> style.withFormat(format == null ? style.format() : format)
                .withHeaders(headers == null ? style.headers() : headers);
    }

    private static String databaseNamed(String name, @Nullable String earlier) throws UsageException {
        if (name.startsWith("-")) {
            throw new UsageException("there is no option " + name + "." + NameSuggestions.suggestion(name, NAMES));
        }
        if (earlier != null
                || name.isEmpty()
                || name.toLowerCase(Locale.ROOT).endsWith(".sql")
                || (STATEMENT.matcher(name).matches() && !new File(name).isFile())) {
            throw new UsageException(
                    "unexpected argument \"" + name + "\"; SQL follows -c, and a file of SQL follows -f.");
        }
        return name;
    }

    private static String value(String option, Deque<String> rest) throws UsageException {
        if (rest.isEmpty()) {
            throw new UsageException(option + " needs a value.");
        }
        return rest.pop();
    }
}
