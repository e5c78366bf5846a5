package dev.basalt.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.session.Session;
import dev.basalt.engine.storage.SimulatedDisk.Call;
import dev.basalt.engine.storage.SimulatedDisk.Crash;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Takes an image of the disk before each call that changes it, and opens what a crash there may leave. {@code -Dbasalt.crash.every=1}
 * crashes the recovery after every crash, and {@code -Dbasalt.crash.seed=N} tears in other ways.
 */
class CrashTest {
    private static final int WRITERS = 4;

    private final Random random = new Random(Long.getLong("basalt.crash.seed", 1));
    private final FileSession db = new FileSession();

    /** {@code done} counts the steps that had returned. */
    private record Moment(SimulatedDisk.Image image, String call, int done) {}

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void aCrashAtSomeCallsKeepsWhatWasAcknowledged() {
        List<Moment> moments = momentsOf(Workload.FULL);
        assertThat(moments)
                .extracting(Moment::call)
                .contains("CREATE a.db", "CREATE a.db.wal2", "TRUNCATE a.db", "DELETE a.db.wal");
        for (int call = 0; call < moments.size(); call += 3) {
            recover(moments.get(call), List.of(Crash.DROP_ALL, Crash.TEAR).get(random.nextInt(2)), false);
        }
    }

    @Test
    @Tag("slow")
    void everyKindOfCrashAtAnyCallAndInTheRecovery() {
        int every = Integer.getInteger("basalt.crash.every", 40);
        for (Moment moment : momentsOf(Workload.FULL)) {
            for (Crash crash : Crash.values()) {
                recover(moment, crash, random.nextInt(every) == 0);
            }
        }
    }

    /** A process that is killed leaves bytes that the next one reads, but that a loss of power still takes away. */
    @Test
    void whatARecoveryHasShownOutlastsALossOfPower() {
        Workload workload =
                Workload.of("CREATE TABLE t (k INTEGER)", FileSession.CHECKPOINT, "INSERT INTO t VALUES (1)");
        for (Moment moment : momentsOf(workload)) {
            try (SimulatedDisk killed = moment.image.after(Crash.KILL, random)) {
                db.open(killed.database());
                checkAfterLossOfPower(killed);
                db.run("CREATE TABLE later (a INTEGER)");
                checkAfterLossOfPower(killed);
                db.detach();
            }
        }
    }

    @Test
    void noSequenceNumberComesTwice() {
        List<Moment> moments = new CopyOnWriteArrayList<>();
        AtomicInteger greatest = new AtomicInteger();
        try (SimulatedDisk disk = new SimulatedDisk()) {
            db.open(disk.database()).run("CREATE SEQUENCE s");
            observe(disk, moments, greatest);
            for (String step : List.of(
                    "SELECT nextval('s')",
                    "SELECT max(nextval('s')) FROM range(300)",
                    FileSession.CHECKPOINT,
                    "SELECT nextval('s')",
                    "COMMENT ON SEQUENCE s IS 'c'; BEGIN; DROP SEQUENCE s; ROLLBACK; SELECT nextval('s')",
                    FileSession.REOPEN,
                    "BEGIN; SELECT nextval('s'); ROLLBACK")) {
                db.step(step);
                greatest.set(Integer.parseInt(db.value("SELECT currval('s')")));
            }
            db.detach();
        }
        assertThat(greatest).hasValue(304);
        for (Moment moment : moments) {
            try (SimulatedDisk crashed = moment.image.after(Crash.TEAR, random)) {
                assertThat(Long.parseLong(db.open(crashed.database()).value("SELECT nextval('s')")))
                        .isGreaterThan(moment.done);
                db.detach();
            }
        }
    }

