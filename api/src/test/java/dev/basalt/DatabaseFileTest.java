package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.disk.DatabasePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Opening, sharing and closing a database file, for writing and read-only. */
class DatabaseFileTest {
    @TempDir
    Path folder;

    private Path file;

    record Point(int x) {}

    @BeforeEach
    void nameTheFile() throws IOException {
        file = folder.toRealPath().resolve("shop.db");
    }

    @AfterEach
    void leavesNothingOpen() {
        assertThat(DatabasePaths.isInUseHere(file)).isFalse();
        assertThat(DatabasePaths.logsOf(file)).noneMatch(Files::exists);
    }

    @Test
    void sharesOneDatabaseUnderEverySpellingUntilTheLastConnectionCloses() throws IOException {
        Path dangling = Files.createSymbolicLink(folder.resolve("link.db"), Path.of("shop.db"));
        Basalt first = Basalt.open(dangling);
        first.execute("CREATE TABLE t (i INTEGER); ATTACH ':memory:' AS shared");
        Path hard = Files.createLink(folder.resolve("hard.db"), file);
        Files.createDirectory(folder.resolve("sub"));
        try (Basalt last = Basalt.open(file)) {
            for (Path spelling : List.of(
                    hard,
                    folder.resolve("sub/../shop.db"),
                    Path.of("").toAbsolutePath().relativize(file))) {
                try (Basalt other = Basalt.open("file:" + spelling)) {
                    other.execute("INSERT INTO t VALUES (1); USE shared");
                }
            }
            first.close();
            first.close();
            last.execute("INSERT INTO t VALUES (1)");
            assertThat(DatabasePaths.logsOf(file)).anyMatch(Files::exists);
        }
        try (Basalt again = Basalt.open(file)) {
            assertThat(count(again, "t")).isEqualTo(4);
            assertThat(again.query("SHOW DATABASES").list(String.class)).containsExactly("shop");
        }
    }

    @Test
    void opensWhileAnotherThreadCloses() throws Exception {
        try (Basalt db = Basalt.open(file)) {
            db.execute("CREATE TABLE t (i INTEGER)");
        }
        Callable<Long> visits = () -> {
            for (int visit = 0; visit < 15; visit++) {
                try (Basalt db = Basalt.open(file)) {
                    db.execute("INSERT INTO t VALUES (1)");
                }
                Thread.sleep(visit % 4 * 5L);
            }
            return 0L;
        };
        try (ExecutorService threads = Executors.newFixedThreadPool(3)) {
            for (Future<Long> thread : threads.invokeAll(Collections.nCopies(3, visits))) {
                thread.get();
            }
        }
        try (Basalt db = Basalt.open(file)) {
            assertThat(count(db, "t")).isEqualTo(45);
        }
    }

    @Test
    void closesOnAnInterruptedThread() {
        Basalt db = Basalt.open(file);
        db.execute("CREATE TABLE t AS FROM range(3)");
        Thread.currentThread().interrupt();
        db.close();
        assertThat(Thread.interrupted()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "my.data.db, my",
        "temp.db, temp_db",
        "Main, Main_db",
        ".hidden.db, hidden",
        "memory.db, memory",
        "a b-c, a b-c"
    })
    void namesTheCatalogAfterTheFile(String name, String catalog) {
        try (Basalt db = Basalt.open(folder.resolve(name))) {
            db.execute("CREATE SCHEMA s; CREATE TABLE t (i INTEGER); USE s; RESET search_path");
            assertThat(db.query("SELECT current_database()").single(String.class))
                    .isEqualTo(catalog);
            assertThat(count(db, '"' + catalog + "\".main.t")).isZero();
            assertThatThrownBy(() -> db.execute("SELECT i FROM t, t AS u")).hasMessageContaining("\"t.i\" or \"u.i\"");
        }
    }

