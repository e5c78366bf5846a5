package dev.basalt.engine.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.storage.file.BlockAddress;
import dev.basalt.engine.vector.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A damaged file gives the right rows, or an error that names it. One that is refused stays as it was. */
class FileDamageTest {
    private static final int PAGE = 4096;
    private static final int WRITER_PAGE = 3 * PAGE;
    private static final String DATABASE = "a.db";
    private static final String LOG = "a.db.wal";

    /** The files of a closed database, and of the same one with commits in its log. */
    private static Map<String, byte[]> closed;

    private static Map<String, byte[]> crashed;
    private static List<String> closedState;

    /** After each commit of the log. */
    private static List<List<String>> states;

    private final FileSession db = new FileSession();

    @BeforeAll
    static void makeFiles() {
        try (SimulatedDisk disk = new SimulatedDisk();
                FileSession db = new FileSession().open(disk.database())) {
            db.run(
                    "CREATE TABLE t (k VARCHAR PRIMARY KEY, v DOUBLE); INSERT INTO t SELECT 'k' || range, range / 7 FROM range(1500)");
            db.run("CREATE TABLE u AS SELECT [range] l FROM range(500); CREATE VIEW w AS FROM u");
            closedState = db.digest();
            db.detach();
            closed = disk.files();
        }
        states = new ArrayList<>();
        crashed = withCommits(closed, states);
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void seededDamage() {
        damage(new Random(1), 200);
    }

    @Test
    @Tag("slow")
    void muchSeededDamage() {
        damage(new Random(Long.getLong("basalt.damage.seed", 2)), Integer.getInteger("basalt.damage.cases", 1500));
    }

    @Test
    void aLogThatHasLostItsEndIsRefused() {
        for (int size = 0; size < end(crashed.get(LOG)); size += 211) {
            requireRefused(with(crashed, LOG, Arrays.copyOf(crashed.get(LOG), size)), LOG);
        }
    }

    /** After a loss of power, the file may not say how far the log goes. */
    @Test
    void withoutTheNoteOfItsEndOnlyTheLastFrameCanGoUnnoticed() {
        byte[] file = crashed.get(DATABASE).clone();
        Arrays.fill(file, WRITER_PAGE, WRITER_PAGE + PAGE, (byte) 0);
        int refused = 0;
        for (int at = 0; at < end(crashed.get(LOG)); at += 97) {
            byte[] log = crashed.get(LOG).clone();
            log[at] ^= 4;
            refused += isRefused(
                            Map.of(DATABASE, file, LOG, log),
                            states.subList(states.size() - 2, states.size()),
                            at % 2 == 0)
                    ? 1
                    : 0;
        }
        assertThat(refused).isGreaterThan(20);
    }

    @Test
    void aLogThatIsMissingOrAnothersIsRefused() {
        requireRefused(Map.of(DATABASE, crashed.get(DATABASE)), LOG, "missing");
        requireRefused(with(crashed, LOG, withCommits(closed, new ArrayList<>()).get(LOG)), LOG, "another's");
        try (SimulatedDisk disk = new SimulatedDisk()) {
            db.open(disk.database()).run("CREATE TABLE other (a INTEGER)");
            byte[] log = disk.files().get(LOG);
            db.detach();
            requireRefused(with(crashed, LOG, log), LOG, "another's");
            assertThat(isRefused(with(closed, LOG, log), List.of(closedState), false))
                    .isFalse();
        }
    }

    @Test
    void aFileThatHasLostAllButItsLogIsNotMadeAnew() {
        requireRefused(with(crashed, DATABASE, new byte[0]), DATABASE);
    }

    @Test
    void aRecoveryThatHasEvictedBlocksStillLeavesARefusedFileAsItWas() {
        Map<String, byte[]> files;
        try (SimulatedDisk disk = new SimulatedDisk()) {
            db.open(disk.database()).run("CREATE TABLE t (a BIGINT, b BIGINT)");
            for (int round = 0; round < 30; round++) {
                db.run("INSERT INTO t SELECT hash(range) >> 1, hash(range, 1) >> 1 FROM range(10000)");
            }
            files = disk.files();
            db.detach();
        }
        byte[] log = files.get(LOG);
        log[end(log) - 1000] ^= 1;
        db.run("SET memory_limit = '3MB'");
        AtomicInteger writes = new AtomicInteger();
        try (SimulatedDisk disk = new SimulatedDisk(with(files, LOG, log.clone()))) {
            disk.observe((call, file) -> writes.addAndGet(call == SimulatedDisk.Call.WRITE ? 1 : 0));
            assertThatThrownBy(() -> db.open(disk.database())).hasMessageContainingAll(LOG, "damaged");
            assertThat(writes).hasPositiveValue();
            requireSame(disk, files);
        }
    }

    @Test
    void otherFilesAreRefusedByName() {
        Map.of(
                        "\1\2\3\4\5\6\7\10DUCK@\0\0\0" + "\0".repeat(12272),
                        "is a DuckDB database",
                        "SQLite format 3\0" + "\0".repeat(4080),
                        "is a SQLite database",
                        "PAR1....PAR1",
                        "is a Parquet file",
                        "a,b\n1,2\n",
                        "is not a Basalt database",
                        "\0".repeat(100_000),
                        "is not a Basalt database")
                .forEach((text, message) ->
                        requireRefused(Map.of(DATABASE, text.getBytes(ISO_8859_1)), DATABASE, message));
    }

    @Test
    void aNewerVersionOrFeatureIsRefused() {
        byte[] newer = closed.get(DATABASE).clone();
        newer[12] = 2;
        seal(newer, 0, 24);
        requireRefused(Map.of(DATABASE, newer), DATABASE, "format version 2, so it is from a newer Basalt.");
        requireRefused(withFeature(8), DATABASE, "features of a newer Basalt");
        try (SimulatedDisk disk = new SimulatedDisk(withFeature(16))) {
            assertThatThrownBy(() -> db.open(disk.database())).hasMessageContaining("only read-only");
            assertThat(db.openReadOnly(disk.database()).digest()).isEqualTo(closedState);
            requireSame(disk, withFeature(16));
        }
    }

    @Test
    void aFileThatIsOnlyReadStaysAsItWas() {
        try (SimulatedDisk disk = new SimulatedDisk(closed)) {
            assertThat(db.open(disk.database()).digest()).isEqualTo(closedState);
            db.detach();
            requireSame(disk, closed);
        }
    }

    private void damage(Random random, int cases) {
        int refused = 0;
        for (int each = 0; each < cases; each++) {
            boolean hasLog = random.nextBoolean();
            Map<String, byte[]> files = hasLog ? crashed : closed;
            String name = hasLog && random.nextBoolean() ? LOG : DATABASE;
            Map<String, byte[]> damaged = with(files, name, damaged(files.get(name), random));
            refused +=
                    isRefused(damaged, List.of(hasLog ? states.getLast() : closedState), random.nextBoolean()) ? 1 : 0;
        }
        assertThat(refused).isBetween(cases / 4, cases - cases / 20);
    }

    private static byte[] damaged(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        int at = random.nextInt(4) == 0
                ? PAGE * random.nextInt(end(bytes) / PAGE) + random.nextInt(90)
                : random.nextInt(end(bytes));
        int size = random.nextBoolean() ? PAGE : 512;
        int page = Math.min(at / size, bytes.length / size - 1) * size;
        int other = random.nextInt(bytes.length / size) * size;
        switch (random.nextInt(5)) {
            case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 1 -> Arrays.fill(bytes, at, Math.min(at + 8, bytes.length), (byte) 0x7F);
            case 2 -> Arrays.fill(bytes, page, page + size, (byte) 0);
            case 3 -> {
                System.arraycopy(whole, page, bytes, other, size);
                System.arraycopy(whole, other, bytes, page, size);
            }
            default -> {
                return Arrays.copyOf(bytes, at + 1);
            }
        }
        return bytes;
    }

    private boolean isRefused(Map<String, byte[]> files, List<List<String>> allowed, boolean readOnly) {
        try (SimulatedDisk disk = new SimulatedDisk(files)) {
            boolean hasOpened = false;
            try {
                FileSession opened = readOnly ? db.openReadOnly(disk.database()) : db.open(disk.database());
                hasOpened = true;
                assertThat(opened.digest()).isIn(allowed);
                if (!readOnly) {
                    opened.checkIndexes();
                }
                return false;
            } catch (BasaltException error) {
                assertThat(error.code())
                        .as("%s", error)
                        .isIn(ErrorCode.CORRUPT_FILE, ErrorCode.INVALID_INPUT, ErrorCode.UNSUPPORTED);
                assertThat(error).hasMessageContaining(disk.database().toString());
                db.detach();
                // A writer mends a copy of the header when it opens the file, before it comes upon a damaged table.
                if (!hasOpened
                        || (files.size() == 1
                                && Arrays.equals(
                                        files.get(DATABASE), PAGE, 3 * PAGE, closed.get(DATABASE), PAGE, 3 * PAGE))) {
                    requireSame(disk, files);
                }
                return true;
            } finally {
                db.detach();
                assertThat(disk.openFiles()).isZero();
            }
        }
    }

    private void requireRefused(Map<String, byte[]> files, String... message) {
        try (SimulatedDisk disk = new SimulatedDisk(files)) {
            assertThatThrownBy(() -> db.open(disk.database())).hasMessageContainingAll(message);
            assertThatThrownBy(() -> db.openReadOnly(disk.database())).hasMessageContainingAll(message);
            requireSame(disk, files);
            assertThat(disk.openFiles()).isZero();
        }
    }

    private static void requireSame(SimulatedDisk disk, Map<String, byte[]> files) {
        assertThat(disk.files()).containsOnlyKeys(files.keySet());
        disk.files()
                .forEach((name, bytes) -> assertThat(Arrays.mismatch(bytes, files.get(name)))
                        .as("where %s differs", name)
                        .isEqualTo(-1));
    }

    private static Map<String, byte[]> withCommits(Map<String, byte[]> files, List<List<String>> states) {
        try (SimulatedDisk disk = new SimulatedDisk(files);
                FileSession db = new FileSession().open(disk.database())) {
            for (int round = 0; round < 12; round++) {
                db.run(
                        "BEGIN; INSERT INTO t SELECT 'n%d.' || range, range FROM range(40); DELETE FROM u WHERE l = [%d]; COMMIT"
                                .formatted(round, round));
                states.add(db.digest());
            }
            return disk.files();
        }
    }

    private static Map<String, byte[]> withFeature(int field) {
        byte[] file = closed.get(DATABASE).clone();
        for (int header : new int[] {PAGE, 2 * PAGE}) {
            file[header + field] = 1;
            seal(file, header, 252);
        }
        return Map.of(DATABASE, file);
    }

    private static void seal(byte[] file, int from, int length) {
        LittleEndian.putInt(file, from + length, BlockAddress.checksum(file, from, length));
    }

    private static Map<String, byte[]> with(Map<String, byte[]> files, String name, byte[] bytes) {
        Map<String, byte[]> changed = new HashMap<>(files);
        changed.put(name, bytes);
        return changed;
    }

    /** Where the zeros at its end start. */
    private static int end(byte[] bytes) {
        int end = bytes.length;
        while (bytes[end - 1] == 0) {
            end--;
        }
        return end;
    }
}
