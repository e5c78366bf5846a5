package dev.basalt.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import dev.basalt.ObjectAggregate;
import dev.basalt.spark.task.BroadcastTables;
import dev.basalt.spark.task.TaskMemory;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What tasks are given, and what they do with it: indexes, lakes, functions, portions of partitions, shared tables and memory. */
@Tag("slow")
class TasksTest {
    @TempDir
    static Path folder;

    private static Basalt db;
    private static Basalt local;

    @BeforeAll
    static void start() {
        db = Basalt.open("spark:local[2]", Map.of());
        local = Basalt.open();
        for (Basalt each : List.of(db, local)) {
            each.execute("ATTACH '%1$s/iceberg' AS iceberg (TYPE iceberg); ATTACH '%1$s/delta' AS delta (TYPE delta)"
                    .formatted(folder));
        }
    }

    @AfterAll
    static void stop() {
        db.close();
        local.close();
    }

    @BeforeEach
    void spreadEverything() {
        db.execute(
                "SET spark_local_rows = 100; SET spark_partitions = 4; RESET spark_broadcast_bytes; SET spark_partition_bytes = 0");
    }

    private static String analyzed(String sql) {
        return Explained.of(db, "EXPLAIN ANALYZE " + sql).text();
    }

    private static void requireAsInOneProcess(String sql) {
        String digest = "SELECT count(*) || ' ' || sum(hash(t)) FROM (" + sql + ") t";
        assertThat(db.query(digest).single(String.class))
                .isEqualTo(local.query(digest).single(String.class));
    }

    @Test
    void tasksPruneByPageIndexesAndBloomFilters() {
        String file = "'" + folder.resolve("indexed.parquet") + "'";
        local.execute("COPY (SELECT i, i % 1000 * 2 AS even FROM range(400000) t(i)) TO " + file);
        assertThat(analyzed("SELECT sum(even) FROM " + file + " WHERE i = 200000"))
                .contains("pages of ");
        assertThat(analyzed("SELECT sum(i) FROM " + file + " WHERE even = 501"))
                .contains("read 0 of 1 row groups")
                .doesNotContain("read 1 of");
    }