    @Test
    void refusesWhatCannotBeOpenedAndMakesNoFile() throws IOException {
        assertThatThrownBy(() -> Basalt.open(folder)).hasMessageContaining("it is a folder");
        assertThatThrownBy(() -> Basalt.open("file:~")).hasMessageContaining("it is a folder");
        assertThatThrownBy(() -> Basalt.open(folder.resolve("no/a.db"))).hasMessageContaining("folder does not exist");
        assertThatThrownBy(() -> Basalt.open("file:")).hasMessageContaining("needs a path");
        assertThatThrownBy(this::openReadOnly).hasMessageContaining("no such file");
        assertThatThrownBy(() -> Basalt.open("file:" + file, Map.of("thread", "1")))
                .hasMessageContaining("\"threads\"");
        assertThatThrownBy(() -> Basalt.open("file:" + file, Map.of("access_mode", "r")))
                .hasMessageContaining("read_only");
        assertThatThrownBy(() ->
                        Basalt.open("file:" + file, Map.of("access_mode", "read_write", "duckdb.read_only", "true")))
                .hasMessageContaining("contradict");
        assertThatThrownBy(() -> Basalt.open("", Map.of("access_mode", "read_only")))
                .hasMessageContaining("only a database file");
        assertThat(folder).isEmptyDirectory();
        Files.writeString(file, "a,b\n1,2\n");
        assertThatThrownBy(() -> Basalt.open(file)).hasMessageContaining("not a Basalt database");
        assertThat(file).hasContent("a,b\n1,2\n");
        Files.delete(file);
        Basalt.open(file).close();
        assertThatThrownBy(() -> Basalt.open("file:" + file + ".wal")).hasMessageContaining("log of the file");
    }

