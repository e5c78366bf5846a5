package dev.basalt.engine.storage;

import static dev.basalt.engine.storage.FileSession.CHECKPOINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two databases in one JVM share a file. {@link ProcessesTest} has real processes do it. */
class SharingTest {
    private static final String NOISE = "CREATE TABLE t AS SELECT range k, hash(range) a FROM range(60000)";
    private static final String SUMMARY = "SELECT count(*), bit_xor(a) FROM t";

    private final FileSession writer = new FileSession();
    private final FileSession other = new FileSession();
    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("a.db");
    }

    @AfterEach
    void close() {
        other.close();
        writer.close();
    }

    @Test
    void aReaderSeesEachCommitAsSoonAsItHasReturned() {
        writer.open(file);
        other.openReadOnly(file);
        for (int done = 0; done < Workload.FULL.steps().size(); done++) {
            writer.step(Workload.FULL.steps().get(done));
            assertThat(other.digest()).isEqualTo(Workload.FULL.states().get(done + 1));
        }
        assertThatThrownBy(() -> other.run("DELETE FROM t")).hasMessageContaining("read-only");
        assertThatThrownBy(() -> other.run("SELECT nextval('s')")).hasMessageContaining("read-only");
    }

    /** The reader looks between any two calls of the writer, its background included. */
    @Test
    void aReaderSeesNoCommitInPart() {
        try (SimulatedDisk disk = new SimulatedDisk()) {
            writer.open(disk.database());
            other.openReadOnly(disk.database());
            AtomicInteger done = new AtomicInteger();
            List<Throwable> failures = new CopyOnWriteArrayList<>();
            try (ExecutorService reader = Executors.newSingleThreadExecutor()) {
                disk.observe((call, name) -> {
                    if (call != SimulatedDisk.Call.READ) {
                        CompletableFuture.runAsync(
                                        () -> {
                                            int before = done.get();
                                            other.run("BEGIN");
                                            List<String> seen = other.digest();
                                            other.run("COMMIT");
                                            assertThat(seen)
                                                    .isIn(Workload.SHORT
                                                            .states()
                                                            .subList(
                                                                    before,
                                                                    Math.min(
                                                                            done.get() + 2,
                                                                            Workload.SHORT
                                                                                    .states()
                                                                                    .size())));
                                        },
                                        reader)
                                .exceptionally(failure -> {
                                    failures.add(failure);
                                    return null;
                                })
                                .join();
                    }
                });
                for (String step : Workload.SHORT.steps()) {
                    writer.step(step);
                    done.incrementAndGet();
                }
                writer.detach();
            }
            assertThat(failures).isEmpty();
        }
    }

    @Test
    void anOpenTransactionStaysRightWhateverTheWriterDoes() throws IOException {
        writer.open(file).run(NOISE);
        writer.step(CHECKPOINT);
        writer.run("CREATE TABLE logged AS FROM t");
        List<String> before = writer.digest();
        other.openReadOnly(file).run("BEGIN; SELECT 1 FROM duckdb_tables()");
        for (int round = 0; round < 6; round++) {
            writer.run(
                    "UPDATE t SET a = hash(a); DELETE FROM t WHERE k % 3 = 0; CREATE OR REPLACE TABLE logged AS FROM t");
            writer.step(round % 2 == 0 ? CHECKPOINT : FileSession.REOPEN);
        }
        writer.run("DROP TABLE t; DROP TABLE logged");
        writer.step(CHECKPOINT);
        assertThat(other.digest()).isEqualTo(before);
        other.run("COMMIT");
        writer.step(CHECKPOINT);
        assertThat(Files.size(file)).isLessThan(150_000);
        assertThat(other.tables()).isEmpty();
    }

    /** Transfers keep the sum at 0, while bulk changes, checkpoints, evictions, a reader and crashes all come at random moments. */
    @Test
    @Tag("slow")
    void everythingAtOnce() {
        String invariant = "SELECT count(*), sum(n), count(a) FROM t";
        try (SimulatedDisk disk = new SimulatedDisk();
                ExecutorService threads = Executors.newCachedThreadPool()) {
            writer.open(disk.database()).run("SET memory_limit = '24MB'; SET threads = 2; CREATE SEQUENCE s");
            writer.run(
                    "CREATE TABLE t (k INTEGER PRIMARY KEY, n BIGINT, a UBIGINT); INSERT INTO t SELECT range, 0, hash(range) FROM range(50000)");
            other.openReadOnly(disk.database());
            long end = System.nanoTime() + Integer.getInteger("basalt.sharing.seconds", 6) * 1_000_000_000L;
            Function<Consumer<Random>, CompletableFuture<Void>> repeat = work -> CompletableFuture.runAsync(
                    () -> {
                        for (Random random = new Random();
                                System.nanoTime() < end;
                                LockSupport.parkNanos(random.nextInt(10_000_000))) {
                            work.accept(random);
                        }
                    },
                    threads);
            Consumer<Random> transfer = random -> change(
                    "BEGIN; UPDATE t SET n = n + 1 WHERE k = %d; UPDATE t SET n = n - 1 WHERE k = %d; SELECT nextval('s'); COMMIT"
                            .formatted(random.nextInt(50_000), random.nextInt(50_000)));
            List<String> bulk = List.of(
                    "UPDATE t SET a = hash(a)",
                    "BEGIN; CREATE TABLE moved AS FROM t WHERE a % 3 = 0; DELETE FROM t WHERE a % 3 = 0; INSERT INTO t FROM moved; DROP TABLE moved; COMMIT",
                    "CREATE OR REPLACE TABLE noise AS SELECT hash(range) FROM range(2500000)",
                    "DROP TABLE IF EXISTS noise",
                    "BEGIN; DELETE FROM t; ROLLBACK",
                    CHECKPOINT);
            Stream.of(
                            repeat.apply(transfer),
                            repeat.apply(transfer),
                            repeat.apply(random -> change(bulk.get(random.nextInt(bulk.size())))),
                            repeat.apply(random -> change(random.nextInt(20) == 0 ? CHECKPOINT : invariant)),
                            repeat.apply(
                                    random -> assertThat(other.value(invariant)).isEqualTo("50000 | 0 | 50000")),
                            repeat.apply(random -> {
                                try (SimulatedDisk dark = disk.image().after(SimulatedDisk.Crash.TEAR, random);
                                        FileSession crashed = new FileSession()) {
                                    assertThat(crashed.open(dark.database()).value(invariant))
                                            .isEqualTo("50000 | 0 | 50000");
                                    crashed.checkIndexes();
                                    crashed.digest();
                                }
                            }))
                    .toList()
                    .forEach(CompletableFuture::join);
            List<String> last = writer.digest();
            assertThat(other.digest()).isEqualTo(last);
            writer.step(FileSession.REOPEN);
            assertThat(writer.digest()).isEqualTo(last);
        }
    }

    @Test
    void anIdleReaderLetsSpaceBeUsedAgain() throws IOException {
        writer.open(file).run(NOISE);
        writer.step(CHECKPOINT);
        long live = Files.size(file);
        other.openReadOnly(file).run(SUMMARY);
        for (int round = 0; round < 10; round++) {
            writer.run("UPDATE t SET a = hash(a)");
        }
        assertThat(Files.size(file)).isLessThan(live * 5 / 2);
        assertThat(other.run(SUMMARY)).isEqualTo(writer.run(SUMMARY));
    }

    @Test
    void aSecondWriterIsToldSoUnderAnyName() throws IOException {
        Path link = Files.createSymbolicLink(file.resolveSibling("link.db"), file);
        writer.open(link).run("CREATE TABLE t AS SELECT 1 a");
        for (Path name : List.of(file, link)) {
            assertThatThrownBy(() -> other.open(name)).hasMessageContainingAll("a.db", "open for writing already");
        }
        writer.run("INSERT INTO t VALUES (2)");
        assertThat(other.openReadOnly(file).run("FROM t")).containsExactly("1", "2");
        other.detach();
        writer.detach();
        other.open(file).run("INSERT INTO t VALUES (3)");
    }

    @Test
    void aWriterTakesItsLostLockBackWithItsNextWrite() {
        try (SimulatedDisk disk = new SimulatedDisk()) {
            writer.open(disk.database()).run("CREATE TABLE t (a INTEGER)");
            disk.loseLocks();
            writer.run("INSERT INTO t VALUES (1)");
            assertThatThrownBy(() -> other.open(disk.database())).hasMessageContaining("open for writing already");
            writer.run("INSERT INTO t VALUES (2)");
        }
    }

    @Test
    void aWriterThatHasBeenReplacedTouchesNothing() {
        for (int variant = 0; variant < 4; variant++) {
            try (SimulatedDisk disk = new SimulatedDisk()) {
                writer.open(disk.database()).run("CREATE TABLE t (a INTEGER)");
                if (variant % 2 == 0) {
                    writer.step(CHECKPOINT);
                }
                disk.loseLocks();
                other.open(disk.database()).run("INSERT INTO t FROM range(17000); INSERT INTO t VALUES (1)");
                if (variant < 2) {
                    other.detach();
                }
                Thread first = Thread.currentThread();
                List<String> calls = new CopyOnWriteArrayList<>();
                disk.observe((call, name) -> {
                    if (call != SimulatedDisk.Call.READ
                            && Thread.currentThread().equals(first)) {
                        calls.add(call + " " + name);
                    }
                });
                assertThatThrownBy(() -> writer.run("INSERT INTO t VALUES (2)")).hasMessageContaining("lost its lock");
                writer.detach();
                assertThat(calls).isEmpty();
                other.detach();
                assertThat(other.open(disk.database()).value("SELECT count(*) FROM t"))
                        .isEqualTo("17001");
                other.detach();
            }
        }
    }

    @Test
    void aWriterThatHasLostItsLockCannotCommitWhileTheNextRecovers() {
        try (SimulatedDisk disk = new SimulatedDisk()) {
            writer.open(disk.database()).run("CREATE TABLE t (a INTEGER)");
            disk.loseLocks();
            CompletableFuture<List<String>> insert = new CompletableFuture<>();
            AtomicBoolean hasTried = new AtomicBoolean();
            disk.observe((call, name) -> {
                if (call == SimulatedDisk.Call.WRITE && !hasTried.getAndSet(true)) {
                    insert.completeAsync(() -> writer.run("INSERT INTO t VALUES (1)"))
                            .exceptionally(failure -> null)
                            .join();
                }
            });
            other.open(disk.database());
            assertThatThrownBy(insert::join).hasMessageContaining("lost its lock");
        }
    }

    /** A conflict only rolls it back. */
    private void change(String script) {
        try (Session session = writer.connect()) {
            FileSession.run(session, script);
        } catch (BasaltException error) {
            if (error.code() != ErrorCode.CONFLICT) {
                throw error;
            }
        }
    }
}