    /** Each writer adds two rows for each of its numbers, while bulk commits have checkpoints run in the background. */
    @Test
    void committersThatShareSyncsKeepWhatWasAcknowledged() {
        record Shared(SimulatedDisk.Image image, int[] before, int[] after) {}
        int commits = 25;
        AtomicIntegerArray done = new AtomicIntegerArray(WRITERS);
        Supplier<int[]> counts =
                () -> IntStream.range(0, WRITERS).map(done::get).toArray();
        List<Shared> moments = new CopyOnWriteArrayList<>();
        AtomicInteger logSyncs = new AtomicInteger();
        try (SimulatedDisk disk = new SimulatedDisk();
                ExecutorService threads = Executors.newCachedThreadPool()) {
            db.open(disk.database())
                    .run(
                            "CREATE TABLE t (writer INTEGER, n INTEGER, half INTEGER, PRIMARY KEY (writer, n, half)); CREATE TABLE bulk (a BIGINT)");
            disk.observe((call, file) -> {
                if (call == Call.SYNC && !file.equals("a.db")) {
                    logSyncs.incrementAndGet();
                    LockSupport.parkNanos(10_000_000);
                }
                if (call != Call.READ) {
                    int[] before = counts.get();
                    moments.add(new Shared(disk.image(), before, counts.get()));
                }
            });
            List<CompletableFuture<Void>> writers = IntStream.range(0, WRITERS)
                    .mapToObj(writer -> CompletableFuture.runAsync(
                            () -> {
                                try (Session session = db.connect()) {
                                    for (int n = 0; n < commits; n++) {
                                        FileSession.run(
                                                session,
                                                "BEGIN; INSERT INTO t VALUES (%d, %d, 0); INSERT INTO t VALUES (%d, %d, 1); COMMIT"
                                                        .formatted(writer, n, writer, n));
                                        done.incrementAndGet(writer);
                                    }
                                }
                            },
                            threads))
                    .toList();
            db.run("INSERT INTO bulk FROM range(17000); UPDATE bulk SET a = a + 1; INSERT INTO bulk FROM range(17000)");
            writers.forEach(CompletableFuture::join);
            db.detach();
        }
        assertThat(logSyncs).hasValueLessThan(WRITERS * commits);
        for (Shared moment : moments) {
            try (SimulatedDisk crashed = moment.image.after(Crash.TEAR, random)) {
                int[] found = new int[WRITERS];
                for (String row :
                        db.open(crashed.database()).run("SELECT writer, max(n) + 1, count(*) FROM t GROUP BY 1")) {
                    int[] values = Stream.of(row.split(" \\| "))
                            .mapToInt(Integer::parseInt)
                            .toArray();
                    assertThat(values[2]).isEqualTo(2 * values[1]);
                    found[values[0]] = values[1];
                }
                for (int writer = 0; writer < WRITERS; writer++) {
                    assertThat(found[writer]).isBetween(moment.before[writer], moment.after[writer] + 1);
                }
                assertThat(db.value("SELECT count(*), sum(a) FROM bulk"))
                        .isIn("0 | null", "17000 | 144491500", "17000 | 144508500", "34000 | 289000000");
                db.checkIndexes();
                db.detach();
            }
        }
    }

    private List<Moment> momentsOf(Workload workload) {
        List<Moment> moments = new CopyOnWriteArrayList<>();
        AtomicInteger done = new AtomicInteger();
        try (SimulatedDisk disk = new SimulatedDisk()) {
            observe(disk, moments, done);
            db.open(disk.database());
            for (String step : workload.steps()) {
                db.step(step);
                done.incrementAndGet();
            }
            db.detach();
            moments.add(new Moment(disk.image(), "the end", done.get()));
            assertThat(disk.files()).containsOnlyKeys("a.db");
            assertThat(disk.openFiles()).isZero();
        }
        return moments;
    }

    /** No step can become durable between the image and the count. */
    private static void observe(SimulatedDisk disk, List<Moment> moments, AtomicInteger done) {
        disk.observe((call, file) -> {
            if (call != Call.READ) {
                synchronized (disk) {
                    moments.add(new Moment(disk.image(), call + " " + file, done.get()));
                }
            }
        });
    }

    /** The recovery ends with a checkpoint, and with {@code crashesAgain} is itself crashed at each call. */
    private void recover(Moment moment, Crash crash, boolean crashesAgain) {
        List<Moment> inner = new CopyOnWriteArrayList<>();
        try (SimulatedDisk disk = moment.image.after(crash, random)) {
            if (crashesAgain) {
                observe(disk, inner, new AtomicInteger(moment.done));
            }
            db.open(disk.database());
            assertThat(db.digest())
                    .as("%s at %s after %d steps", crash, moment.call, moment.done)
                    .isIn(Workload.FULL.statesAfter(moment.done));
            db.checkIndexes();
            db.detach();
        }
        for (Moment again : inner) {
            recover(again, Crash.values()[random.nextInt(Crash.values().length)], false);
        }
    }

    private void checkAfterLossOfPower(SimulatedDisk disk) {
        try (SimulatedDisk dark = disk.image().after(Crash.DROP_ALL, random);
                FileSession other = new FileSession()) {
            assertThat(other.open(dark.database()).digest()).isEqualTo(db.digest());
        }
    }
}
