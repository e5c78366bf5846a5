package dev.basalt.bench.spark;

import dev.basalt.bench.Engine;
import dev.basalt.bench.NamedQuery;
import dev.basalt.bench.Referee;
import dev.basalt.bench.Suite;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/** Times both engines in turn on one context. Basalt's answers are checked against DuckDB's, and Spark SQL's by their rows' number. */
record SparkSqlRace(Suite suite, Engine basalt, PrintWriter out) {
    boolean run(int runs) throws IOException, SQLException {
        SparkSession sql = SparkSession.builder().getOrCreate();
        // Its default of 200 is meant for a large cluster.
        sql.conf()
                .set("spark.sql.shuffle.partitions", SparkContext.getOrCreate().defaultParallelism());
        for (Path file : suite.files()) {
            sql.read()
                    .parquet(file.toAbsolutePath().toString())
                    .createOrReplaceTempView(file.getFileName().toString().replace(".parquet", ""));
        }
        List<NamedQuery> queries = suite.queries();
        double[][] best = new double[queries.size()][];
        Arrays.setAll(best, unused -> new double[] {Double.MAX_VALUE, Double.MAX_VALUE});
        boolean right = checkAnswers();
        for (int pass = 0; pass <= runs; pass++) {
            for (int i = 0; i < queries.size(); i++) {
                long start = System.nanoTime();
                int ours = basalt.run(queries.get(i).sql()).rows().size();
                long middle = System.nanoTime();
                int theirs = sql.sql(queries.get(i).sql()).collectAsList().size();
                best[i][1] = Math.min(best[i][1], (System.nanoTime() - middle) / 1e6);
                best[i][0] = Math.min(best[i][0], (middle - start) / 1e6);
                if (ours != theirs) {
                    out.printf(
                            "FAIL %s: Basalt gives %d rows, and Spark SQL %d%n",
                            queries.get(i).name(), ours, theirs);
                    right = false;
                }
            }
        }
        report(best);
        return right;
    }

    private boolean checkAnswers() throws IOException, SQLException {
        boolean right = true;
        try (Engine oracle = Engine.duckdb()) {
            suite.createViews(oracle);
            for (NamedQuery query : suite.queries()) {
                Optional<String> fault = new Referee(oracle, basalt).fault(query);
                fault.ifPresent(text -> out.printf("FAIL %s: %s%n", query.name(), text));
                right &= fault.isEmpty();
            }
        }
        return right;
    }

    private void report(double[][] best) {
        out.printf("%-8s %10s %13s %9s%n", "query", "Basalt ms", "Spark SQL ms", "speed-up");
        for (int i = 0; i < best.length; i++) {
            printRow(suite.queries().get(i).name(), best[i][0], best[i][1]);
        }
        printRow(
                "total",
                Arrays.stream(best).mapToDouble(times -> times[0]).sum(),
                Arrays.stream(best).mapToDouble(times -> times[1]).sum());
        out.printf(
                "geometric mean of the speed-ups %.2f%n",
                Math.exp(Arrays.stream(best)
                        .mapToDouble(times -> Math.log(times[1] / times[0]))
                        .average()
                        .orElseThrow()));
    }

    private void printRow(String name, double ours, double theirs) {
        out.printf("%-8s %10.0f %13.0f %9.2f%n", name, ours, theirs, theirs / ours);
    }
}
