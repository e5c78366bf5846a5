package dev.basalt.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries on the codes and the lengths of stored strings give what they give on the strings, whatever has happened to the table. */
class ColumnDictionaryTest {
    private static final String ROWS = """
            SELECT i, CASE WHEN i %% 11 = 0 THEN NULL WHEN i %% 13 = 0 THEN '' ELSE repeat('größe ', n %% 4) || n END AS s, (n %% 9000)::VARCHAR::BLOB AS b
            FROM (SELECT i, (hash(i) %% (20 + i // 15))::BIGINT AS n FROM range(%d, %d) r(i))""";

    private static final String GROUPING = "SELECT s, count(*), sum(i) FROM t GROUP BY s";

    private static final List<String> QUERIES = List.of(
            GROUPING,
            "SELECT s AS x, s AS y, count(*) AS n FROM t WHERE s <> '' GROUP BY s ORDER BY n DESC, min(i) LIMIT 20 OFFSET 3",
            "SELECT b, s, i % 2, max(s), sum(strlen(s)) FROM t GROUP BY ALL HAVING count(*) > 2 AND s LIKE '%7'",
            "SELECT i % 5, count(DISTINCT s) FILTER (i % 3 = 0), count(DISTINCT b), count(s) FROM t GROUP BY 1",
            "SELECT s, sum(n) FROM (SELECT s, i % 3, count(*) AS n FROM t GROUP BY ALL) GROUP BY s",
            "SELECT s, count(*) FROM range(500000) r(j) LEFT JOIN t ON i = 2 * j GROUP BY s",
            "SELECT strlen(s), octet_length(b), s = '', count(*) FROM t GROUP BY ALL",
            "SELECT i FROM t WHERE s = '' OR strlen(s) > 25");

    private static final Path FIXTURE = Path.of("src/test/resources/storage/version1/dictionary.db");

    private final FileSession db = new FileSession();
    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("a.db");
        db.run("SET threads = 2");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void theCodesLastThroughChangesAndRestarts() {
        create(db.open(file));
        for (String step : List.of(
                FileSession.REOPEN,
                "INSERT INTO t VALUES (-1, 'a string that is new', 'x'), (-2, '3', '3'), (-3, NULL, NULL), (-4, 'a string that is new', '')",
                "UPDATE t SET s = CASE i % 3 WHEN 0 THEN 'changed ' || i % 7 WHEN 1 THEN '5' END WHERE i % 500 = 0; DELETE FROM t WHERE i % 17 = 0",
                "INSERT INTO t " + ROWS.formatted(400_000, 420_000),
                FileSession.REOPEN,
                "INSERT INTO t " + ROWS.formatted(420_000, 600_000) + "; CHECKPOINT",
                "ALTER TABLE t ADD COLUMN c INTEGER; UPDATE t SET s = upper(s) WHERE i < 100000; CHECKPOINT",
                FileSession.REOPEN)) {
            db.step(step);
            assertThat(plan(GROUPING)).as(step).contains("s.code");
            compare();
        }
    }

    @Test
    void aTableThatHasLostItsFirstRowGroupGroupsByStringsUntilEnoughRowsAreNew() {
        create(db.openInMemory());
        db.run("DELETE FROM t WHERE i < 130000; CHECKPOINT");
        assertThat(plan(GROUPING)).doesNotContain("s.code");
        compare();
        db.run("INSERT INTO t " + ROWS.formatted(400_000, 500_000) + "; CHECKPOINT");
        assertThat(plan(GROUPING)).contains("s.code");
        compare();
    }

    @Test
    void aTransactionThatBeganBeforeTheColumnWasCodedAgainCommitsRightRows() {
        create(db.open(file));
        Session early = db.connect();
        FileSession.run(early, "BEGIN; UPDATE t SET s = 'early' WHERE i BETWEEN 250000 AND 290000");
        List<String> seen = FileSession.run(early, digestOf(GROUPING));
        db.run("UPDATE t SET s = reverse(s) WHERE i < 100000; CHECKPOINT");
        assertThat(FileSession.run(early, digestOf(GROUPING))).isEqualTo(seen);
        FileSession.run(early, "COMMIT");
        compare();
        db.step(FileSession.CHECKPOINT);
        assertThat(plan(GROUPING)).contains("s.code");
        compare();
    }

    @Test
    void aColumnIsCodedInRoundsWhereMemoryIsShort() {
        db.run("SET memory_limit = '24MB'");
        create(db.open(file));
        db.run("SET memory_limit = '1GB'");
        assertThat(plan(GROUPING)).contains("s.code");
        compare();
    }

    @Test
    void theStringsOfOnlyTheFirstGroupsAreFetched() {
        create(db.openInMemory());
        String plan = plan("SELECT s, count(*) AS n FROM t WHERE s <> '' GROUP BY s ORDER BY n DESC LIMIT 3");
        assertThat(plan).containsSubsequence("lookup", "Top 3", "by s.code", "where s.length <> 0");
    }

