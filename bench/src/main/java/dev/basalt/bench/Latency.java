package dev.basalt.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/** Times a short query on one connection while another connection to the same database runs a heavy one again and again. */
final class Latency {
    private static final String TABLES = """
            CREATE TABLE small AS SELECT i, i % 1000 AS k, i * 7 % 1013 AS v FROM range(1000000) t(i);
            CREATE TABLE large AS SELECT i * 2654435761 % 1000000007 AS k, i AS v, 'name number ' || i * 31 % 1000003 AS s FROM range(10000000) t(i)""";

    private static final String SHORT = "SELECT k, sum(v) FROM small WHERE v > 100 GROUP BY k ORDER BY 2 DESC LIMIT 5";

    private static final List<NamedQuery> HEAVY = List.of(
            new NamedQuery("nothing", ""),
            new NamedQuery("grouping", "SELECT count(*), max(m) FROM (SELECT k, max(s) AS m FROM large GROUP BY k)"),
            new NamedQuery("join", "SELECT max(a.s), max(b.s) FROM large a JOIN large b USING (k)"),
            new NamedQuery("window", "SELECT max(r) FROM (SELECT rank() OVER (ORDER BY s, k) AS r FROM large)"),
            new NamedQuery("writing", "COPY large TO '%s' (FORMAT parquet, COMPRESSION zstd)"));

    private static final int WARM_UP_RUNS = 300;
    private static final int PAUSE_MILLIS = 10;

    private final PrintWriter out;
    private final int runs;

    Latency(PrintWriter out, int runs) {
        this.out = out;
        this.runs = runs;
    }

    /** Tells whether Basalt's 99th percentile is at most DuckDB's beside every heavy query. */
    boolean race() throws SQLException, IOException, InterruptedException, ExecutionException {
        List<double[]> basalt = measure(Engine.BASALT_URL, List.of());
        List<double[]> duckdb = measure("jdbc:duckdb:", List.of("autoinstall_known_extensions = false"));
        out.println("ms beside    Basalt: median     99%   worst    DuckDB: median     99%   worst");
        boolean holds = true;
        for (int index = 0; index < HEAVY.size(); index++) {
            out.printf(
                    Locale.ROOT,
                    "%-12s %s    %s%n",
                    HEAVY.get(index).name(),
                    summary(basalt.get(index)),
                    summary(duckdb.get(index)));
            holds &= index == 0 || percentile(basalt.get(index), 99) <= percentile(duckdb.get(index), 99);
        }
        return holds;
    }

    private List<double[]> measure(String prefix, List<String> settings)
            throws SQLException, IOException, InterruptedException, ExecutionException {
        String url = prefix + "memory:" + UUID.randomUUID();
        Path file = Files.createTempFile("latency", ".parquet");
        try (Engine quick = Engine.open(url, settings);
                Engine busy = Engine.open(url, settings)) {
            quick.update(TABLES);
            for (int run = 0; run < WARM_UP_RUNS; run++) {
                quick.run(SHORT);
            }
            List<double[]> times = new ArrayList<>();
            for (NamedQuery heavy : HEAVY) {
                times.add(beside(heavy.sql().replace("%s", file.toString().replace("'", "''")), busy, quick));
            }
            return times;
        } finally {
            Files.deleteIfExists(file);
        }
    }

    /** The short query's times in milliseconds, in ascending order. */
    private double[] beside(String heavy, Engine busy, Engine quick)
            throws SQLException, InterruptedException, ExecutionException {
        AtomicBoolean wanted = new AtomicBoolean(!heavy.isEmpty());
        if (wanted.get()) {
            busy.run(heavy);
        }
        FutureTask<Boolean> load = new FutureTask<>(() -> {
            while (wanted.get()) {
                busy.run(heavy);
            }
            return true;
        });
        new Thread(load).start();
        double[] millis = new double[runs];
        try {
            for (int run = 0; run < runs; run++) {
                Thread.sleep(PAUSE_MILLIS);
                long start = System.nanoTime();
                quick.run(SHORT);
                millis[run] = (System.nanoTime() - start) / 1e6;
            }
        } finally {
            wanted.set(false);
            load.get();
        }
        Arrays.sort(millis);
        return millis;
    }

    private static String summary(double[] millis) {
        return String.format(
                Locale.ROOT,
                "%14.1f %7.1f %7.1f",
                percentile(millis, 50),
                percentile(millis, 99),
                percentile(millis, 100));
    }

    private static double percentile(double[] ascending, int percent) {
        return ascending[Math.ceilDiv(ascending.length * percent, 100) - 1];
    }
}
