package dev.basalt.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.context.TaskContext;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.memory.MemoryTag;
import dev.basalt.engine.storage.SimulatedDisk.Call;
import dev.basalt.engine.storage.SimulatedDisk.Crash;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a workload once for each of its calls to the disk, and has that call fail. The quick tests take every few calls. */
class DiskFaultTest {
    private static final Set<Call> WRITES = Set.of(Call.CREATE, Call.WRITE);
    private static final Set<Call> SYNCS = Set.of(Call.SYNC, Call.SYNC_FOLDER);
    private static final String NOISE = "SELECT hash(range) a FROM range(100000)";

    private final Logger warnings = Logger.getLogger(Maintenance.class.getName());
    private final Random random = new Random(1);
    private final FileSession db = new FileSession();
    private final List<String> steps = Workload.SHORT.steps();

    private interface Failure {
        void strike() throws IOException;
    }

    /** Fails the call of some kinds that has a number, and if it {@code lasts} all later ones until it is ended. */
    private static final class Fault implements SimulatedDisk.Observer {
        final Set<Call> kinds;
        final AtomicInteger left;
        final boolean lasts;
        final Failure failure;
        volatile boolean hasStruck;
        volatile boolean hasEnded;

        Fault(Set<Call> kinds, int number, boolean lasts, Failure failure) {
            this.kinds = kinds;
            this.left = new AtomicInteger(number);
            this.lasts = lasts;
            this.failure = failure;
        }

        @Override
        public void before(Call call, String file) throws IOException {
            if (kinds.contains(call) && (left.getAndDecrement() == 0 || (lasts && hasStruck && !hasEnded))) {
                hasStruck = true;
                failure.strike();
            }
        }
    }

    @BeforeEach
    void silence() {
        warnings.setLevel(Level.OFF);
    }

    @AfterEach
    void close() {
        db.close();
        warnings.setLevel(null);
    }

    @Test
    void faultsAtSomeCalls() {
        sweepAll(11);
    }

    @Test
    @Tag("slow")
    void faultsAtEveryCall() {
        sweepAll(1);
    }

    /** A checkpoint that compacts, moves blocks and shortens the file is stopped at each place where it asks whether to go on. */
    @Test
    void aCheckpointMayStopAnywhere() {
        Map<String, byte[]> files;
        List<String> state;
        try (SimulatedDisk disk = new SimulatedDisk()) {
            db.open(disk.database())
                    .run("CREATE TABLE u AS %s; CREATE TABLE t (k INTEGER PRIMARY KEY); INSERT INTO t FROM range(9000)"
                            .formatted(NOISE));
            db.step(FileSession.REOPEN);
            disk.observe((call, file) -> {
                if (Thread.currentThread().getName().startsWith("basalt-checkpoint")) {
                    throw ErrorCode.CANCELLED.error("held back");
                }
            });
            db.run("DELETE FROM t WHERE k % 2 = 0; DROP TABLE u; CREATE TABLE u (a INTEGER)");
            state = db.digest();
            files = disk.files();
            db.detach();
        }
        for (int number = 0; ; number++) {
            AtomicInteger left = new AtomicInteger(number);
            Runnable check = () -> {
                int now = left.getAndDecrement();
                if (now == 0 && random.nextBoolean()) {
                    throw new OutOfMemoryError("injected");
                } else if (now == 0) {
                    throw ErrorCode.CANCELLED.error("injected");
                }
            };
            try (SimulatedDisk disk = new SimulatedDisk(files)) {
                db.open(disk.database());
                attempt(() -> new TaskContext(check, db.memory()).run(db.catalog()::checkpoint));
                requireNothingLeft(disk, state);
            }
            if (left.get() >= 0) {
                assertThat(number).isGreaterThan(5);
                return;
            }
        }
    }

