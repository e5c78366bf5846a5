package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What two connections may do at the same time, as docs/transactions.md lists it. */
@Timeout(60)
class ConflictsTest {
    private final String location = "memory:" + UUID.randomUUID();
    private final Basalt one = Basalt.open(location, Map.of());
    private final Basalt other = Basalt.open(location, Map.of());

    @BeforeEach
    void createTables() {
        one.execute(
                "CREATE SCHEMA s; CREATE TABLE p (id INTEGER PRIMARY KEY, v INTEGER); CREATE TABLE c (p INTEGER REFERENCES p); CREATE TABLE t AS SELECT range AS id, 0 AS v FROM range(3)");
        one.execute("INSERT INTO p VALUES (1, 0), (2, 0); CREATE SEQUENCE ids");
        one.execute(
                "CREATE TABLE q (v INTEGER, id INTEGER PRIMARY KEY); CREATE TABLE d (q INTEGER REFERENCES q); INSERT INTO q VALUES (0, 1)");
    }

    @AfterEach
    void close() {
        one.close();
        other.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        UPDATE t SET v = 1 WHERE id = 1 | UPDATE t SET v = 2 WHERE id < 2
        UPDATE t SET v = 1 WHERE id = 1 | DELETE FROM t WHERE id = 1
        DELETE FROM t WHERE id = 1      | UPDATE t SET v = 2
        ALTER TABLE t ADD n INTEGER     | INSERT INTO t VALUES (5, 5)
        DROP TABLE t                    | DELETE FROM t
        DROP TABLE t                    | ALTER TABLE t RENAME TO u
        CREATE TABLE u (i INTEGER)      | CREATE VIEW u AS SELECT 1
        CREATE TABLE u (i INTEGER DEFAULT nextval('ids')) | DROP SEQUENCE ids
        DROP SEQUENCE ids               | ALTER TABLE t ALTER v SET DEFAULT nextval('ids')
        CREATE TABLE e (p INTEGER REFERENCES p) | DELETE FROM p
        """)
    void theSecondFailsAtOnceWhetherTheFirstIsOpenOrHasCommitted(String first, String second) {
        other.execute("BEGIN; FROM t");
        one.execute("BEGIN; " + first);
        try (Basalt third = Basalt.open(location, Map.of())) {
            assertConflict(third, second);
        }
        one.execute("COMMIT");
        assertConflict(other, second);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        INSERT INTO p VALUES (3, 0)      | INSERT INTO p VALUES (3, 1)
        UPDATE p SET id = 3 WHERE id = 1 | UPDATE p SET id = 3 WHERE id = 2
        INSERT INTO c VALUES (1)         | DELETE FROM p WHERE id = 1
        DELETE FROM p WHERE id = 1       | INSERT INTO c VALUES (1)
        INSERT INTO t VALUES (5, 5)      | ALTER TABLE t ADD n INTEGER
        INSERT INTO t VALUES (5, 5)      | CREATE OR REPLACE TABLE t AS FROM t
        DELETE FROM p                    | CREATE TABLE e (p INTEGER REFERENCES p)
        CREATE TABLE s.u (i INTEGER)     | DROP SCHEMA s
        DROP SCHEMA s                    | CREATE TABLE s.u (i INTEGER)
        DROP SCHEMA s; CREATE SCHEMA s   | CREATE TABLE s.u (i INTEGER)
        CREATE INDEX i ON t (v)          | CREATE INDEX I ON p (v)
        INSERT INTO d VALUES (1)         | ALTER TABLE q DROP v; DELETE FROM q
        """)
    void theLaterCommitFails(String later, String earlier) {
        one.execute("BEGIN; CREATE TEMP TABLE mine AS SELECT 1; " + later);
        other.execute(earlier);
        assertConflict(one, "COMMIT");
        assertThatThrownBy(() -> one.execute("FROM mine")).hasMessageContaining("does not exist");
    }

    @Test
    void alteringAParentDoesNotHideThatItsRowsWereDeleted() {
        one.execute("BEGIN; DELETE FROM q; ALTER TABLE q DROP v");
        other.execute("INSERT INTO d VALUES (1)");
        assertConflict(one, "COMMIT");
    }

    @Test
    void changesOfDifferentRowsAreMerged() {
        one.execute(
                "BEGIN; INSERT INTO t VALUES (10, 0), (11, 0), (12, 0); UPDATE t SET v = 7 WHERE id IN (0, 11); DELETE FROM t WHERE id IN (1, 10)");
        other.execute("INSERT INTO t VALUES (20, 0), (21, 0); UPDATE t SET v = 9 WHERE id = 2");
        one.execute("COMMIT");
        assertThat(other.query("SELECT concat_ws(':', rowid, id, v) FROM t").list(String.class))
                .containsExactly("0:0:7", "2:2:9", "3:20:0", "4:21:0", "6:11:7", "7:12:0");
    }

