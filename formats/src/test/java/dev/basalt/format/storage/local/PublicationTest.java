package dev.basalt.format.storage.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.DiskFaults;
import dev.basalt.format.Sql;
import dev.basalt.format.SqlFixture;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A COPY into a folder that has files, with a failure or a kill at each step. A copy of the disk is what a kill leaves. */
@Tag("slow")
class PublicationTest extends SqlFixture {
    private static final String OLD = "COPY (SELECT i % 3 AS a, i % 2 AS b, i FROM range(12) t(i))"
            + " TO '@/out' (FORMAT parquet, PARTITION_BY (a, b), OVERWRITE)";

    /** It leaves out the partition a=0, and adds a=3. */
    private static final String NEW = "COPY (SELECT 1 + i %% 3 AS a, 0 AS b, 100 + i AS i FROM range(6) t(i))"
            + " TO '@/out' (FORMAT parquet, PARTITION_BY (a, b), %s)";

    private static final List<String> PATHS =
            List.of("out", "out/**", "out/*/*/*.parquet", "o*/a=*/b=0/*", "out/a=1", "out/a=1/b=0/data_0.parquet");

    @AfterEach
    void mendDisk() {
        DiskFaults.inject(() -> {});
    }

    @ParameterizedTest
    @ValueSource(strings = {"OVERWRITE", "OVERWRITE_OR_IGNORE", "APPEND"})
    void aKillLeavesTheOldRowsOrTheNew(String mode) throws IOException {
        sql.rows(OLD);
        List<String> before = rows(folder);
        List<Path> disks = new ArrayList<>();
        DiskFaults.inject(() -> disks.add(copyOfDisk(disks.size())));
        sql.rows(NEW.formatted(mode));
        mendDisk();
        disks.add(copyOfDisk(disks.size()));
        List<String> after = rows(folder);
        assertThat(after).isNotEqualTo(before);
        assertThat(folder.resolve("out").toFile().list()).allMatch(name -> name.startsWith("a="));

        Set<List<String>> seen = new HashSet<>();
        for (Path disk : disks) {
            seen.add(checkAfterKill(disk));
        }
        assertThat(seen).containsExactlyInAnyOrder(before, after);
    }

    @ParameterizedTest
    @ValueSource(strings = {"OVERWRITE", "OVERWRITE_OR_IGNORE", "APPEND"})
    void aFailureLeavesAllAsItWas(String mode) throws IOException {
        sql.rows(OLD);
        Map<Path, String> before = contents(folder);
        int step = 1;
        while (fails(NEW.formatted(mode), step, step)) {
            assertThat(contents(folder)).isEqualTo(before);
            step++;
        }
        assertThat(step).isGreaterThan(15);
        assertThat(sql.rows("SELECT count(*) FROM read_parquet('@/out') WHERE i >= 100"))
                .containsExactly("6");
    }

    /** So many files are synced and removed by several threads. */
    @Test
    void aFailureAmongManyFilesLeavesAllAsItWas() throws IOException {
        String copy =
                "COPY (SELECT i %% 40 AS a, i + %d AS i FROM range(80) t(i)) TO '@/out' (FORMAT parquet, PARTITION_BY a, OVERWRITE)";
        sql.rows(copy.formatted(0));
        Map<Path, String> before = contents(folder);
        int step = 1;
        for (; fails(copy.formatted(100), step, step); step += 13) {
            assertThat(contents(folder)).isEqualTo(before);
        }
        assertThat(step).isGreaterThan(300);
        assertThat(sql.rows("SELECT count(*) FROM read_parquet('@/out') WHERE i >= 100"))
                .containsExactly("80");
    }

    @Test
    void theOldRowsStayIfTheDiskFailsForGood() throws IOException {
        sql.rows(OLD);
        List<String> before = rows(folder);
        int journals = 0;
        for (int step = 1; fails(NEW.formatted("OVERWRITE"), step, Integer.MAX_VALUE); step++) {
            assertThat(rows(folder)).isEqualTo(before);
            journals += Files.exists(folder.resolve("out/.basalt-journal/added")) ? 1 : 0;
            RollbackJournal.recover(folder.resolve("out").toRealPath());
        }
        assertThat(journals).isGreaterThan(10);
    }

    @Test
    void aKillDuringRecoveryLeavesTheOldRows() throws IOException {
        sql.rows(OLD);
        List<String> before = rows(folder);
        leaveJournal();
        List<Path> disks = new ArrayList<>();
        DiskFaults.inject(() -> disks.add(copyOfDisk(disks.size())));
        RollbackJournal.recover(folder.resolve("out").toRealPath());
        mendDisk();
        assertThat(disks).hasSizeGreaterThan(10);
        for (Path disk : disks) {
            assertThat(checkAfterKill(disk)).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"'@/out/a=1/b=0/data_0.parquet'", "'@/out/a=1' (FORMAT parquet, PARTITION_BY b, APPEND)"})
    void aWriteIntoAPartitionIsNotUndoneWithTheJournalAboveIt(String target) {
        sql.rows(OLD);
        leaveJournal();
        sql.rows("COPY (SELECT 0 AS b, 777::BIGINT AS i) TO " + target);
        assertThat(folder.resolve("out/.basalt-journal")).doesNotExist();
        assertThat(sql.rows("SELECT i FROM read_parquet('@/out') WHERE i >= 100"))
                .containsExactly("777");
    }