    /** Each limit has the memory run out at another place. */
    @Test
    void aStatementWithoutMemoryLeavesNothingBehind() {
        int failures = 0;
        for (int limit = 100; limit < 4000; limit += limit / 4) {
            try (SimulatedDisk disk = new SimulatedDisk()) {
                db.open(disk.database());
                for (int done = 0; done < steps.size(); done++) {
                    String step = steps.get(done);
                    db.run("SET memory_limit = '%dKB'".formatted(limit));
                    BasaltException error = attempt(() -> db.step(step));
                    db.memory().share();
                    if (error != null) {
                        failures++;
                        assertThat(error.code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
                        db.step(step);
                    }
                }
                requireNothingLeft(disk, Workload.SHORT.states().getLast());
            }
        }
        assertThat(failures).isGreaterThan(5);
    }

    @Test
    void aLoadThatFillsTheDiskLeavesRoomForTheNextCommit() {
        try (SimulatedDisk disk = new SimulatedDisk()) {
            db.open(disk.database()).run("CREATE TABLE t (a INTEGER)");
            for (int room : new int[] {50_000, 500_000}) {
                db.step(FileSession.CHECKPOINT);
                disk.setCapacity(disk.usedBytes() + room);
                assertThatThrownBy(() -> db.run("CREATE TABLE big AS " + NOISE))
                        .hasMessageContainingAll("a.db", "No space left");
                db.run("INSERT INTO t VALUES (1)");
            }
            db.step(FileSession.REOPEN);
            assertThat(db.tables()).containsExactly("main.t");
            assertThat(db.value("SELECT count(*) FROM t")).isEqualTo("2");
        }
    }

    @Test
    void aDropOrDeleteMakesRoomOnADiskThatOthersHaveFilled() {
        for (String way : List.of("DROP TABLE big", "DELETE FROM big")) {
            try (SimulatedDisk disk = new SimulatedDisk()) {
                db.open(disk.database()).run("CREATE TABLE t (a INTEGER); CREATE TABLE big AS " + NOISE);
                db.step(FileSession.REOPEN);
                disk.setCapacity(disk.usedBytes());
                db.run(way);
                db.step(FileSession.CHECKPOINT);
                assertThat(disk.usedBytes()).isLessThan(150_000);
                db.run("INSERT INTO t VALUES (1)");
                db.detach();
            }
        }
    }

    @Test
    void aCompactionWithoutRoomDoesNotHoldUpCheckpoints() {
        try (SimulatedDisk disk = new SimulatedDisk()) {
            db.open(disk.database()).run("CREATE TABLE big AS " + NOISE);
            db.step(FileSession.CHECKPOINT);
            disk.setCapacity(disk.usedBytes() + 200_000);
            db.run("DELETE FROM big WHERE rowid % 3 = 0");
            assertThatThrownBy(() -> db.step(FileSession.CHECKPOINT)).hasMessageContaining("No space left");
            db.run("INSERT INTO big VALUES (1)");
            db.detach();
            assertThat(disk.files()).containsOnlyKeys("a.db");
            assertThat(db.open(disk.database()).value("SELECT count(*) FROM big"))
                    .isEqualTo("66667");
        }
    }

    @Test
    void interruptsNeitherCloseARealFileNorLoseACommit(@TempDir Path folder) throws InterruptedException {
        db.open(folder.resolve("a.db")).run("CREATE TABLE t (a INTEGER)");
        List<String> acknowledged = new ArrayList<>();
        AtomicInteger cancelled = new AtomicInteger();
        Thread writer = Thread.ofPlatform().start(() -> {
            for (int row = 0; row < 300; row++) {
                try {
                    Thread.interrupted();
                    db.run("INSERT INTO t VALUES (" + row + ")");
                    acknowledged.add(String.valueOf(row));
                    if (row % 10 == 0) {
                        db.step(FileSession.CHECKPOINT);
                    }
                } catch (BasaltException error) {
                    cancelled.addAndGet(error.code() == ErrorCode.CANCELLED ? 1 : 0);
                    if (error.code() != ErrorCode.CANCELLED) {
                        acknowledged.add(error.getMessage());
                    }
                }
            }
        });
        while (!writer.join(Duration.ofNanos(random.nextInt(3_000_000)))) {
            writer.interrupt();
        }
        db.step(FileSession.REOPEN);
        assertThat(cancelled).hasPositiveValue();
        assertThat(db.run("FROM t")).isNotEmpty().isEqualTo(acknowledged);
    }

    private void sweepAll(int stride) {
        Failure full = () -> {
            throw new IOException("No space left on device");
        };
        Failure broken = () -> {
            throw new IOException("Input/output error");
        };
        Failure heap = () -> {
            throw new OutOfMemoryError("injected");
        };
        Failure interrupt = () -> Thread.currentThread().interrupt();
        Set<Call> all = EnumSet.allOf(Call.class);
        sweep(stride, number -> new Fault(WRITES, number, true, full), this::runOnAFullDisk);
        sweep(stride, number -> new Fault(SYNCS, number, false, broken), this::runWithAFailingSync);
        sweep(
                stride,
                number -> new Fault(Set.of(Call.READ, Call.TRUNCATE, Call.DELETE), number, false, broken),
                this::runAndReopen);
        sweep(stride == 1 ? 1 : 2 * stride, number -> new Fault(all, number, false, heap), this::runAndReopen);
        sweep(stride == 1 ? 1 : 2 * stride, number -> new Fault(all, number, false, interrupt), this::runAndReopen);
    }

    private void sweep(int stride, IntFunction<Fault> faults, BiConsumer<SimulatedDisk, Fault> run) {
        for (int number = 0; ; number += stride) {
            Fault fault = faults.apply(number);
            try (SimulatedDisk disk = new SimulatedDisk()) {
                disk.observe(fault);
                run.accept(disk, fault);
                disk.observe((call, file) -> {});
                Thread.interrupted();
                requireNothingLeft(disk, Workload.SHORT.states().getLast());
            } catch (AssertionError | BasaltException e) {
                throw new AssertionError(
                        "with a fault at call " + number + " of " + fault.kinds + ": " + e.getMessage(), e);
            }
            if (!fault.hasStruck) {
                assertThat(number).isGreaterThan(30);
                return;
            }
        }
    }

    /** The step fails and changes nothing. It works once there is room, in the same open database. */
    private void runOnAFullDisk(SimulatedDisk disk, Fault fault) {
        if (attempt(() -> db.open(disk.database())) != null) {
            fault.hasEnded = true;
            db.open(disk.database());
        }
        for (int done = 0; done < steps.size(); done++) {
            String step = steps.get(done);
            BasaltException error = attempt(() -> db.step(step));
            if (error != null) {
                assertThat(error).hasMessageContainingAll("a.db", "No space left");
                if (db.catalog() != null) {
                    assertThat(db.digest()).isEqualTo(Workload.SHORT.states().get(done));
                }
                requireAfterCrash(disk, List.of(Workload.SHORT.states().get(done)));
                fault.hasEnded = true;
                db.step(step);
            }
        }
    }

    private void runWithAFailingSync(SimulatedDisk disk, Fault fault) {
        AtomicBoolean hasReopened = new AtomicBoolean();
        AtomicInteger laterSyncs = new AtomicInteger();
        disk.observe((call, file) -> {
            laterSyncs.addAndGet(fault.hasStruck && SYNCS.contains(call) && !hasReopened.get() ? 1 : 0);
            fault.before(call, file);
        });
        int done = attempt(() -> db.open(disk.database())) == null ? 0 : -1;
        for (; done >= 0 && done < steps.size(); done++) {
            String step = steps.get(done);
            boolean wasStopped = fault.hasStruck;
            if (attempt(() -> db.step(step)) != null) {
                break;
            }
            if (step.equals(FileSession.REOPEN) && fault.hasStruck) {
                hasReopened.set(true);
            }
            assertThat(wasStopped && !hasReopened.get())
                    .as("a change after a failed sync")
                    .isFalse();
        }
        if (fault.hasStruck && !hasReopened.get() && db.catalog() != null) {
            assertThatThrownBy(() -> db.run("CREATE TABLE more (a INTEGER)"))
                    .hasMessageContaining("until it is opened again");
            assertThat(db.digest()).isEqualTo(Workload.SHORT.states().get(done));
        }
        requireAfterCrash(disk, Workload.SHORT.statesAfter(Math.max(done, 0)));
        resume(disk, Math.max(done, 0));
    }

    private void runAndReopen(SimulatedDisk disk, Fault fault) {
        int done = 0;
        BasaltException error = attempt(() -> db.open(disk.database()));
        while (error == null && done < steps.size()) {
            String step = steps.get(done);
            error = attempt(() -> db.step(step));
            done += error == null ? 1 : 0;
        }
        if (error != null) {
            assertThat(fault.hasStruck).isTrue();
            boolean isUnsure = error.getMessage().contains("Whether the last commit is stored");
            requireAfterCrash(
                    disk,
                    isUnsure
                            ? Workload.SHORT.statesAfter(done)
                            : List.of(Workload.SHORT.states().get(done)));
            resume(disk, done);
        }
    }

    /** Opens the file again without a loss of power, and runs the steps that it lacks. */
    private void resume(SimulatedDisk disk, int done) {
        disk.observe((call, file) -> {});
        db.detach();
        List<String> found = db.open(disk.database()).digest();
        assertThat(found).isIn(Workload.SHORT.statesAfter(done));
        int next = found.equals(Workload.SHORT.states().get(done)) ? done : done + 1;
        db.run("CREATE MACRO later() AS 1");
        requireAfterCrash(disk, List.of(found));
        steps.subList(next, steps.size()).forEach(db::step);
    }

    private void requireNothingLeft(SimulatedDisk disk, List<String> state) {
        requireAfterCrash(disk, List.of(state));
        db.step(FileSession.REOPEN);
        db.checkIndexes();
        db.run("DROP TABLE t; DROP TABLE u");
        db.detach();
        assertThat(disk.openFiles()).isZero();
        assertThat(disk.files()).containsOnlyKeys("a.db");
        assertThat(disk.usedBytes()).isLessThan(150_000);
        assertThat(db.memory().buffers().bytes()).isZero();
        assertThat(db.memory().reserved(MemoryTag.IN_MEMORY_TABLE)).isZero();
    }

    private void requireAfterCrash(SimulatedDisk disk, List<List<String>> allowed) {
        try (SimulatedDisk dark = disk.image().after(Crash.TEAR, random);
                FileSession other = new FileSession()) {
            assertThat(other.open(dark.database()).digest()).isIn(allowed);
        }
    }

    /** Gives the error, if there is one. */
    private BasaltException attempt(Runnable step) {
        try {
            step.run();
            return null;
        } catch (BasaltException | OutOfMemoryError e) {
            BasaltException error = BasaltException.from(e);
            assertThat(error.code()).as("%s", error).isIn(ErrorCode.IO, ErrorCode.OUT_OF_MEMORY, ErrorCode.CANCELLED);
            db.rollBack();
            return error;
        } finally {
            Thread.interrupted();
        }
    }
}
