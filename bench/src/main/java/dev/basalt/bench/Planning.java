package dev.basalt.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Times each {@link PlanningShape} at two sizes, beside DuckDB at the larger one. */
record Planning(PrintWriter out, int runs, boolean withDuckDb) {
    private static final int GROWTH = 10;
    private static final int TIMEOUT_SECONDS = 10;

    /** A shape takes branches that are new to the JIT, which is then busy through its first pass. */
    private static final int PASSES = 2;

    /** A statement that has taken this long in all is not run again. */
    private static final long ENOUGH_NANOS = 2_000_000_000L;

    /** Times the shapes whose names contain the filter. */
    void run(String filter) throws SQLException, IOException, InterruptedException {
        List<PlanningShape> shapes = PlanningShape.ALL.stream()
                .filter(shape -> shape.name().contains(filter))
                .toList();
        if (shapes.isEmpty()) {
            throw new IllegalArgumentException("no shape's name contains " + filter);
        }
        out.printf("%-16s %6s %9s %12s %7s %14s%n", "shape", "size", "ms", "ms at 10x", "ratio", "DuckDB at 10x");
        Map<PlanningShape, Double> larger = new HashMap<>();
        Map<PlanningShape, Double> smaller = new HashMap<>();
        for (int pass = 0; pass < PASSES; pass++) {
            for (PlanningShape shape : shapes) {
                larger.merge(
                        shape,
                        best(Engine.open(Engine.BASALT_URL, List.of()), shape, GROWTH * shape.size()),
                        Math::min);
                smaller.merge(shape, best(Engine.open(Engine.BASALT_URL, List.of()), shape, shape.size()), Math::min);
            }
        }
        for (PlanningShape shape : shapes) {
            double large = Objects.requireNonNull(larger.get(shape));
            double small = Objects.requireNonNull(smaller.get(shape));
            out.printf(
                    Locale.ROOT,
                    "%-16s %6d %9.1f %12.1f %7.1f %14s%n",
                    shape.name(),
                    shape.size(),
                    small,
                    large,
                    large / small,
                    withDuckDb ? duckDb(shape) : "");
        }
    }

    /** Prints DuckDB's time for a shape. The arguments are the shape's index and the number of runs. */
    public static void main(String[] arguments) throws SQLException {
        PlanningShape shape = PlanningShape.ALL.get(Integer.parseInt(arguments[0]));
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        Planning planning = new Planning(out, Integer.parseInt(arguments[1]), false);
        out.printf(Locale.ROOT, "%.1f%n", planning.best(Engine.duckdb(), shape, GROWTH * shape.size()));
    }

    /** In a process of its own, since some shapes crash DuckDB, and no timeout stops its planning. */
    private String duckDb(PlanningShape shape) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xss64m",
                        "-XX:+SuppressFatalErrorMessage",
                        "-XX:-CreateCoredumpOnCrash",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Planning.class.getName(),
                        String.valueOf(PlanningShape.ALL.indexOf(shape)),
                        String.valueOf(runs))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                return "over " + TIMEOUT_SECONDS + " s";
            }
            return process.exitValue() == 0
                    ? new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip()
                    : "fails";
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    /** The shortest time in milliseconds. Closes the engine. */
    private double best(Engine engine, PlanningShape shape, int size) throws SQLException {
        try (engine;
                Statement statement = engine.connection().createStatement()) {
            for (String setUp : PlanningShape.setUp(size)) {
                statement.execute(setUp);
            }
            String sql = shape.statement().apply(size);
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            long best = Long.MAX_VALUE;
            long first = System.nanoTime();
            for (int run = 0; run < runs && System.nanoTime() - first < ENOUGH_NANOS; run++) {
                // A text that came before might keep its plan.
                String fresh = sql.replaceFirst(" ", " ".repeat(run + 1));
                long start = System.nanoTime();
                if (statement.execute(fresh)) {
                    statement.getResultSet().next();
                }
                best = Math.min(best, System.nanoTime() - start);
            }
            return best / 1e6;
        }
    }
}
