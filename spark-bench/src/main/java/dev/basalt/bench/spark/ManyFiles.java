package dev.basalt.bench.spark;

import com.sun.management.OperatingSystemMXBean;
import dev.basalt.bench.Answer;
import dev.basalt.bench.Engine;
import dev.basalt.bench.SqlQuoting;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Measures what a query costs the driver as files and tasks multiply. The executors must be other processes. */
record ManyFiles(Engine basalt, Path cache, PrintWriter out) {
    private static final int FILES_PER_TASK = 100;
    private static final int ROWS_PER_FILE = 100;
    private static final int FILES_PER_FOLDER = 1000;

    /** Both sides are partitioned, the build side sends a filter, and the top-N exchanges bounds. */
    private static final String QUERY = """
            SELECT a.id, a.amount + b.amount AS total FROM %1$s a JOIN %1$s b ON a.other = b.id
            WHERE b.amount < 10 ORDER BY a.id DESC LIMIT 10""";

    boolean run(int mostFiles) throws IOException, SQLException {
        basalt.update("SET spark_broadcast_bytes = 0; SET spark_local_rows = 0; SET spark_partition_bytes = 0");
        basalt.update("SET spark_key_ranges = false");
        boolean right = true;
        for (int files : new int[] {mostFiles / 100, mostFiles / 10, mostFiles}) {
            right &= measure(Math.max(files, FILES_PER_TASK));
        }
        return right;
    }

    private boolean measure(int files) throws IOException, SQLException {
        String rows = "(SELECT i AS id, i * 7 %% %1$d AS other, i %% 97 AS amount FROM range(%1$d) t(i))"
                .formatted(files * ROWS_PER_FILE);
        String query = QUERY.formatted(SqlQuoting.literal(written(files, rows) + "/*/*/*.parquet"));
        basalt.update("SET spark_partitions = " + files / FILES_PER_TASK);
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        AtomicLong peak = new AtomicLong();
        AtomicLong sampling = new AtomicLong();
        long cpu = system.getProcessCpuTime();
        long start = System.nanoTime();
        try (ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
                Statement statement = basalt.connection().createStatement()) {
            var unused = sampler.scheduleWithFixedDelay(
                    () -> {
                        long before = system.getProcessCpuTime();
                        peak.accumulateAndGet(liveBytes(), Math::max);
                        sampling.addAndGet(system.getProcessCpuTime() - before);
                    },
                    0,
                    3,
                    TimeUnit.SECONDS);
            Answer plan =
                    Answer.read(statement.executeQuery("EXPLAIN ANALYZE CREATE OR REPLACE TABLE answer AS " + query));
            out.printf(
                    "%d files, %d tasks a stage: %.1f s. The driver took %.1f s of CPU, and its live heap reached %d MiB%n  %s%n",
                    files,
                    files / FILES_PER_TASK,
                    (System.nanoTime() - start) / 1e9,
                    (system.getProcessCpuTime() - cpu - sampling.get()) / 1e9,
                    peak.get() >> 20,
                    plan.rows().getLast().getLast());
        }
        Answer actual = basalt.run("FROM answer");
        try (Engine oracle = Engine.duckdb()) {
            Optional<String> fault = oracle.run(QUERY.formatted(rows)).differenceFrom(actual, true);
            fault.ifPresent(text -> out.println("FAIL: " + text));
            return fault.isEmpty();
        }
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private Path written(int files, String rows) throws IOException, SQLException {
        Path folder = cache.resolve("files-" + files).toAbsolutePath();
        if (!Files.isDirectory(folder)) {
            Path partial = Files.createTempDirectory(Files.createDirectories(cache), "files");
            try (Engine writer = Engine.open("jdbc:basalt:", List.of())) {
                for (int first = 0; first < files; first += FILES_PER_FOLDER) {
                    writer.update(
                            "COPY (SELECT *, id // %d AS file FROM %s WHERE id >= %d AND id < %d) TO %s (FORMAT parquet, PARTITION_BY file)"
                                    .formatted(
                                            ROWS_PER_FILE,
                                            rows,
                                            first * ROWS_PER_FILE,
                                            (first + FILES_PER_FOLDER) * ROWS_PER_FILE,
                                            SqlQuoting.literal(partial.resolve("from-" + first)
                                                    .toString())));
                }
            }
            Files.move(partial, folder);
        }
        return folder;
    }
}
