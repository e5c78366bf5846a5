package dev.basalt.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.Basalt;
import dev.basalt.bench.Engine;
import dev.basalt.bench.NamedQuery;
import dev.basalt.bench.Referee;
import dev.basalt.bench.Suite;
import dev.basalt.bench.Tpch;
import dev.basalt.spark.filter.FilterRegistry;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A standalone cluster on this machine, with two executor processes. */
@Tag("slow")
class ClusterTest {
    private static final String MASTER = "local-cluster[2,1,1024]";
    private static final String URL = "jdbc:basalt:spark:" + MASTER;

    @TempDir
    static Path folder;

    private static Basalt db;
    private static SparkContext spark;
    private static Suite tpch;

    @BeforeAll
    static void start() throws IOException, SQLException {
        Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
        db = Basalt.open(
                "spark:" + MASTER,
                Map.of(
                        "spark.executor.extraClassPath", System.getProperty("java.class.path"),
                        "spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1",
                        "spark.shuffle.io.maxRetries", "0"));
        spark = SparkContext.getOrCreate();
        tpch = Tpch.suite(new BigDecimal("0.05"), folder);
    }

    @AfterAll
    static void stop() {
        db.close();
    }

    @BeforeEach
    void awaitExecutors() {
        Eventually.holds(() -> spark.getExecutorIds().size() == 2 && executors().size() == 2);
        db.execute(
                "SET spark_broadcast_bytes = 0; SET spark_local_rows = 1000; SET spark_partitions = 4; SET spark_partition_bytes = 0");
        // The rows here are in the order of their keys, and must be shuffled all the same.
        db.execute("SET spark_key_ranges = false");
    }

    @AfterEach
    void leavesNoRegistry() {
        assertThat(FilterRegistry.openCount()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"32MB", "0"})
    void tpchIsRight(String broadcastBytes) throws IOException, SQLException {
        try (Engine oracle = Engine.duckdb();
                Engine basalt = Engine.open(
                        URL, List.of("spark_local_rows = 5000", "spark_broadcast_bytes = '" + broadcastBytes + "'"))) {
            tpch.createViews(oracle);
            tpch.createViews(basalt);
            assertThat(tpch.queries()).hasSize(22);
            for (NamedQuery query : tpch.queries()) {
                assertThat(new Referee(oracle, basalt).fault(query))
                        .as(query.name())
                        .isEmpty();
            }
        }
    }

    /** One executor reads the keys. Spark may give it all the other tasks too, and the query is then tried again. */
    @Test
    void aFilterBuiltInOneProcessPrunesAScanInTheOther() {
        String facts = write("facts", "SELECT i AS k FROM range(400000) t(i)");
        String keys = write("keys", "SELECT i // 1000 * 100000 + i % 1000 AS d FROM range(4000) t(i)");
        Eventually.holds(() -> {
            Explained run =
                    Explained.of(db, "EXPLAIN ANALYZE SELECT count(*) FROM " + facts + " JOIN " + keys + " ON k = d");
            Set<String> builders = executorsThat(run.stageWith("Scan keys.parquet"), "read 1 of 1 row groups");
            Set<String> pruners = executorsThat(
                    run.stageWith("Scan facts.parquet"), "dynamic filter .* from 0 to 300999] removed 9 row groups");
            assertThat(builders).hasSize(1);
            assertThat(pruners).isNotEmpty();
            return !pruners.equals(builders);
        });
    }

    /** Only the first task's rows include the least values, so the others learn the final bound from it or not at all. */
    @ParameterizedTest
    @ValueSource(strings = {"SELECT min(k) FROM %s", "SELECT k FROM %s ORDER BY k LIMIT 1"})
    void aBoundFlowsBetweenRunningTasks(String query) {
        String rows = "(SELECT k FROM range(-5, 40000000) t(k))";
        db.execute("SET spark_partitions = 32");
        assertThat(db.query(query.formatted(rows)).single(Long.class)).isEqualTo(-5);
        Eventually.holds(() -> Explained.of(db, "EXPLAIN ANALYZE " + query.formatted(rows))
                .text()
                .lines()
                .anyMatch(line -> line.matches(".*task [1-9] on .*\\[up to -5].*")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKilledExecutorChangesNoAnswer(boolean byKeyRanges) {
        db.execute("SET spark_key_ranges = " + byKeyRanges);
        String sql = """
                SELECT sum(n * g) FROM (SELECT a % 100000 AS g, count(*) AS n
                  FROM range(4000000) x(a) JOIN range(0, 4000000, 2) y(b) ON a = b GROUP BY 1)""";
        assertThat(killingAnExecutorInJob(
                        byKeyRanges ? 1 : 3, () -> db.query(sql).single(Long.class)))
                .isEqualTo(40L * 2 * (49_999L * 50_000 / 2));
    }

    /** Both sides must see the same random numbers, although those that the first side saw are lost. */
    @Test
    void aKilledExecutorChangesNoAnswerThatRestsOnRandomRows() {
        String sql = """
                WITH t AS MATERIALIZED (SELECT i, random() AS r FROM range(2000000) x(i))
                SELECT count(*) FROM t a JOIN t b ON a.i = b.i WHERE a.r <= b.r AND a.r >= b.r""";
        assertThat(killingAnExecutorInJob(3, () -> db.query(sql).single(Long.class)))
                .isEqualTo(2_000_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"FORMAT parquet", "FORMAT parquet, PARTITION_BY p"})
    void aKilledExecutorChangesNoWrittenRow(String options) {
        Path target = folder.resolve("written-" + options.length());
        String copy = "COPY (SELECT i, i %% 3 AS p FROM range(6000000) t(i)) TO '%s' (%s)".formatted(target, options);
        assertThat(killingAnExecutorInJob(1, () -> db.execute(copy))).isEqualTo(6_000_000);
        assertThat(db.query("SELECT count(*) || ' ' || sum(i) FROM read_parquet('" + target + "')")
                        .single(String.class))
                .isEqualTo("6000000 " + 5_999_999L * 3_000_000);
    }

    private static <T> T killingAnExecutorInJob(int job, Supplier<T> query) {
        AtomicInteger jobs = new AtomicInteger();
        AtomicInteger lost = new AtomicInteger();
        ProcessHandle victim = executors().getFirst();
        int first = spark.dagScheduler().numTotalJobs();
        SparkListener killer = new SparkListener() {
            @Override
            public void onJobStart(SparkListenerJobStart start) {
                if (start.jobId() >= first && jobs.incrementAndGet() == job) {
                    victim.destroyForcibly();
                }
            }

            @Override
            public void onExecutorRemoved(SparkListenerExecutorRemoved removed) {
                lost.incrementAndGet();
            }
        };
        spark.addSparkListener(killer);
        try {
            T answer = query.get();
            assertThat(lost).as("executors lost during the query").hasValue(1);
            return answer;
        } finally {
            spark.removeSparkListener(killer);
        }
    }

    private static List<ProcessHandle> executors() {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .toList();
    }

    private static Set<String> executorsThat(String stage, String note) {
        return Pattern.compile("on executor (\\d+): " + note)
                .matcher(stage)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
    }

    private static String write(String name, String query) {
        String file = "'" + folder.resolve(name + ".parquet") + "'";
        // In one process, since each task would end a row group early.
        try (Basalt local = Basalt.open()) {
            local.execute("COPY (" + query + ") TO " + file + " (ROW_GROUP_SIZE 10000)");
        }
        return file;
    }
}
