package dev.basalt.engine.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.storage.SimulatedDisk.Call;
import dev.basalt.engine.storage.SimulatedDisk.Crash;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * A file must hold what a database in memory holds after {@code changes.sql}: after any restart, and as format version 1 has stored it.
 * {@code -Dbasalt.test.update=true} makes that file anew. Once version 1 is released, neither it nor {@code changes.sql} may change.
 */
class RestartTest {
    private static final String FOLDER = "storage/version1/";
    private static final List<String> FILES = List.of("a.db", "a.db.wal", "a.db.wal2");
    private static final List<String> CHANGES = lines("changes.sql");
    private static final List<String> PROBES = lines("probes.sql");

    private static Map<String, List<String>> expected;

    private final FileSession db = new FileSession();

    @BeforeAll
    static void runInMemory() {
        try (FileSession memory = new FileSession().openInMemory()) {
            CHANGES.forEach(memory::step);
            expected = contents(memory);
        }
        assertThat(PROBES.stream()
                        .map(probe -> String.join("", expected.get(probe)).startsWith("fails: ")))
                .as("which probes fail")
                .isSorted()
                .filteredOn(fails -> fails)
                .hasSize(21);
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void allSurvivesACheckpointAfterEachStep() {
        try (SimulatedDisk disk = new SimulatedDisk()) {
            db.open(disk.database());
            for (String step : CHANGES) {
                db.step(step);
                db.step(FileSession.REOPEN);
            }
            requireAll();
            assertThat(db.value("SELECT nextval('ids')")).isEqualTo("11");
        }
    }

    @Test
    void allSurvivesInTheLog() {
        try (SimulatedDisk disk = new SimulatedDisk(crashedAfter(CHANGES.stream()
                .filter(step -> !step.equals(FileSession.CHECKPOINT))
                .toList()))) {
            db.open(disk.database());
            requireAll();
        }
    }

    @Test
    void aFileOfVersion1Opens() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        if (Boolean.getBoolean("basalt.test.update")) {
            files = crashedAfter(CHANGES);
            assertThat(files.keySet()).containsExactlyElementsOf(FILES);
            for (String name : FILES) {
                Files.write(Path.of("src/test/resources", FOLDER, name), files.get(name));
            }
        }
        for (String name : FILES) {
            files.computeIfAbsent(name, RestartTest::resource);
        }
        try (SimulatedDisk disk = new SimulatedDisk(files)) {
            db.run("SET TimeZone = 'UTC'");
            assertThat(rows(db.openReadOnly(disk.database())))
                    .allSatisfy((table, rows) -> assertThat(rows).isEqualTo(expected.get(table)));
            db.detach();
            db.open(disk.database());
            requireAll();
            assertThat(db.value("SELECT nextval('ids') > 10")).isEqualTo("true");
            assertThat(db.run("SELECT nextval('\"Shop\".down') FROM range(5)"))
                    .containsExactly("50", "43", "36", "60", "53");
            assertThat(db.value("SELECT nextval('again.s')")).isEqualTo("5");
            db.step(FileSession.REOPEN);
            requireAll();
        }
    }

    /** The background cannot write meanwhile, so that the commits stay in the log. Before the last, a checkpoint gets as far as the next generation. */
    private static Map<String, byte[]> crashedAfter(List<String> steps) {

        try (SimulatedDisk disk = new SimulatedDisk();
                FileSession db = new FileSession().open(disk.database())) {
            AtomicBoolean isFull = new AtomicBoolean();
            disk.observe((call, file) -> {
                if (call != Call.READ && Thread.currentThread().getName().startsWith("basalt-checkpoint")) {
                    throw ErrorCode.CANCELLED.error("held back");
                }
                if (call == Call.WRITE && file.equals("a.db") && isFull.get()) {
                    throw new IOException("No space left on device");
                }
            });
            steps.subList(0, steps.size() - 1).forEach(db::step);
            isFull.set(true);
            assertThatThrownBy(() -> db.step(FileSession.CHECKPOINT)).hasMessageContaining("No space left");
            isFull.set(false);
            db.step(steps.getLast());
            try (SimulatedDisk killed = disk.image().after(Crash.KILL, new Random(1))) {
                return killed.files();
            }
        }
    }

    private void requireAll() {
        Map<String, List<String>> found = contents(db);
        assertThat(found).containsOnlyKeys(expected.keySet());
        found.forEach((question, rows) -> assertThat(rows).as(question).isEqualTo(expected.get(question)));
        db.checkIndexes();
    }

    private static Map<String, List<String>> rows(FileSession db) {
        return db.tables().stream()
                .collect(Collectors.toMap(Function.identity(), table -> db.run("SELECT rowid, * FROM " + table)));
    }

    private static Map<String, List<String>> contents(FileSession db) {
        Map<String, List<String>> contents = new TreeMap<>(rows(db));
        for (String probe : PROBES) {
            try {
                contents.put(probe, db.run("BEGIN; " + probe));
            } catch (BasaltException error) {
                contents.put(probe, List.of("fails: " + error.getMessage()));
            }
            db.rollBack();
        }
        return contents;
    }

    private static List<String> lines(String name) {
        return new String(resource(name), UTF_8)
                .lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("--"))
                .toList();
    }

    private static byte[] resource(String name) {
        try (InputStream in = RestartTest.class.getResourceAsStream("/" + FOLDER + name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
