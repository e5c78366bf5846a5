package dev.basalt.bench;

import java.io.PrintWriter;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/** Times each {@link PlanningShape} at two sizes, beside DuckDB at the larger one. */
record Planning(PrintWriter out, int runs, boolean withDuckDb) {
    private static final int GROWTH = 10;
    private static final int TIMEOUT_SECONDS = 10;

    /** A statement that has taken this long in all is not run again. */
    private static final long ENOUGH_NANOS = 2_000_000_000L;

    /** Times the shapes whose names contain the filter. */
    void run(String filter) throws SQLException {
        List<PlanningShape> shapes = PlanningShape.ALL.stream()
                .filter(shape -> shape.name().contains(filter))
                .toList();
        if (shapes.isEmpty()) {
            throw new IllegalArgumentException("no shape's name contains " + filter);
        }
        out.printf("%-16s %6s %9s %12s %7s %14s%n", "shape", "size", "ms", "ms at 10x", "ratio", "DuckDB at 10x");
        for (PlanningShape shape : shapes) {
            // The larger size comes first, so that the smaller one does not pay for the JIT.
            double large = best(Engine.open(Engine.BASALT_URL, List.of()), shape, GROWTH * shape.size());
            double small = best(Engine.open(Engine.BASALT_URL, List.of()), shape, shape.size());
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

    private String duckDb(PlanningShape shape) throws SQLException {
        Engine engine = Engine.duckdb();
        try {
            return String.format(Locale.ROOT, "%.1f", best(engine, shape, GROWTH * shape.size()));
        } catch (SQLException refusedOrTimedOut) {
            return "no answer";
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
                long start = System.nanoTime();
                if (statement.execute(sql)) {
                    statement.getResultSet().next();
                }
                best = Math.min(best, System.nanoTime() - start);
            }
            return best / 1e6;
        }
    }
}