    /** ALTER gives all row groups the same segment of NULLs, which stays where few rows are assigned. */
    @Test
    void rowGroupsMayShareASegment() {
        db.open(file)
                .run(
                        "CREATE TABLE t AS FROM range(400000) r(i); ALTER TABLE t ADD COLUMN s VARCHAR; ALTER TABLE t ADD COLUMN b BLOB");
        db.run("INSERT INTO t " + ROWS.formatted(0, 400_000) + "; CHECKPOINT");
        for (String step : List.of(FileSession.CHECKPOINT, FileSession.REOPEN)) {
            db.step(step);
            assertThat(plan(GROUPING)).contains("s.code");
            compare();
        }
    }

    @Test
    void aQueryTakesOnlyAsManyCodedColumnsAsStayInMemory() {
        db.open(file)
                .run(
                        "CREATE TABLE t AS SELECT md5(n) AS a, md5(n || 'b') AS b, md5(n || 'c') AS c FROM (SELECT (hash(i) % 100000)::VARCHAR AS n FROM range(250000) r(i)); CHECKPOINT");
        db.run("SET memory_limit = '32MB'; SET threads = 1");
        assertThat(plan("SELECT DISTINCT a, b, c FROM t")).contains("a.code").doesNotContain("c.code");
    }

    @Test
    void aTableMayBeDroppedOrAlteredWhileItIsBeingCoded() {
        db.openInMemory();
        for (String change : List.of("DROP TABLE t", "ALTER TABLE t RENAME TO u; DROP TABLE u")) {
            db.run("CREATE TABLE t AS " + ROWS.formatted(0, 0) + "; INSERT INTO t " + ROWS.formatted(0, 400_000) + "; "
                    + change + "; CHECKPOINT");
            assertThat(db.memory().buffers().bytes()).isZero();
        }
        db.run("CREATE TABLE t AS " + ROWS.formatted(0, 0) + "; INSERT INTO t " + ROWS.formatted(0, 400_000)
                + "; ALTER TABLE t ADD COLUMN c INTEGER; CHECKPOINT");
        assertThat(plan(GROUPING)).contains("s.code");
        compare();
    }

    @Test
    void aCrashWhileAColumnIsCodedLosesNothing() {
        List<SimulatedDisk.Image> images = new CopyOnWriteArrayList<>();
        List<String> expected;
        try (SimulatedDisk disk = new SimulatedDisk()) {
            db.open(disk.database())
                    .run("CREATE TABLE t AS SELECT i, 'name ' || i // 25 % 9000 AS s FROM range(250000) r(i)");
            disk.observe((call, name) -> {
                if (call == SimulatedDisk.Call.SYNC) {
                    images.add(disk.image());
                }
            });
            db.run("CHECKPOINT");
            assertThat(plan(GROUPING)).contains("s.code");
            expected = db.run(digestOf(GROUPING));
            db.run("INSERT INTO t VALUES (1, 'new'); DELETE FROM t WHERE s = 'new'");
            db.detach();
        }
        assertThat(images).hasSizeGreaterThan(3);
        Random random = new Random(1);
        for (SimulatedDisk.Image image : images) {
            try (SimulatedDisk crashed = image.after(SimulatedDisk.Crash.TEAR, random)) {
                db.open(crashed.database()).run("DELETE FROM t WHERE s = 'new'");
                assertThat(db.run(digestOf(GROUPING))).isEqualTo(expected);
                db.run("CHECKPOINT");
                assertThat(plan(GROUPING)).contains("s.code");
                assertThat(db.run(digestOf(GROUPING))).isEqualTo(expected);
                db.detach();
            }
        }
    }

    /** The file was written when the format was fixed. A new row must find the code that its string has there. */
    @Test
    void aDictionaryOfVersionOneIsRead() throws IOException {
        if (Boolean.getBoolean("basalt.test.update")) {
            db.open(file).run("CREATE TABLE t AS SELECT i, 'name ' || i // 25 % 9000 AS s FROM range(250000) r(i)");
            db.detach();
            Files.copy(file, FIXTURE, StandardCopyOption.REPLACE_EXISTING);
        }
        Files.copy(FIXTURE, file, StandardCopyOption.REPLACE_EXISTING);
        db.open(file).run("INSERT INTO t SELECT 0, s FROM unnest(['name 8000', 'name 8000', 'name 7', 'new']) u(s)");
        String query = "SELECT s, count(*) AS n FROM t GROUP BY s HAVING n NOT IN (25, 50) ORDER BY n";
        assertThat(plan(query)).contains("s.code");
        assertThat(db.run(query)).containsExactly("new | 1", "name 8000 | 27", "name 7 | 51");
    }

    private static void create(FileSession db) {
        db.run("CREATE TABLE t AS " + ROWS.formatted(0, 400_000) + "; CHECKPOINT");
    }

    private void compare() {
        List<List<String>> answers =
                QUERIES.stream().map(sql -> db.run(digestOf(sql))).toList();
        db.run("SET disabled_optimizers = 'stored_strings'");
        assertThat(plan(GROUPING)).doesNotContain("s.code");
        assertThat(QUERIES.stream().map(sql -> db.run(digestOf(sql)))).containsExactlyElementsOf(answers);
        assertThat(answers).noneMatch(answer -> answer.getFirst().startsWith("0"));
        db.run("RESET disabled_optimizers");
    }

    private static String digestOf(String sql) {
        return "SELECT count(*), sum(hash(q)) FROM (" + sql + ") q";
    }

    private String plan(String sql) {
        return String.join("\n", db.run("EXPLAIN ANALYZE " + sql));
    }
}
