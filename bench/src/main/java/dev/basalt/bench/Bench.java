package dev.basalt.bench;

import dev.basalt.bench.fuzz.Fuzzer;
import dev.basalt.bench.fuzz.change.ChangeFuzzer;
import dev.basalt.bench.technique.Techniques;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The commands of {@code scripts/bench}. Exits with 1 after a wrong answer or an error, and 2 after wrong usage. */
@Command(
        name = "scripts/bench",
        description = "Measures Basalt.",
        footer = "The command spark races Basalt on Spark against Spark SQL.")
public final class Bench {
    private final PrintWriter out;

    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    private Bench(PrintWriter out) {
        this.out = out;
    }

    public static void main(String[] arguments) {
        System.exit(run(
                new PrintWriter(System.out, true, System.out.charset()),
                new PrintWriter(System.err, true, System.err.charset()),
                arguments));
    }

    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine commands = new CommandLine(new Bench(out)).setOut(out).setErr(err);
        commands.getSubcommands().getOrDefault("jmh", commands).setUnmatchedOptionsArePositionalParams(true);
        commands.setExecutionExceptionHandler((failure, unused, ignored) -> {
            err.println("bench: " + failure.getMessage());
            return failure instanceof IllegalArgumentException ? ExitCode.USAGE : ExitCode.SOFTWARE;
        });
        return commands.execute(arguments);
    }

    private static Path cache() {
        return Path.of(System.getProperty("basalt.bench.cache", ".cache"));
    }

    @Command(description = "Generate TPC-H, check Basalt's answers, and race it against DuckDB.")
    int tpch(
            @Option(names = "--scale", defaultValue = "1", paramLabel = "S", description = "Scale factor. Default: 1.")
                    BigDecimal scale,
            @Mixin RaceOptions options)
            throws IOException, SQLException {
        return options.race(Tpch.suite(scale, cache()), out) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Command(description = "Race 60 queries that no standard benchmark has, on TPC-H's tables.")
    int assorted(
            @Option(names = "--scale", defaultValue = "1", paramLabel = "S", description = "Scale factor. Default: 1.")
                    BigDecimal scale,
            @Mixin RaceOptions options)
            throws IOException, SQLException {
        return options.race(Tpch.assorted(scale, cache()), out) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Command(description = "Generate TPC-DS, check Basalt's answers, and race it against DuckDB.")
    int tpcds(
            @Option(names = "--scale", defaultValue = "1", paramLabel = "S", description = "Scale factor. Default: 1.")
                    BigDecimal scale,
            @Mixin RaceOptions options)
            throws IOException, SQLException {
        return options.race(Tpcds.suite(scale, cache()), out) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Command(description = "Race reading TPC-H's lineitem from CSV and JSON Lines, and writing it, against DuckDB.")
    int files(
            @Option(names = "--scale", defaultValue = "1", paramLabel = "S", description = "Scale factor. Default: 1.")
                    BigDecimal scale,
            @Mixin RaceOptions options)
            throws IOException, SQLException {
        return FileFormats.race(Tpch.suite(scale, cache()).data(), options, out) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Command(
            description =
                    "Race TPC-H on Iceberg and Delta tables against their bare Parquet files, and plan a table of many files.")
    int lakes(
            @Parameters(paramLabel = "FORMAT", description = "Some of ${COMPLETION-CANDIDATES}. Default: all.")
                    @Nullable
                    List<Lakes.Format> formats,
            @Option(names = "--scale", defaultValue = "1", paramLabel = "S", description = "Scale factor. Default: 1.")
                    BigDecimal scale,
            @Option(
                            names = "--runs",
                            defaultValue = "4",
                            paramLabel = "N",
                            description = "Runs after the first. Default: 4.")
                    int runs,
            @Option(names = "--files", defaultValue = "10000", paramLabel = "N", description = "Default: 10000.")
                    int files)
            throws IOException, SQLException {
        Lakes lakes = new Lakes(out, runs);
        boolean right = true;
        for (Lakes.Format format : formats == null ? List.of(Lakes.Format.values()) : formats) {
            right &= lakes.race(Tpch.suite(scale, cache()), format);
            right &= lakes.plan(format, files);
        }
        return right ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Command(description = "Check Basalt's answers on your own files, and race it against DuckDB.")
    int race(
            @Option(
                            names = "--data",
                            required = true,
                            paramLabel = "FOLDER",
                            description = "Each NAME.parquet in it becomes the table NAME.")
                    Path data,
            @Option(
                            names = "--queries",
                            required = true,
                            paramLabel = "FILE",
                            description = "Queries, each ending a line with ';'. A line '-- name: x' names the next.")
                    Path file,
            @Mixin RaceOptions options)
            throws IOException, SQLException {
        if (!Files.isDirectory(data)) {
            throw new IOException("no such folder: " + data);
        }
        if (!Files.isReadable(file)) {
            throw new IOException("cannot read " + file);
        }
        List<NamedQuery> queries = NamedQuery.parseAll(Files.readString(file));
        if (queries.isEmpty()) {
            throw new IOException("no query in " + file);
        }
        return options.race(new Suite(data, queries), out) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Command(description = "Compare Basalt with DuckDB on random tables and queries, and print each fault as a script.")
    int fuzz(
            @Option(names = "--seed", defaultValue = "0", paramLabel = "S", description = "Default: 0.") long seed,
            @Option(names = "--queries", defaultValue = "1000", paramLabel = "N", description = "Default: 1000.")
                    int queries,
            @Option(
                            names = "--max-length",
                            defaultValue = "10000",
                            paramLabel = "N",
                            description =
                                    "Run only queries of at most so many characters, which is faster. At least 100.")
                    int maxLength,
            @Option(
                            names = "--statements",
                            defaultValue = "0",
                            paramLabel = "N",
                            description =
                                    "Run so many statements that define and change tables, in place of the queries.")
                    int statements,
            @Option(
                            names = "--restarts",
                            description = "Run the statements on a database file, which is opened anew between them.")
                    boolean restarts,
            @Option(
                            names = "--url",
                            defaultValue = Engine.BASALT_URL,
                            paramLabel = "URL",
                            description = "Basalt's JDBC URL.")
                    String url)
            throws IOException, SQLException {
        boolean passed = statements > 0
                ? new ChangeFuzzer(url, restarts, out).run(seed, statements)
                : new Fuzzer(url, Math.max(maxLength, 100), out).run(seed, queries);
        return passed ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Command(description = "Hold each signature technique against its general path. All three take about five minutes.")
    void techniques(
            @Parameters(
                            defaultValue = "",
                            paramLabel = "FILTER",
                            description = "Part of InList, JoinPayload or Dictionary.")
                    String filter,
            @Option(
                            names = "--param",
                            paramLabel = "NAME=VALUES",
                            description = "Other values for a parameter, such as key=int4,fixed16.")
                    @Nullable
                    Map<String, String> parameters)
            throws RunnerException {
        new Techniques(out, parameters == null ? Map.of() : parameters).run(filter);
    }

    @Command(description = "Run TPC-H on many threads, and print its total work over its critical path.")
    void scaling(
            @Option(
                            names = "--scale",
                            defaultValue = "10",
                            paramLabel = "S",
                            description = "Scale factor. Default: 10.")
                    BigDecimal scale,
            @Option(
                            names = "--data",
                            paramLabel = "FOLDER",
                            description = "TPC-H's Parquet files, in place of generated ones.")
                    @Nullable
                    Path data,
            @Option(names = "--threads", defaultValue = "16", paramLabel = "N", description = "Default: 16.")
                    int threads,
            @Option(names = "--runs", defaultValue = "3", paramLabel = "N", description = "Default: 3.") int runs)
            throws IOException, SQLException {
        if (runs < 1) {
            throw new IllegalArgumentException("--runs must be at least 1");
        }
        Scaling.measure(
                data == null ? Tpch.suite(scale, cache()) : new Suite(data, Tpch.queries()), threads, runs, out);
    }

    @Command(description = "Time a grouping, a join and a sort in a quarter of the memory that they want.")
    void spill() {
        new Safety(out).spilling();
    }

    @Command(description = "Time how soon each kind of operator stops when it is cancelled.")
    void cancel() throws InterruptedException {
        new Safety(out).cancelling();
    }

    @Command(description = "Time a short query beside heavy ones, against DuckDB.")
    int latency(
            @Option(names = "--runs", defaultValue = "500", paramLabel = "N", description = "Default: 500.") int runs)
            throws SQLException, IOException, InterruptedException, ExecutionException {
        if (runs < 1) {
            throw new IllegalArgumentException("--runs must be at least 1");
        }
        return new Latency(out, runs).race() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    @Command(description = "Race loading, committing to, changing and opening a database file against DuckDB.")
    void storage(
            @Parameters(
                            defaultValue = "",
                            paramLabel = "FILTER",
                            description = "Part of a case's name, such as keys, commits or bulk.")
                    String filter,
            @Option(names = "--rows", defaultValue = "10000000", paramLabel = "N", description = "Default: 10000000.")
                    int rows,
            @Option(
                            names = "--millis",
                            defaultValue = "3000",
                            paramLabel = "N",
                            description = "How long batches and commits go on. Default: 3000.")
                    int millis)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        if (rows < 10) {
            throw new IllegalArgumentException("--rows must be at least 10");
        }
        new StorageRace(out, rows, Duration.ofMillis(millis), filter).run();
    }

    @Command(description = "Time the planning of large statements of many shapes, each at two sizes.")
    void planning(
            @Parameters(defaultValue = "", paramLabel = "FILTER", description = "Part of a shape's name.")
                    String filter,
            @Option(names = "--runs", defaultValue = "20", paramLabel = "N", description = "Default: 20.") int runs,
            @Option(names = "--alone", description = "Leave DuckDB out.") boolean alone)
            throws SQLException, IOException, InterruptedException {
        if (runs < 1) {
            throw new IllegalArgumentException("--runs must be at least 1");
        }
        new Planning(out, runs, !alone).run(filter);
    }

    @Command(description = "Time ./basalt -c SQL as a whole process.")
    void startup(
            @Parameters(paramLabel = "SQL", defaultValue = "SELECT 1", description = "Default: SELECT 1.")
                    List<String> statements,
            @Option(names = "--runs", defaultValue = "11", paramLabel = "N", description = "Default: 11.") int runs)
            throws IOException, InterruptedException {
        if (runs < 1) {
            throw new IllegalArgumentException("--runs must be at least 1");
        }
        StartUp startUp = new StartUp(Path.of(System.getProperty("basalt.bench.launcher", "./basalt")), runs);
        out.println("   best   median    worst");
        for (String sql : statements) {
            double[] seconds = startUp.measure(sql);
            out.printf(
                    Locale.ROOT,
                    "%5.2f s  %5.2f s  %5.2f s  %s%n",
                    seconds[0],
                    seconds[runs / 2],
                    seconds[runs - 1],
                    sql);
        }
    }

    @Command(description = "Run JMH benchmarks. 'jmh -l' lists them, and 'jmh -h' shows JMH's options.")
    void jmh(@Parameters(paramLabel = "ARGUMENT", description = "Passed to JMH.") String @Nullable [] arguments)
            throws IOException {
        org.openjdk.jmh.Main.main(arguments == null ? new String[0] : arguments);
    }
}
