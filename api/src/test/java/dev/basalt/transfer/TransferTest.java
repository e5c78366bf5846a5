package dev.basalt.transfer;

import static dev.basalt.transfer.Databases.basalt;
import static dev.basalt.transfer.Databases.quoted;
import static dev.basalt.transfer.Databases.rows;
import static dev.basalt.transfer.Databases.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import dev.basalt.engine.error.DiskFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What EXPORT, IMPORT and COPY FROM DATABASE promise beyond the round trip: one moment, all or nothing, and their guards. */
class TransferTest {
    private static final String TABLES = "SELECT table_name FROM information_schema.tables ORDER BY 1";

    private final String name = UUID.randomUUID().toString();

    @TempDir
    Path scratch;

    private Path folder;
    private Connection source;
    private Connection target;

    @BeforeEach
    void open() throws SQLException {
        folder = scratch.resolve("export[1]");
        source = basalt(name);
        target = basalt();
    }

    @AfterEach
    void close() throws SQLException {
        DiskFaults.inject(() -> {});
        source.close();
        target.close();
    }

    @Test
    void cyclesOfKeysAndNamesThatAreGoneSurvive() throws SQLException {
        run(source, """
                CREATE MACRO gone() AS 7;
                CREATE TABLE tree (id INTEGER PRIMARY KEY, up INTEGER REFERENCES tree, n INTEGER DEFAULT gone());
                INSERT INTO tree (id, up) SELECT i, (i + 1) % 10000 FROM range(10000) r(i);
                CREATE INDEX by_n ON tree (n);
                CREATE TABLE hen (id INTEGER PRIMARY KEY, egg INTEGER);
                CREATE TABLE egg (id INTEGER PRIMARY KEY, hen INTEGER REFERENCES hen);
                INSERT INTO hen VALUES (1, 2); INSERT INTO egg VALUES (2, 1);
                ALTER TABLE hen ADD FOREIGN KEY (egg) REFERENCES egg;
                CREATE VIEW v AS SELECT gone() AS n;
                COMMENT ON COLUMN v.n IS 'seven';
                DROP MACRO gone""");
        export();
        run(
                target,
                "PRAGMA import_database(" + quoted(folder)
                        + "); CREATE MACRO gone() AS 8; INSERT INTO tree (id) VALUES (-1)");
        assertThat(rows(target, "SELECT count(*), max(n), (FROM v) FROM tree, hen, egg"))
                .containsExactly("10001|8|8");
        for (String refused :
                List.of("UPDATE hen SET egg = 9", "UPDATE egg SET hen = 9", "DELETE FROM tree WHERE id = 1")) {
            assertThatThrownBy(() -> run(target, refused)).hasMessageContaining("FOREIGN KEY");
        }
    }

    @Test
    void aDeepDefinitionAndALongChainOfTablesSurvive() throws SQLException {
        run(source, "CREATE TABLE deep (a INTEGER, b AS (a" + " + 1".repeat(480) + "))");
        run(source, "CREATE TABLE t300 (a INTEGER PRIMARY KEY); INSERT INTO t300 VALUES (1)");
        for (int number = 299; number >= 0; number--) {
            run(
                    source,
                    "CREATE TABLE t%d (a INTEGER PRIMARY KEY REFERENCES t%d); INSERT INTO t%1$d VALUES (1)"
                            .formatted(number, number + 1));
        }
        export();
        load();
        assertThat(rows(target, "SELECT *, (SELECT count(b) FROM deep) FROM t0, t300"))
                .containsExactly("1|1|0");
    }

    @Test
    void importGoesToTheCurrentDatabaseWhateverHidesItsNames() throws SQLException {
        run(
                source,
                "ATTACH ':memory:' AS a; CREATE TABLE a.t AS SELECT 1 AS n; CREATE TABLE other (n INTEGER); CREATE TEMP TABLE t (n INTEGER)");
        run(source, "EXPORT DATABASE a TO " + quoted(folder));
        run(target, "ATTACH ':memory:' AS b; CREATE SCHEMA b.s; USE b.s; CREATE TEMP TABLE t (n INTEGER)");
        load();
        assertThat(rows(target, "SELECT (FROM b.main.t), (FROM temp.t)")).containsExactly("1|∅");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("schema.sql", "load.sql", "t.csv");
    }