    @Test
    void aLinkThatWasSetAsideStillLeadsToItsRows() throws IOException {
        sql.rows(OLD);
        Files.move(folder.resolve("out/a=0/b=0/data_0.parquet"), folder.resolve("blob"));
        Files.createSymbolicLink(folder.resolve("out/a=0/b=0/data_0.parquet"), Path.of("../../../blob"));
        List<String> before = rows(folder);
        leaveJournal();
        assertThat(rows(folder)).isEqualTo(before);
    }

    @Test
    void aFailureNamesThePartition() throws IOException {
        sql.rows(OLD);
        Path file = folder.toRealPath().resolve("out/a=0/b=0/data_0.parquet");
        DiskFaults.inject(() -> {
            if (Files.exists(folder.resolve("out/.basalt-journal/added"))) {
                mendDisk();
                throw new AccessDeniedException(file.toString());
            }
        });
        assertThatThrownBy(() -> sql.rows(NEW.formatted("OVERWRITE")))
                .hasMessageContaining("out/a=0/b=0/data_0.parquet\": permission denied");
    }

    @Test
    void aJournalCannotReachOutOfItsTable() {
        sql.rows(OLD);
        Path kept = sql.write("kept.csv", "a\n1\n");
        sql.write("out/.basalt-journal/added", "../kept.csv\0");
        assertThatThrownBy(() -> sql.rows(NEW.formatted("APPEND"))).hasMessageContaining("damaged");
        assertThat(kept).exists();
    }

    @Test
    void writersTakeTurnsAndReadersSeeWholeStatements() {
        String append =
                "COPY (SELECT i AS k, i FROM range(5) t(i)) TO '@/out' (FORMAT parquet, PARTITION_BY k, APPEND)";
        sql.rows(append);
        Runnable writer = () -> {
            try (Sql own = new Sql(folder)) {
                for (int round = 0; round < 10; round++) {
                    own.rows(append);
                }
            }
        };
        CompletableFuture<Void> first = CompletableFuture.runAsync(writer);
        CompletableFuture<Void> writers = CompletableFuture.allOf(first, CompletableFuture.runAsync(writer));
        while (!writers.isDone()) {
            try {
                assertThat(sql.rows("SELECT count(*) % 5 FROM read_parquet('@/out')"))
                        .containsExactly("0");
            } catch (BasaltException e) {
                assertThat(e).hasMessageContaining("another statement is changing");
            }
        }
        writers.join();
        assertThat(sql.rows("SELECT count(*) FROM read_parquet('@/out')")).containsExactly("105");
    }

    /** Breaks the disk once the last new file is in place, so that there is neither a commit nor a rollback. */
    private void leaveJournal() {
        DiskFaults.inject(() -> {
            if (Files.exists(folder.resolve("out/a=3/b=0/data_0.parquet"))) {
                throw new IOException("Input/output error");
            }
        });
        assertThatThrownBy(() -> sql.rows(NEW.formatted("OVERWRITE"))).hasMessageContaining("Input/output error");
        mendDisk();
        assertThat(folder.resolve("out/.basalt-journal/added")).exists();
    }

    /** Reading writes nothing, and the next writer keeps what readers saw. */
    private static List<String> checkAfterKill(Path disk) throws IOException {
        Map<Path, String> files = contents(disk);
        List<String> rows = rows(disk);
        assertThat(contents(disk)).isEqualTo(files);
        try (Sql next = new Sql(disk)) {
            next.rows(
                    "COPY (SELECT 1 AS a, 0 AS b, 1 AS i LIMIT 0) TO '@/out' (FORMAT parquet, PARTITION_BY (a, b), APPEND)");
            assertThat(disk.resolve("out/.basalt-journal")).doesNotExist();
            assertThat(rows(disk)).isEqualTo(rows);
            next.rows(OLD);
            assertThat(disk.resolve("out").toFile().list()).containsExactlyInAnyOrder("a=0", "a=1", "a=2");
        }
        return rows;
    }

    private boolean fails(String copy, int first, int last) {
        AtomicInteger steps = new AtomicInteger();
        DiskFaults.inject(() -> {
            int step = steps.incrementAndGet();
            if (step >= first && step <= last) {
                throw new IOException("Read-only file system");
            }
        });
        try {
            sql.rows(copy);
            return false;
        } catch (BasaltException e) {
            assertThat(e).hasMessageContainingAll("cannot write", "Read-only file system");
            return true;
        } finally {
            mendDisk();
        }
    }

    /** The table's rows by each way of naming its files. */
    private static List<String> rows(Path disk) {
        try (Sql reader = new Sql(disk)) {
            return PATHS.stream()
                    .map(path -> reader.rows("SELECT a, b, i FROM read_parquet('@/" + path + "') ORDER BY ALL")
                            .toString())
                    .toList();
        }
    }

    private Path copyOfDisk(int number) throws IOException {
        Path disk = Files.createDirectories(folder.resolve("killed/" + number));
        try (Stream<Path> paths = Files.walk(folder.resolve("out"))) {
            for (Path path : paths.toList()) {
                Files.copy(path, disk.resolve(folder.relativize(path)));
            }
        }
        return disk;
    }

    private static Map<Path, String> contents(Path root) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                contents.put(path, Files.isDirectory(path) ? "" : Files.readString(path, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }
}