    @Test
    void aRollbackToASavepointFreesItsRows() {
        one.execute("BEGIN; UPDATE t SET v = 1 WHERE id = 0; SAVEPOINT a; UPDATE t SET v = 2; ROLLBACK TO a");
        assertThat(other.execute("UPDATE t SET v = 3 WHERE id > 0")).isEqualTo(2);
        assertConflict(other, "UPDATE t SET v = 3");
        one.close();
        assertThat(other.execute("UPDATE t SET v = v + 1")).isEqualTo(3);
        assertThat(other.query("SELECT v FROM t").list(Integer.class)).containsExactly(1, 4, 4);
    }

    @Test
    void aSlowUpdateHoldsUpNobodyButAChangeOfItsDefinition() throws Exception {
        CountDownLatch inside = new CountDownLatch(1);
        CompletableFuture<Long> gate = new CompletableFuture<>();
        one.functions().longs("held", v -> {
            inside.countDown();
            return gate.join();
        });
        CompletableFuture<Long> slow = CompletableFuture.supplyAsync(
                () -> one.execute("UPDATE t SET v = held(v) WHERE id = 0"), work -> new Thread(work).start());
        inside.await();
        other.execute("INSERT INTO p VALUES (3, 0); UPDATE t SET v = 5 WHERE id = 1; INSERT INTO t VALUES (3, 6)");
        CompletableFuture<Long> alter = CompletableFuture.supplyAsync(
                () -> other.execute("ALTER TABLE t ADD n INTEGER DEFAULT 1"), work -> new Thread(work).start());
        other.execute("FROM t; DELETE FROM p WHERE id = 3");
        gate.complete(4L);
        assertThat(slow.get()).isOne();
        alter.get();
        assertThat(other.query("SELECT v + n FROM t").list(Integer.class)).containsExactly(5, 6, 1, 7);
    }

    @Test
    void aTransactionRunsAgainAfterAConflictAndRollsBackWhenItThrows() {
        AtomicInteger attempts = new AtomicInteger();
        one.transaction(tx -> {
            int v = tx.query("SELECT v FROM t WHERE id = 0").single(Integer.class);
            if (attempts.incrementAndGet() == 1) {
                one.execute("UPDATE t SET v = 10 WHERE id = 0");
            }
            return tx.execute("UPDATE t SET v = ? WHERE id = 0", v + 1);
        });
        assertThat(attempts).hasValue(2);
        assertThatThrownBy(() -> one.transaction(tx -> {
                    tx.execute("DELETE FROM t");
                    throw new IllegalStateException("mine");
                }))
                .hasMessage("mine");
        assertThatThrownBy(() -> one.transaction(tx -> {
                    tx.execute("DELETE FROM t");
                    return assertThatThrownBy(() -> tx.execute("INSERT INTO p VALUES (1, 1)"));
                }))
                .hasMessageContaining("was rolled back");
        assertThat(other.query("SELECT v FROM t").list(Integer.class)).containsExactly(11, 0, 0);
    }

    @Test
    void aGlobalRestrictionBindsEveryConnection() {
        other.execute("SET enable_external_access = true; SET allowed_directories = ['.']; SET threads = 3");
        one.execute("SET GLOBAL threads = 5; SET GLOBAL enable_external_access = false");
        try (Basalt later = Basalt.open(location, Map.of())) {
            for (Basalt db : List.of(one, other, later)) {
                assertThatThrownBy(() -> db.execute("FROM read_csv('pom.xml')")).hasMessageContaining("Permission");
                assertThatThrownBy(() -> db.execute("RESET GLOBAL enable_external_access"))
                        .hasMessageContaining("cannot be changed");
                assertThat(db.query("SELECT current_setting('threads')").single(Integer.class))
                        .isEqualTo(db == other ? 3 : 5);
            }
        }
    }

    @Test
    void aGlobalSettingDoesNotWidenAConfinedConnection() {
        other.execute("SET enable_external_access = false");
        one.execute("SET GLOBAL allowed_directories = ['.']; SET GLOBAL enable_external_access = true");
        assertThatThrownBy(() -> other.execute("FROM read_csv('pom.xml')")).hasMessageContaining("Permission");
    }

