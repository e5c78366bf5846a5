package dev.basalt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.Basalt;
import dev.basalt.QueryException;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The programs of {@link SmallHeapTest} in which Basalt is not alone in its heap, or has many cores. */
public final class CrowdedHost {
    private static final String SORT =
            "SELECT count(s) FROM (SELECT md5(range::VARCHAR) AS s FROM range(500000) ORDER BY s OFFSET 10)";
    private static final String MIXED =
            "SELECT count(*) FROM (SELECT DISTINCT md5(a.range::VARCHAR) FROM range(60000) a JOIN range(60000) b USING (range) ORDER BY 1)";

    private CrowdedHost() {}

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "databases" -> manyDatabases();
            case "cores" -> manyCores();
            default -> fullHeap();
        }
    }

    private static void manyDatabases() throws Exception {
        Callable<Long> sort = () -> {
            try (Basalt db = Basalt.open()) {
                return db.query(SORT).single(Long.class);
            }
        };
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            for (Future<Long> count : pool.invokeAll(Collections.nCopies(6, sort))) {
                assertThat(count.get()).isEqualTo(499_990);
            }
        }
    }

    private static void manyCores() {
        try (Basalt db = Basalt.open()) {
            db.execute(
                    "SET threads = 96; COPY (SELECT range AS id, md5(range::VARCHAR) AS s FROM range(1500000)) TO 'rows.parquet'");
            db.execute("COPY (FROM 'rows.parquet') TO 'copy.parquet'");
            assertThat(db.query("SELECT count(DISTINCT s) FROM 'copy.parquet'").single(Long.class))
                    .isEqualTo(1_500_000);
        }
    }

    /** The host leaves less and less of the heap. Each statement answers or fails, and the database works afterwards. */
    private static void fullHeap() {
        try (Basalt db = Basalt.open()) {
            db.query(MIXED).single(Long.class);
            int failures = 0;
            for (int spare = 256; spare >= 0; spare -= 16) {
                failures += failsInFullHeap(db, spare) ? 1 : 0;
            }
            assertThat(failures).isPositive();
            assertThat(db.query(MIXED).single(Long.class)).isEqualTo(60_000);
            // The cache keeps the plan of the repeated query.
            assertThat(db.query(
                                    "SELECT sum(memory_usage_bytes)::BIGINT FROM duckdb_memory() WHERE tag <> 'OBJECT_CACHE'")
                            .single(Long.class))
                    .isZero();
        }
    }

    private static boolean failsInFullHeap(Basalt db, int spareBlocks) {
        byte[][] blocks = new byte[1 << 14][];
        int count = 0;
        try {
            while (count < blocks.length) {
                blocks[count] = new byte[1 << 15];
                count++;
            }
        } catch (OutOfMemoryError full) {
            Arrays.fill(blocks, count - spareBlocks, count, null);
        }
        try {
            return db.query(MIXED).single(Long.class) != 60_000;
        } catch (QueryException | OutOfMemoryError expected) {
            return true;
        } finally {
            Arrays.fill(blocks, null);
        }
    }
}
