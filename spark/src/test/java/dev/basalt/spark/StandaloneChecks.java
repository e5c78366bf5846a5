package dev.basalt.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.Basalt;
import dev.basalt.bench.Engine;
import dev.basalt.bench.NamedQuery;
import dev.basalt.bench.Referee;
import dev.basalt.bench.Suite;
import dev.basalt.bench.Tpch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/**
 * The application that {@code .ci/spark} submits with the bundle, to a standalone cluster of two workers. To add a check, write a
 * method and name it in {@link #run}.
 */
public final class StandaloneChecks {
    private final SparkContext spark;
    private final Basalt db;
    private final StandaloneWorkers workers;
    private final PlainJars plain;
    private final Path folder;

    private interface Check {
        void run() throws IOException, SQLException;
    }

    private StandaloneChecks(SparkContext spark, Basalt db, PlainJars plain, Path folder) {
        this.spark = spark;
        this.db = db;
        this.workers = new StandaloneWorkers(spark, folder.resolve("worker-1.pid"));
        this.plain = plain;
        this.folder = folder;
    }

    /** Takes the script's folder, and the class path of Basalt's plain jars. */
    public static void main(String[] arguments) throws IOException, SQLException {
        SparkContext spark = new SparkContext(new SparkConf());
        try (Basalt db = BasaltSpark.open(spark);
                PlainJars plain = new PlainJars(arguments[1])) {
            new StandaloneChecks(spark, db, plain, Path.of(arguments[0])).run();
        } finally {
            spark.stop();
        }
    }

    private void run() throws IOException, SQLException {
        assertThat(spark.env().securityManager().isAuthenticationEnabled()).isTrue();
        Suite tpch = Tpch.suite(new BigDecimal("0.02"), folder);
        check("TPC-H with broadcast joins", () -> tpchIsRight(tpch, "32MB"));
        check("TPC-H with partitioned joins", () -> tpchIsRight(tpch, "0"));
        check("a filter crosses executors", this::aFilterCrossesExecutors);
        check("the plain jars share Iceberg tables", () -> thePlainJarsShareTables("iceberg"));
        check("the plain jars share Delta tables", () -> thePlainJarsShareTables("delta"));
        check("a DataFrame round trip", this::aDataFrameGoesInAndComesOut);
        check("a worker dies in a query", this::aWorkerDiesInAQuery);
        check("a worker dies in COPY", this::aWorkerDiesInACopy);
        check("a worker dies in an insert into Iceberg", this::aWorkerDiesInAnInsert);
    }

    private void check(String name, Check check) throws IOException, SQLException {
        long start = System.nanoTime();
        workers.awaitBoth();
        db.execute("SET spark_broadcast_bytes = 0; SET spark_local_rows = 1000; SET spark_partitions = 8");
        // Small partitions are not merged, so that both executors have work when one is killed.
        db.execute("SET spark_partition_bytes = 0");
        // The rows here are in the order of their keys, and must be shuffled all the same. TPC-H has a connection of
        // its own.
        db.execute("SET spark_key_ranges = false");
        check.run();
        System.out.printf("ok: %s (%.0f s)%n", name, (System.nanoTime() - start) / 1e9);
    }

    private void tpchIsRight(Suite tpch, String broadcastBytes) throws IOException, SQLException {
        try (Engine oracle = Engine.duckdb();
                Engine basalt = new Engine(DriverManager.getConnection("jdbc:basalt:spark:" + spark.master()))) {
            basalt.update("SET spark_local_rows = 2000; SET spark_broadcast_bytes = '" + broadcastBytes + "'");
            tpch.createViews(oracle);
            tpch.createViews(basalt);
            assertThat(tpch.queries()).hasSize(22);
            for (NamedQuery query : tpch.queries()) {
                int jobs = spark.dagScheduler().numTotalJobs();
                assertThat(new Referee(oracle, basalt).fault(query))
                        .as(query.name())
                        .isEmpty();
                assertThat(spark.dagScheduler().numTotalJobs())
                        .as("jobs after " + query.name())
                        .isGreaterThan(jobs);
            }
        }
    }

    /** One executor reads the keys. Spark may give it all the other tasks too, and the query is then tried again. */
    private void aFilterCrossesExecutors() throws SQLException {
        String facts = write("facts", "SELECT i AS k FROM range(400000) t(i)");
        String keys = write("keys", "SELECT i // 1000 * 100000 + i % 1000 AS d FROM range(4000) t(i)");
        String query = "SELECT count(*) FROM " + facts + " JOIN " + keys + " ON k = d";
        db.execute("SET spark_partitions = 4");
        assertThat(db.query(query).single(Long.class)).isEqualTo(4000);
        Eventually.holds(() -> {
            Explained run = Explained.of(db, "EXPLAIN ANALYZE " + query);
            Set<String> builders = executorsThat(run.stageWith("Scan keys.parquet"), "read 1 of 1 row groups");
            Set<String> pruners = executorsThat(
                    run.stageWith("Scan facts.parquet"), "dynamic filter .* from 0 to 300999] removed \\d+ row groups");
            assertThat(builders).hasSize(1);
            assertThat(pruners).as(run.text()).isNotEmpty();
            return !pruners.equals(builders);
        });
    }

