package dev.basalt.engine.storage;

import static dev.basalt.engine.storage.FileSession.CHECKPOINT;
import static dev.basalt.engine.storage.FileSession.REOPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpaceTest {
    private static final long EMPTY = 150_000;
    private static final String LARGE =
            "CREATE TABLE t (k BIGINT PRIMARY KEY, a UBIGINT, b UBIGINT, c UBIGINT); INSERT INTO t SELECT range, hash(range), hash(range, 1), hash(range, 2) FROM range(3000000)";
    private static final String CHANGES =
            "UPDATE t SET a = hash(a) WHERE k % 2 = 0; DELETE FROM t WHERE k % 7 = 0; INSERT INTO t VALUES (7, 1, 2, 3)";

    private final FileSession db = new FileSession();
    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("a.db");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void updatingEveryRowAgainAndAgainKeepsTheFileWithinTwiceItsSize() throws IOException {
        updateRounds(40_000, 50);
    }

    @Test
    @Tag("slow")
    void soDoesItWithManyRowGroups() throws IOException {
        updateRounds(400_000, 20);
    }

    @Test
    void deletesDropsAndRollbacksGiveSpaceBack() throws IOException {
        db.open(file).run("CREATE TABLE t AS SELECT hash(range) a FROM range(300000)");
        db.step(CHECKPOINT);
        long live = Files.size(file);
        db.run("CREATE TABLE u AS FROM t; DROP TABLE t");
        awaitSize(live * 11 / 10);
        db.run("DELETE FROM u WHERE rowid % 4 > 0");
        awaitSize(live * 4 / 10);
        db.run(
                "SET memory_limit = '16MB'; SET threads = 2; BEGIN; INSERT INTO u SELECT hash(range) FROM range(3000000)");
        assertThat(Files.size(file)).isGreaterThan(2 * live);
        db.run("ROLLBACK");
        awaitSize(live * 4 / 10);
        db.step(REOPEN);
        db.run("DROP TABLE u");
        awaitSize(EMPTY);
    }

    @Test
    void oneRowForEachOpeningPilesUpNoGroups() {
        try (SimulatedDisk disk = new SimulatedDisk()) {
            db.open(disk.database()).run("CREATE TABLE t (k INTEGER PRIMARY KEY, v VARCHAR)");
            for (int row = 0; row < 200; row++) {
                db.run("INSERT INTO t VALUES (%d, 'some text')".formatted(row));
                db.step(REOPEN);
            }
            AtomicInteger reads = new AtomicInteger();
            disk.observe((call, name) -> reads.incrementAndGet());
            assertThat(db.value("SELECT sum(k), count(v) FROM t")).isEqualTo("19900 | 200");
            assertThat(reads).hasValueLessThan(10);
            assertThat(disk.usedBytes()).isLessThan(EMPTY);
        }
    }

    @Test
    @Tag("slow")
    void aTableMayBeManyTimesTheMemoryLimit() throws IOException {
        List<String> expected;
        try (FileSession roomy = new FileSession().openInMemory()) {
            roomy.run(LARGE + "; " + CHANGES);
            expected = roomy.digest();
        }
        db.run("SET memory_limit = '16MB'; SET threads = 2; SET temp_directory = '%s'".formatted(file.getParent()));
        db.openInMemory().run(LARGE + "; " + CHANGES);
        assertThat(db.digest()).isEqualTo(expected);
        db.detach();
        db.run("SET temp_directory = ''");
        db.open(file).run(LARGE + "; " + CHANGES);
        db.step(REOPEN);
        assertThat(db.digest()).isEqualTo(expected);
        assertThat(db.value("SELECT c FROM t WHERE k = 7")).isEqualTo("3");
        assertThat(Files.size(file)).isGreaterThan(3 * db.memory().limit());
        assertThat(db.memory().buffers().bytes())
                .isLessThanOrEqualTo(db.memory().limit());
    }

    @Test
    void aTableInMemoryOverflowsOnlyToATempDirectory() {
        String create = "CREATE TABLE t AS SELECT hash(range) a FROM range(3000000)";
        db.openInMemory().run("SET memory_limit = '8MB'; SET threads = 1; SET temp_directory = ''");
        assertThatThrownBy(() -> db.run(create)).hasMessageContainingAll("memory_limit", "no temp_directory");
        db.run("SET temp_directory = '%s'; %s".formatted(file.getParent(), create));
        assertThat(db.run("SELECT bit_xor(a) FROM t"))
                .isEqualTo(db.run("SELECT bit_xor(hash(range)) FROM range(3000000)"));
    }

    /** While a commit replaces all blocks, the file must hold them twice. One more may fit no hole, where a small block has taken a part of that. */
    private void updateRounds(int rows, int rounds) throws IOException {
        db.open(file).run("CREATE TABLE t AS SELECT hash(range) a, hash(range, 1) b FROM range(%d)".formatted(rows));
        db.step(CHECKPOINT);
        long live = Files.size(file);
        for (String change : List.of(
                "UPDATE t SET a = hash(a)",
                "UPDATE t SET a = hash(a), b = hash(b)",
                "CREATE OR REPLACE TABLE t AS FROM t")) {
            long most = 0;
            for (int round = 0; round < rounds; round++) {
                db.run(change);
                most = Math.max(most, Files.size(file));
            }
            assertThat(most).as(change).isLessThanOrEqualTo(2 * live + (long) Long.BYTES * Math.min(rows, 122_880));
        }
    }

    /** The background must do it unasked. */
    private void awaitSize(long most) throws IOException {
        for (long end = System.nanoTime() + 20_000_000_000L; Files.size(file) > most && System.nanoTime() < end; ) {
            LockSupport.parkNanos(10_000_000);
        }
        assertThat(Files.size(file)).isLessThanOrEqualTo(most);
    }
}
