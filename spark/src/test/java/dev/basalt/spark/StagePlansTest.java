package dev.basalt.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.Basalt;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where stages are cut, and which exchanges anchor which filters. */
@Tag("slow")
class StagePlansTest {
    private static final String STAR = """
            SELECT count(*), sum(v) FROM facts JOIN shops ON f_shop = shop JOIN items ON f_item = item
            WHERE region = 3 AND brand = 5""";

    @TempDir
    static Path folder;

    private static Basalt db;
    private static Basalt local;

    @BeforeAll
    static void start() {
        db = Basalt.open("spark:local[2]", Map.of());
        local = Basalt.open();
        table("facts", "SELECT i % 3000 AS f_shop, i * 7 % 2000 AS f_item, i AS v FROM range(200000) t(i)");
        table("shops", "SELECT i AS shop, i % 10 AS region FROM range(3000) t(i)");
        table("items", "SELECT i AS item, i % 11 AS brand FROM range(2000) t(i)");
        table("lines", "SELECT i // 3 * 2 AS l_id, i % 13 AS l_v, i % 3000 AS l_shop FROM range(200000) t(i)");
        table("heads", "SELECT i * 3 // 2 - 500 AS id, i % 17 AS v FROM range(100000) t(i)");
        table("shuffled", "SELECT nullif(i * 7919 % 140000, 7919) AS id, i % 17 AS v FROM range(100000) t(i)");
    }

    @AfterAll
    static void stop() {
        db.close();
        local.close();
    }

    @BeforeEach
    void spreadEverything() {
        db.execute(
                "SET spark_local_rows = 100; SET spark_partitions = 4; SET spark_partition_bytes = 0; RESET spark_broadcast_bytes; RESET dynamic_filters; RESET spark_key_ranges; RESET disabled_optimizers");
    }

    @Test
    void twoProducersAboveOneConsumerAnchorOnlyTheExchangesBetweenThem() {
        db.execute("SET spark_broadcast_bytes = 0");
        Explained plan = Explained.of(db, "EXPLAIN " + STAR);
        String scan = plan.headingWith("Scan facts.parquet");
        String shops = made(plan.headingWith("Scan shops.parquet"));
        String items = made(plan.headingWith("Scan items.parquet"));
        assertThat(anchors(scan)).containsExactlyInAnyOrder(shops, items);

        // The upper join's build side runs first, and only its filter crosses the exchange between the joins.
        String upper = made(plan.headings().getFirst());
        String between = plan.headingWith(
                "partition of " + scan.substring(0, scan.indexOf(" in ")).toLowerCase(Locale.ROOT));
        assertThat(anchors(between)).containsExactly(upper);
        assertThat(plan.headings())
                .filteredOn(heading -> !anchors(heading).isEmpty())
                .containsExactly(scan, between);
    }

    @Test
    void eachTaskWritesItsOwnFileOfAFolder() {
        Path target = folder.resolve("by-task");
        db.execute("COPY facts TO '" + target + "' (FORMAT csv, PER_THREAD_OUTPUT)");
        assertThat(target.toFile().list())
                .containsExactlyInAnyOrder("data_0_0.csv", "data_1_0.csv", "data_2_0.csv", "data_3_0.csv");
    }

    @Test
    void aBroadcastJoinFiltersItsOwnStageWithoutAnAnchor() {
        Explained plan = Explained.of(db, "EXPLAIN ANALYZE " + STAR);
        assertThat(plan.stageWith("Scan facts.parquet"))
                .contains("broadcast of stage 1", "broadcast of stage 2", "[bitmap of 300 ");
        assertThat(plan.text()).doesNotContain("anchors", "went from");
        assertThat(plan.figure("bytes shuffled")).isZero();
    }

    @Test
    void aBroadcastJoinsFilterCrossesToAnEarlierStage() {
        Explained plan = Explained.of(db, """
                EXPLAIN ANALYZE SELECT sum(n) FROM (SELECT f_shop, count(*) AS n FROM facts GROUP BY 1) JOIN shops ON f_shop = shop
                WHERE region = 3""");
        assertThat(anchors(plan.headingWith("Scan facts.parquet")))
                .containsExactly(made(plan.headingWith("Scan shops.parquet")));
        assertThat(plan.text()).contains("[set of 300 from 3 to 2993] went from stage 1");
    }

