package dev.basalt.engine.execute.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.OpenFiles;
import dev.basalt.engine.SqlSession;
import dev.basalt.engine.error.DiskFaults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails each of a query's spill operations in turn, as a broken or full disk would. */
class SpillFaultsTest {
    private static final int MOST_TRIES = 60;

    @TempDir
    Path folder;

    @AfterEach
    void mendDisk() {
        DiskFaults.inject(() -> {});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*), sum(n) FROM (SELECT s, count(*) AS n FROM t GROUP BY s)",
                "SELECT count(DISTINCT s) FROM t",
                "SELECT count(b.s), count(*) FROM t a FULL JOIN t b ON a.i = b.i + 7",
                "SELECT s FROM t ORDER BY s OFFSET 2990",
                "SELECT sum(r) FROM (SELECT rank() OVER (PARTITION BY i % 9 ORDER BY s) AS r FROM t)"
            })
    void theStatementFailsCleanlyAndTheNextOneWorks(String sql) throws IOException {
        try (SqlSession session = new SqlSession()) {
            session.run("CREATE VIEW t AS SELECT i, 'a long enough string ' || i % 2000 AS s FROM range(3000) r(i)");
            List<String> expected = session.run(sql);
            Stream.of("debug_force_spilling = true", "batch_size = 1000", "temp_directory = '" + folder + "'")
                    .forEach(setting -> session.run("SET " + setting));
            AtomicInteger operations = new AtomicInteger();
            DiskFaults.inject(operations::incrementAndGet);
            assertThat(session.run(sql)).isEqualTo(expected);
            int all = operations.get();
            assertThat(all).isGreaterThan(2);
            for (int failing = 1; failing <= all; failing += Math.ceilDiv(all, MOST_TRIES)) {
                failAt(failing);
                assertThatThrownBy(() -> session.run(sql))
                        .hasMessageContainingAll("I/O error", "temp_directory", "No space left");
                assertThat(session.reservedBytes()).isZero();
                assertThat(OpenFiles.below(folder)).isEmpty();
            }
            mendDisk();
            assertThat(session.run(sql)).isEqualTo(expected);
        }
    }

    private static void failAt(int operation) {
        AtomicInteger count = new AtomicInteger();
        DiskFaults.inject(() -> {
            if (count.incrementAndGet() == operation) {
                throw new IOException("No space left on device");
            }
        });
    }
}
