package dev.basalt.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Prints each query's total work over its critical path, which is the most that any number of cores could speed it up. */
final class Scaling {
    private static final Pattern TIMES =
            Pattern.compile("tasks used ([\\d.]+) ms of processor time, ([\\d.]+) ms of it on the critical path");

    private record Times(double workMillis, double pathMillis) {}

    private Scaling() {}

    /** Of a query's runs, the one with the shortest path counts. */
    static void measure(Suite suite, int threads, int runs, PrintWriter out) throws IOException, SQLException {
        suite.warmFileCache();
        try (Engine engine = Engine.open(Engine.BASALT_URL, List.of("threads = " + threads))) {
            suite.createViews(engine);
            out.printf("%-20s %10s %10s %7s%n", "query", "work ms", "path ms", "ratio");
            Times total = new Times(0, 0);
            for (NamedQuery query : suite.queries()) {
                Times best = analyze(engine, query);
                for (int run = 1; run < runs; run++) {
                    Times times = analyze(engine, query);
                    best = times.pathMillis < best.pathMillis ? times : best;
                }
                print(query.name(), best, out);
                total = new Times(total.workMillis + best.workMillis, total.pathMillis + best.pathMillis);
            }
            print("total", total, out);
        }
    }

    private static Times analyze(Engine engine, NamedQuery query) throws SQLException {
        try (Statement statement = engine.connection().createStatement();
                ResultSet lines = statement.executeQuery("EXPLAIN ANALYZE " + query.sql())) {
            while (lines.next()) {
                Matcher times = TIMES.matcher(lines.getString(1));
                if (times.matches()) {
                    return new Times(Double.parseDouble(times.group(1)), Double.parseDouble(times.group(2)));
                }
            }
        }
        throw new SQLException("EXPLAIN ANALYZE gave no processor time for " + query.name());
    }

    private static void print(String name, Times times, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "%-20s %10.1f %10.1f %7.1f%n",
                name,
                times.workMillis,
                times.pathMillis,
                times.workMillis / times.pathMillis);
    }
}