    @Test
    void aBackupFileGoesOnWhereItsSourceWas() throws SQLException {
        String attach = "ATTACH " + quoted(scratch.resolve("backup.db")) + " AS b";
        run(source, """
        CREATE SEQUENCE ids; CREATE MACRO gone() AS 1;
        CREATE TABLE t (id INTEGER PRIMARY KEY DEFAULT nextval('ids'), up INTEGER REFERENCES t, n INTEGER DEFAULT gone());
        INSERT INTO t (up) VALUES (1);
        CREATE VIEW v AS SELECT gone();
        DROP MACRO gone""");
        run(source, attach + "; COPY FROM DATABASE memory TO b; DETACH b");
        run(target, attach + "; INSERT INTO b.t (up, n) VALUES (1, 2)");
        assertThat(rows(target, "FROM b.t")).containsExactly("1|1|1", "2|1|2");
    }

    record Point(int x) {}

    @Test
    void theApplicationsTablesAreLeftOut() throws SQLException {
        try (Basalt database = Basalt.open()) {
            database.register("points", Point.class, List.of(new Point(1)));
            database.execute("CREATE VIEW v AS FROM points");
            database.execute("EXPORT DATABASE " + quoted(folder));
            database.execute("ATTACH ':memory:' AS b");
            database.execute("COPY FROM DATABASE memory TO b");
            database.execute("CREATE TABLE b.points (x INTEGER)");
        }
        load();
        assertThat(rows(target, TABLES)).containsExactly("v");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void showsOneMomentWhileOthersWrite(boolean exports) throws Exception {
        run(
                source,
                "CREATE TABLE a AS SELECT 0 AS n; CREATE TABLE m AS FROM range(100000); CREATE TABLE z AS SELECT 0 AS n");
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            try (Connection other = basalt(name)) {
                while (!done.get()) {
                    run(other, "BEGIN; UPDATE a SET n = n + 1; UPDATE z SET n = n + 1; COMMIT");
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
        try {
            Set<String> moments = new HashSet<>();
            while (moments.size() < 5 && !writer.isDone()) {
                run(source, "ATTACH OR REPLACE ':memory:' AS b");
                run(
                        source,
                        exports
                                ? "EXPORT DATABASE memory TO %s; USE b; IMPORT DATABASE %1$s; USE memory"
                                        .formatted(quoted(folder))
                                : "COPY FROM DATABASE memory TO b");
                assertThat(rows(source, "FROM b.a")).isEqualTo(rows(source, "FROM b.z"));
                moments.addAll(rows(source, "FROM b.a"));
            }
        } finally {
            done.set(true);
            writer.get();
        }
    }

    @Test
    void aFailedImportLeavesNothing() throws Exception {
        run(source, "CREATE SCHEMA s; CREATE TABLE s.a AS SELECT 1 AS n; CREATE TABLE s.z AS SELECT 2 AS n");
        export();
        Files.writeString(folder.resolve("s_z.csv"), "n\nx\n");
        assertThatThrownBy(this::load).hasMessageContaining("load.sql, line 2").hasMessageContaining("s_z.csv");
        run(target, "CREATE SCHEMA s; BEGIN; CREATE TABLE own (n INTEGER); SAVEPOINT transfer");
        assertThatThrownBy(this::load).hasMessageContaining("s_z.csv");
        run(target, "ROLLBACK TO transfer");
        assertThat(rows(target, TABLES)).containsExactly("own");
        export();
        load();
        assertThat(rows(target, TABLES)).containsExactly("a", "own", "z");
        run(target, "ROLLBACK");
        assertThat(rows(target, TABLES)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailedExportLeavesTheFolderAsItWas(boolean exists) throws Exception {
        run(source, "CREATE TABLE a AS SELECT 1 AS n; CREATE TABLE z AS SELECT 1 AS n");
        if (exists) {
            export();
        }
        run(source, "UPDATE a SET n = 2; UPDATE z SET n = 2");
        for (int step = 1; ; step++) {
            AtomicInteger left = new AtomicInteger(step);
            DiskFaults.inject(() -> {
                if (left.decrementAndGet() == 0) {
                    throw new IOException("No space left on device");
                }
            });
            try {
                export();
                assertThat(step).isGreaterThan(8);
                break;
            } catch (SQLException e) {
                DiskFaults.inject(() -> {});
                assertThat(e.getMessage()).contains("No space left");
                if (exists) {
                    run(target, "BEGIN");
                    load();
                    assertThat(rows(target, "FROM a, z")).containsExactly("1|1");
                    run(target, "ROLLBACK");
                } else {
                    assertThat(scratch).isEmptyDirectory();
                }
            }
        }
        DiskFaults.inject(() -> {});
        load();
        assertThat(rows(target, "FROM a, z")).containsExactly("2|2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            schema.sql | DROP TABLE own
            schema.sql | COMMIT
            schema.sql | SET threads = 1
            schema.sql | ATTACH ':memory:' AS x
            schema.sql | SELECT 1
            schema.sql | SET VARIABLE v = nextval('own')
            schema.sql | CREATE OR REPLACE TABLE own (n INTEGER)
            schema.sql | CREATE TEMP VIEW v AS SELECT 1
            schema.sql | CREATE TABLE x AS FROM own
            schema.sql | CREATE TABLE temp.main.x (n INTEGER)
            schema.sql | CREATE TYPE e AS ENUM (SELECT 'a')
            schema.sql | CREATE SEQUENCE q START nextval('own')
            schema.sql | CREATE VIEW v AS SELECT $1
            schema.sql | CREATE INDEX i ON own (n)
            schema.sql | ALTER TABLE t DROP COLUMN n
            schema.sql | COMMENT ON TABLE own IS 'x'
            schema.sql | IMPORT DATABASE 'x'
            load.sql   | INSERT INTO t VALUES (1)
            load.sql   | COPY t TO 't.csv'
            load.sql   | COPY own FROM 't.csv'
            load.sql   | COPY t FROM '..'
            load.sql   | COPY t FROM '*.csv'
            load.sql   | COPY t FROM 't.csv' (store_rejects)
            load.sql   | COPY t FROM 't.csv' (skip nextval('own'))
            """)
    void importRunsOnlyWhatAnExportCanHold(String file, String statement) throws Exception {
        run(source, "CREATE TABLE t AS SELECT 1 AS n");
        export();
        Files.writeString(folder.resolve(file), statement, StandardOpenOption.APPEND);
        run(target, "CREATE TABLE own (n INTEGER); CREATE SEQUENCE own");
        assertThatThrownBy(this::load).hasMessageContaining(file + ", line 2: an export cannot hold");
        assertThat(rows(target, TABLES)).containsExactly("own");
    }

    @Test
    void importReadsNoFileOutsideItsFolder() throws Exception {
        run(source, "CREATE TABLE t AS SELECT 1 AS n");
        export();
        Files.writeString(scratch.resolve("t.csv"), "n\n2\n");
        Files.writeString(
                folder.resolve("load.sql"), "COPY t FROM '../t.csv' (HEADER); COPY t FROM 'C:\\old\\t.csv' (HEADER)");
        load();
        assertThat(rows(target, "FROM t")).containsExactly("1", "1");
    }

    @Test
    void confinementAndReadOnlyConnectionsCoverBoth() throws Exception {
        Path allowed = Files.createDirectory(scratch.resolve("allowed"));
        run(source, "CREATE TABLE t AS SELECT 1 AS n");
        export();
        target.setReadOnly(true);
        assertThatThrownBy(this::load).hasMessageContaining("read-only");
        assertThatThrownBy(() -> run(target, "EXPORT DATABASE " + quoted(allowed)))
                .hasMessageContaining("read-only");
        target.setReadOnly(false);
        for (Connection connection : List.of(source, target)) {
            run(connection, "SET allowed_directories = [" + quoted(allowed) + "]; SET enable_external_access = false");
        }
        assertThatThrownBy(this::export).hasMessageContaining("allowed_directories");
        assertThatThrownBy(this::load).hasMessageContaining("allowed_directories");
        Path outside = folder.resolve("t.csv");
        folder = allowed.resolve("x");
        export();
        Files.delete(folder.resolve("t.csv"));
        Files.createSymbolicLink(folder.resolve("t.csv"), outside);
        assertThatThrownBy(this::load).hasMessageContaining("allowed_directories");
        export();
        load();
        assertThat(rows(target, "FROM t")).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CREATE TABLE t AS SELECT 1 AS a, 2 AS b            | (PARTITION_BY a) | one file for each table
            CREATE TABLE t AS SELECT 1 AS a                    | (SPEED 1)        | is not an option
            CREATE TABLE t AS SELECT 1 AS a                    | (FORMAT xml)     | xml is not supported
            CREATE TABLE t AS SELECT INTERVAL '-1 day' AS a    | (FORMAT parquet) | cannot hold
            CREATE TABLE t AS SELECT ['a' COLLATE nocase] AS a | ``               | collation inside
            CREATE TABLE t AS FROM (SELECT 1) q('')            | ``               | without a name
            CREATE TABLE t (a AS (1))                          | ``               | only generated columns
            """)
    void exportRefusesWhatItCannotKeep(String table, String options, String message) throws SQLException {
        run(source, table);
        assertThatThrownBy(() -> run(source, "EXPORT DATABASE " + quoted(folder) + options))
                .hasMessageContaining(message);
        assertThat(scratch).isEmptyDirectory();
    }

    private void export() throws SQLException {
        run(source, "EXPORT DATABASE " + quoted(folder));
    }

    private void load() throws SQLException {
        run(target, "IMPORT DATABASE " + quoted(folder));
    }
}
