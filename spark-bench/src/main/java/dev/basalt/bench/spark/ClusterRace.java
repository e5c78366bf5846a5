package dev.basalt.bench.spark;

import dev.basalt.bench.Answer;
import dev.basalt.bench.Engine;
import dev.basalt.bench.NamedQuery;
import dev.basalt.bench.Suite;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Times each query on each contender in turn, and checks every answer against DuckDB's. */
record ClusterRace(List<Contender> contenders, Engine oracle, PrintWriter out) {
    /** Lets the JIT compile each contender's code. */
    void warmUp(Suite small) throws IOException, SQLException {
        for (Contender contender : contenders) {
            contender.use(small);
            for (NamedQuery query : small.queries()) {
                contender.run(query);
            }
        }
    }

    /** Prints the best of the runs. Returns whether all answers were right. */
    boolean run(Suite suite, int runs) throws IOException, SQLException {
        suite.warmFileCache();
        suite.createViews(oracle);
        out.printf("%-8s", "seconds");
        for (Contender contender : contenders) {
            contender.use(suite);
            out.printf("%14s", contender.name());
        }
        out.println();
        boolean right = true;
        double[] totals = new double[contenders.size()];
        for (NamedQuery query : suite.queries()) {
            Answer expected = oracle.run(query.sql());
            double[] best = new double[totals.length];
            Arrays.fill(best, Double.MAX_VALUE);
            // The one that runs a query first has the JIT compile code that Basalt in one process and on Spark share.
            int first = suite.queries().indexOf(query);
            for (int turn = 0; turn < runs * best.length; turn++) {
                int i = (turn + first) % best.length;
                // No contender pays for another's garbage.
                System.gc();
                long start = System.nanoTime();
                Answer actual = contenders.get(i).run(query);
                best[i] = Math.min(best[i], (System.nanoTime() - start) / 1e9);
                Optional<String> fault = contenders.get(i).fault(query, expected, actual);
                fault.ifPresent(text -> out.printf(
                        "FAIL %s on %s: %s%n", query.name(), contenders.get(i).name(), text));
                right &= fault.isEmpty();
            }
            printRow(query.name(), i -> best[i]);
            Arrays.setAll(totals, i -> totals[i] + best[i]);
        }
        printRow("total", i -> totals[i]);
        printRow("ratio", i -> totals[i] / totals[0]);
        return right;
    }

    private void printRow(String name, IntToDoubleFunction figure) {
        out.printf("%-8s", name);
        for (int i = 0; i < contenders.size(); i++) {
            out.printf("%14.2f", figure.applyAsDouble(i));
        }
        out.println();
    }
}