    @Test
    void aRollbackBringsBackADatabaseThatWasDetachedOrReplaced() {
        one.execute("ATTACH ':memory:' AS m; CREATE TABLE m.k AS SELECT 1 AS x");
        for (String loss : List.of("ATTACH OR REPLACE ':memory:' AS m; CREATE TABLE m.k AS SELECT 2", "DETACH m")) {
            one.execute("BEGIN; " + loss + "; ROLLBACK");
            assertThat(other.query("FROM m.k").single(Integer.class)).isOne();
            one.execute("BEGIN; SAVEPOINT a; " + loss + "; ROLLBACK TO a; UPDATE m.k SET x = x; COMMIT");
            assertThat(other.query("FROM m.k").single(Integer.class)).isOne();
        }
    }

    @Test
    void aConnectionsOwnMacroDoesNotChangeASharedTablesRules() {
        one.execute("CREATE TABLE g (x INTEGER CHECK (abs(x) < 10), y AS (abs(x)))");
        other.execute("CREATE TEMP MACRO abs(x) AS 0; CREATE MACRO s.abs(x) AS 1; USE s");
        assertThatThrownBy(() -> other.execute("INSERT INTO g VALUES (500)")).hasMessageContaining("CHECK");
        assertThat(other.query("INSERT INTO g VALUES (-5) RETURNING y").single(Integer.class))
                .isEqualTo(5);
    }

    @Test
    void aChangeAndItsRejectedLinesAreStoredTogetherOrNotAtAll(@TempDir Path folder) throws IOException {
        String read = "FROM read_csv('" + Files.writeString(folder.resolve("a.csv"), "id,v\n7,7\n8,x\n")
                + "', types = {v: 'INTEGER'}, store_rejects = true)";
        one.execute(read);
        one.execute("CREATE TABLE reject_errors AS FROM temp.reject_errors LIMIT 0; DROP TABLE temp.reject_errors");
        other.execute("BEGIN; COMMENT ON TABLE reject_errors IS 'mine'");
        assertConflict(one, "INSERT INTO t " + read);
        other.execute("ROLLBACK");
        one.execute("INSERT INTO t " + read);
        assertThat(other.query("SELECT count(*) FROM t WHERE id = 7 UNION ALL SELECT count(*) FROM reject_errors")
                        .list(Integer.class))
                .containsExactly(1, 1);
    }

    @Test
    void anInterruptedThreadCanRollBack() {
        one.execute("BEGIN; DELETE FROM t");
        Thread.currentThread().interrupt();
        try {
            one.execute("ROLLBACK");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(other.execute("DELETE FROM t")).isEqualTo(3);
    }

    @Test
    void anAppenderFollowsItsConnection() {
        one.execute("CREATE TABLE a (n INTEGER, z TIMESTAMPTZ); SET TimeZone = 'UTC'");
        try (Appender appender = one.appender("a")) {
            one.execute("BEGIN");
            appender.row(0, null);
            one.execute("ROLLBACK");
            appender.row(1, "1970-01-01 10:00:00");
            one.execute("SET TimeZone = 'Asia/Tokyo'");
            appender.row(2, "1970-01-01 10:00:00");
        }
        one.transaction(tx -> {
            tx.appender("a").row(3, "1970-01-01 09:00:00");
            return true;
        });
        assertThat(other.query("SELECT n || ':' || epoch(z)::INTEGER // 3600 FROM a")
                        .list(String.class))
                .containsExactly("1:10", "2:1", "3:0");
    }

    @ParameterizedTest
    @CsvSource({
        "'', DELETE FROM f",
        "'', TRUNCATE f",
        "PRIMARY KEY, DELETE FROM f WHERE id % 2 = 0",
        "PRIMARY KEY, DELETE FROM f"
    })
    void aFullDatabaseStillTakesADelete(String key, String delete) {
        one.execute(
                "SET memory_limit = '16MB'; SET temp_directory = ''; CREATE TABLE f (id BIGINT " + key + ", v BIGINT)");
        long next = 0;
        for (int rows = 50_000; rows > 0; next += 50_000) {
            try {
                one.execute(
                        "INSERT INTO f SELECT range, (hash(range) >> 1)::BIGINT FROM range(?, ?)", next, next + rows);
            } catch (QueryException full) {
                assertThat(full.sqlState()).isEqualTo("53200");
                rows /= 4;
            }
        }
        assertThat(one.execute(delete)).isGreaterThan(100_000);
    }

    private static void assertConflict(Basalt db, String sql) {
        assertThatThrownBy(() -> db.execute(sql))
                .isInstanceOfSatisfying(
                        QueryException.class,
                        error -> assertThat(error.sqlState())
                                .as(error.getMessage())
                                .isEqualTo("40001"));
    }
}