    /** The bundle's libraries have other names, which must neither be missed in a table nor get into one. */
    private void thePlainJarsShareTables(String format) throws IOException, SQLException {
        Path tables = Files.createDirectory(folder.resolve(format));
        String attach = "ATTACH '%s' AS %s (TYPE %2$s)".formatted(tables, format);
        String create =
                "CREATE TABLE " + format + ".%s PARTITIONED BY (p) AS SELECT i, i %% 3 AS p FROM range(50000) t(i)";
        String insert = "INSERT INTO " + format + ".%s SELECT i, i %% 3 FROM range(50000, 90000) t(i)";
        db.execute(attach);
        plain.run(attach);
        db.execute(create.formatted("a"));
        plain.run(create.formatted("b"));
        plain.run(insert.formatted("a"));
        db.execute(insert.formatted("b"));
        long rows = 90_000;
        if (format.equals("iceberg")) {
            db.execute("DELETE FROM iceberg.a WHERE i >= 80000");
            plain.run("DELETE FROM iceberg.b WHERE i >= 80000");
            rows = 80_000;
        }
        for (String table : List.of(format + ".a", format + ".b")) {
            assertThat(db.query(totalsOf(table)).single(String.class)).isEqualTo(totalsOfRange(rows));
            assertThat(plain.single(totalsOf(table))).isEqualTo(totalsOfRange(rows));
        }
        for (Path file : filesIn(tables)) {
            String bytes = new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1);
            assertThat(bytes.contains("basalt.shaded") || bytes.contains("basalt/shaded"))
                    .as("a relocated name in " + file)
                    .isFalse();
        }
    }

    /** The check is in the module for Spark SQL, which is built after this one. */
    @SuppressWarnings("unchecked")
    private void aDataFrameGoesInAndComesOut() {
        try {
            ((Consumer<Basalt>) Class.forName("dev.basalt.spark.sql.DataFrameRoundTrip")
                            .asSubclass(Consumer.class)
                            .getConstructor()
                            .newInstance())
                    .accept(db);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the check of DataFrames cannot be loaded", e);
        }
    }

    /** The first stage's eight tasks have ended by then, so their shuffle files are lost too. */
    private void aWorkerDiesInAQuery() {
        String sql = """
                SELECT sum(n * g) FROM (SELECT a % 100000 AS g, count(*) AS n
                  FROM range(2000000) x(a) JOIN range(0, 2000000, 2) y(b) ON a = b GROUP BY 1)""";
        assertThat(workers.killingOne(
                        tasksEnded -> tasksEnded >= 10, () -> db.query(sql).single(Long.class)))
                .isEqualTo(20L * 2 * (49_999L * 50_000 / 2));
    }

    private void aWorkerDiesInACopy() {
        Path parent = folder.resolve("copy");
        Path target = parent.resolve("rows");
        assertThat(parent.toFile().mkdir()).isTrue();
        String copy = "COPY (SELECT i, i % 16 AS p, i::VARCHAR AS text FROM range(3000000) t(i)) TO '" + target
                + "' (FORMAT parquet, PARTITION_BY p)";
        assertThat(workers.killingOne(tasksEnded -> !filesIn(parent).isEmpty(), () -> db.execute(copy)))
                .isEqualTo(3_000_000);
        assertThat(db.query(totalsOf("read_parquet('" + target + "')")).single(String.class))
                .isEqualTo(totalsOfRange(3_000_000));
        assertThat(filesIn(parent))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 16)
                        .mapToObj(p -> target.resolve("p=" + p).resolve("data_0.parquet"))
                        .toList());
    }

    private void aWorkerDiesInAnInsert() throws SQLException {
        Path table = folder.resolve("iceberg/big");
        db.execute("CREATE TABLE iceberg.big (i BIGINT, text VARCHAR)");
        String insert = "INSERT INTO iceberg.big SELECT i, md5(i::VARCHAR) FROM range(1000000) t(i)";
        assertThat(workers.killingOne(tasksEnded -> tasksEnded >= 2, () -> db.execute(insert)))
                .isEqualTo(1_000_000);
        assertThat(plain.single(totalsOf("iceberg.big"))).isEqualTo(totalsOfRange(1_000_000));
        List<String> listed = db.query("SELECT file_path FROM iceberg_metadata('" + table + "')")
                .list(String.class);
        assertThat(filesIn(table.resolve("data")).stream()
                        .map(file -> file.getFileName().toString()))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(listed.stream()
                        .map(path -> path.substring(path.lastIndexOf('/') + 1))
                        .toList());
    }

    private static String totalsOf(String table) {
        return "SELECT count(*) || ' ' || sum(i) FROM " + table;
    }

    private static String totalsOfRange(long rows) {
        return rows + " " + rows * (rows - 1) / 2;
    }

    /** Hidden files too. One that a task removes meanwhile starts the listing again. */
    private static List<Path> filesIn(Path top) {
        try (Stream<Path> all = Files.walk(top)) {
            return all.filter(Files::isRegularFile).toList();
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof NoSuchFileException) {
                return filesIn(top);
            }
            throw e;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Set<String> executorsThat(String stage, String note) {
        return Pattern.compile("on executor (\\d+): " + note)
                .matcher(stage)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
    }

    /** In one process, since each task would end a row group early. */
    private String write(String name, String query) throws SQLException {
        String file = "'" + folder.resolve(name + ".parquet") + "'";
        plain.run("COPY (" + query + ") TO " + file + " (ROW_GROUP_SIZE 10000)");
        return file;
    }
}
