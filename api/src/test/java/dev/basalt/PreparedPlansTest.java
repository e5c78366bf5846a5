package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A function of a constant is called when a statement is planned, and so counts the plans. */
class PreparedPlansTest {
    private final Basalt db = Basalt.open();
    private final AtomicInteger plans = new AtomicInteger();

    @BeforeEach
    void createTables() {
        db.functions().longs("planned", zero -> zero * plans.incrementAndGet());
        db.execute("CREATE TABLE t AS SELECT range::INTEGER AS id, range * 10 AS v FROM range(5)");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void aPlanServesOtherValuesAndNewerRows() {
        for (long id = 5; id < 25; id++) {
            db.execute("INSERT INTO t VALUES (?, ? + planned(0))", id, id);
            db.execute("UPDATE t SET v = v * ? WHERE id = ? AND planned(0) = 0", 2, id);
            assertThat(db.query("SELECT v + planned(0) FROM t WHERE id = ?", id).single(Long.class))
                    .isEqualTo(2 * id);
        }
        assertThat(db.query("SELECT v + planned(0) FROM t WHERE id = ?", 1L << 40)
                        .list(Long.class))
                .isEmpty();
        assertThat(plans).hasValue(3);
    }

    @Test
    void aPlanEndsWithTheDefinitionsAndSettingsThatItWasMadeFor() {
        String sql = "SELECT v::VARCHAR FROM t WHERE id = ?";
        assertThat(db.query(sql, 1).single(String.class)).isEqualTo("10");
        db.execute("BEGIN; ALTER TABLE t ALTER v TYPE TIMESTAMPTZ USING to_timestamp(v); SET TimeZone = 'UTC'");
        assertThat(db.query(sql, 1).single(String.class)).isEqualTo("1970-01-01 00:00:10+00");
        db.execute("SET TimeZone = 'Asia/Tokyo'");
        assertThat(db.query(sql, 1).single(String.class)).isEqualTo("1970-01-01 09:00:10+09");
        db.execute("ROLLBACK");
        assertThat(db.query(sql, 1).single(String.class)).isEqualTo("10");
        db.execute("CREATE SCHEMA s; CREATE TABLE s.t AS SELECT 1 AS id, 'in s' AS v");
        assertThat(db.query(sql, 1).single(String.class)).isEqualTo("10");
        db.execute("USE s");
        assertThat(db.query(sql, 1).single(String.class)).isEqualTo("in s");
        db.execute("CREATE TEMP TABLE t AS SELECT 1 AS id, 'mine' AS v");
        assertThat(db.query(sql, 1).single(String.class)).isEqualTo("mine");
    }

    @Test
    void aValueThatDecidesThePlanIsNeverTakenForAnother() {
        for (int n = 1; n <= 3; n++) {
            assertThat(db.query("FROM t LIMIT ? + 1", n).execute()).isEqualTo(n + 1);
            assertThat(db.query("FROM t WHERE id IN (?, 0) OR abs(? - 9) = id", n, 5)
                            .execute())
                    .isEqualTo(3);
            assertThat(db.query("FROM t a JOIN t b ON a.id = b.id + ? WHERE a.v > ?", n, 0)
                            .execute())
                    .isEqualTo(5 - n);
            assertThat(db.query("SELECT round(1.23456, ?)::VARCHAR", n).single(String.class))
                    .hasSize(2 + n);
            db.execute("SET VARIABLE x = ?", n);
            assertThat(db.query("SELECT getvariable('x') + ?", 0).single(Integer.class))
                    .isEqualTo(n);
        }
    }

    @Test
    void aPlanReliesOnNoBoundsOfOlderRows() {
        String sql = "SELECT count(v) || ' of ' || count(*) FROM t WHERE id >= ?";
        assertThat(db.query(sql, 0).single(String.class)).isEqualTo("5 of 5");
        db.execute("INSERT INTO t VALUES (9, NULL)");
        assertThat(db.query(sql, 0).single(String.class)).isEqualTo("5 of 6");
    }

    @Test
    void theClockIsThatOfTheTransaction() throws InterruptedException {
        db.execute("CREATE TABLE log (n BIGINT, written TIMESTAMPTZ DEFAULT now())");
        for (String around : List.of("SELECT 1", "BEGIN", "SELECT 1", "COMMIT")) {
            db.execute(around);
            db.execute("INSERT INTO log (n) VALUES (? + planned(0))", 1L);
            Thread.sleep(2);
        }
        assertThat(db.query("SELECT count(*) FROM log GROUP BY written ORDER BY written")
                        .list(Integer.class))
                .containsExactly(1, 2, 1);
        assertThat(plans).hasValue(1);
    }

    @Test
    void anAppenderTakesKeysAndDefaultsInAnySchema() {
        db.execute(
                "CREATE SCHEMA s; CREATE SEQUENCE s.ids; CREATE TABLE s.k (id INTEGER DEFAULT nextval('ids'), name VARCHAR UNIQUE, size AS (len(name)))");
        Appender appender = db.appender(List.of("s", "k"), List.of("name"));
        List.of("a", "bb", "a", "ccc", "bb").forEach(appender::row);
        assertThatThrownBy(appender::close)
                .hasMessageContaining("UNIQUE constraint failed: k (name) = (a); 2 rows were dropped");
        db.execute("BEGIN");
        try (Appender undone = db.appender(List.of("s", "k"), List.of())) {
            undone.row(0, "dddd");
        }
        assertThat(db.query("SELECT size FROM s.k").list(Integer.class)).containsExactly(1, 2, 3, 4);
        db.execute("ROLLBACK");
        assertThat(db.query("SELECT count(DISTINCT id) FROM s.k").single(Integer.class))
                .isEqualTo(3);
    }
}
