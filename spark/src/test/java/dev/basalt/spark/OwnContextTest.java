package dev.basalt.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import dev.basalt.Query;
import dev.basalt.QueryException;
import dev.basalt.engine.session.Session;
import dev.basalt.spark.filter.FilterRegistry;
import dev.basalt.spark.task.TaskMemory;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.storage.BlockId;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.jdk.javaapi.CollectionConverters;

/** Basalt as a guest in an application's context, which has Kryo and lacks the plugin. */
class OwnContextTest {
    private static SparkContext spark;
    private Basalt db;

    @BeforeAll
    static void start() {
        spark = new SparkContext(new SparkConf()
                .setMaster("local[2]")
                .setAppName("host")
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.log.level", "OFF")
                .set("spark.ui.enabled", "false"));
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @BeforeEach
    void open() {
        db = BasaltSpark.open(spark);
    }

    @Test
    void queriesAnAttachedFile(@TempDir Path folder) {
        String attach = "ATTACH '" + folder.resolve("a.db") + "'";
        db.execute(attach + "; CREATE TABLE a.t AS SELECT range % 10 AS k FROM range(5000); CHECKPOINT a; DETACH a");
        db.execute(attach + " (READ_ONLY)");
        assertThat(db.query("SELECT count(*) FROM a.t JOIN range(3) ON k = range GROUP BY k")
                        .list(Long.class))
                .containsExactly(500L, 500L, 500L);
    }

    @AfterEach
    void leavesNothingBehind() {
        db.close();
        assertThat(spark.isStopped()).isFalse();
        assertThat(db.unwrap(Session.class).database().memory().reserved()).isZero();
        assertThat(FilterRegistry.openCount()).isZero();
        Eventually.holds(
                () -> TaskMemory.reservedBytes() == 0 && spark.statusTracker().getActiveJobIds().length == 0);
        Eventually.holds(() ->
                CollectionConverters.asJava(
                                SparkEnv.get().blockManager().diskBlockManager().getAllBlocks())
                        .stream()
                        .noneMatch(BlockId::isShuffle));
    }

    @Test
    void joinFiltersNeedNoPlugin() {
        db.execute("SET spark_broadcast_bytes = 0; SET spark_key_ranges = false");
        String sql = "SELECT sum(a) FROM range(3000000) x(a) JOIN range(0, 600000, 3) y(b) ON a = b";
        assertThat(db.query(sql).single(Long.class)).isEqualTo(3L * 199_999 * 200_000 / 2);
        assertThat(Explained.of(db, "EXPLAIN ANALYZE " + sql).text())
                .contains("[bitmap of 200000 from 0 to 599997] went from stage 1 (2 tasks)");
    }

    @Test
    void aBroadcastGoesWithItsQuery() {
        db.execute("SET spark_key_ranges = false");
        try (Stream<Long> rows = db
                .query(
                        "SELECT count(h) FROM range(3000000) x(a) JOIN (SELECT b, hash(b) AS h FROM range(200000) y(b)) ON a = b")
                .stream(Long.class)) {
            Iterator<Long> reading = rows.iterator();
            assertThat(reading.next()).isEqualTo(200_000);
            assertThat(broadcastsOfRows()).isPositive();
        }
        Eventually.holds(() -> broadcastsOfRows() == 0);
    }

    @Test
    void aWorkersErrorIsTheLocalOne() {
        String sql = "SELECT sum(CASE WHEN i = 777777 THEN 'x' || i ELSE '1' END::INTEGER) FROM range(1000000) t(i)";
        try (Basalt local = Basalt.open()) {
            Throwable expected = Assertions.catchThrowable(() -> local.execute(sql));
            assertThat(expected).hasMessageContaining("x777777");
            assertThatThrownBy(() -> db.execute(sql))
                    .isInstanceOf(QueryException.class)
                    .hasMessage(expected.getMessage());
        }
    }

    @Test
    void cancellingStopsTheJob() {
        Query endless = db.query("SELECT sum(hash(i) % 7) FROM range(10000000000000) t(i)");
        CompletableFuture<Long> running = CompletableFuture.supplyAsync(endless::execute);
        Eventually.holds(() -> spark.statusTracker().getActiveJobIds().length == 1 && TaskMemory.reservedBytes() > 0);
        endless.cancel();
        assertThatThrownBy(running::join).hasMessageContaining("Cancelled");
    }

    @Test
    void aLargeResultIsFetchedAsItIsRead() {
        db.execute("SET memory_limit = '16MB'");
        long rows = 9_000_000;
        try (Stream<Long> result = db.query("SELECT i * 1000000007 FROM range(" + rows + ") t(i)").stream(Long.class)) {
            Iterator<Long> reading = result.iterator();
            assertThat(reading.next()).isZero();
            long jobsAtFirstRow = lastJob();
            long row = 1;
            while (reading.hasNext() && reading.next() == row * 1_000_000_007) {
                row++;
            }
            assertThat(row).isEqualTo(rows);
            assertThat(lastJob()).isGreaterThan(jobsAtFirstRow);
        }
    }

    @Test
    void anApplicationsFunctionRunsOnTheDriver() {
        db.functions().longs("twice", (long x) -> 2 * x);
        String sql = "SELECT sum(twice(i)) FROM range(1000000) t(i)";
        assertThat(db.query(sql).single(Long.class)).isEqualTo(999_999_000_000L);
        assertThat(Explained.of(db, "EXPLAIN " + sql).headings()).containsExactly("Stage 1 on the driver: the result");
    }

    @Test
    void aSecondMasterIsRefused() {
        assertThatThrownBy(() -> Basalt.open("spark:local[1]", Map.of())).hasMessageContaining("another spark.master");
    }

    private static long lastJob() {
        return spark.dagScheduler().numTotalJobs();
    }

    /** Spark's own broadcasts, of the tasks' code, are far smaller. */
    private static long broadcastsOfRows() {
        return CollectionConverters.asJava(SparkEnv.get().blockManager().getMatchingBlockIds(BlockId::isBroadcast))
                .stream()
                .map(block -> SparkEnv.get().blockManager().getStatus(block))
                .filter(status -> status.isDefined() && status.get().memSize() > 100_000)
                .count();
    }
}