    @Test
    void aTaskIsToldOnlyOfItsOwnFiles() {
        Path files = folder.resolve("many");
        local.execute("COPY (SELECT i, i % 200 AS p FROM range(2000) t(i)) TO '" + files
                + "' (FORMAT parquet, PARTITION_BY p)");
        String sql = "SELECT sum(i * p) FROM read_parquet('" + files + "')";
        requireAsInOneProcess(sql);
        long few = Explained.of(db, "EXPLAIN ANALYZE " + sql).figure("bytes of plans");
        db.execute("SET spark_partitions = 40");
        assertThat(Explained.of(db, "EXPLAIN ANALYZE " + sql).figure("bytes of plans"))
                .isBetween(few, 3 * few);
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void tasksWriteALakesFilesAndFiltersPruneThemOnTheDriver(String lake) throws IOException {
        String table = lake + ".pruned";
        assertThat(db.execute("CREATE TABLE " + table
                        + " PARTITIONED BY (p) AS SELECT i, i % 5 AS p FROM range(500000) t(i)"))
                .isEqualTo(500_000);
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder.resolve(lake + "/pruned"))) {
            files = all.filter(file -> file.toString().endsWith(".parquet")).toList();
        }
        assertThat(files).hasSize(5);
        assertThat(analyzed("INSERT INTO " + table + " SELECT 0, 3 FROM range(300000)"))
                .contains("Scan gather of stage");
        for (Path file : files) {
            if (!file.toString().contains("p=3")) {
                Files.delete(file);
            }
        }
        String sql = "SELECT count(i + 1) FROM " + table
                + " WHERE p IN (SELECT range FROM range(1000) WHERE md5(range::VARCHAR) = md5('3'))";
        for (String broadcast : List.of("'32MB'", "0")) {
            db.execute("SET spark_broadcast_bytes = " + broadcast);
            assertThat(db.query(sql).single(Long.class)).isEqualTo(400_000);
            assertThat(analyzed(sql)).contains("the driver gave out 2 of 6 files", "to the driver");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "delta"})
    void theRangesOfALakeWithManyFilesAreFoundWithoutOpeningThem(String lake) throws IOException {
        String table = lake + ".days";
        local.execute(
                "CREATE TABLE " + table + " PARTITIONED BY (p) AS SELECT i, i // 1000 AS p FROM range(40000) t(i)");
        Path keys = folder.resolve(lake + "-keys.parquet");
        local.execute(
                "COPY (SELECT i * 7919 % 40000 AS k FROM range(4000) t(i)) TO '" + keys + "' (ROW_GROUP_SIZE 500)");
        String sql = "SELECT count(*) || ' ' || sum(p) FROM " + table + " JOIN '" + keys + "' ON i = k";
        requireAsInOneProcess(sql);
        assertThat(analyzed(sql)).contains("by ranges of i");

        String few = sql + " WHERE k // 1000 = 3 OR md5(k::VARCHAR) = ''";
        String expected = local.query(few).single(String.class);
        try (Stream<Path> all = Files.walk(folder.resolve(lake + "/days"))) {
            for (Path file : all.filter(file -> file.toString().endsWith(".parquet")
                            && !file.getParent().endsWith("p=3"))
                    .toList()) {
                Files.delete(file);
            }
        }
        db.execute("SET spark_local_rows = 10");
        assertThat(db.query(few).single(String.class)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void tasksChangeAnIcebergTableAndReadItsDeletes(int version) {
        String table = "iceberg.changed" + version;
        String rows =
                "SELECT i, TIMESTAMPTZ '2024-01-01 00:00Z' + to_seconds(i) AS t, 'a' AS s FROM range(250000) x(i)";
        db.execute(
                "CREATE TABLE %s (i BIGINT NOT NULL, t TIMESTAMPTZ, s VARCHAR) PARTITIONED BY (day(t), bucket(2, i)) WITH ('format-version' = %d)"
                        .formatted(table, version));
        local.execute("CREATE OR REPLACE TABLE plain AS FROM (" + rows + ") LIMIT 0");
        for (String change : List.of(
                "INSERT INTO TARGET " + rows,
                "DELETE FROM TARGET WHERE i % 7 = 0",
                "UPDATE TARGET SET s = 'b' WHERE i % 11 = 0",
                "MERGE INTO TARGET USING (SELECT 3 * range AS k FROM range(90000)) ON i = k WHEN MATCHED AND s = 'b' THEN DELETE"
                        + " WHEN MATCHED THEN UPDATE SET s = 'c' WHEN NOT MATCHED THEN INSERT (i) VALUES (k)")) {
            assertThat(db.execute(change.replace("TARGET", table)))
                    .as(change)
                    .isEqualTo(local.execute(change.replace("TARGET", "plain")));
        }
        String digest = "SELECT count(*) || ' ' || sum(hash(i, t, s)) FROM ";
        assertThat(db.query(digest + table).single(String.class))
                .isEqualTo(local.query(digest + "plain").single(String.class));
        assertThatThrownBy(() ->
                        db.execute("INSERT INTO " + table + " (i) SELECT nullif(range, 299999) FROM range(300000)"))
                .hasMessageContaining("NOT NULL");
        assertThatThrownBy(() -> db.execute(
                        "MERGE INTO " + table + " USING range(300000) ON i = range // 2 WHEN MATCHED THEN DELETE"))
                .hasMessageContaining("twice");
        requireAsInOneProcess("FROM " + table);
    }

    @Test
    void serializableFunctionsRunInTasksAndOthersOnTheDriver() {
        long factor = 3;
        db.functions()
                .longs("sent", (LongUnaryOperator & Serializable)
                        value -> org.apache.spark.TaskContext.get() == null ? 0 : factor)
                .longs("kept", value -> org.apache.spark.TaskContext.get() == null ? 1 : 0)
                .scalar("sent_text", Long.class, String.class, (Function<Long, String> & Serializable)
                        value -> "x" + value % 2)
                .reduceLongs("sent_xor", (LongBinaryOperator & Serializable) (one, other) -> one ^ other);
        assertThat(db.query("SELECT sum(sent(range)) FROM range(300000)").single(Long.class))
                .isEqualTo(900_000);
        assertThat(db.query("SELECT sum(kept(range)) FROM range(300000)").single(Long.class))
                .isEqualTo(300_000);
        String grouped = "SELECT sent_xor(range) FROM range(300002) GROUP BY sent_text(range) ORDER BY 1";
        assertThat(db.query(grouped).list(Long.class))
                .isEqualTo(local.query("SELECT bit_xor(range) FROM range(300002) GROUP BY range % 2 ORDER BY 1")
                        .list(Long.class));
        assertThat(analyzed(grouped)).contains("partial_sent_xor");
    }

    record Digit(long digit) {}

    static final class Seen implements ObjectAggregate<BitSet, Long, Long>, Serializable {
        @Override
        public BitSet start() {
            return new BitSet();
        }

        @Override
        public BitSet add(BitSet seen, Long value) {
            seen.set(value.intValue());
            return seen;
        }

        @Override
        public BitSet merge(BitSet left, BitSet right) {
            left.or(right);
            return left;
        }

        @Override
        public Long finish(BitSet seen) {
            return (long) seen.cardinality();
        }

        @Override
        public void write(BitSet seen, DataOutput out) throws IOException {
            out.writeInt(seen.toByteArray().length);
            out.write(seen.toByteArray());
        }

        @Override
        public BitSet read(DataInput in) throws IOException {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            return BitSet.valueOf(bytes);
        }
    }

    @Test
    void objectStatesAndTableFunctionsOfColumnsRunInTasks() {
        db.functions()
                .aggregate("seen", Long.class, Long.class, new Seen())
                .table("in_task", List.of(Long.class), Digit.class, (Function<List<Object>, Stream<Digit>>
                                & Serializable)
                        unused -> Stream.of(new Digit(org.apache.spark.TaskContext.get() == null ? 0 : 1)));
        String grouped = "SELECT seen(range // 4) FROM range(300000) GROUP BY range % 2";
        assertThat(db.query(grouped).list(Long.class)).containsExactly(75_000L, 75_000L);
        assertThat(analyzed(grouped)).contains("partial_seen");
        assertThat(db.query("SELECT sum(digit) FROM range(300000), in_task(range)")
                        .single(Long.class))
                .isEqualTo(300_000);
    }

    @Test
    void tasksWriteAndReadWorkbooksAndWholeFiles() {
        Path book = folder.resolve("book.xlsx");
        db.execute("COPY (FROM range(300000) WHERE range % 100 = 0) TO '" + book + "'");
        requireAsInOneProcess("SELECT * FROM '" + book + "' JOIN range(300000) USING (range)");
        requireAsInOneProcess("SELECT md5(content) FROM read_blob('" + book + "') JOIN range(300000) ON size = range");
        assertThat(db.query("SELECT count(*) FROM '" + book + "'").single(Long.class))
                .isEqualTo(3000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "SEMI JOIN", "ANTI JOIN"})
    void aPartitionThatIsFarLargerIsSplitWhereTheJoinAllows(String kind) {
        db.execute("SET spark_broadcast_bytes = 0; SET spark_partitions = 8; SET spark_partition_bytes = '16KB'");
        String skewed = "(SELECT CASE WHEN i % 10 > 0 THEN 7 ELSE i END AS k, hash(i) AS v FROM range(500000) t(i))";
        String even = "(SELECT i * 7 AS d, i AS w FROM range(30000) t(i))";
        String sql = "SELECT k, count(*), bit_xor(v) FROM %s %s %s ON k = d GROUP BY k".formatted(skewed, kind, even);
        requireAsInOneProcess(sql);
        assertThat(analyzed(sql).contains("1 split for skew")).isEqualTo(!kind.matches("RIGHT.*|FULL.*"));
        try {
            db.execute("SET disabled_optimizers = 'build_side,join_order'");
            String mirrored = "SELECT d, count(*) FROM %s %s %s ON k = d AND v %% 3 > w %% 2 GROUP BY d"
                    .formatted(even, kind, skewed);
            requireAsInOneProcess(mirrored);
            assertThat(analyzed(mirrored).contains("1 split for skew")).isEqualTo(kind.matches("JOIN|RIGHT.*"));
        } finally {
            db.execute("RESET disabled_optimizers");
        }
    }

    @Test
    void smallPartitionsAreMerged() {
        db.execute("SET spark_partitions = 64; RESET spark_partition_bytes");
        String sql = "SELECT range % 50000, count(*) FROM range(400000) GROUP BY 1";
        requireAsInOneProcess(sql);
        assertThat(analyzed(sql)).containsPattern("64 partitions in [1-3] portions");
    }

    @Test
    void anExecutorBuildsABroadcastTableOnce() {
        db.execute("SET spark_partitions = 8");
        long before = BroadcastTables.builds();
        assertThat(db.query("SELECT sum(b) FROM range(1000000) x(a) JOIN range(0, 1000, 2) y(b) ON a % 1000 = b")
                        .single(Long.class))
                .isEqualTo(249_500_000);
        assertThat(BroadcastTables.builds() - before).isEqualTo(1);
        Eventually.holds(() -> TaskMemory.reservedBytes() == 0);
    }

    @Test
    void tasksTakeTheirMemoryFromSparkAndGiveItBack() {
        db.functions().longs("lent", (LongUnaryOperator & Serializable)
                unused -> SparkEnv.get().memoryManager().executionMemoryUsed());
        assertThat(db.query("SELECT min(lent(range)) FROM range(300000)").single(Long.class))
                .isGreaterThan(32 << 20);
        Eventually.holds(() -> SparkEnv.get().memoryManager().executionMemoryUsed() == 0);
    }

    @Test
    void aTaskMakesRoomForAnOperatorOfSparksThatHasNoMemory() {
        db.execute("SET spark_partitions = 1");
        db.functions().longs("kept_from_spark", (LongUnaryOperator & Serializable) TasksTest::keptFromSpark);
        assertThat(db.query("SELECT max(kept_from_spark(range)) FROM range(300000)")
                        .single(Long.class))
                .isBetween(8L << 20, 16L << 20);
    }

    /** At the first row, what the task holds once another consumer has asked for everything. */
    private static long keptFromSpark(long row) {
        if (row > 0) {
            return 0;
        }
        MemoryConsumer other =
                new MemoryConsumer(org.apache.spark.TaskContext.get().taskMemoryManager(), MemoryMode.ON_HEAP) {
                    @Override
                    public long spill(long bytes, MemoryConsumer trigger) {
                        return 0;
                    }
                };
        long granted = other.acquireMemory(Runtime.getRuntime().maxMemory());
        long kept = SparkEnv.get().memoryManager().executionMemoryUsed() - granted;
        other.freeMemory(granted);
        return kept;
    }
}