    @Test
    void recoversUnderTheMemoryLimitThatItIsOpenedWith() throws IOException {
        Path crashed = folder.resolve("crashed.db");
        try (Basalt db = Basalt.open(file)) {
            // Small commits start no checkpoint, which would change the files while they are copied.
            db.execute("CREATE TABLE t (s VARCHAR)");
            db.execute("INSERT INTO t VALUES (md5('0'))");
            db.execute("INSERT INTO t SELECT md5(range::VARCHAR) FROM range(2000)");
            // No other process comes for the locks that copying drops.
            for (String suffix : List.of("", ".wal", ".wal2")) {
                if (Files.exists(Path.of(file + suffix))) {
                    Files.copy(Path.of(file + suffix), Path.of(crashed + suffix));
                }
            }
        }
        assertThatThrownBy(() -> Basalt.open("file:" + crashed, Map.of("MEMORY_LIMIT", "1KB", "temp_directory", "")))
                .hasMessageContainingAll("cannot open the database file", "memory_limit");
        try (Basalt db = Basalt.open("file:" + crashed, Map.of("memory_limit", "32MB"))) {
            assertThat(count(db, "t")).isEqualTo(2001);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsWhileAConnectionWrites(boolean readerFirst) {
        try (Basalt db = Basalt.open(file)) {
            db.execute("CREATE TABLE t (i INTEGER)");
        }
        try (Basalt first = readerFirst ? openReadOnly() : Basalt.open(file);
                Basalt second = readerFirst ? Basalt.open(file) : openReadOnly()) {
            Basalt reader = readerFirst ? first : second;
            Basalt writer = readerFirst ? second : first;
            writer.execute("INSERT INTO t VALUES (1)");
            reader.execute("BEGIN");
            assertThat(count(reader, "t")).isEqualTo(1);
            writer.execute("INSERT INTO t VALUES (2); CHECKPOINT");
            assertThat(count(reader, "t")).isEqualTo(1);
            reader.execute("COMMIT");
            writer.close();
            assertThat(count(reader, "t")).isEqualTo(2);
            try (Basalt next = Basalt.open(file)) {
                next.execute("INSERT INTO t VALUES (3)");
                assertThat(count(reader, "t")).isEqualTo(3);
            }
        }
    }

    @Test
    void changesNothingInAReadOnlyDatabase() throws IOException {
        try (Basalt db = Basalt.open(file)) {
            db.execute("CREATE TABLE t AS SELECT 1 AS i; CREATE SEQUENCE s");
            db.execute("EXPORT DATABASE '" + folder.resolve("out") + "'");
        }
        byte[] before = Files.readAllBytes(file);
        try (Basalt db = openReadOnly()) {
            db.execute("ATTACH ':memory:' AS m; COPY FROM DATABASE shop TO m; CHECKPOINT; VACUUM");
            for (String change : List.of(
                    "INSERT INTO t VALUES (1)",
                    "DELETE FROM t WHERE false",
                    "UPDATE t SET i = 2",
                    "DROP TABLE t",
                    "ALTER TABLE t ADD j INTEGER",
                    "CREATE INDEX x ON t (i)",
                    "CREATE SCHEMA x",
                    "CREATE MACRO x() AS 1",
                    "COMMENT ON TABLE t IS 'x'",
                    "SELECT nextval('s')",
                    "SET VARIABLE v = nextval('s')",
                    "CREATE TEMP TABLE x AS SELECT nextval('s')",
                    "COPY FROM DATABASE m TO shop (DATA)",
                    "IMPORT DATABASE '" + folder.resolve("out") + "'")) {
                assertThatThrownBy(() -> db.execute(change), change)
                        .hasMessageContaining("database \"shop\" is open read-only");
            }
            assertThatThrownBy(() -> db.appender("t")).hasMessageContaining("\"shop\" is open read-only");
            assertThatThrownBy(() -> db.execute("SET access_mode = 'read_write'"))
                    .hasMessageContaining("when a database is opened");
            db.register("points", Point.class, List.of(new Point(1), new Point(2)));
            db.execute("CREATE TEMP TABLE u AS FROM t, points");
            assertThat(db.execute("COPY u TO '" + folder.resolve("u.csv") + "'"))
                    .isEqualTo(2);
            assertThat(db.query("SELECT current_setting('access_mode')").single(String.class))
                    .isEqualTo("read_only");
            String other = "ATTACH '" + folder.resolve("other.db") + "'";
            assertThatThrownBy(() -> db.execute(other)).hasMessageContaining("no such file");
            db.execute(other + " (READ_WRITE); COPY FROM DATABASE shop TO other");
        }
        assertThat(file).hasBinaryContent(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rw-rw-r--"})
    void givesTheLogThePermissionsOfTheFile(String permissions) throws IOException {
        Basalt.open(file).close();
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
        try (Basalt db = Basalt.open(file)) {
            db.execute("CREATE TABLE t (s VARCHAR); INSERT INTO t VALUES ('secret')");
            assertThat(Stream.of(".wal", ".wal2")
                            .map(end -> Path.of(file + end))
                            .filter(Files::exists))
                    .isNotEmpty()
                    .allSatisfy(log -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(log)))
                            .isEqualTo(permissions));
        }
    }

    @Test
    void takesAShortStatementForADeepDefinitionOnASmallStack() throws Exception {
        try (Basalt db = Basalt.open(file)) {
            db.execute("CREATE TABLE t (i INTEGER, deep INTEGER AS (i" + " + 1".repeat(480) + "))");
        }
        FutureTask<Integer> inserted = new FutureTask<>(() -> {
            try (Basalt db = Basalt.open(file)) {
                db.execute("INSERT INTO t VALUES (1)");
                db.execute("CHECKPOINT");
                db.execute("COMMENT ON TABLE t IS 'deep'");
                return db.query("SELECT deep FROM t").single(Integer.class);
            }
        });
        Thread.ofPlatform().stackSize(256 << 10).start(inserted);
        assertThat(inserted.get()).isEqualTo(481);
    }

    @Test
    void holdsMoreSmallTablesThanTheirRowsHaveMemory() {
        try (Basalt db = Basalt.open(file)) {
            db.execute("SET memory_limit = '16MB'");
            for (int table = 0; table < 700; table++) {
                db.execute("CREATE TABLE t%d (s VARCHAR); INSERT INTO t%<d SELECT md5(range::VARCHAR) FROM range(600)"
                        .formatted(table));
            }
            assertThat(db.query("SELECT count(DISTINCT s) FROM (FROM t0 UNION ALL FROM t699)")
                            .single(Long.class))
                    .isEqualTo(600);
        }
    }

    @Test
    void loadsRowsThatShareALongStringInAParquetFile() {
        Path parquet = file.resolveSibling("shared.parquet");
        try (Basalt db = Basalt.open(file)) {
            db.execute("COPY (SELECT range AS i, repeat('x', 100000) AS s FROM range(1000)) TO '" + parquet + "'");
            db.execute("SET memory_limit = '64MB'; CREATE TABLE t AS FROM '" + parquet + "'");
            assertThat(db.query("SELECT sum(len(s))::BIGINT FROM t").single(Long.class))
                    .isEqualTo(100_000_000);
        }
    }

    @Test
    void storesNoRegisteredTable() {
        try (Basalt db = Basalt.open(file)) {
            db.execute("CREATE TABLE t (i INTEGER)");
            db.register("points", Point.class, List.of(new Point(1)));
            assertThat(count(db, "points")).isEqualTo(1);
            assertThatThrownBy(() -> db.register("t", Point.class, List.of())).isInstanceOf(QueryException.class);
        }
        try (Basalt db = Basalt.open(file)) {
            assertThat(db.query("SHOW TABLES").list(String.class)).containsExactly("t");
        }
    }

    @Test
    void tellsJdbcClientsHowItIsOpen() throws SQLException {
        String url = "jdbc:basalt:file:" + file;
        Properties flag = new Properties();
        flag.put("duckdb.read_only", true);
        try (Connection writer = DriverManager.getConnection(url);
                Connection byProperty = DriverManager.getConnection(url, flag);
                Connection byUrl = DriverManager.getConnection(url + ";access_mode=READ_ONLY;threads=1");
                Connection inMemory = DriverManager.getConnection("jdbc:basalt:")) {
            DatabaseMetaData metaData = writer.getMetaData();
            assertThat(metaData.getURL()).isEqualTo(url);
            assertThat(metaData.usesLocalFiles()).isTrue();
            assertThat(metaData.isReadOnly()).isFalse();
            assertThat(writer.getCatalog()).isEqualTo("shop");
            assertThat(inMemory.getMetaData().usesLocalFiles()).isFalse();
            for (Connection reader : List.of(byProperty, byUrl)) {
                reader.setReadOnly(false);
                assertThat(reader.isReadOnly()).isTrue();
                assertThat(reader.getMetaData().isReadOnly()).isTrue();
                assertThatThrownBy(() -> reader.createStatement().execute("CREATE TABLE t (i INTEGER)"))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(e.getSQLState()).isEqualTo("25006"));
            }
        }
    }

    @Test
    void keepsTheOpenedFileAttached() {
        try (Basalt db = Basalt.open(file)) {
            db.execute("ATTACH ':memory:'; USE memory");
            for (String sql : List.of("DETACH shop", "ATTACH OR REPLACE ':memory:' AS shop")) {
                assertThatThrownBy(() -> db.execute(sql)).hasMessageContaining("stays attached");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CHECKPOINT",
                "FORCE CHECKPOINT shop",
                "CALL checkpoint()",
                "CALL force_checkpoint('shop')",
                "VACUUM",
                "VACUUM FULL ANALYZE t"
            })
    void givesSpaceBack(String statement) throws IOException {
        try (Basalt db = Basalt.open(file)) {
            db.execute("CREATE TABLE t AS SELECT hash(range) AS h, range AS i FROM range(200000)");
            long full = Files.size(file);
            assertThat(db.query("SELECT total_blocks FROM pragma_database_size()")
                            .single(Long.class))
                    .isEqualTo(Math.ceilDiv(full, 256 << 10));
            db.execute("DELETE FROM t WHERE i % 100 > 0");
            db.execute(statement);
            assertThat(Files.size(file)).isLessThan(full / 4);
            assertThat(DatabasePaths.logsOf(file)).noneMatch(Files::exists);
            assertThat(count(db, "t")).isEqualTo(2000);
        }
    }

    @Test
    void givesBackTheSpaceThatAReaderHeldAtTheClose() throws IOException {
        try (Basalt db = Basalt.open(file);
                Basalt reader = openReadOnly()) {
            db.execute(
                    "CREATE TABLE t AS SELECT hash(range) FROM range(200000); CREATE TABLE u AS FROM range(9); CHECKPOINT");
            reader.execute("BEGIN; FROM u");
            db.execute("DROP TABLE t");
            db.close();
        }
        assertThat(Files.size(file)).isGreaterThan(1 << 20);
        try (Basalt db = Basalt.open(file)) {
            db.execute("VACUUM");
            assertThat(Files.size(file)).isLessThan(1 << 18);
        }
    }

    private Basalt openReadOnly() {
        return Basalt.open("file:" + file, Map.of("access_mode", "read_only"));
    }

    private static Long count(Basalt db, String table) {
        return db.query("SELECT count(*) FROM " + table).single(Long.class);
    }
}