    @Test
    void filtersCutWhatAPartitionedJoinShuffles() {
        db.execute("SET spark_broadcast_bytes = 0");
        long filtered = Explained.of(db, "EXPLAIN ANALYZE " + STAR).figure("bytes shuffled");
        db.execute("SET dynamic_filters = false");
        assertThat(Explained.of(db, "EXPLAIN ANALYZE " + STAR).figure("bytes shuffled"))
                .isGreaterThan(10 * filtered);
    }

    @Test
    void aBuildSideThatMayVaryMakesNoFilter() {
        db.execute("SET spark_broadcast_bytes = 0");
        assertThat(Explained.of(
                                db,
                                "EXPLAIN SELECT count(*) FROM facts JOIN (FROM shops WHERE random() < 0.5) ON f_shop = shop")
                        .text())
                .doesNotContain("makes filter", "anchors");
    }

    @Test
    void aBuildSideThatTheDriverHoldsMakesItsFilterThoughItMayVary() {
        Explained plan = Explained.of(
                db,
                "EXPLAIN ANALYZE SELECT count(*) FROM (FROM shops WHERE random() < 0.1) s WHERE NOT EXISTS (FROM facts WHERE f_shop = shop)");
        assertThat(anchors(plan.headingWith("Scan facts.parquet")))
                .containsExactly(made(plan.headingWith("Scan shops.parquet")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    i // 7                         | true
    i // 7 + i * 31 % 900          | true
    i // 7 + i * 31 % 9000         | false
    -i // 7                        | true
    nullif(i // 7, 20000)          | false
    """)
    void aTableInTheOrderOfAKeyIsGroupedWithoutAnExchange(String key, boolean byRanges) {
        String rows = "SELECT " + key + " AS k, i % 3000 AS s, i FROM range(200000) t(i)";
        String name = "ordered" + Integer.toHexString(key.hashCode());
        table(name, rows);
        String plan = sameAsInOneProcess("SELECT k, sum(i), count(DISTINCT region) FROM " + name
                        + " LEFT JOIN shops ON s = shop WHERE i % 5 > 0 GROUP BY k")
                .text();
        assertThat(plan.contains("by ranges of k")).as(plan).isEqualTo(byRanges);
        assertThat(plan.contains("by hash of (k")).as(plan).isEqualTo(!byRanges);
    }

    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "SEMI JOIN", "ANTI JOIN"})
    void aTableThatIsClusteredByTheJoinKeyIsNotExchanged(String kind) {
        db.execute("SET disabled_optimizers = 'build_side,join_order,eager_aggregation'");
        String other = kind.matches("SEMI.*|ANTI.*") ? "l_v" : "id";
        for (String key : List.of("l_id", other)) {
            String sql = "SELECT %s, count(*), sum(l_v) FROM lines %s %%s ON l_id = id AND l_v <> v GROUP BY 1"
                    .formatted(key, kind);
            String together = sameAsInOneProcess(sql.formatted("heads")).stageWith("Scan lines.parquet");
            assertThat(together).contains("Scan heads.parquet", "by ranges of l_id", "by ranges of id");

            Explained apart = sameAsInOneProcess(sql.formatted("shuffled"));
            assertThat(apart.headingWith("Scan shuffled.parquet")).contains("by a table's ranges of id");
            assertThat(apart.stageWith("Scan lines.parquet")).contains("Join ", "by ranges of l_id");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"heads", "shuffled"})
    void theRangesOfAJoinServeTheOperatorsAboveIt(String build) {
        String sql = """
            SELECT id, n, sum(l_v) OVER (PARTITION BY l_id)
            FROM (SELECT id, count(*) AS n FROM %s h WHERE EXISTS (FROM lines WHERE l_id = h.id AND l_v > v) GROUP BY id)
            JOIN lines ON id = l_id""".formatted(build);
        assertThat(sameAsInOneProcess(sql).text()).doesNotContain("by hash of");
        db.execute("SET spark_key_ranges = false");
        assertThat(sameAsInOneProcess(sql).text()).contains("by hash of").doesNotContain("ranges of");
    }

    @Test
    void aBuildSideIsPartitionedAgainIfAJoinBelowHasMovedTheProbeRows() {
        db.execute("SET spark_broadcast_bytes = 0; SET disabled_optimizers = 'build_side,join_order'");
        assertThat(sameAsInOneProcess("FROM lines JOIN shops ON l_shop = shop JOIN shuffled ON l_id = id")
                        .text())
                .contains("by a table's ranges of id", "by hash of (id)", "by hash of (l_id)");
    }

    @Test
    void aBuildSideThatLiesMostlyInOneRangeIsPartitionedAgain() {
        table("beyond", "SELECT i * 7919 % 1000003 + 120000 AS id, md5(i::VARCHAR) AS v FROM range(100000) t(i)");
        db.execute(
                "SET spark_broadcast_bytes = 0; SET spark_partition_bytes = '16KB'; SET disabled_optimizers = 'build_side,join_order'");
        String sql = "SELECT l_id, v FROM lines FULL JOIN %s ON l_id = id";
        assertThat(sameAsInOneProcess(sql.formatted("beyond")).text()).contains("by hash of (id)", "by hash of (l_id)");
        assertThat(sameAsInOneProcess(sql.formatted("shuffled")).text()).doesNotContain("by hash of");
    }

    /** Gives the plan that has run. */
    private static Explained sameAsInOneProcess(String sql) {
        String digest = "SELECT count(*) || ' ' || sum(hash(t)) FROM (" + sql + ") t";
        assertThat(db.query(digest).single(String.class))
                .isEqualTo(local.query(digest).single(String.class));
        return Explained.of(db, "EXPLAIN ANALYZE " + digest);
    }

    @Test
    void theJoinMethodFollowsTheMeasuredSize() {
        db.execute("SET spark_broadcast_bytes = '1KB'");
        String sql = "SELECT count(*) FROM facts JOIN shops ON f_shop = shop WHERE md5(shop::VARCHAR) < '01'";
        assertThat(Explained.of(db, "EXPLAIN " + sql).text()).contains("partition of stage 1");
        assertThat(Explained.of(db, "EXPLAIN ANALYZE " + sql).text()).contains("broadcast of stage 1");
    }

    @Test
    void aGroupingOnTheJoinKeyNeedsNoFurtherExchange() {
        db.execute("SET spark_broadcast_bytes = 0");
        for (String key : List.of("f_shop", "shop")) {
            String sql = "EXPLAIN SELECT %s, sum(v), sum(v + region) FROM facts JOIN shops ON f_shop = shop GROUP BY 1"
                    .formatted(key);
            assertThat(Explained.of(db, sql).stageWith("Join inner")).contains("Aggregate sum(v), ");
            assertThat(Explained.of(db, sql.replace(", sum(v + region)", "")).stageWith("Join inner"))
                    .contains("Aggregate final_sum(state) by");
        }
    }

    @Test
    void aLargeSortIsCutIntoRanges() {
        String sql = "SELECT v FROM facts ORDER BY f_item DESC, v";
        assertThat(Explained.of(db, "EXPLAIN ANALYZE " + sql).text()).contains("shuffled by range of (f_item, v)");
        assertThat(db.query(sql).list(Long.class))
                .isEqualTo(LongStream.range(0, 200_000)
                        .boxed()
                        .sorted(Comparator.comparingLong(v -> -(v * 7 % 2000)))
                        .toList());
    }

    @Test
    void aSmallQueryStartsNoStage() {
        db.execute("RESET spark_local_rows");
        assertThat(Explained.of(db, "EXPLAIN SELECT count(*) FROM shops JOIN items ON shop = item")
                        .headings())
                .containsExactly("Stage 1 on the driver: the result");
    }

    private static void table(String name, String query) {
        Path file = folder.resolve(name + ".parquet");
        db.execute("COPY (%s) TO '%s' (ROW_GROUP_SIZE 20000); CREATE VIEW %s AS FROM '%s'"
                .formatted(query, file, name, file));
        local.execute("CREATE VIEW %s AS FROM '%s'".formatted(name, file));
    }

    private static String made(String heading) {
        assertThat(heading).contains("makes filter ");
        return heading.replaceAll(".*makes filter (\\d+).*", "$1");
    }

    private static List<String> anchors(String heading) {
        return heading.contains("anchors")
                ? List.of(heading.replaceAll(".*anchors filters? ([\\d, ]*\\d).*", "$1")
                        .split(", "))
                : List.of();
    }
}
